#pragma once

#include "harness/emulator/checks/finding_log.hpp"
#include "harness/emulator/checks/vector_clock.hpp"
#include "harness/emulator/checks/wait_counters.hpp"
#include "harness/emulator/code/lanes.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

namespace kernelpin::emulator {

/// The LDS bytes that one execution of an instruction touches.
struct LdsAccess {
    /// LDS has no caches, so an atomic load or store is spelt as a plain one.
    enum class Kind : std::uint8_t {
        Plain,
        Guess, ///< A read just before a compare-and-swap.
        Poll,  ///< A read that a loop repeats until its value changes.
        Atomic,
        Exchange, ///< An atomic that can take a lock.
    };

    Lanes addresses;
    LaneMask lanes = 0;
    LaneMask unchanged = 0;  ///< Lanes that store what is there already, if the policy allows equal stores.
    std::uint32_t bytes = 0; ///< For each lane.
    std::uint32_t begin = 0; ///< The lowest byte of any lane.
    std::uint32_t end = 0;   ///< One past the highest.
    InstructionIndex instruction = 0;
    unsigned wave = 0;
    std::uint32_t view = 0; ///< What its wave had acquired.
    Ticket ticket = 0;
    Queue queue = Queue::Lds; ///< Another for a copy between memory and LDS.
    bool writes = false;
    Kind kind = Kind::Plain;
    bool crossedBarrier = false;

    /// Whether the whole wave touches one dword, or one pair, as it does a flag or a lock.
    bool isOneWord() const { return end - begin == bytes && (bytes == 4 || bytes == 8) && queue == Queue::Lds; }
};

/// Finds conflicting LDS accesses within one workgroup.
///
/// An access is pending until its wave has waited for it, and concurrent with other waves until the next barrier after
/// that, or until they have acquired what its wave released. Accesses are logged as they happen and compared at each
/// barrier, so the order in which the waves ran does not matter.
class LdsRaces {
public:
    /// The most accesses that may lie between two barriers, after those that repeat others have been dropped.
    static constexpr std::size_t capacity = std::size_t{1} << 18;

    /// The accesses that some waves have released to others.
    class Handoff {
    public:
        bool covers(const LdsAccess& access) const {
            return access.ticket < counts_[slotOf(access.wave, access.queue)];
        }
        /// Adds the first `count` operations of a wave's queue.
        void add(unsigned wave, Queue queue, Ticket count);
        /// Returns whether anything was new.
        bool add(const Handoff& other);

        void drop(unsigned wave, Queue queue) { counts_[slotOf(wave, queue)] = 0; }

        static constexpr std::array queues{Queue::VectorMemory, Queue::Lds, Queue::Async, Queue::Tensor};

    private:
        static unsigned slotOf(unsigned wave, Queue queue) {
            return wave * queues.size() + (std::ranges::find(queues, queue) - queues.begin());
        }

        std::array<Ticket, mostWavesInWorkgroup * queues.size()> counts_{};
    };

    void reset(std::uint32_t ldsBytes, unsigned waves, bool hasLoadsToLds);

    /// Whether accesses can conflict at all. One wave's own LDS instructions execute in order.
    bool isNeeded() const { return waves_.size() > 1 || hasLoadsToLds_; }
    bool isFull() const { return log_.size() >= capacity; }

    /// Logs the access, and reports a conflict with its own wave's pending accesses in another queue.
    void record(const LdsAccess& access, const WaitCounters& waits, const Place& place, FindingLog& findings);
    /// Reports conflicts between waves.
    void check(const std::array<std::uint32_t, 3>& workgroup, FindingLog& findings);
    /// Forgets the accesses that their waves have waited for. `waits` has an entry for each wave.
    void passBarrier(std::span<const WaitCounters* const> waits);

    /// Adds what the wave has waited for, and what it has acquired.
    void release(unsigned wave, const WaitCounters& waits, Handoff& handoff) const;
    void acquire(unsigned wave, const Handoff& handoff);
    /// The same through the word that an access touches. It follows all the earlier operations of its queue.
    void releaseAt(const LdsAccess& access, const WaitCounters& waits);
    void acquireAt(const LdsAccess& access);

private:
    struct WaveState {
        std::vector<std::size_t> pending; ///< Entries of the log that may be in flight.
        std::uint32_t view = 0;
        std::size_t entries = 0;
        std::size_t entriesAfterMerge = 0;
    };

    void checkOwnWave(const LdsAccess& access, const WaitCounters& waits, const Place& place, FindingLog& findings);
    LaneMask lanesWrittenBefore(const LdsAccess& read, LaneMask lanes) const;
    bool areOrdered(const LdsAccess& first, const LdsAccess& second) const;
    /// Returns whether there were any.
    bool reportRaces(const LdsAccess& access, LaneMask lanes, const std::array<std::uint32_t, 3>& workgroup,
                     FindingLog& findings) const;
    void mergeRepeats(unsigned wave, const WaitCounters& waits);
    void indexLog();

    std::vector<LdsAccess> log_;
    std::vector<WaveState> waves_;
    std::vector<const LdsAccess*> writes_;   ///< Used during check().
    std::vector<std::uint8_t> writerOfByte_; ///< Zero except during check().
    std::vector<Handoff> views_;             ///< The first is empty.
    /// By address. Atomics with an address for each lane share one entry, and all releases together another.
    std::map<std::uint32_t, Handoff> released_;
    bool hasLoadsToLds_ = false;
};

} // namespace kernelpin::emulator

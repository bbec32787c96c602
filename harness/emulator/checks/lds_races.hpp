#pragma once

#include "harness/emulator/checks/finding_log.hpp"
#include "harness/emulator/checks/wait_counters.hpp"
#include "harness/emulator/code/lanes.hpp"

#include <span>
#include <vector>

namespace kernelpin::emulator {

/// The LDS bytes that one execution of an instruction touches.
struct LdsAccess {
    Lanes addresses;
    LaneMask lanes = 0;
    std::uint32_t bytes = 0; ///< For each lane.
    std::uint32_t begin = 0; ///< The lowest byte of any lane.
    std::uint32_t end = 0;   ///< One past the highest.
    InstructionIndex instruction = 0;
    unsigned wave = 0;
    Ticket ticket = 0;
    Queue queue = Queue::Lds; ///< VectorMemory for a load straight into LDS.
    bool writes = false;
    bool crossedBarrier = false;
};

/// Finds conflicting LDS accesses within one workgroup.
///
/// An access is pending until its wave has waited for it, and concurrent with other waves until the next barrier after
/// that. Accesses are logged as they happen and compared at each barrier, so the order in which the waves ran does
/// not matter.
class LdsRaces {
public:
    /// The most accesses that may lie between two barriers.
    static constexpr std::size_t capacity = std::size_t{1} << 18;

    void reset(std::uint32_t ldsBytes, unsigned waves, bool hasLoadsToLds);

    /// Whether accesses can conflict at all. One wave's own LDS instructions execute in order.
    bool isNeeded() const { return waves_ > 1 || hasLoadsToLds_; }
    bool isFull() const { return log_.size() >= capacity; }

    /// Logs the access, and reports a conflict with its own wave's pending accesses in the other queue.
    void record(const LdsAccess& access, const WaitCounters& waits, const Place& place, FindingLog& findings);
    /// Reports conflicts between waves.
    void check(const std::array<std::uint32_t, 3>& workgroup, FindingLog& findings);
    /// Forgets the accesses that their waves have waited for. `waits` has an entry for each wave.
    void passBarrier(std::span<const WaitCounters* const> waits);

private:
    void checkOwnWave(const LdsAccess& access, const WaitCounters& waits, const Place& place, FindingLog& findings);
    void reportRaces(const LdsAccess& access, LaneMask suspects, const std::array<std::uint32_t, 3>& workgroup,
                     FindingLog& findings) const;

    std::vector<LdsAccess> log_;
    std::vector<std::vector<std::size_t>> pending_; ///< For each wave, entries of the log that may be in flight.
    std::vector<std::uint8_t> writerOfByte_;        ///< Zero except during check().
    unsigned waves_ = 0;
    bool hasLoadsToLds_ = false;
};

} // namespace kernelpin::emulator

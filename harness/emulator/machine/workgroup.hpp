#pragma once

#include "harness/emulator/checks/watch_list.hpp"
#include "harness/emulator/emulator.hpp"
#include "harness/emulator/isa/indexed_registers.hpp"
#include "harness/emulator/machine/barriers.hpp"
#include "harness/emulator/machine/spin_detector.hpp"
#include "harness/emulator/machine/wave.hpp"
#include "harness/rules/resources.hpp"

#include <memory>
#include <span>
#include <vector>

namespace kernelpin::emulator {

/// What has run so far in a dispatch.
struct Progress {
    std::vector<std::uint8_t> executed;
    IndexedInstructions indexed;
    std::uint64_t steps = 0;
};

/// From a place that counts x fastest.
std::array<std::uint32_t, 3> idInGrid(std::uint64_t index, const std::array<std::uint32_t, 3>& grid);

/// The waves of one workgroup and their LDS. The object is large, and is launched again and again.
class Workgroup {
public:
    static constexpr unsigned mostWaves = rules::mostThreads / halfWave;

    enum class Status {
        Running,
        Blocked, ///< Every wave polls memory, or waits for one that does or for the cluster.
        Ended,
        Faulted,
    };

    /// `index` is its place in the grid, counting x fastest. `cluster` is null in a launch without clusters.
    void launch(Device& device, std::uint64_t index, InstructionIndex entry, std::shared_ptr<CountingBarrier> cluster);
    /// Gives each wave a turn: to its next barrier, or for a slice of instructions.
    Status runRound(Progress& progress, std::uint64_t stepLimit);
    /// Reports the LDS races since the last barrier.
    void checkRaces();

    /// Rises while the workgroup looks at memory that others may change.
    std::uint64_t freshReads() const;
    /// Where a wave that has not ended is: one that polls or runs, if there is one.
    Place unfinishedPlace() const;
    bool isPolling() const { return findWave(WaveStatus::Polling) != nullptr; }

private:
    struct Slot {
        Wave wave;
        WatchList watches;
        SpinDetector spin;
        std::uint64_t changesWhenParked = 0;
    };

    std::span<const std::unique_ptr<Slot>> slots() const { return {slots_.data(), waveCount_}; }
    void runWave(Slot& slot, Progress& progress, std::uint64_t stepLimit);
    /// The long way through the wave's current instruction. Returns whether that counts as a step.
    [[gnu::noinline]] bool checkAndRun(Slot& slot, Progress& progress);
    void runChecked(Slot& slot, const Instruction& instruction, const Behaviour& behaviour);
    void reportErrata(const Wave& wave);
    void afterUnusual(Slot& slot);
    void releaseBarrier();
    Status unblock();
    /// Rises whenever memory, LDS, a barrier or the clock may have changed.
    std::uint64_t changes() const;
    /// The first with this status, or null.
    Wave* findWave(WaveStatus status) const;

    Device* device_ = nullptr;
    Lds lds_;
    Footprint footprint_;
    Barriers barriers_;
    std::vector<std::unique_ptr<Slot>> slots_;
    unsigned waveCount_ = 0;
};

} // namespace kernelpin::emulator

#pragma once

#include "harness/emulator/machine/wave.hpp"

#include <memory>
#include <vector>

namespace kernelpin::emulator {

/// A barrier that counts signals. It completes when it has as many as members, whichever waves gave them.
class CountingBarrier {
public:
    explicit CountingBarrier(unsigned members = 0) : members_(members) {}

    unsigned members() const { return members_; }
    unsigned signals() const { return signals_; }
    std::uint64_t completions() const { return completions_; }

    void restart(unsigned members);
    void setMembers(unsigned members) { members_ = members; }
    void signal(const Wave& wave);
    void dropMember();
    /// Orders the wave after the signals that last completed the barrier.
    void pass(const Wave& wave, bool isOfOwnWorkgroup) const;

private:
    /// What the waves that signalled had waited for, or knew to be complete.
    struct Handoffs {
        GlobalRaces::Handoff memory;
        LdsRaces::Handoff lds;
    };

    void completeIfFull();

    unsigned members_ = 0;
    unsigned signals_ = 0;
    std::uint64_t completions_ = 0;
    Handoffs arriving_;
    Handoffs completed_;
};

/// The barriers of a workgroup's waves, as in LLVM's AMDGPUExecutionSynchronization. gfx1250 adds named ones, and one
/// for the workgroups of a cluster.
class Barriers {
public:
    static constexpr int ofWorkgroup = -1;
    static constexpr int ofCluster = -3;
    /// It does nothing, and joining it leaves the last one joined without dropping it. The named ones follow it.
    static constexpr int null = 0;

    /// `cluster` is null in a launch without clusters.
    void reset(unsigned waves, unsigned named, std::shared_ptr<CountingBarrier> cluster);
    void endWorkgroup();
    void endWave() { --liveWaves_; }

    /// Returns whether the signal is the first since the barrier completed, or nothing if it has no effect.
    /// `members` is a named barrier's new count, or 0.
    std::optional<bool> signal(Wave& wave, int id, unsigned members);
    /// Leaves the wave running only if it can go on at once.
    void wait(Wave& wave, int id);
    void initialise(Wave& wave, int id, unsigned members);
    void join(Wave& wave, int id);
    /// Returns whether no member is left.
    bool leave(Wave& wave);
    /// As s_get_barrier_state gives it.
    std::uint32_t stateOf(Wave& wave, int id);

    /// For a wave that waits for a named or cluster barrier: sets it running if that has completed.
    void tryToPass(Wave& wave);
    bool waitsForCluster(const Wave& wave) const;
    /// Every wave has signalled the workgroup's barrier. Those that have yet to wait will not be held.
    void completeWorkgroup(const Wave& wave);
    bool mayPassWorkgroup(const Wave& wave) const { return waves_[wave.number].mayPassWorkgroup; }

private:
    /// A barrier that a wave can wait for.
    struct Membership {
        CountingBarrier* barrier = nullptr;
        std::uint64_t completionsSeen = 0;
    };

    struct WaveState {
        Membership named;
        Membership cluster;
        bool waitsForCluster = false;
        bool mayPassWorkgroup = false;
    };

    bool signalWorkgroup(Wave& wave);
    void awaitWorkgroup(Wave& wave);
    /// Null for the null barrier, or after a finding.
    CountingBarrier* namedBarrier(Wave& wave, int id);

    std::vector<WaveState> waves_;
    unsigned liveWaves_ = 0;
    unsigned workgroupSignals_ = 0;
    std::vector<CountingBarrier> named_;
    std::shared_ptr<CountingBarrier> cluster_;
};

} // namespace kernelpin::emulator

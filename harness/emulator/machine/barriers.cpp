#include "harness/emulator/machine/barriers.hpp"

#include "harness/rules/barriers.hpp"

#include <utility>

namespace kernelpin::emulator {

void CountingBarrier::restart(unsigned members) {
    members_ = members;
    signals_ = 0;
    arriving_ = {};
}

void CountingBarrier::signal(const Wave& wave) {
    wave.device->globalRaces.release(wave.actor(), arriving_.memory);
    wave.lds->races.release(wave.number, wave.waits, arriving_.lds);
    ++signals_;
    completeIfFull();
}

void CountingBarrier::dropMember() {
    members_ -= members_ != 0 ? 1 : 0;
    completeIfFull();
}

void CountingBarrier::pass(const Wave& wave, bool isOfOwnWorkgroup) const {
    wave.device->globalRaces.acquire(wave.actor(), completed_.memory, isOfOwnWorkgroup);
    if (isOfOwnWorkgroup) {
        wave.lds->races.acquire(wave.number, completed_.lds);
    }
}

void CountingBarrier::completeIfFull() {
    if (signals_ != 0 && signals_ >= members_) {
        signals_ = 0;
        ++completions_;
        completed_ = std::exchange(arriving_, {});
    }
}

void Barriers::reset(unsigned waves, unsigned named, std::shared_ptr<CountingBarrier> cluster) {
    cluster_ = std::move(cluster);
    waves_.assign(waves, {.cluster = {cluster_.get()}});
    liveWaves_ = waves;
    workgroupSignals_ = 0;
    named_.assign(named, CountingBarrier());
}

void Barriers::endWorkgroup() {
    if (cluster_) {
        cluster_->dropMember();
    }
}

CountingBarrier* Barriers::namedBarrier(Wave& wave, int id) {
    if (id < null) {
        wave.fault(FindingKind::NotModelled, "this use of barrier {} is not modelled", id);
    } else if (std::cmp_greater(id, named_.size())) {
        wave.fault(FindingKind::ResourceLimit, "barrier {} is beyond the {} named ones that the descriptor declares",
                   id, named_.size());
    } else if (id != null) {
        return &named_[id - 1];
    }
    return nullptr;
}

/// Only what a wave has waited for when it signals is ordered before what the others do after their wait. So a wave
/// can be held until all have reached the wait, and the races come out as if it had been held only for the signals.
bool Barriers::signalWorkgroup(Wave& wave) {
    if (wave.barrierSignal) {
        wave.findings().report(FindingKind::UnpairedBarrier, wave.place().after(*wave.barrierSignal),
                               rules::signalledTwice);
    }
    wave.barrierSignal = wave.current;
    wave.waits.signalBarrier();
    wave.device->globalRaces.arriveAtBarrier(wave.actor());
    return workgroupSignals_++ == 0;
}

void Barriers::awaitWorkgroup(Wave& wave) {
    if (!wave.barrierSignal) {
        wave.fault(FindingKind::UnpairedBarrier, rules::awaitedUnsignalled);
        return;
    }
    wave.barrierSignal.reset();
    if (std::exchange(waves_[wave.number].mayPassWorkgroup, false)) {
        wave.device->globalRaces.leaveBarrier(wave.actor());
    } else {
        wave.status = WaveStatus::AtBarrier;
    }
}

void Barriers::completeWorkgroup(const Wave& wave) {
    workgroupSignals_ = 0;
    waves_[wave.number].mayPassWorkgroup = wave.barrierSignal.has_value();
}

std::optional<bool> Barriers::signal(Wave& wave, int id, unsigned members) {
    ++wave.effects;
    // A workgroup of one wave is given no barriers of its own.
    const bool isAlone = waves_.size() == 1;
    if (id == ofWorkgroup) {
        const bool isFirst = signalWorkgroup(wave);
        return isAlone ? std::nullopt : std::optional(isFirst);
    }
    CountingBarrier* barrier = id == ofCluster ? cluster_.get() : namedBarrier(wave, id);
    if (barrier == nullptr || (isAlone && id != ofCluster)) {
        return std::nullopt;
    }
    if (members != 0) {
        barrier->setMembers(members);
    }
    if (barrier->signals() >= barrier->members()) {
        wave.fault(FindingKind::UnpairedBarrier, "barrier {} has {} members, and this is its signal {}", id,
                   barrier->members(), barrier->signals() + 1);
        return std::nullopt;
    }
    const bool isFirst = barrier->signals() == 0;
    barrier->signal(wave);
    wave.device->stores += id == ofCluster ? 1 : 0; // Another workgroup may be polling its state.
    return isFirst;
}

/// Whichever named barrier the instruction gives, the wave waits for the one that it has joined.
void Barriers::wait(Wave& wave, int id) {
    ++wave.effects;
    if (id == ofWorkgroup) {
        awaitWorkgroup(wave);
        return;
    }
    WaveState& state = waves_[wave.number];
    state.waitsForCluster = id == ofCluster;
    if (id < null && id != ofCluster) {
        namedBarrier(wave, id);
    } else if (id == ofCluster ? cluster_ != nullptr : state.named.barrier != nullptr && waves_.size() > 1) {
        wave.status = WaveStatus::AtCountingBarrier;
        tryToPass(wave);
    }
}

void Barriers::tryToPass(Wave& wave) {
    WaveState& state = waves_[wave.number];
    Membership& awaited = state.waitsForCluster ? state.cluster : state.named;
    if (awaited.completionsSeen != awaited.barrier->completions()) {
        awaited.completionsSeen = awaited.barrier->completions();
        awaited.barrier->pass(wave, !state.waitsForCluster);
        wave.status = WaveStatus::Running;
    }
}

bool Barriers::waitsForCluster(const Wave& wave) const {
    return wave.status == WaveStatus::AtCountingBarrier && waves_[wave.number].waitsForCluster;
}

void Barriers::initialise(Wave& wave, int id, unsigned members) {
    ++wave.effects;
    if (CountingBarrier* barrier = namedBarrier(wave, id)) {
        barrier->restart(members != 0 ? members : barrier->members());
    }
}

void Barriers::join(Wave& wave, int id) {
    CountingBarrier* barrier = namedBarrier(wave, id);
    waves_[wave.number].named = {barrier, barrier != nullptr ? barrier->completions() : 0};
}

bool Barriers::leave(Wave& wave) {
    ++wave.effects;
    CountingBarrier* barrier = std::exchange(waves_[wave.number].named.barrier, nullptr);
    if (barrier != nullptr) {
        barrier->dropMember();
    }
    return barrier == nullptr || barrier->members() == 0;
}

std::uint32_t Barriers::stateOf(Wave& wave, int id) {
    const auto pack = [&](unsigned members, unsigned signals) -> std::uint32_t {
        return 1 | members << 4 | signals << 16 | named_.size() / namedBarrierGranule << 24;
    };
    if (id != ofCluster && waves_.size() == 1) {
        return 0;
    }
    if (id == ofWorkgroup) {
        return pack(liveWaves_, workgroupSignals_ % liveWaves_);
    }
    const CountingBarrier* barrier = id == ofCluster ? cluster_.get() : namedBarrier(wave, id);
    return barrier == nullptr ? 0 : pack(barrier->members(), barrier->signals());
}

} // namespace kernelpin::emulator

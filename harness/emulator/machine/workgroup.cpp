#include "harness/emulator/machine/workgroup.hpp"

#include "harness/emulator/isa/approximation.hpp"
#include "harness/emulator/machine/initial_state.hpp"

#include <algorithm>
#include <cstring>

namespace kernelpin::emulator {
namespace {

/// Instructions that a wave runs before the others get a turn.
constexpr std::uint64_t sliceOf(Interleaving interleaving) {
    return interleaving == Interleaving::Alternating ? 23 : 20'000;
}

/// The bits of MODE that change which vector instructions run, or on what.
std::uint32_t divertingModes(const Wave& wave) {
    return isIn(wave.target(), gfx9) ? Mode::indexesRegisters | Mode::skipsVectors : 0;
}

bool keepsToItsLanes(const DecodedKernel& kernel, InstructionIndex index) {
    const Instruction& instruction = kernel.code.instructions[index];
    const Behaviour& behaviour = kernel.behaviours[index];
    constexpr Traits crossesLanes =
        trait::dpp | trait::readsLane | trait::writesLane | trait::swapsLanes | trait::permutesLanes;
    return instruction.is(trait::valu) && !instruction.is(crossesLanes) && !behaviour.isLastInRun &&
           !behaviour.isRefused && behaviour.indexing == Indexing::None &&
           std::ranges::none_of(instruction.uses(),
                                [](const RegisterUse& use) { return use.isWritten && !use.range.isVector(); });
}

/// Undefined bits of EXEC do no more harm than undefined data if only arithmetic runs until EXEC is set again. Then
/// this makes its results undefined in those lanes, switches the lanes off, and returns true.
bool confineUndefinedLanes(Wave& wave, LaneMask undefined) {
    const DecodedKernel& kernel = wave.device->kernel;
    const std::span<const Instruction> code = kernel.code.instructions;
    InstructionIndex end = wave.next;
    while (end < code.size() && keepsToItsLanes(kernel, end)) {
        ++end;
    }
    if (end == code.size() || (wave.mode.bits & divertingModes(wave)) != 0 || !code[end].is(trait::salu) ||
        !code[end].is(trait::writesExec)) {
        return false;
    }
    Lanes allPoison;
    allPoison.fill(allBits);
    for (const Instruction& instruction : code.subspan(wave.next, end - wave.next)) {
        for (const RegisterUse& use : instruction.uses()) {
            for (Register number = use.range.first; use.isWritten && number < use.range.end(); ++number) {
                wave.vectors.write(number, Lanes{}, &allPoison, undefined);
            }
        }
    }
    const ScalarValue exec = wave.scalars.read(execPair);
    wave.scalars.write(execPair, {exec.bits & ~undefined, exec.poison});
    return true;
}

} // namespace

std::array<std::uint32_t, 3> idInGrid(std::uint64_t index, const std::array<std::uint32_t, 3>& grid) {
    return {static_cast<std::uint32_t>(index % grid[0]), static_cast<std::uint32_t>(index / grid[0] % grid[1]),
            static_cast<std::uint32_t>(index / grid[0] / grid[1])};
}

void Workgroup::launch(Device& device, std::uint64_t index, InstructionIndex entry,
                       std::shared_ptr<CountingBarrier> cluster) {
    const Dispatch& dispatch = device.dispatch;
    const std::array id = idInGrid(index, dispatch.workgroups);
    const Descriptor& descriptor = device.kernel.descriptor;
    const auto& size = dispatch.workgroupSize;
    device_ = &device;
    const unsigned lanes = descriptor.lanes;
    waveCount_ = (size[0] * size[1] * size[2] + lanes - 1) / lanes;
    while (slots_.size() < waveCount_) {
        slots_.push_back(std::make_unique<Slot>());
    }

    footprint_.workgroup = index;
    footprint_.regions.clear();
    lds_.size = descriptor.ldsBytes + dispatch.dynamicLdsBytes;
    lds_.data.resize(std::max<std::size_t>(lds_.data.size(), lds_.size));
    lds_.state.assign(lds_.size, 0);
    lds_.races.reset(lds_.size, waveCount_, device.kernel.hasLoadsToLds);
    barriers_.reset(waveCount_, descriptor.namedBarriers, std::move(cluster));

    for (unsigned number = 0; number < waveCount_; ++number) {
        Wave& wave = slots_[number]->wave;
        wave.device = &device;
        wave.lds = &lds_;
        wave.footprint = &footprint_;
        wave.barriers = &barriers_;
        wave.workgroup = id;
        wave.number = number;
        wave.status = WaveStatus::Running;
        wave.current = entry;
        wave.next = entry;
        wave.lanes = lanes;
        wave.errorSeed = errorSeedOf(dispatch);
        wave.barrierSignal.reset();
        wave.banks = 0;
        wave.waits.reset(device.kernel.code.dialect.generation);
        wave.path.reset(entry, dispatch.policy.workarounds >= rules::Strictness::CompilerCautions);
        wave.mode = modeOf(descriptor);
        setInitialState(wave);
        slots_[number]->watches.reset(device.kernel.watchRules, dispatch.policy.workarounds);
        slots_[number]->spin.reset();
    }
}

void Workgroup::runWave(Slot& slot, Progress& progress, std::uint64_t stepLimit) {
    Wave& wave = slot.wave;
    const Instruction* instructions = device_->kernel.code.instructions.data();
    const Behaviour* behaviours = device_->kernel.behaviours.data();
    std::uint8_t* executed = progress.executed.data();
    const std::uint64_t stop = std::min(progress.steps + sliceOf(device_->dispatch.interleaving), stepLimit);
    const std::uint32_t diverting = divertingModes(wave);
    std::uint64_t steps = progress.steps;
    for (; wave.status == WaveStatus::Running && steps < stop; ++steps) {
        const InstructionIndex index = wave.next++;
        const Behaviour& behaviour = behaviours[index];
        wave.current = index;
        if (behaviour.needsChecks || (wave.mode.bits & diverting) != 0 ||
            wave.waits.touchesPending(behaviour.loadable) || wave.path.hasHazardAcrossJump() ||
            !slot.watches.isEmpty()) {
            if (!checkAndRun(slot, progress)) {
                break;
            }
        } else {
            executed[index] = 1;
            runChecked(slot, instructions[index], behaviour);
        }
    }
    progress.steps = steps;
}

inline void Workgroup::runChecked(Slot& slot, const Instruction& instruction, const Behaviour& behaviour) {
    Wave& wave = slot.wave;
    behaviour.action.run(wave, behaviour.action.operation.get());
    if (behaviour.isQueued) {
        wave.waits.issue(instruction, wave.current);
    }
    if (behaviour.isUnusual) {
        afterUnusual(slot);
    }
}

bool Workgroup::checkAndRun(Slot& slot, Progress& progress) {
    Wave& wave = slot.wave;
    const Code& code = device_->kernel.code;
    const Instruction* touching = &code.instructions[wave.current];
    const Behaviour* chosen = &device_->kernel.behaviours[wave.current];
    const std::uint32_t diversions = wave.mode.bits & divertingModes(wave);
    if ((diversions & Mode::skipsVectors) != 0 && !touching->is(trait::salu | trait::smem | trait::undecoded)) {
        afterUnusual(slot);
        return true;
    }
    if (chosen->indexing != Indexing::None || (diversions != 0 && touching->is(trait::valu | trait::matrix))) {
        const IndexedInstruction& indexed = progress.indexed.resolve(wave);
        touching = &indexed.instruction;
        chosen = &indexed.behaviour;
    }
    const Instruction& instruction = *touching;
    const Behaviour& behaviour = *chosen;
    progress.executed[wave.current] = 1;
    if (behaviour.isRefused) {
        behaviour.action.run(wave, behaviour.action.operation.get());
        return true;
    }
    if (((wave.banks ^ behaviour.banks) & behaviour.bankBitsUsed) != 0) {
        wave.fault(FindingKind::Hazard, "{}", rules::describeOtherBanks(wave.banks, instruction));
        return false;
    }
    const auto isPending = [&](const RegisterUse& use) {
        return isLoadable(use) && wave.waits.touchesPending(use.range);
    };
    if (behaviour.hasMoreLoadable ? std::ranges::any_of(instruction.uses(), isPending)
                                  : wave.waits.touchesPending(behaviour.loadable)) {
        wave.waits.check(code, instruction, wave.place(), device_->findings);
    }
    if (behaviour.meetsHazard || wave.path.hasHazardAcrossJump()) {
        wave.path.check(device_->kernel.hazards, wave.place(), device_->findings);
    }
    if (behaviour.mayStartWatch || !slot.watches.isEmpty()) {
        slot.watches.step(code, wave.place(), device_->findings);
    }
    if (behaviour.meetsErratum) {
        reportErrata(wave);
    }
    runChecked(slot, instruction, behaviour);
    return true;
}

void Workgroup::reportErrata(const Wave& wave) {
    for (const rules::Erratum& erratum :
         std::ranges::equal_range(device_->kernel.errata, wave.current, {}, &rules::Erratum::instruction)) {
        if (erratum.strictness <= device_->dispatch.policy.workarounds) {
            device_->findings.report(FindingKind::Hazard, wave.place(), "{}", erratum.message);
        }
    }
}

void Workgroup::afterUnusual(Slot& slot) {
    Wave& wave = slot.wave;
    if (wave.status == WaveStatus::Ended || wave.status == WaveStatus::Faulted) {
        return;
    }
    const LaneMask undefined = wave.scalars.read(execPair).poison & wave.everyLane();
    if (undefined != 0 && !confineUndefinedLanes(wave, undefined)) {
        device_->findings.report(FindingKind::Poison, wave.place().inLane(firstLane(undefined)),
                                 "an undefined value reaches EXEC");
        wave.status = WaveStatus::Faulted;
        return;
    }
    if (wave.next == wave.current + 1) {
        if (device_->kernel.behaviours[wave.current].isLastInRun) {
            wave.fault(FindingKind::OutOfBounds, "the wave runs past the end of the code");
        }
        return;
    }
    wave.path.jump(device_->kernel.hazards, wave.current, wave.next);
    if (wave.next > wave.current || !slot.spin.countJump(wave)) {
        return;
    }
    slot.changesWhenParked = changes();
    switch (slot.spin.look(wave, slot.changesWhenParked)) {
    case SpinDetector::Verdict::Moving: break;
    case SpinDetector::Verdict::Polling: wave.status = WaveStatus::Polling; break;
    case SpinDetector::Verdict::Spinning: wave.status = WaveStatus::Spinning; break;
    }
}

Workgroup::Status Workgroup::runRound(Progress& progress, std::uint64_t stepLimit) {
    const std::uint64_t stepsBefore = progress.steps;
    unsigned ended = 0;
    unsigned atBarrier = 0;
    for (const auto& slot : slots()) {
        Wave& wave = slot->wave;
        const bool isParked = wave.status == WaveStatus::Polling || wave.status == WaveStatus::Spinning;
        if (isParked && slot->changesWhenParked != changes()) {
            wave.status = WaveStatus::Running;
        } else if (wave.status == WaveStatus::AtCountingBarrier) {
            barriers_.tryToPass(wave);
        }
        runWave(*slot, progress, stepLimit);
        if (wave.status == WaveStatus::Faulted) {
            return Status::Faulted;
        }
        ended += wave.status == WaveStatus::Ended ? 1 : 0;
        atBarrier += wave.status == WaveStatus::AtBarrier ? 1 : 0;
    }
    if (ended == waveCount_) {
        checkRaces();
        barriers_.endWorkgroup();
        device_->globalRaces.endWorkgroup(footprint_.workgroup);
        return Status::Ended;
    }
    if (ended + atBarrier == waveCount_) {
        releaseBarrier();
        return Status::Running;
    }
    return progress.steps == stepsBefore && progress.steps < stepLimit ? unblock() : Status::Running;
}

/// No wave can run. Sees whether one could on hardware, or whether none ever will.
Workgroup::Status Workgroup::unblock() {
    const bool allHaveSignalled = std::ranges::all_of(slots(), [](const auto& slot) {
        const Wave& wave = slot->wave;
        return wave.status == WaveStatus::Ended || wave.status == WaveStatus::AtBarrier ||
               (wave.barrierSignal && !wave.barriers->mayPassWorkgroup(wave));
    });
    if (allHaveSignalled && findWave(WaveStatus::AtBarrier) != nullptr) {
        releaseBarrier();
        return Status::Running;
    }
    const bool waitsForCluster =
        std::ranges::any_of(slots(), [&](const auto& slot) { return barriers_.waitsForCluster(slot->wave); });
    if (waitsForCluster || findWave(WaveStatus::Polling) != nullptr) {
        return Status::Blocked;
    }
    if (Wave* spinning = findWave(WaveStatus::Spinning)) {
        spinning->fault(FindingKind::NoProgress,
                        "the loop changes nothing, nor will another wave of its workgroup, and it "
                        "has no load that bypasses or invalidates the cache, so it never ends");
    } else {
        findWave(WaveStatus::AtCountingBarrier)
            ->fault(FindingKind::UnpairedBarrier,
                    "the wave waits for a named barrier that no running wave will complete");
    }
    return Status::Faulted;
}

void Workgroup::releaseBarrier() {
    const Wave* ended = findWave(WaveStatus::Ended);
    std::array<const WaitCounters*, mostWaves> waits{};
    for (const auto& slot : slots()) {
        Wave& wave = slot->wave;
        waits[wave.number] = &wave.waits;
        barriers_.completeWorkgroup(wave);
        // A wave waits for all its operations before it ends, and the barrier waits for that.
        if (wave.status == WaveStatus::Ended) {
            for (unsigned queue = 0; queue < queueCount; ++queue) {
                wave.waits.wait(static_cast<Queue>(queue), 0);
            }
            wave.waits.signalBarrier();
            device_->globalRaces.arriveAtBarrier(wave.actor());
        }
    }
    for (const auto& slot : slots()) {
        Wave& wave = slot->wave;
        if (wave.status != WaveStatus::AtBarrier) {
            continue;
        }
        wave.status = WaveStatus::Running;
        device_->globalRaces.leaveBarrier(wave.actor());
        if (ended != nullptr && device_->dispatch.policy.requiresEveryWaveAtBarriers) {
            device_->findings.report(FindingKind::UnpairedBarrier, wave.place().after(ended->current),
                                     "wave {} ended without reaching this barrier", ended->number);
        }
    }
    checkRaces();
    lds_.races.passBarrier(waits);
}

void Workgroup::checkRaces() {
    lds_.races.check(slots_.front()->wave.workgroup, device_->findings);
}

std::uint64_t Workgroup::freshReads() const {
    std::uint64_t total = 0;
    for (const auto& slot : slots()) {
        total += slot->wave.freshReads;
    }
    return total;
}

std::uint64_t Workgroup::changes() const {
    std::uint64_t total = device_->stores + device_->clock;
    for (const auto& slot : slots()) {
        total += slot->wave.effects;
    }
    return total;
}

Wave* Workgroup::findWave(WaveStatus status) const {
    const auto found = std::ranges::find(slots(), status, [](const auto& slot) { return slot->wave.status; });
    return found == slots().end() ? nullptr : &(*found)->wave;
}

Place Workgroup::unfinishedPlace() const {
    for (const WaveStatus status : {WaveStatus::Running, WaveStatus::Polling, WaveStatus::AtCountingBarrier}) {
        if (const Wave* wave = findWave(status)) {
            return wave->place();
        }
    }
    return slots_.front()->wave.place();
}

} // namespace kernelpin::emulator

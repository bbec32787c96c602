#include "harness/emulator/machine/workgroup.hpp"

#include "harness/emulator/machine/initial_state.hpp"

#include <algorithm>
#include <cstring>

namespace kernelpin::emulator {
namespace {

/// Instructions that a wave runs before the others get a turn.
constexpr std::uint64_t sliceOf(Interleaving interleaving) {
    return interleaving == Interleaving::Alternating ? 23 : 20'000;
}

bool keepsToItsLanes(const DecodedKernel& kernel, InstructionIndex index) {
    const Instruction& instruction = kernel.code.instructions[index];
    const Behaviour& behaviour = kernel.behaviours[index];
    constexpr Traits crossesLanes = trait::readsLane | trait::writesLane | trait::swapsLanes | trait::permutesLanes;
    return instruction.is(trait::valu) && !instruction.is(crossesLanes) && !behaviour.isLastInRun &&
           !behaviour.isRefused && std::ranges::none_of(instruction.uses(), [](const RegisterUse& use) {
               return use.isWritten && !use.range.isVector();
           });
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
    if (end == code.size() || !code[end].is(trait::salu) || !code[end].is(trait::writesExec)) {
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

void Workgroup::launch(Device& device, std::uint64_t index, InstructionIndex entry) {
    const Dispatch& dispatch = device.dispatch;
    const auto& grid = dispatch.workgroups;
    const std::array id{static_cast<std::uint32_t>(index % grid[0]),
                        static_cast<std::uint32_t>(index / grid[0] % grid[1]),
                        static_cast<std::uint32_t>(index / grid[0] / grid[1])};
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

    for (unsigned number = 0; number < waveCount_; ++number) {
        Wave& wave = slots_[number]->wave;
        wave.device = &device;
        wave.lds = &lds_;
        wave.footprint = &footprint_;
        wave.workgroup = id;
        wave.number = number;
        wave.status = WaveStatus::Running;
        wave.current = entry;
        wave.next = entry;
        wave.lanes = lanes;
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
    const Code& code = device_->kernel.code;
    const Instruction* instructions = code.instructions.data();
    const Behaviour* behaviours = device_->kernel.behaviours.data();
    std::uint8_t* executed = progress.executed.data();
    const std::uint64_t stop = std::min(progress.steps + sliceOf(device_->dispatch.interleaving), stepLimit);
    std::uint64_t steps = progress.steps;
    for (; wave.status == WaveStatus::Running && steps < stop; ++steps) {
        const InstructionIndex index = wave.next++;
        const Instruction& instruction = instructions[index];
        const Behaviour& behaviour = behaviours[index];
        wave.current = index;
        executed[index] = 1;
        if (behaviour.isRefused) [[unlikely]] {
            behaviour.action.run(wave, behaviour.action.operation.get());
            continue;
        }
        if (((wave.banks ^ behaviour.banks) & behaviour.bankBitsUsed) != 0) [[unlikely]] {
            wave.fault(FindingKind::Hazard, "{}", rules::describeOtherBanks(wave.banks, instruction));
            break;
        }
        if (wave.waits.touchesPending({behaviour.loadable.data(), behaviour.loadableCount})) [[unlikely]] {
            wave.waits.check(code, wave.place(), device_->findings);
        }
        if (behaviour.meetsHazard || wave.path.hasHazardAcrossJump()) [[unlikely]] {
            wave.path.check(device_->kernel.hazards, wave.place(), device_->findings);
        }
        if (behaviour.mayStartWatch || !slot.watches.isEmpty()) {
            slot.watches.step(code, wave.place(), device_->findings);
        }
        if (behaviour.meetsErratum) [[unlikely]] {
            reportErrata(wave);
        }
        behaviour.action.run(wave, behaviour.action.operation.get());
        if (behaviour.isQueued) {
            wave.waits.issue(instruction, index);
        }
        if (behaviour.isUnusual) {
            afterUnusual(slot);
        }
    }
    progress.steps = steps;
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
    if (wave.next > wave.current) {
        return;
    }
    switch (slot.spin.afterBackwardJump(wave)) {
    case SpinDetector::Verdict::Moving: break;
    case SpinDetector::Verdict::Polling:
        wave.status = WaveStatus::Polling;
        slot.storesWhenParked = device_->stores;
        break;
    case SpinDetector::Verdict::Stuck:
        wave.fault(
            FindingKind::NoProgress,
            "the loop changes nothing, and has no load that bypasses or invalidates the cache, so it never ends");
        break;
    }
}

Workgroup::Status Workgroup::runRound(Progress& progress, std::uint64_t stepLimit) {
    const std::uint64_t stepsBefore = progress.steps;
    unsigned ended = 0;
    unsigned atBarrier = 0;
    for (const auto& slot : slots()) {
        Wave& wave = slot->wave;
        if (wave.status == WaveStatus::Polling && slot->storesWhenParked != device_->stores) {
            wave.status = WaveStatus::Running;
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
        return Status::Ended;
    }
    if (ended + atBarrier == waveCount_) {
        releaseBarrier();
        return Status::Running;
    }
    return progress.steps == stepsBefore ? Status::Blocked : Status::Running;
}

void Workgroup::releaseBarrier() {
    const auto ended =
        std::ranges::find_if(slots(), [](const auto& slot) { return slot->wave.status == WaveStatus::Ended; });
    std::array<const WaitCounters*, mostWaves> waits{};
    for (const auto& slot : slots()) {
        Wave& wave = slot->wave;
        waits[wave.number] = &wave.waits;
        if (wave.status != WaveStatus::AtBarrier) {
            continue;
        }
        wave.status = WaveStatus::Running;
        device_->globalRaces.leaveBarrier(wave.actor());
        if (ended != slots().end()) {
            device_->findings.report(FindingKind::UnpairedBarrier, wave.place().after((*ended)->wave.current),
                                     "wave {} ended without reaching this barrier", (*ended)->wave.number);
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

Place Workgroup::unfinishedPlace() const {
    for (const auto& slot : slots()) {
        if (slot->wave.status == WaveStatus::Running || slot->wave.status == WaveStatus::Polling) {
            return slot->wave.place();
        }
    }
    return slots_.front()->wave.place();
}

} // namespace kernelpin::emulator

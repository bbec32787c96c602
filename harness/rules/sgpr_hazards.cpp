// Hazards of gfx11 and gfx12 that s_wait_alu clears, and no number of wait states.
#include "harness/rules/watch.hpp"

#include <algorithm>

namespace kernelpin::rules {
namespace {

/// Whether it starts in the SGPRs, VCC or the trap temporaries, in a pair that a VALU has read.
bool isExposed(RegisterRange range, const WaveModes& modes) {
    return !range.isVector() && range.end() <= reg::m0 &&
           (modes.pairsReadByValu >> (range.first - reg::firstScalar) / 2 & 1) != 0;
}

/// Empty if there is none.
RegisterRange scalarResultOf(const Instruction& instruction) {
    for (const RegisterUse& use : instruction.uses()) {
        if (use.isWritten && !use.range.isVector() && use.range.end() <= reg::m0) {
            return use.range;
        }
    }
    return {};
}

/// On gfx120x, once a VALU has read a pair of SGPRs, a later write to it can stay hidden from the next reader.
bool startsHiddenWrite(const Instruction& instruction, const WaveModes& modes) {
    return instruction.is(trait::valu | trait::salu) && isExposed(scalarResultOf(instruction), modes);
}

bool followHiddenWrite(Watch& watch, Sight& sight) {
    const Instruction& cause = sight.causeOf(watch);
    const Instruction& next = sight.next;
    const RegisterRange written = scalarResultOf(cause);
    const bool isByValu = cause.is(trait::valu);
    const bool isVcc = written.overlaps(vccPair);
    const bool waits = !isByValu ? next.waits.scalarWrites : isVcc ? next.waits.vccWrites : next.waits.vectorWrites;
    if (waits || next.is(trait::buffer | trait::smem)) {
        return false;
    }
    if (!next.is(trait::valu | trait::salu)) {
        return true;
    }
    for (const RegisterUse& use : next.uses()) {
        if (!use.isFetched() || use.range.isVector()) {
            continue;
        }
        if (isByValu && next.is(trait::salu) && use.range.end() <= reg::m0 && use.range.overlaps(vccPair) == isVcc) {
            return false; // The scalar unit waits for these by itself.
        }
        if (use.range.overlaps(written)) {
            return sight.breaks("a VALU's earlier read of {} may hide its new value; s_wait_alu depctr_{}(0) is needed "
                                "(LLVM AMDGPUWaitSGPRHazards)",
                                registerName(std::max(use.range.first, written.first)),
                                !isByValu ? "sa_sdst" : (isVcc ? "va_vcc" : "va_sdst"));
        }
    }
    // A later write by the same unit takes its place. Of VCC, only the last writer counts.
    return !scalarResultOf(next).covers(written) || (!isVcc && next.is(trait::valu) != isByValu);
}

bool hasWideWaves(const Code& code) {
    return code.dialect.lanes == 64;
}

RegisterRange maskOf(const Instruction& instruction) {
    for (const RegisterUse& use : instruction.uses()) {
        if (use.role == Role::Selector && !use.range.isVector() && use.range.end() <= reg::m0) {
            return use.range;
        }
    }
    return instruction.is(trait::dividingFma) ? vccPair : RegisterRange{};
}

bool startsMaskRead(const Instruction& instruction, const WaveModes& /*modes*/) {
    return instruction.is(trait::valu) && maskOf(instruction).count != 0;
}

/// A wave of 64 reads a mask in two passes. A scalar write to it in the meantime can stay hidden from the next reader.
/// The phase is 1 after that write.
bool followMaskRead(Watch& watch, Sight& sight) {
    const RegisterRange mask = maskOf(sight.causeOf(watch));
    const Instruction& next = sight.next;
    if (next.waits.scalarWrites) {
        return false;
    }
    if (watch.phase == 1) {
        if (next.is(trait::valu | trait::salu) && next.fetches(mask)) {
            return sight.breaks(
                "a VALU's read of {} as a mask may hide the value that a scalar instruction gave it since; "
                "s_waitcnt_depctr depctr_sa_sdst(0) is needed (LLVM fixVALUMaskWriteHazard)",
                registerName(mask.first));
        }
        return true;
    }
    watch.phase = next.is(trait::salu) && next.writes(mask) ? 1 : 0;
    // Compilers before LLVM 22 take any VALU with a scalar or a literal to end it.
    constexpr RegisterRange scalars{reg::firstScalar, reg::scc - reg::firstScalar};
    return !next.is(trait::valu) || !(next.fetches(scalars) || next.writes(scalars) || next.immediate);
}

bool startsForwarding(const Instruction& instruction, const WaveModes& /*modes*/) {
    return instruction.is(trait::valu) && instruction.result().count != 0 && instruction.result().isVector();
}

/// A VALU may get wrong data if one source was written just before a scalar write to EXEC, and another just after.
/// The phase is one past the index of that write.
bool followForwarding(Watch& watch, Sight& sight) {
    constexpr unsigned mostBetweenWrites = 2;
    constexpr unsigned mostBeforeRead = 4;
    const Instruction& next = sight.next;
    const RegisterRange first = sight.causeOf(watch).result();
    std::uint8_t& before = watch.counts[0];
    std::uint8_t& after = watch.counts[1];
    if (next.is(trait::vmem | trait::lds | trait::drainsValu)) {
        return false;
    }
    if (!next.is(trait::valu | trait::wmma)) {
        watch.phase = watch.phase == 0 && next.is(trait::writesExec) ? sight.index + 1 : watch.phase;
        return true;
    }
    if (watch.phase == 0) {
        return ++before <= mostBetweenWrites && !next.writes(first);
    }
    unsigned passed = 0;
    for (InstructionIndex index = watch.phase; next.fetches(first) && index < sight.index; ++index) {
        const Instruction& second = sight.code.instructions[index];
        if (before + passed > mostBetweenWrites || second.is(trait::jump)) {
            break;
        }
        // LLVM does not count the halves of one operand as two sources.
        const bool readsBoth = std::ranges::any_of(next.uses(), [&](const RegisterUse& use) {
            return use.isFetched() && use.range.overlaps(second.result()) && !use.range.overlaps(first);
        });
        if (startsForwarding(second, sight.modes) && readsBoth && after - passed - 1 <= mostBeforeRead) {
            return sight.breaks("{} is read with a result from after a write to EXEC, and may be forwarded in part; "
                                "s_waitcnt_depctr depctr_va_vdst(0) is needed (LLVM fixVALUPartialForwardingHazard)",
                                registerName(first.first));
        }
        passed += second.waitStates;
    }
    return ++after <= mostBetweenWrites + 1 + mostBeforeRead && !next.writes(first);
}

/// gfx1250 keeps the base of flat scratch where s102 and s103 would be forwarded.
constexpr RegisterRange scratchBaseAliases{reg::firstScalar + 102, 2};

RegisterRange scratchBaseReadBy(const Instruction& instruction) {
    const auto names = [&](std::string_view part) { return instruction.text.find(part) != std::string::npos; };
    const bool readsField =
        instruction.is(trait::getsHardwareRegister) && (names("_SCRATCH_BASE_") || names("_FLAT_SCR_"));
    if (!readsField && !names("src_flat_scratch_base_")) {
        return {};
    }
    return {static_cast<Register>(scratchBaseAliases.first + (names("base_hi") || names("_HI") ? 1 : 0)), 1};
}

bool readsScratchBase(const Code& code) {
    return std::ranges::any_of(code.instructions,
                               [](const Instruction& each) { return each.writes(scratchBaseAliases); }) &&
           std::ranges::any_of(code.instructions,
                               [](const Instruction& each) { return scratchBaseReadBy(each).count != 0; });
}

bool startsAliasWrite(const Instruction& instruction, const WaveModes& /*modes*/) {
    return instruction.is(trait::salu | trait::valu) && instruction.writes(scratchBaseAliases);
}

bool followAliasWrite(Watch& watch, Sight& sight) {
    constexpr unsigned writesThatEndIt = 10;
    const Instruction& next = sight.next;
    if (const RegisterRange alias = scratchBaseReadBy(next); alias.count != 0 && sight.causeOf(watch).writes(alias)) {
        return sight.breaks(
            "a write to {} may be forwarded as the base of flat scratch; "
            "s_wait_alu depctr_sa_sdst(0) depctr_va_sdst(0) is needed (LLVM fixScratchBaseForwardingHazard)",
            registerName(alias.first));
    }
    watch.counts[0] +=
        next.is(trait::salu | trait::valu) && next.writes({reg::firstScalar, reg::scc - reg::firstScalar}) ? 1 : 0;
    return watch.counts[0] < writesThatEndIt && !(next.waits.scalarWrites && next.waits.vectorWrites);
}

constexpr WatchRule sgprHazardRows[] = {
    {gfx120x, FindingKind::Hazard, anyCode, startsHiddenWrite, followHiddenWrite, Strictness::CompilerCautions},
    {gfx11, FindingKind::Hazard, hasWideWaves, startsMaskRead, followMaskRead},
    {gfx11, FindingKind::Hazard, hasWideWaves, startsForwarding, followForwarding},
    {gfx1250, FindingKind::Hazard, readsScratchBase, startsAliasWrite, followAliasWrite},
};

} // namespace

std::span<const WatchRule> sgprHazardRules() {
    return sgprHazardRows;
}

} // namespace kernelpin::rules

// docs/kernel-authors/hardware-bugs.md describes these rules, and says why each holds for the kernels that it does.

#include "harness/rules/errata.hpp"

#include "harness/isa/timing.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::rules {
namespace {

/// An instruction, with all that a rule may want to know of its surroundings.
struct InstructionInKernel {
    const KernelImage& image;
    const Descriptor& descriptor;
    const Code& code;
    InstructionIndex index;

    const Instruction& instruction() const { return code.instructions[index]; }
    std::string_view text() const { return instruction().text; }
};

struct ErratumRule {
    Targets targets;
    std::string_view prefix; ///< Of the instructions concerned. Empty: the first of the kernel, whatever it is.
    bool (*applies)(const InstructionInKernel&);
    std::string_view message;
    std::string_view source;
    Strictness strictness = Strictness::Any;
};

using Uses = std::span<const RegisterUse>;

bool always(const InstructionInKernel& /*site*/) {
    return true;
}

/// The text of the instruction that runs just before this one if no jump leads here.
std::string_view textBefore(const InstructionInKernel& site) {
    const bool isFirst = site.index == 0 || site.code.isLastInRun(site.index - 1);
    return isFirst ? std::string_view() : site.image.listing[site.index - 1].text;
}

bool readsAny(Uses uses, RegisterRange range) {
    return std::ranges::any_of(uses,
                               [&](const RegisterUse& use) { return use.isFetched() && use.range.overlaps(range); });
}

RegisterRange lastVgprOf(const Descriptor& descriptor) {
    return {static_cast<Register>(descriptor.vgprs - 1), 1};
}

bool resultOverlapsSource(const InstructionInKernel& site) {
    return site.instruction().fetches(site.instruction().result());
}

/// Where only the low result is wanted, LLVM lets it overlap the high addend. The decoder spoils the high result then.
bool resultOverlapsLowSource(const InstructionInKernel& site) {
    const Uses uses = site.instruction().uses();
    return std::ranges::any_of(uses, [&](const RegisterUse& use) {
        return use.isFetched() && site.instruction().result().overlaps({use.range.first, 1});
    });
}

/// The result may be the accumulator itself.
bool resultOverlapsOtherMatrix(const InstructionInKernel& site) {
    const Uses uses = site.instruction().uses();
    const RegisterRange result = site.instruction().result();
    return std::ranges::any_of(uses, [&](const RegisterUse& use) {
        return !use.isWritten && use.range.overlaps(result) && (use.role != Role::Accumulator || use.range != result);
    });
}

/// The count is the only operand of one register. The bug needs it to end a block of eight.
bool shiftsByLastVgpr(const InstructionInKernel& site) {
    constexpr unsigned block = 8;
    const RegisterRange last = lastVgprOf(site.descriptor);
    return last.end() % block == 0 &&
           std::ranges::any_of(site.instruction().uses(), [&](const RegisterUse& use) { return use.range == last; });
}

bool pairsF64WithLastVgpr(const InstructionInKernel& site) {
    const Uses uses = site.instruction().uses();
    const auto second = std::ranges::find_if(uses.subspan(1), [](const RegisterUse& use) { return use.isWritten; });
    return site.instruction().opcode->is(trait::doublePrecision) &&
           readsAny({second, uses.end()}, lastVgprOf(site.descriptor));
}

template <unsigned Longest>
bool isLongerClauseThan(const InstructionInKernel& site) {
    constexpr unsigned lengthBits = 0x3F;
    return (site.instruction().immediate.value_or(0) & lengthBits) + 1 > Longest;
}

bool followsNoNop(const InstructionInKernel& site) {
    return !textBefore(site).starts_with("s_nop");
}

bool isModeWrite(std::string_view text) {
    return text.starts_with("s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE");
}

bool followsModeWrite(const InstructionInKernel& site) {
    return isModeWrite(textBefore(site));
}

/// Looks back to the last vector instruction that does something, but not past the entry point.
bool writesModeTooSoon(const InstructionInKernel& site) {
    constexpr unsigned nopsNeeded = 2;
    unsigned nops = 0;
    for (InstructionIndex index = site.index; isModeWrite(site.text()) && index != 0 && nops < nopsNeeded; --index) {
        const Instruction& earlier = site.code.instructions[index - 1];
        if (site.image.listing[index].address == site.image.entry) {
            break;
        }
        if (earlier.is(trait::vectorNop)) {
            ++nops;
        } else if (earlier.is(trait::valu | trait::wmma)) {
            return true;
        }
    }
    return false;
}

/// A fault makes the hardware run a series of scalar accesses, or of vector ones, again from its start.
bool spoilsItsClause(const InstructionInKernel& site) {
    const Instruction& last = site.instruction();
    const auto spoils = [](const Instruction& writer, const Instruction& reader) {
        return std::ranges::any_of(writer.uses(),
                                   [&](const RegisterUse& use) { return use.isWritten && reader.fetches(use.range); });
    };
    bool followsLoad = false;
    bool isSpoiled = spoils(last, last);
    // A full counter stalls the wave, which ends the series.
    const InstructionIndex first = site.index - std::min(site.index, capacityOf(Generation::Gfx9, Queue::VectorMemory));
    for (InstructionIndex index = site.index; index > first && site.code.instructions[index - 1].queue == last.queue;
         --index) {
        const Instruction& earlier = site.code.instructions[index - 1];
        followsLoad |= earlier.result().count != 0;
        isSpoiled |= spoils(earlier, last) || spoils(last, earlier) || spoils(earlier, earlier);
    }
    return site.image.mayHaveXnack && last.queue != Queue::None && followsLoad && isSpoiled;
}

bool drainsEveryAlu(const Waits& waits) {
    return waits.vectorResults == 0 && waits.memorySources == 0 && waits.scalarWrites && waits.vectorWrites &&
           waits.vccWrites;
}

bool readsStatusUndrained(const InstructionInKernel& site) {
    const HardwareField field(Statement(site.text()).valueOf("hwreg").value_or(""));
    const bool isStatus = field.name.ends_with("_STATUS") || field.name.ends_with("_STATE_PRIV") ||
                          field.name.find("_EXCP_FLAG_") != std::string_view::npos;
    return isStatus && (site.index == 0 || !drainsEveryAlu(site.code.instructions[site.index - 1].waits));
}

bool lacksSourceWaits(const InstructionInKernel& site) {
    const auto waitsAt = [&](InstructionIndex index) { return site.code.instructions[index].waits.memorySources == 0; };
    return site.index == 0 || site.code.isLastInRun(site.index) || !waitsAt(site.index - 1) || !waitsAt(site.index + 1);
}

bool subtractsFromScalarOffset(const InstructionInKernel& site) {
    return Statement(site.text()).numberOf("offset").value_or(0) < 0 &&
           site.instruction().fetches({reg::firstScalar, reg::exec - reg::firstScalar});
}

/// Where the result has 16 bits, op_sel chooses the halves of the addend and the result, and does no harm.
bool selectsHalvesOfFactors(const InstructionInKernel& site) {
    return site.text().find("op_sel") != std::string_view::npos &&
           site.instruction().opcode->name.find("32_") != std::string::npos;
}

bool takesInlineHalf(const InstructionInKernel& site) {
    const Statement statement(site.text());
    const Operand* source = statement.at(1);
    return site.instruction().opcode->name.ends_with("_f16") && source != nullptr && !source->isNull &&
           (source->kind == Operand::Kind::Integer || source->kind == Operand::Kind::Real);
}

bool widensHighScratchBase(const InstructionInKernel& site) {
    return site.instruction().result().count == 2 &&
           site.text().find("src_flat_scratch_base_hi") != std::string_view::npos;
}

bool hasTooFewInitialSgprs(const InstructionInKernel& site) {
    constexpr unsigned fewest = 16;
    return site.descriptor.lanes == 32 && site.descriptor.initialSgprs < fewest;
}

/// LLVM has had three sequences, here from the newest. It may set the replay mode before them.
bool lacksEntrySequence(const InstructionInKernel& site) {
    static const std::vector<std::string_view> sequences[] = {
        {"s_mov_b64 s[64:65], 0", "v_nop", "global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE"},
        {"global_prefetch_b8 v0, s[0:1] scope:SCOPE_SE", "v_nop"},
        {"global_wb", "v_nop"},
    };
    const auto rest = std::span(site.image.listing).subspan(site.index + (isModeWrite(site.text()) ? 1 : 0));
    return std::ranges::none_of(sequences, [&](const std::vector<std::string_view>& sequence) {
        return rest.size() >= sequence.size() &&
               std::ranges::equal(rest.first(sequence.size()), sequence, {}, &ListedInstruction::text);
    });
}

constexpr std::string_view atEntry;

constexpr std::string_view unreliableConversion =
    "the VOP1 form of this conversion is unreliable; use SDWA with src0_sel:BYTE_0";
constexpr std::string_view shiftByLast =
    "a 64-bit shift misreads a count in the wave's last VGPR; use another register, or declare more";
constexpr std::string_view madOverlap = "a 64-bit multiply-add goes wrong when its result overlaps a source";
constexpr std::string_view dotSelection = "a dot product cannot use op_sel on this target";
constexpr std::string_view spoiledClause =
    "a run of memory instructions overwrites one of its own operands, which an XNACK replay needs again; "
    "put s_nop 0 before this one";

constexpr Targets gfx1100And1102 = only(Target::Gfx1100) | only(Target::Gfx1102);

using enum Strictness;

// clang-format off
constexpr ErratumRule erratumRows[] = {
    {gfx942, "v_cvt_f32_fp8_e32", always, unreliableConversion, "LLVM cvt-fp8-vop1-bug"},
    {gfx942, "v_cvt_f32_bf8_e32", always, unreliableConversion, "LLVM cvt-fp8-vop1-bug"},
    {gfx9, "v_lshlrev_b64", shiftsByLastVgpr, shiftByLast, "LLVM fixShift64HighRegBug"},
    {gfx9, "v_lshrrev_b64", shiftsByLastVgpr, shiftByLast, "LLVM fixShift64HighRegBug"},
    {gfx9, "v_ashrrev_i64", shiftsByLastVgpr, shiftByLast, "LLVM fixShift64HighRegBug"},
    {gfx9, "s_load_", spoilsItsClause, spoiledClause, "LLVM checkSoftClauseHazards", EveryWorkaround},
    {gfx9, "buffer_", spoilsItsClause, spoiledClause, "LLVM checkSoftClauseHazards", EveryWorkaround},
    {gfx9, "global_", spoilsItsClause, spoiledClause, "LLVM checkSoftClauseHazards", EveryWorkaround},
    {gfx9, "scratch_", subtractsFromScalarOffset,
     "a scratch access with an SGPR and a negative offset causes a page fault", "LLVM negative-scratch-offset-bug"},
    {sinceGfx942, "v_dot", selectsHalvesOfFactors, dotSelection, "LLVM hasDOTOpSelHazard"},

    {gfx11, "v_dot", selectsHalvesOfFactors, dotSelection, "LLVM hasDOTOpSelHazard", CompilerCautions},
    {gfx110x, "v_mad_u64_u32", resultOverlapsLowSource, madOverlap, "LLVM mad-intra-fwd-bug"},
    {gfx110x, "v_mad_i64_i32", resultOverlapsLowSource, madOverlap, "LLVM mad-intra-fwd-bug"},
    {gfx1100And1102, atEntry, hasTooFewInitialSgprs,
     "a wave must start with at least 16 user and system SGPRs; raise .amdhsa_user_sgpr_count",
     "LLVM user-sgpr-init16-bug", CompilerCautions},
    {gfx11 | gfx120x, "s_clause", isLongerClauseThan<32>,
     "a clause is longer than the hardware can run; 32 instructions is the most", "LLVM max-hard-clause-length-32"},
    {gfx11 | gfx120x, "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)", followsNoNop,
     "the VGPRs are given back with no s_nop just before", "LLVM requiresNopBeforeDeallocVGPRs"},
    {sinceGfx11, "v_wmma", resultOverlapsOtherMatrix,
     "a WMMA's result overlaps a factor, a scale or part of its accumulator", "LLVM VOP3PInstructions.td"},
    {sinceGfx12, "v_s_", takesInlineHalf, "an f16 transcendental with a scalar result misreads an inline constant",
     "LLVM no-f16-pseudo-scalar-trans-inline-constants"},

    {gfx1250, "s_", widensHighScratchBase, "src_flat_scratch_base_hi cannot be a source of a 64-bit scalar result",
     "LLVM hasFlatScratchHiInB64InstHazard"},
    {gfx1250, atEntry, lacksEntrySequence,
     "the kernel lacks the entry sequence; begin with s_mov_b64 s[64:65], 0, then v_nop, then "
     "global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE", "LLVM requires-initial-unclause-vmem", EveryWorkaround},
    {gfx1250, "s_clause", isLongerClauseThan<63>,
     "a clause is longer than the hardware can run; 63 instructions is the most", "LLVM max-hard-clause-length-63"},
    {gfx1250, "s_set_vgpr_msb", followsModeWrite,
     "s_set_vgpr_msb is dropped just after a write to MODE; put s_nop 0 between", "LLVM needNopBeforeSetVGPRMSB"},
    {gfx1250, "s_setreg_imm32_b32", writesModeTooSoon,
     "MODE is written too soon after a vector instruction; two v_nop are needed", "LLVM fixSetRegMode",
     EveryWorkaround},
    {gfx1250, "s_getreg_b32", readsStatusUndrained,
     "a status register is read while ALU instructions may be in flight; s_wait_alu 0 is needed just before",
     "LLVM fixGetRegWaitIdle"},
    {gfx1250, "ds_atomic_async_barrier_arrive_b64", lacksSourceWaits,
     "an arrival at a barrier in LDS needs s_wait_alu depctr_vm_vsrc(0) on both sides",
     "LLVM fixDsAtomicAsyncBarrierArriveB64"},
    {gfx1250, "v_cvt_scalef32_pk8_", resultOverlapsSource,
     "a conversion of eight values has a result that overlaps a source", "LLVM VOP3Instructions.td", CompilerCautions},
    {gfx1250, "v_dual_", pairsF64WithLastVgpr,
     "the second of a dual pair misreads the wave's last VGPR when the first is f64",
     "llvm-project pull request 224741"},
};
// clang-format on

} // namespace

std::vector<Erratum> findErrata(const KernelImage& image, const Descriptor& descriptor, const Code& code) {
    std::vector<const ErratumRule*> own;
    for (const ErratumRule& rule : erratumRows) {
        if (isIn(image.target, rule.targets)) {
            own.push_back(&rule);
        }
    }
    std::vector<Erratum> errata;
    for (InstructionIndex index = 0; index < code.instructions.size(); ++index) {
        const InstructionInKernel site{image, descriptor, code, index};
        for (const ErratumRule* rule : own) {
            const bool isConcerned =
                rule->prefix.empty() ? site.instruction().address == code.entry : site.text().starts_with(rule->prefix);
            if (isConcerned && rule->applies(site)) {
                errata.push_back({index, fmt::format("{} ({})", rule->message, rule->source), rule->strictness});
            }
        }
    }
    return errata;
}

} // namespace kernelpin::rules

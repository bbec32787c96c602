// The model against LLVM's tables. Each side states facts about a form, and the two lists must be the same.
#include "harness/isa/instruction.hpp"
#include "harness/support/patterns.hpp"
#include "tests/harness/isa/llvm_forms.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <map>
#include <set>

namespace kernelpin::isa::test {
namespace {

/// A fact that only one side states, on purpose. Each pattern must excuse some form.
struct Difference {
    std::string_view fact;
    std::vector<std::string_view> forms; ///< For the mnemonic without its suffix; with a space, for the text.
    std::string_view reason;
    Targets targets = everyTarget;
    unsigned lanes = 0; ///< 0 for any.
};

constexpr std::string_view asForWave32 = "The loader's text has the ranges of a wave of 32, which are twice as long.";
constexpr std::string_view maskInBars = "LLVM prints the mask inside the bars of the second source.";
constexpr std::string_view oneImageAtomic = "LLVM decodes to the opcode that returns, whatever the modifiers.";
constexpr std::string_view onlyForOrder = "It keeps the compiler from moving accesses past them.";
constexpr std::string_view neverCompiled = "The compiler never emits them, so they have no flags for control.";
constexpr std::string_view relativeResult = "M0 moves the result. We name the base and set `hidesRegisters`.";

const std::vector<Difference> differences{
    // Uses that the model lacks or has in excess. Compilers emit these opcodes, so saved digests hold them in place.
    {"only LLVM: reads m0", {"s_set_gpr_idx_on"}, "It keeps part of M0.", gfx9},
    {"only LLVM: writes m0", {"s_set_gpr_idx_on"}, "It puts the index and the mode in M0."},
    {"only LLVM: reads result", {"v_cvt_scalef32_f16_[fb][pf]8"}, "It keeps the other half of its result."},
    {"only LLVM: reads scc", {"s_barrier_signal_isfirst"}, "Outside a workgroup it leaves SCC as it was."},
    {"only we: reads result",
     {"v_cvt_scalef32_sr_pk[0-9]*", "v_cvt_sr_pk_*", "v_permlane64_b32", "v_permlane_*"},
     "It writes the whole of its result."},
    {"only we: reads m0", {"s_sendmsg_rtn_*"}, "These messages take nothing from M0."},
    {"only we: reads exec", {"tensor_*_lds"}, "It runs once for the wave, whatever EXEC holds."},
    {"only we: reads vcc", {"*v_dual_cndmask_b32 *, s[0-9]*"}, "The long form names its own mask.", gfx1250},
    {"only LLVM: leaves", {"s_code_end"}, "It is padding, and the model steps over it."},
    {"only LLVM: no fall-through", {"s_code_end"}, "It is padding, and the model steps over it."},

    // The text misleads.
    {"only we: reads source", {"v_wmma_*", "v_swmmac_*"}, asForWave32, gfx11 | gfx120x, 64},
    {"only we: writes source", {"v_wmma_*", "v_swmmac_*", "global_load_tr_*"}, asForWave32, gfx11 | gfx120x, 64},
    {"only LLVM: reads source", {"v_cndmask_b32_dpp *vcc_lo|*"}, maskInBars},
    {"only LLVM: reads vcc", {"v_cndmask_b32_dpp *vcc_lo|*"}, maskInBars},

    // LLVM's table says more than the hardware does.
    {"only LLVM: reads m0", {"ds_*"}, "M0 bounded LDS before gfx9, whose opcodes these share.", gfx9},
    {"only LLVM: reads m0",
     {"ds_nop", "ds_bpermute_fi_b32", "ds_bvh_stack_*", "ds_*_gs_reg_rtn", "v_interp_*"},
     "The default of their class, from older GPUs."},
    {"only LLVM: reads exec", {"s_sendmsg", "s_sendmsghalt"}, "It keeps the compiler from moving them."},
    {"only LLVM: writes scc", {"s_setvskip"}, "The default of its encoding. It sets MODE.VSKIP."},
    {"only LLVM: writes vcc", {"v_cmp*_class_*_sdwa s*"}, "The result goes to the SGPRs that it names."},
    {"only LLVM: reads source", {"exp* *off*"}, "A source that is off still has a number in the encoding."},
    {"only LLVM: writes result", {"image_atomic_*"}, oneImageAtomic},
    {"only LLVM: returning atomic", {"image_atomic_*"}, oneImageAtomic},
    {"only we: storecnt", {"image_atomic_*"}, oneImageAtomic},
    {"only LLVM: loads", {"s_wakeup", "s_wait*cnt", "*_prefetch_*", "exp", "export"}, onlyForOrder},
    {"only LLVM: stores", {"s_wakeup", "s_wait*cnt", "*_prefetch_*", "exp", "export"}, onlyForOrder},
    {"only LLVM: flat", {"flat_prefetch_b8"}, "It reaches no LDS and is not counted."},
    {"only LLVM: lgkmcnt", {"*_load_* lds*", "*_lds_*"}, "A copy to or from LDS counts in vmcnt alone.", gfx9},
    {"only LLVM: vmcnt", {"buffer_gl?_inv"}, "The default of its encoding. The compiler does not count it."},

    // LLVM's table says less than the hardware does.
    {"only we: reads result",
     {"*_load_*d16*", "*_load_block", "s_bitset*", "s_cmov*", "v_cvt_scalef32_sr_pk_fp4_*", "v_pk_fmac_f16"},
     "The old value matters, but the encoded opcode has no tied operand."},
    {"only we: writes source", {"s_subvector_loop_*"}, "It saves half of EXEC there."},
    {"only we: reads exec", {"v_movrelsd_2_b32", "v_swaprel_b32"}, "Their list of uses has M0 in place of EXEC."},
    {"only we: dot", {"v_dot*_dpp *", "*v_dual_dot2acc_* *"}, "DPP and dual opcodes do not inherit the flag."},
    {"only we: transcendental", {"v_* dpp8:*", "v_*_e64_dpp *"}, "These DPP opcodes do not inherit the flag."},
    {"only we: reads m0", {"s_set_gpr_idx_mode"}, "It keeps the index in M0."},
    {"only we: leaves", {"s_rfe_*", "s_cbranch_?_fork", "s_cbranch_join"}, neverCompiled},
    {"only we: no fall-through", {"s_rfe_*"}, neverCompiled},
    {"only we: lgkmcnt",
     {"s_sendmsg_rtn_*", "s_barrier_signal_isfirst", "s_get_barrier_state"},
     "The compiler's pass for waits knows them by name."},
    {"only we: vmem", {"tensor_*_lds"}, "LLVM gives them no flag of an encoding."},
    {"only LLVM: valu", {"tensor_*_lds"}, "LLVM gives them no flag of an encoding."},
    {"only we: valu", {"v_illegal"}, "LLVM gives it no unit."},
    {"only we: scratch", {"s_scratch_*"}, "LLVM's flag is for the vector encoding."},
    {"only we: passes", {"v_*_f8f6f4"}, "They depend on the formats, which only the code generator resolves."},

    // The model has its own terms.
    {"only LLVM: reads source", {"?_movreld_*", "v_movrelsd_*"}, relativeResult},
    {"only we: writes source", {"?_movreld_*", "v_movrelsd_*"}, relativeResult},
    {"only we: mfma", {"v_wmma_f32_16x16x4_f32"}, "`sgemm` is for any matrix instruction with f32 inputs."},
    {"only LLVM: passes", {"v_wmma_f32_16x16x4_f32"}, "No VALU runs beside it, so it has no such hazards."},
};

/// The facts on which the two sides disagree, such as "only LLVM: reads m0".
class Comparison {
public:
    Comparison(const LlvmForm& form, const Dialect& dialect)
        : llvm_(form), dialect_(dialect), model_(describe(Statement(form.text), dialect)) {
        compareRegisters();
        compareUnits();
        compareControl();
        compareMemory();
        compareCounters();
        comparePasses();
    }

    const std::set<std::string>& disagreements() const { return disagreements_; }

private:
    using enum Flag;

    void compare(std::string_view fact, bool inLlvm, bool inModel) {
        if (inLlvm != inModel) {
            disagreements_.insert(fmt::format("only {}: {}", inLlvm ? "LLVM" : "we", fact));
        }
    }

    bool says(std::string_view part) const { return llvm_.text.find(part) != std::string::npos; }
    bool isImage() const { return llvm_.has(OldImage, Image, Sample); }
    bool isVectorMemory() const { return isImage() || llvm_.has(Buffer, TypedBuffer, Flat); }
    bool isFlat() const { return llvm_.has(Flat) && !llvm_.has(Global, Scratch); }
    bool isMfma() const { return llvm_.has(Mai) && !says("v_accvgpr_"); }

    std::string_view nameOf(Register number) const {
        const RegisterRange one{number, 1};
        return one.overlaps(execPair)  ? "exec"
               : one.overlaps(vccPair) ? "vcc"
               : number == reg::m0     ? "m0"
               : number == reg::scc    ? "scc"
               : llvm_.writes[number]  ? "result"
                                       : "source";
    }

    void compareSets(std::string_view verb, const RegisterSet& inLlvm, const RegisterSet& inModel) {
        if (inLlvm == inModel) {
            return;
        }
        for (Register number = 0; number < reg::count; ++number) {
            if (inLlvm[number] != inModel[number]) {
                compare(fmt::format("{} {}", verb, nameOf(number)), inLlvm[number], inModel[number]);
            }
        }
    }

    void compareRegisters() {
        RegisterSet reads;
        RegisterSet writes;
        for (const RegisterUse& use : model_.uses()) {
            for (Register number = use.range.first; number < use.range.end(); ++number) {
                reads[number] = reads[number] || use.isRead();
                writes[number] = writes[number] || use.isWritten;
            }
        }
        // The model has whole registers, so one that is written in part is read too.
        RegisterSet kept = llvm_.halfWrites;
        if (llvm_.has(Sdwa) && says("UNUSED_PRESERVE") && !says("dst_sel:DWORD")) {
            kept = llvm_.writes << (reg::count - reg::firstScalar) >> (reg::count - reg::firstScalar);
        }
        compareSets("reads", llvm_.reads | kept, reads);
        compareSets("writes", llvm_.writes, writes);
        compare("writes exec", llvm_.writes[reg::exec] || llvm_.writes[reg::exec + 1], model_.is(trait::writesExec));
    }

    void compareUnits() {
        const bool isOther = isVectorMemory() || llvm_.has(Lds, LdsDirect, Export);
        compare("salu", llvm_.has(Salu), model_.is(trait::salu));
        compare("smem", llvm_.has(ScalarMemory), model_.is(trait::smem));
        compare("valu", llvm_.has(Valu) && !isOther, model_.is(trait::valu | trait::matrix));
        compare("vmem", isVectorMemory(), model_.is(trait::vmem));
        compare("lds", llvm_.has(Lds, LdsDirect), model_.is(trait::lds));
        compare("mfma", isMfma(), model_.is(trait::mfma));
        compare("wmma", llvm_.has(Wmma, SparseWmma), model_.is(trait::wmma));
        compare("sparse", llvm_.has(SparseWmma) || llvm_.opcode.starts_with("V_SMFMAC"), model_.is(trait::sparse));
        compare("dot", llvm_.has(Dot), model_.is(trait::dot));
        compare("transcendental", llvm_.has(Transcendental), model_.is(trait::transcendental));
        compare("dpp", llvm_.has(Dpp), model_.is(trait::dpp));
    }

    void compareControl() {
        compare("label", llvm_.hasLabel, model_.is(trait::branch));
        compare("call", llvm_.isCall, model_.is(trait::call));
        compare("leaves", llvm_.isBranch || llvm_.isCall || llvm_.isReturn || llvm_.isTerminator,
                model_.is(trait::jump | trait::endsWave));
        compare("no fall-through", llvm_.stopsFlow, model_.is(trait::noFallThrough));
    }

    void compareMemory() {
        constexpr Traits inLds = trait::readsLds | trait::writesLds;
        constexpr Traits inMemory = trait::readsMemory | trait::writesMemory;
        compare("loads", llvm_.loads, model_.is(trait::readsMemory | trait::readsLds));
        compare("stores", llvm_.stores, model_.is(trait::writesMemory | trait::writesLds));
        if (model_.is(trait::loadsToLds)) {
            compare("copies", llvm_.loads && llvm_.stores && llvm_.writes.none(), true);
        } else if (model_.is(inLds | inMemory)) {
            compare("reaches LDS", llvm_.has(Lds, LdsDirect) || isFlat(), model_.is(inLds));
            compare("reaches memory", !llvm_.has(Lds, LdsDirect), model_.is(inMemory));
        }
        compare("buffer", llvm_.has(Buffer, TypedBuffer) && (llvm_.loads || llvm_.stores), model_.is(trait::buffer));
        compare("flat", isFlat(), model_.is(trait::flat));
        compare("scratch", llvm_.has(Scratch), model_.is(trait::scratch));
        const bool isAtomic = model_.is(trait::atomic);
        compare("atomic", llvm_.has(SilentAtomic, ReturningAtomic) && !llvm_.has(Lds), isAtomic);
        compare("returning atomic", llvm_.has(ReturningAtomic) && !llvm_.has(Lds),
                isAtomic && model_.result().count != 0);
    }

    void compareCounters() {
        const auto countsIn = [&](auto... queues) { return (model_.countsIn(queues) || ...); };
        compare("vmcnt", llvm_.has(VmCount),
                countsIn(Queue::VectorMemory, Queue::VectorStore, Queue::Sample, Queue::Bvh));
        compare("lgkmcnt", llvm_.has(LgkmCount), countsIn(Queue::Lds, Queue::ScalarMemory));
        // LLVM marks all that ever needed expcnt to protect their sources. Only the first GPUs of gfx6 did.
        compare("expcnt", llvm_.has(ExportCount) && !isVectorMemory(), countsIn(Queue::Export));
        compare("asynccnt", llvm_.has(AsyncCount), countsIn(Queue::Async));
        compare("tensorcnt", llvm_.has(TensorCount), countsIn(Queue::Tensor));
        if (llvm_.has(VmCount) && (llvm_.loads || llvm_.stores)) {
            const bool hasStoreCounter = dialect_.generation != Generation::Gfx9;
            compare("storecnt", hasStoreCounter && llvm_.stores && llvm_.writes.none(), countsIn(Queue::VectorStore));
        }
    }

    void comparePasses() {
        const bool hasPasses = isMfma() || (llvm_.has(Wmma, SparseWmma) && dialect_.generation == Generation::Gfx125);
        // A sparse WMMA has the hazards of a dense one of half its latency.
        const unsigned passes = hasPasses ? llvm_.latency / (llvm_.has(SparseWmma) ? 2 : 1) : 0;
        compare("passes", passes != 0, model_.passes != 0);
        if (passes != 0 && model_.passes != 0 && passes != model_.passes) {
            disagreements_.insert(fmt::format("passes: LLVM {}, we {}", passes, model_.passes));
        }
    }

    const LlvmForm& llvm_;
    Dialect dialect_;
    Instruction model_;
    std::set<std::string> disagreements_;
};

struct Subject {
    Target target;
    unsigned lanes;
    std::size_t leastMnemonics;
};

constexpr Subject subjects[] = {{Target::Gfx90a, 64, 1130},  {Target::Gfx942, 64, 1145},  {Target::Gfx950, 64, 1240},
                                {Target::Gfx1100, 32, 1145}, {Target::Gfx1100, 64, 1130}, {Target::Gfx1151, 32, 1200},
                                {Target::Gfx1201, 32, 1260}, {Target::Gfx1201, 64, 1245}, {Target::Gfx1250, 32, 1345}};

/// Notes in `used` the pattern that excuses it.
bool isDeliberate(const std::string& fact, const LlvmForm& form, const Dialect& dialect,
                  std::set<const std::string_view*>& used) {
    for (const Difference& difference : differences) {
        if (difference.fact != fact || !isIn(*dialect.target, difference.targets) ||
            (difference.lanes != 0 && difference.lanes != dialect.lanes)) {
            continue;
        }
        for (const std::string_view& pattern : difference.forms) {
            const bool isForText = pattern.find(' ') != std::string_view::npos;
            if (support::matchesGlob(pattern, isForText ? form.text : mnemonicOf(form.text))) {
                used.insert(&pattern);
                return true;
            }
        }
    }
    return false;
}

TEST(Llvm, AgreesWithTheModelOnEveryOpcode) {
    std::set<const std::string_view*> used;
    for (const auto& [target, lanes, leastMnemonics] : subjects) {
        const std::string_view name = nameOf(target);
        const Dialect dialect{generationOf(name), target, lanes};
        const std::vector<LlvmForm> forms = llvmForms(name, lanes);
        std::set<std::string_view> mnemonics;
        std::set<std::string_view> opcodes;
        std::map<std::pair<std::string, std::string_view>, const LlvmForm*> faults; // One for a fact and a mnemonic.
        for (const LlvmForm& form : forms) {
            mnemonics.insert(mnemonicOf(form.text));
            opcodes.insert(form.opcode);
            const Comparison comparison(form, dialect);
            for (const std::string& fact : comparison.disagreements()) {
                if (!isDeliberate(fact, form, dialect, used)) {
                    faults.try_emplace({fact, mnemonicOf(form.text)}, &form);
                }
            }
        }
        const std::string subject = fmt::format("{} wave{}", name, lanes);
        fmt::print("{}: {} mnemonics, {} opcodes, {} forms\n", subject, mnemonics.size(), opcodes.size(), forms.size());
        EXPECT_GE(mnemonics.size(), leastMnemonics) << subject;
        std::string report;
        for (const auto& [key, form] : faults) {
            report += fmt::format("{} | {} | {} | {}\n", subject, key.first, form->text, form->opcode);
        }
        EXPECT_TRUE(faults.empty()) << report;
    }
    for (const Difference& difference : differences) {
        for (const std::string_view& pattern : difference.forms) {
            EXPECT_TRUE(used.contains(&pattern))
                << pattern << " no longer differs in \"" << difference.fact << "\": " << difference.reason;
        }
    }
}

} // namespace
} // namespace kernelpin::isa::test

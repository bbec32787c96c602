#include "harness/emulator/isa/decode_kernel.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/llvm.hpp"
#include "tests/harness/emulator/wmma_matrices.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Lines = std::vector<std::string>;

/// Registers as LLVM's machine IR spells them.
std::string registers(const char* file, unsigned first, unsigned count) {
    std::string name = "$";
    for (unsigned number = first; number < first + count; ++number) {
        name += fmt::format("{}{}{}", number == first ? "" : "_", file, number);
    }
    return name;
}

std::string vgprRange(unsigned first, unsigned count) {
    return registers("vgpr", first, count);
}

/// Machine IR names a matrix instruction as the first target that had it did.
std::string machineName(const Matrix& matrix) {
    std::string type = matrix.mnemonic.substr(matrix.mnemonic.find_first_not_of("0123456789x", sizeof "v_mfma_f32"));
    if (matrix.target != Target::Gfx90a) {
        type = type.substr(matrix.blocks > 1 ? type.find('_', 1) + 1 : 1);
        const bool isNewStyle = matrix.factorRegisters() > 2 || (matrix.a.bits == 8 && matrix.a.bias != 0);
        type = isNewStyle ? "_" + type : type + (type == "bf16" ? "_1k" : "");
    }
    std::string name = fmt::format("{0}{1}x{1}x{2}{3}", matrix.mnemonic.substr(0, sizeof "v_mfma_f32"), matrix.size,
                                   matrix.depth, type);
    std::ranges::transform(name, name.begin(), [](char c) { return std::toupper(c); });
    return name + (name.ends_with("F8F6F4") ? "_f8_f8" : "") + "_vgprcd_e64";
}

std::string multiply(const Matrix& matrix, unsigned result, unsigned factor, unsigned accumulator) {
    return fmt::format("{} = {} {}, {}, {}, 0, 0,{} implicit $mode, implicit $exec",
                       vgprRange(result, matrix.resultRegisters()), machineName(matrix),
                       vgprRange(factor, matrix.factorRegisters()), vgprRange(200, matrix.factorRegisters()),
                       vgprRange(accumulator, matrix.resultRegisters()), matrix.factorRegisters() == 8 ? "" : " 0,");
}

// Producers write v0 and up, s0 and s1, VCC, EXEC or M0, or read v0 late. Consumers use the same registers.

const std::string buffer = "$sgpr8_sgpr9_sgpr10_sgpr11";

Lines ordinaryProducers() {
    return {
        "$vgpr0 = V_MOV_B32_e32 0, implicit $exec",
        "$vgpr0 = V_EXP_F32_e32 $vgpr100, implicit $mode, implicit $exec",
        "$vgpr0 = V_MOV_B32_sdwa 0, $vgpr100, 0, 5, 0, 6, implicit $exec",
        "$vgpr0 = V_FMA_F16_gfx9_e64 8, $vgpr100, 0, $vgpr101, 0, $vgpr102, 0, 0, 0, implicit $mode, implicit $exec",
        "$vgpr0 = V_DOT2C_F32_F16_e32 $vgpr100, $vgpr101, $vgpr0, implicit $mode, implicit $exec",
        "$sgpr0 = V_READFIRSTLANE_B32 $vgpr100, implicit $exec",
        "$sgpr0_sgpr1 = V_CMP_EQ_U32_e64 $vgpr100, $vgpr101, implicit $exec",
        "V_CMP_EQ_U32_e32 $vgpr100, $vgpr101, implicit-def $vcc, implicit $exec",
        "$sgpr20_sgpr21 = V_CMPX_EQ_U32_e64 $vgpr100, $vgpr101, implicit-def $exec, implicit $exec",
        "$sgpr0 = S_MOV_B32 0",
        "$m0 = S_MOV_B32 0",
        "BUFFER_STORE_DWORDX4_OFFSET " + vgprRange(0, 4) + ", " + buffer + ", 0, 0, 0, 0, implicit $exec",
        "BUFFER_STORE_DWORDX2_OFFSET " + vgprRange(0, 2) + ", " + buffer + ", 0, 0, 0, 0, implicit $exec",
        "S_SETREG_B32 $sgpr40, 1, implicit-def $mode, implicit $mode",
        "FLAT_STORE_DWORDX4 " + vgprRange(100, 2) + ", " + vgprRange(0, 4) +
            ", 0, 0, implicit $exec, implicit $flat_scr",
        "GLOBAL_STORE_DWORDX3 " + vgprRange(100, 2) + ", " + vgprRange(0, 3) + ", 0, 0, implicit $exec",
    };
}

Lines ordinaryConsumers() {
    return {
        "$vgpr110 = V_MOV_B32_e32 $vgpr0, implicit $exec",
        "$vgpr0 = V_MOV_B32_e32 0, implicit $exec",
        "$vgpr64 = V_MOV_B32_e32 0, implicit $exec",
        "$vgpr110 = V_MOV_B32_e32 $sgpr0, implicit $exec",
        "$vgpr110 = V_RCP_F32_e32 $vgpr0, implicit $mode, implicit $exec",
        "$vgpr110 = V_CNDMASK_B32_e32 0, $vgpr111, implicit $vcc, implicit $exec",
        "$vgpr110 = V_DOT2C_F32_F16_e32 $vgpr0, $vgpr101, $vgpr110, implicit $mode, implicit $exec",
        "$vgpr0 = V_DOT2C_F32_F16_e32 $vgpr100, $vgpr101, $vgpr0, implicit $mode, implicit $exec",
        "$vgpr110_vgpr111 = V_FMA_F64_e64 0, $vgpr112_vgpr113, 0, 0, 0, 0, 0, 0, implicit $mode, implicit $exec",
        "$sgpr30 = V_READFIRSTLANE_B32 $vgpr0, implicit $exec",
        "$sgpr30 = V_READLANE_B32 $vgpr110, $sgpr0",
        "$vgpr110 = V_WRITELANE_B32 0, $sgpr0, $vgpr110",
        "$sgpr30 = S_MOV_B32 $sgpr0",
        "$vgpr110 = V_MOV_B32_dpp $vgpr110, $vgpr0, 1, 15, 15, 0, implicit $exec",
        "$vgpr110 = V_DIV_FMAS_F32_e64 0, $vgpr111, 0, 0, 0, 0, 0, 0, implicit $mode, implicit $vcc, implicit $exec",
        "$sgpr30 = S_GETREG_B32 1, implicit $mode",
        "S_SETREG_B32 $sgpr40, 1, implicit-def $mode, implicit $mode",
        "$sgpr30 = S_MOVRELS_B32 $sgpr40, implicit $m0",
        "S_SENDMSG 1, implicit $exec, implicit $m0",
        "BUFFER_STORE_DWORD_OFFSET $vgpr0, " + buffer + ", 0, 0, 0, 0, implicit $exec",
        "$vgpr0 = BUFFER_LOAD_DWORD_OFFSET " + buffer + ", $sgpr0, 0, 0, 0, implicit $exec",
        "BUFFER_LOAD_DWORD_LDS_OFFSET " + buffer + ", 0, 0, 0, 0, implicit $exec, implicit $m0",
        "DS_WRITE_B32_gfx9 $vgpr110, $vgpr0, 0, 0, implicit $exec",
        "$vgpr64 = DS_READ_B32_gfx9 $vgpr110, 0, 0, implicit $exec",
    };
}

/// Every producer before every consumer.
std::vector<Lines> sequencesFor(Target target) {
    Lines producers = ordinaryProducers();
    Lines consumers = ordinaryConsumers();
    if (target != Target::Gfx90a) {
        consumers.emplace_back("GLOBAL_LOAD_LDS_DWORD $vgpr110_vgpr111, 0, 0, implicit $exec, implicit $m0");
    }
    if (target == Target::Gfx950) {
        consumers.emplace_back("$vgpr0, $vgpr110 = V_PERMLANE16_SWAP_B32_e32 $vgpr0, $vgpr110, implicit $exec");
    }
    std::vector<Lines> sequences;
    std::set<std::pair<unsigned, unsigned>> kindsOfConsumer;
    for (const Matrix& matrix : everyMatrix()) {
        if (matrix.target != target) {
            continue;
        }
        producers.push_back(multiply(matrix, 0, 190, 64));
        sequences.push_back({producers.back(), multiply(matrix, 0, 190, 0)});
        if (matrix.a.bits >= 16 && kindsOfConsumer.emplace(matrix.a.bits, matrix.size == 4).second) {
            consumers.push_back(multiply(matrix, 128, 0, 128));
            consumers.push_back(multiply(matrix, 128, 190, 0));
        }
        sequences.push_back({producers.front(), multiply(matrix, 128, 190, 128), multiply(matrix, 64, 0, 64)});
        if (matrix.a.bits == 64) {
            sequences.push_back({producers.front(), multiply(matrix, 128, 190, 128),
                                 "DS_WRITE_B32_gfx9 $vgpr110, $vgpr0, 0, 0, implicit $exec"});
        }
    }
    for (const std::string& producer : producers) {
        for (const std::string& consumer : consumers) {
            sequences.push_back({producer, consumer});
        }
    }
    return sequences;
}

/// Machine IR gives each source but an 8-bit float or an integer C a word of modifiers, which is 8 if it has none.
std::string multiply(const Wmma& wmma, unsigned result, unsigned factor) {
    std::string name = wmma.mnemonic;
    std::ranges::transform(name, name.begin(), [](char c) { return std::toupper(c); });
    const char* factorModifiers = wmma.a.bits == 8 && wmma.a.bias != 0 ? "" : "8, ";
    return fmt::format("{0} = {1}{2} {3}{4}, {3}{5}, {6}{0}, 0, 0,{7} implicit $exec",
                       vgprRange(result, wmma.registersOf(wmma.d)), name,
                       wmma.isGfx11() ? "_twoaddr_w32" : "_w32_twoaddr", factorModifiers,
                       vgprRange(factor, wmma.factorRegisters()), vgprRange(200, wmma.factorRegisters()),
                       wmma.a.bias == 0 ? "" : "8, ", wmma.target == Target::Gfx1250 ? " 0, 0," : "");
}

/// Every producer before every consumer, at once and with something between. Producers write v0 and read v64.
std::vector<Lines> wave32SequencesFor(Target target) {
    const std::string move = "$vgpr120 = V_MOV_B32_e32 0, implicit $exec";
    const std::string exponential = "$vgpr120 = V_EXP_F32_e32 $vgpr121, implicit $mode, implicit $exec";
    const std::string write = "DS_WRITE_B32_gfx9 $vgpr110, $vgpr0, 0, 0, implicit $exec";
    Lines producers{
        "$vgpr0 = V_MOV_B32_e32 $vgpr64, implicit $exec",
        "$vgpr0 = V_EXP_F32_e32 $vgpr64, implicit $mode, implicit $exec",
        "$sgpr0 = V_READFIRSTLANE_B32 $vgpr64, implicit $exec",
        "V_CMPX_EQ_U32_nosdst_e32 $vgpr64, $vgpr101, implicit-def $exec, implicit $exec",
    };
    Lines consumers{
        "$vgpr110 = V_MOV_B32_e32 $vgpr0, implicit $exec",
        "$vgpr0 = V_MOV_B32_e32 0, implicit $exec",
        "$vgpr64 = V_MOV_B32_e32 0, implicit $exec",
        "$vgpr110 = V_MOV_B32_e32 $sgpr0, implicit $exec",
        "$vgpr110 = V_RCP_F32_e32 $vgpr0, implicit $mode, implicit $exec",
        "$vgpr110 = V_PERMLANE16_B32_e64 0, $vgpr111, 0, $sgpr4, 0, $sgpr4, $vgpr110, 0, implicit $exec",
        write,
    };
    if (target != Target::Gfx1100) {
        producers.emplace_back("$sgpr0 = V_S_RCP_F32_e64 0, $sgpr6, 0, 0, implicit $mode, implicit $exec");
    }
    for (const Wmma& wmma : everyWmma()) {
        const bool isPlain = wmma.a.bits >= 16 && wmma.d.bits == 32;
        if (wmma.target != target || wmma.c.bits != wmma.d.bits || (!isPlain && target != Target::Gfx1250)) {
            continue;
        }
        producers.push_back(multiply(wmma, 0, 64));
        if (isPlain && !wmma.mnemonic.ends_with("bf16")) {
            consumers.push_back(multiply(wmma, 128, 0));
            consumers.push_back(multiply(wmma, 0, 140));
        }
    }
    const std::vector<Lines> fillers{{},
                                     {move},
                                     {move, move, move, move, move},
                                     {exponential},
                                     {exponential, exponential},
                                     {"$sgpr30 = S_MOV_B32 0"},
                                     {write}};
    std::vector<Lines> sequences;
    for (const std::string& producer : producers) {
        for (const std::string& consumer : consumers) {
            for (Lines sequence : fillers) {
                sequence.insert(sequence.begin(), producer);
                sequence.push_back(consumer);
                sequences.push_back(std::move(sequence));
            }
        }
    }
    return sequences;
}

struct Answer {
    Lines instructions;
    unsigned waitStates = 0; ///< That LLVM put in.
    bool drainsValu = false; ///< LLVM put in a wait for every vector result.
};

std::vector<Answer> askLlvm(Target target, const std::vector<Lines>& sequences) {
    std::string machineIr = "---\nname: pairs\nbody: |\n  bb.0:\n";
    const Lines pause =
        waveSizeOf(target) == 64 ? Lines(2, "S_NOP 15") : Lines(9, "$vgpr250 = V_MOV_B32_e32 0, implicit $exec");
    for (const Lines& sequence : sequences) {
        machineIr += fmt::format("    S_SETPRIO 1\n    {}\n    S_SETPRIO 0\n    {}\n", fmt::join(sequence, "\n    "),
                                 fmt::join(pause, "\n    "));
    }
    const support::TemporaryFolder folder;
    support::writeFile(folder.path() / "pairs.mir", machineIr + "    S_ENDPGM 0\n...\n");
    const support::ProcessResult llc =
        toolchain::Llvm().run("llc", {"-mtriple=amdgcn", fmt::format("-mcpu={}", nameOf(target)),
                                      waveSizeOf(target) == 64 ? "-mattr=-xnack" : "-mattr=+wavefrontsize32",
                                      "-start-before=post-RA-hazard-rec", "-o", "-", folder.path() / "pairs.mir"});
    EXPECT_EQ(llc.err, "");
    std::vector<Answer> answers;
    bool isInside = false;
    for (const std::string_view untrimmed : support::linesOf(llc.out)) {
        const std::string line(support::trimmed(untrimmed));
        if (line.starts_with("s_setprio")) {
            isInside = line.ends_with('1');
            answers.resize(answers.size() + (isInside ? 1 : 0));
        } else if (isInside && line.starts_with("s_nop")) {
            answers.back().waitStates += std::stoi(line.substr(sizeof "s_nop")) + 1;
        } else if (isInside &&
                   (line == "v_nop" || line == "v_mov_b32_e32 v111, v111")) { // The second suits v_permlane.
            ++answers.back().waitStates;
        } else if (isInside && line.starts_with("s_waitcnt_depctr")) {
            answers.back().drainsValu = true;
        } else if (isInside && !line.starts_with("s_delay_alu") && !line.starts_with("s_wait_alu")) {
            answers.back().instructions.push_back(line);
        }
    }
    return answers;
}

/// The pairs for which LLVM waits, and AMD's guide and kernels do not.
bool isOnlyLlvmsCaution(const Lines& pair) {
    return (pair.front().starts_with("v_cmp_eq_u32_e32 vcc") && pair.back().starts_with("v_cndmask")) ||
           (pair.front().starts_with("s_mov_b32 m0") && pair.back().starts_with("buffer_load"));
}

/// LLVM 22 lets a transcendental instruction use a WMMA's result at once. Later versions do not.
bool waitsOnlyInLaterLlvm(Target target, const Lines& sequence) {
    return target == Target::Gfx1250 && sequence.front().starts_with("v_wmma") &&
           !sequence.front().starts_with("v_wmma_f32_16x16x4_f32") && sequence.back().starts_with("v_rcp");
}

class EmulatorHazardTable : public ::testing::TestWithParam<Target> {};

TEST_P(EmulatorHazardTable, AgreesWithLlvmOnEveryPairAndUsesEveryRow) {
    const Target target = GetParam();
    const std::vector<Lines> sequences = waveSizeOf(target) == 64 ? sequencesFor(target) : wave32SequencesFor(target);
    const std::vector<Answer> answers = askLlvm(target, sequences);
    ASSERT_EQ(answers.size(), sequences.size());

    KernelImage image = assemble({"", target,
                                  std::string(".amdhsa_next_free_vgpr 256") +
                                      (waveSizeOf(target) == 64 ? "\n.amdhsa_accum_offset 256" : "")})
                            .image();
    std::set<const rules::HazardRule*> confirmed;
    for (const Answer& answer : answers) {
        image.listing.clear();
        for (const std::string& text : answer.instructions) {
            image.listing.push_back({4 * image.listing.size(), 4, text});
        }
        const auto kernel = decodeKernel(image);
        unsigned missing = 0;
        for (const PlacedHazard& hazard : kernel->hazards.straightHazardsAt(image.listing.size() - 1)) {
            missing = std::max(missing, hazard.needed - hazard.present);
            confirmed.insert(hazard.rule);
        }
        if (waitsOnlyInLaterLlvm(target, answer.instructions) && answer.instructions.size() > 2) {
            continue;
        }
        if (answer.drainsValu || waitsOnlyInLaterLlvm(target, answer.instructions)) {
            EXPECT_GT(missing, 0U) << ::testing::PrintToString(answer.instructions);
            continue;
        }
        EXPECT_EQ(missing, isOnlyLlvmsCaution(answer.instructions) ? 0 : answer.waitStates)
            << ::testing::PrintToString(answer.instructions);
    }
    for (const rules::HazardRule& rule : rules::hazardRules()) {
        if ((rule.targets & only(target)) != 0 && rule.source.starts_with("LLVM")) {
            EXPECT_TRUE(confirmed.contains(&rule)) << rule.what;
        }
    }
    RecordProperty("sequences", static_cast<int>(answers.size()));
}

INSTANTIATE_TEST_SUITE_P(Emulator, EmulatorHazardTable, ::testing::ValuesIn(mainTargets),
                         [](const auto& each) { return std::string(nameOf(each.param)); });

const std::string sevenAfter = R"(
    v_mov_b32 v4, 0
    v_mov_b32 v5, 0
    s_mov_b32 s12, 0
    s_nop 1
    v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[4:5], 0
)";

TEST(EmulatorHazards, NamesBothInstructionsAndTheRule) {
    const Result result = run({sevenAfter + "s_nop 5\nv_accvgpr_read_b32 v2, a3"});
    ASSERT_THAT(result.kinds(), ElementsAre(FindingKind::Hazard));
    const Finding& finding = result.outcome.findings[0];
    EXPECT_THAT(finding.message, HasSubstr("6 of the 7 wait states"));
    EXPECT_THAT(finding.other->text, HasSubstr("v_mfma"));
    EXPECT_EQ(finding.site.sourceLine, finding.other->sourceLine + 2);
}

TEST(EmulatorHazards, AnMfmaBetweenIsEnoughForAFactorButForTheCompilersCaution) {
    const Program program = assemble({sevenAfter + R"(
        v_mov_b32 v6, 0
        v_mov_b32 v7, 0
        v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[4:5], 0
        v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[6:7], a[0:3])"});
    EXPECT_EQ(run(program).findings(), "");
    EXPECT_THAT(run(program, {.policy = {.workarounds = rules::Strictness::CompilerCautions}}).findings(),
                HasSubstr("1 of the 2 wait states"));
}

TEST(EmulatorHazards, FollowsThePathThatTheWaveTakes) {
    const std::string read = "\n.Lread:\nv_accvgpr_read_b32 v2, a0";
    const std::vector<Program> programs = assemble({
        {sevenAfter + "s_branch .Lread\ns_nop 7" + read},
        {sevenAfter + "s_branch .Lon\ns_nop 7\n.Lon:\ns_nop 3\ns_branch .Lread\ns_nop 7" + read},
        {sevenAfter + "s_branch .Lon\ns_nop 7\n.Lon:\ns_nop 4\ns_branch .Lread\ns_nop 7" + read},
        {"s_branch .Lread" + sevenAfter + read},
    });
    EXPECT_THAT(run(programs[0]).kinds(), ElementsAre(FindingKind::Hazard));
    EXPECT_THAT(run(programs[1]).kinds(), ElementsAre(FindingKind::Hazard));
    EXPECT_EQ(run(programs[2]).findings(), "");
    EXPECT_EQ(run(programs[3]).findings(), "");
}

TEST(EmulatorHazards, CountsEveryTripOfALoop) {
    const Result result = run({R"(
        s_mov_b32 s12, 0
        .Ltrip:
        v_accvgpr_read_b32 v2, a0
        s_add_u32 s12, s12, 1
        s_cmp_lt_u32 s12, 10
        v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[4:5], 0
        s_cbranch_scc1 .Ltrip)"},
                              {.threads = 128});
    ASSERT_THAT(result.kinds(), ElementsAre(FindingKind::Hazard));
    EXPECT_EQ(result.outcome.findings[0].count, 2U * 9);
}

TEST(EmulatorHazards, AScalarWriteOfExecEndsTheWaitForAVectorOne) {
    const std::string read = "\nv_readfirstlane_b32 s12, v0";
    const std::vector<Program> programs = assemble({
        {"v_cmpx_gt_u32 vcc, 9, v0\ns_mov_b32 exec_lo, -1" + read},
        {"v_cmpx_gt_u32 vcc, 9, v0\ns_mov_b64 exec, -1" + read},
        {"v_cmpx_gt_u32 vcc, 9, v0\ns_mov_b64 exec, -1\ns_branch .Lread\ns_nop 7\n.Lread:" + read},
    });
    EXPECT_THAT(run(programs[0]).kinds(), ElementsAre(FindingKind::Hazard));
    EXPECT_EQ(run(programs[1]).findings(), "");
    EXPECT_EQ(run(programs[2]).findings(), "");
}

TEST(EmulatorHazards, AWideStoreWithAnSgprOffsetHoldsItsDataSinceGfx942) {
    const std::string body = "s_movk_i32 s12, 0x4000\nbuffer_store_dwordx4 v[4:7], v1, s[8:11], s12 offen\n";
    EXPECT_THAT(run({body + "v_mov_b32 v5, 0", Target::Gfx950}).kinds(), ElementsAre(FindingKind::Hazard));
    EXPECT_EQ(run({body + "s_nop 0\nv_mov_b32 v5, 0", Target::Gfx950}).findings(), "");
    EXPECT_EQ(run({body + "v_mov_b32 v5, 0", Target::Gfx90a}).findings(), "");
}

} // namespace
} // namespace kernelpin::emulator::testing

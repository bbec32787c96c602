#include "harness/audit/mutation_trial.hpp"
#include "harness/support/files.hpp"

#include <gmock/gmock.h>
#include <map>
#include <set>

namespace kernelpin::audit {
namespace {

using testing::UnorderedElementsAre;

std::set<std::string> outcomesOf(std::string_view assembly, FaultKind kind) {
    std::set<std::string> outcomes;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        if (const auto mutant = seedFault(assembly, kind, seed)) {
            outcomes.insert(mutant->after);
        }
    }
    return outcomes;
}

TEST(SeedFault, ChangesOnlyTheLineThatItNames) {
    const auto mutant = seedFault(".text\ns_label:\n  s_barrier // swap\n  s_endpgm\n", FaultKind::DropBarrier, 1);
    EXPECT_EQ(mutant->line, 3);
    EXPECT_EQ(mutant->before, "s_barrier");
    EXPECT_EQ(mutant->assembly, ".text\ns_label:\n   // swap\n  s_endpgm\n");
    EXPECT_FALSE(seedFault("s_endpgm", FaultKind::DropBarrier, 1));
    EXPECT_FALSE(seedFault("  flat_grid: true\n", FaultKind::DropInstruction, 1));
}

TEST(SeedFault, LoosensOneCounterByOne) {
    EXPECT_THAT(outcomesOf("s_waitcnt vmcnt(3) lgkmcnt(0)", FaultKind::LoosenWait),
                UnorderedElementsAre("s_waitcnt vmcnt(4) lgkmcnt(0)", "s_waitcnt vmcnt(3) lgkmcnt(1)"));
}

TEST(SeedFault, KnowsTheSpellingsOfGfx12) {
    EXPECT_THAT(outcomesOf("s_wait_loadcnt_dscnt 0x102", FaultKind::LoosenWait),
                UnorderedElementsAre("s_wait_loadcnt_dscnt 259", "s_wait_loadcnt_dscnt 514"));
    EXPECT_THAT(outcomesOf("global_inv scope:SCOPE_DEV", FaultKind::ChangeImmediate),
                UnorderedElementsAre("global_inv scope:SCOPE_CU", "global_inv scope:SCOPE_SE"));
    EXPECT_THAT(outcomesOf("tensor_load_to_lds s[0:3], s[4:11]", FaultKind::DropInstruction), UnorderedElementsAre(""));
    EXPECT_FALSE(seedFault("v_mov_b32 v1 /*v257*/, v1", FaultKind::ChangeRegister, 1));
}

TEST(SeedFault, SwapsOperationsAndRegistersOfOneShape) {
    EXPECT_THAT(outcomesOf("v_cvt_f32_i32 v0, v1\ns_min_u32 s0, s0, 1", FaultKind::ChangeOpcode),
                UnorderedElementsAre("v_mov_b32 v0, v1", "s_max_u32 s0, s0, 1"));
    EXPECT_THAT(
        outcomesOf("v_pk_mov_b32 v[0:1], v[4:5], s[0:1] op_sel:[0,1]\nv_mov_b32 v7, vcc_lo", FaultKind::ChangeRegister),
        UnorderedElementsAre("v_pk_mov_b32 v[4:5], v[4:5], s[0:1] op_sel:[0,1]",
                             "v_pk_mov_b32 v[0:1], v[0:1], s[0:1] op_sel:[0,1]"));
}

TEST(SeedFault, ChangesNumbersButNeverLengthensAPauseOrTouchesALabel) {
    EXPECT_THAT(outcomesOf("ds_read_b32 v1, v2 offset:8\ns_nop 2\ns_nop 0\ns_branch .L1", FaultKind::ChangeImmediate),
                UnorderedElementsAre("ds_read_b32 v1, v2 offset:4", "ds_read_b32 v1, v2 offset:7",
                                     "ds_read_b32 v1, v2 offset:9", "ds_read_b32 v1, v2 offset:16", "s_nop 1"));
}

TEST(SeedFault, ChoosesAmongInstructionsEvenly) {
    std::map<std::size_t, int> hits;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        ++hits[seedFault("v_add3_u32 v0, v1, v2, v3\nv_mov_b32 v0, 0", FaultKind::ChangeRegister, seed)->line];
    }
    EXPECT_NEAR(hits[1], 300, 45);
}

TEST(SeedFault, NarrowsOnlyWhatCanGrowPastTheNarrowerWidth) {
    EXPECT_THAT(outcomesOf("v_mul_lo_u32 v1, 8, v0\n"
                           "s_and_b32 s0, s1, 0xffff\ns_mul_i32 s2, s0, 16\ns_mul_hi_u32 s3, s0, 16\n"
                           "s_mul_hi_u32 s4, s0, s1\nv_mul_lo_u32 v1, s1, v0",
                           FaultKind::NarrowProduct),
                UnorderedElementsAre("s_mul_i32 s2, s0, 16\n  s_and_b32 s2, 0xffff, s2", "s_mov_b32 s4, 0",
                                     "v_mul_lo_u32 v1, s1, v0\n  v_and_b32 v1, 0xffff, v1",
                                     "v_mul_lo_u32 v1, s1, v0\n  v_and_b32 v1, 0xffffff, v1"));
    EXPECT_THAT(outcomesOf("s_mul_hi_u32 s1, s0, 0xaaaaaaab\ns_lshr_b32 s0, s1, 5", FaultKind::NarrowProduct),
                UnorderedElementsAre("s_mul_i32 s1, s0, 43691\n  s_lshr_b32 s1, s1, 16"));
    EXPECT_FALSE(
        seedFault("s_mul_i32 s0, s1, s2\ns_add_u32 s0, s0, s3\ns_and_b32 s0, s0, 255", FaultKind::NarrowProduct, 1));
    const std::string division = "v_cvt_u32_f64 v1, v[2:3]\nv_readfirstlane_b32 s0, v1\ns_mul_i32 s1, s0, s9\n"
                                 "s_sub_u32 s2, s8, s1\n";
    EXPECT_EQ(outcomesOf(division, FaultKind::NarrowIndex).size(), 2);
    EXPECT_THAT(outcomesOf("s_bfe_u32 s9, s3, 0x80010\n" + division, FaultKind::NarrowIndex),
                UnorderedElementsAre("v_cvt_u32_f64 v1, v[2:3]\n  v_and_b32 v1, 0xffff, v1"));
}

TEST(SeedFault, LeavesAProductWhoseFactorIsZero) {
    const auto withAtMost = [](const std::string& most) {
        return "s_min_u32 s0, s1, " + most + "\ns_sub_u32 s2, s0, 1\ns_mul_i32 s3, s2, s4";
    };
    EXPECT_FALSE(seedFault(withAtMost("1"), FaultKind::NarrowProduct, 1));
    EXPECT_TRUE(seedFault(withAtMost("2"), FaultKind::NarrowProduct, 1));
    EXPECT_TRUE(seedFault("s_sub_u32 s2, s0, -1\ns_mul_i32 s3, s2, s4", FaultKind::NarrowProduct, 1));
}

TEST(SeedFault, LeavesTheSmallQuotientOfARemainderByItsOwnDivisor) {
    const auto narrowsQuotient = [](const std::string& addend, const std::string& divisor) {
        const std::string assembly = "s_load_dwordx2 s[8:9], s[0:1], 0\nv_cvt_u32_f64 v1, v[2:3]\n"
                                     "v_readfirstlane_b32 s2, v1\ns_mul_i32 s3, s2, s9\ns_sub_u32 s4, s5, s3\n"
                                     "v_and_b32 v2, 63, v0\nv_add_u32 v1, s4, " +
                                     addend + "\nv_cvt_f64_u32 v[4:5], " + divisor +
                                     "\nv_rcp_f64 v[6:7], v[4:5]\nv_cvt_f64_u32 v[8:9], v1\n"
                                     "v_add_f64 v[10:11], v[8:9], 0.5\nv_fma_f64 v[8:9], -v[4:5], v[6:7], 2.0\n"
                                     "v_mul_f64 v[4:5], v[10:11], v[6:7]\nv_mul_f64 v[6:7], v[4:5], v[8:9]\n"
                                     "v_cvt_u32_f64 v3, v[6:7]";
        return outcomesOf(assembly, FaultKind::NarrowIndex)
            .contains("v_cvt_u32_f64 v3, v[6:7]\n  v_and_b32 v3, 0xffff, v3");
    };
    EXPECT_FALSE(narrowsQuotient("v2", "s9"));
    EXPECT_TRUE(narrowsQuotient("v2", "s8"));
    EXPECT_TRUE(narrowsQuotient("v20", "s9"));
}

TEST(SeedFault, NarrowsWithoutSpoilingSccOrBringingAHazard) {
    EXPECT_FALSE(
        seedFault("s_cmp_eq_u32 s0, 0\ns_mul_i32 s1, s2, s3\ns_cselect_b32 s0, s1, 0", FaultKind::NarrowProduct, 1));
    EXPECT_THAT(
        outcomesOf(".amdgcn_target \"amdgcn-amd-amdhsa--gfx1201\"\ns_mov_b32 s2, ttmp9", FaultKind::NarrowIndex),
        UnorderedElementsAre("s_mov_b32 s2, ttmp9\n  s_wait_alu depctr_sa_sdst(0)\n  s_and_b32 s2, 0xffff, s2"));
}

TEST(SeedFault, LosesCarriesAndClamps) {
    EXPECT_THAT(outcomesOf("s_add_u32 s0, s0, 4\ns_addc_u32 s1, s1, 0\ns_add_u32 s2, s2, 0\ns_addc_u32 s3, s3, 0\n"
                           "s_cmp_lt_i32 s4, s5\ns_addc_u32 s6, s6, 0",
                           FaultKind::LoseCarry),
                UnorderedElementsAre("s_add_u32 s1, s1, 0"));
    EXPECT_THAT(outcomesOf("s_min_u32 s0, s1, 16\nv_cmp_u_f32 s[2:3], v1, v1\nv_med3_f32 v2, v1, s4, -s4\n"
                           "v_cndmask_b32 v1, v2, v1, s[2:3]\nv_cndmask_b32 v1, v2, v1, s[6:7]",
                           FaultKind::LoseClamp),
                UnorderedElementsAre("s_min_u32 s0, s1, s1", "v_min_f32 v2, s4, v1", "v_max_f32 v2, -s4, v1",
                                     "v_mov_b32 v1, v2"));
}

TEST(SeedFault, WidensShortCutsAndFlushesDenormalsThatDCanShow) {
    const auto withD = [](const std::string& type) {
        return "s_and_b32 s0, s1, 0x7fffffff\ns_cmp_eq_u32 s0, 0\ns_cbranch_scc1 .La\nv_mul_f32 v1, s1, v1\n"
               ".amdhsa_float_denorm_mode_32 3\n  type_compute: f32\n  type_d: " +
               type + "\n";
    };
    const char* alsoForOne = "s_cmp_eq_u32 s0, 1.0\n  s_cbranch_scc1 .Lwidened\n  s_cmp_eq_u32 s0, 0\n.Lwidened:";
    EXPECT_THAT(outcomesOf(withD("bf16"), FaultKind::WidenShortcut),
                UnorderedElementsAre(alsoForOne, "s_cmp_le_u32 s0, 0x7fffff"));
    EXPECT_THAT(outcomesOf(withD("f16"), FaultKind::WidenShortcut), UnorderedElementsAre(alsoForOne));
    EXPECT_THAT(outcomesOf("s_and_b32 s0, s9, 127\ns_cmp_eq_u32 s0, 0\ns_cbranch_scc1 .La\n size_multiples: [1, 1, 32]",
                           FaultKind::WidenShortcut),
                UnorderedElementsAre("s_cmp_le_u32 s0, 32"));
    EXPECT_EQ(outcomesOf(withD("f32"), FaultKind::FlushDenormals).size(), 3);
    EXPECT_FALSE(seedFault(withD("f16"), FaultKind::FlushDenormals, 1));
    EXPECT_THAT(outcomesOf("s_cmp_lg_u32 s0, 0\ns_cbranch_scc1 .La\ns_and_b32 s1, s2, 7\ns_cbranch_scc1 .Lb\n"
                           "s_cmp_eq_u32 s3, 0\ns_cselect_b32 s3, 1, 2",
                           FaultKind::WidenShortcut),
                UnorderedElementsAre("s_cmp_gt_u32 s0, 1", "s_and_b32 s1, s2, 3"));
    EXPECT_THAT(outcomesOf("s_and_b32 s1, s2, 7\ns_cselect_b32 s3, 8, 0", FaultKind::WidenShortcut),
                UnorderedElementsAre("s_and_b32 s1, s2, 3"));
}

TEST(SeedFault, WidensATestForNotZeroAndACountOfVectors) {
    EXPECT_THAT(
        outcomesOf("s_and_b32 s0, s1, 0x7fffffff\ns_cmp_lg_u32 s0, 0\ns_cbranch_scc1 .La", FaultKind::WidenShortcut),
        UnorderedElementsAre("s_cmp_lg_u32 s0, 1.0\n  s_cbranch_scc0 .Lwidened\n  s_cmp_lg_u32 s0, 0\n.Lwidened:"));
    EXPECT_THAT(
        outcomesOf("s_cmp_lg_u32 s0, 0\ns_cbranch_scc1 .LCijk_SH_PostGSU2_VW4_next_run_0", FaultKind::WidenShortcut),
        UnorderedElementsAre("s_cmp_gt_u32 s0, 4"));
}

TEST(Trials, AreAsManyAsAskedForWhereAKindHasFewPlacesOrNone) {
    const std::string gemm = support::readFile("tests/harness/verify/plain_gemm.s");
    const auto subjectsOfTrials = [](const std::vector<toolchain::Source>& sources,
                                     const std::vector<FaultKind>& kinds) {
        std::vector<Subject> subjects(sources.size());
        for (std::size_t source = 0; source < sources.size(); ++source) {
            subjects[source].source = source;
        }
        const std::vector<Original> studied(sources.size());
        const TrialResults results = runTrials({sources, studied, subjects}, kinds, 4, 1, {});
        std::vector<std::size_t> chosen;
        std::ranges::transform(results.trials, std::back_inserter(chosen), &Trial::subject);
        return chosen;
    };
    std::vector<toolchain::Source> sources{{"gemm.s", gemm}};
    EXPECT_EQ(subjectsOfTrials(sources, {FaultKind::DropBarrier, FaultKind::LoosenWait}).size(), 4);
    EXPECT_EQ(subjectsOfTrials(sources, {FaultKind::DropBarrier}).size(), 0);

    sources.resize(200, toolchain::Source{"gemm.s", gemm});
    sources.back().content.insert(gemm.find(".Lscale:"), "s_barrier\n");
    EXPECT_THAT(subjectsOfTrials(sources, {FaultKind::DropBarrier}), testing::ElementsAre(199, 199, 199, 199));
}

TEST(Trials, TellWhatEachCheckCatchesAndKeepSurvivors) {
    std::string gemm = support::readFile("tests/harness/verify/plain_gemm.s");
    // One wave needs no barrier, so dropping it is a fault that only a digest can see.
    gemm.insert(gemm.find(".Lscale:"), "s_barrier\n");
    const std::vector<toolchain::Source> sources{{"gemm.s", gemm}};
    const auto [trials, redrawn] = runTrials({sources, std::vector<Original>(1), subjectsOf(sources, 0, "")},
                                             std::span(faultKinds).first(6), 12, 1, {});
    ASSERT_EQ(trials.size(), 12);
    for (const Trial& trial : trials) {
        SCOPED_TRACE(trial.mutant.before);
        EXPECT_TRUE(trial.isCaughtByGate());
        if (trial.mutant.kind == FaultKind::LoosenWait) {
            EXPECT_EQ(trial.finding, "missing-wait");
            EXPECT_FALSE(trial.changesOpcodeDigest);
        } else if (trial.mutant.kind == FaultKind::DropBarrier) {
            EXPECT_EQ(trial.finding, "");
            EXPECT_TRUE(trial.changesOpcodeDigest);
            EXPECT_THAT(trial.mutant.assembly, testing::HasSubstr("s_endpgm"));
        }
    }
}

} // namespace
} // namespace kernelpin::audit

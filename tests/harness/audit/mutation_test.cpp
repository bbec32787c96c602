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

TEST(Trials, TellWhatEachCheckCatchesAndKeepSurvivors) {
    std::string gemm = support::readFile("tests/harness/verify/plain_gemm.s");
    // One wave needs no barrier, so dropping it is a fault that only a digest can see.
    gemm.insert(gemm.find(".Lscale:"), "s_barrier\n");
    const auto [trials, redrawn] = runTrials(std::vector<toolchain::Source>{{"gemm.s", gemm}}, 12, 1, {});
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

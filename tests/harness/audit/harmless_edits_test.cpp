#include "harness/audit/harmless_edits.hpp"
#include "harness/audit/mutation.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <set>

namespace kernelpin::audit {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAre;

std::string kernelOf(std::string_view code, std::string_view target = "gfx942") {
    return fmt::format(".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\nk: ; @k\n{}\nglobal_store_dword v[8:9], v1, off\n"
                       "s_endpgm\n.amdhsa_kernel k\n.end_amdhsa_kernel\n    .max_flat_workgroup_size: 256\n",
                       target, code);
}

/// The edited instruction is the one with a comment. The kernel stores v1 at its end.
bool isHarmless(
    std::string_view code, std::string_view after, std::string_view target = "gfx942",
    const std::function<void(Routine&)>& adjust = [](Routine&) {}) {
    const std::string assembly = kernelOf(code, target);
    Routine routine = routinesOf(assembly).at(0);
    adjust(routine);
    const auto edited = std::ranges::find_if(
        routine.instructions, [](const Line& line) { return line.text.data()[line.text.size()] == ';'; });
    return HarmlessEdits(routine).includes(routine.instructions.at(edited - routine.instructions.begin()), after);
}

std::set<std::string> proofsOf(std::string_view code, FaultKind kind) {
    const std::string assembly = kernelOf(code);
    std::set<std::string> outcomes;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        if (const auto mutant = seedFault(routinesOf(assembly).at(0), kind, seed)) {
            outcomes.insert(mutant->after);
        }
    }
    return outcomes;
}

TEST(HarmlessEdits, OrIsXorOnlyOnDisjointBits) {
    EXPECT_TRUE(isHarmless("v_or_b32_e32 v1, 0x100, v0;", "v_xor_b32_e32 v1, 0x100, v0"));
    EXPECT_FALSE(isHarmless("v_or_b32_e32 v1, 0x80, v0;", "v_xor_b32_e32 v1, 0x80, v0"));
    EXPECT_TRUE(isHarmless("v_lshlrev_b32 v2, 1, v3\nv_or_b32 v1, 1, v2;", "v_xor_b32 v1, 1, v2"));
    EXPECT_FALSE(isHarmless("v_lshlrev_b32 v2, 1, v3\n.La:\nv_or_b32 v1, 1, v2;\nv_add_u32 v2, 1, v2\n"
                            "s_cbranch_scc0 .La",
                            "v_xor_b32 v1, 1, v2"));
    EXPECT_TRUE(isHarmless("v_add_u32 v1, 0, v2;", "v_add_u32 v1, v2, 0"));
    EXPECT_FALSE(isHarmless("v_add_u32 v1, 0, v2;", "v_sub_u32 v1, 0, v2"));
}

TEST(HarmlessEdits, FollowJumpsToTheLabelsThatTheCodeNames) {
    const auto calling = [](std::string_view body, std::string_view distance = "f, 4") {
        return fmt::format("v_mov_b32 v4, 1;\ns_getpc_b64 s[4:5]\ns_add_i32 s6, {}\ns_add_u32 s4, s4, s6\n"
                           "s_addc_u32 s5, s5, 0\ns_swappc_b64 s[8:9], s[4:5]\ns_branch end\n"
                           "f:\n{}\ns_setpc_b64 s[8:9]\nend:",
                           distance, body);
    };
    EXPECT_TRUE(isHarmless(calling("v_mov_b32 v1, v5"), "v_mov_b32 v4, 2"));
    EXPECT_FALSE(isHarmless(calling("v_mov_b32 v1, v4"), "v_mov_b32 v4, 2"));
    EXPECT_FALSE(isHarmless(calling("v_mov_b32 v1, v5", "f, 8"), "v_mov_b32 v4, 2"));

    const auto twice = [&](std::string_view between) {
        const std::string code = calling("v_mov_b32 v6, v5");
        const std::size_t end = code.find("s_branch end");
        return fmt::format("{}{}\ns_swappc_b64 s[8:9], s[4:5]\nv_mov_b32 v1, v4\n{}", code.substr(0, end), between,
                           code.substr(end));
    };
    EXPECT_TRUE(isHarmless(twice("v_mov_b32 v4, 3"), "v_mov_b32 v4, 2"));
    EXPECT_FALSE(isHarmless(twice("v_mov_b32 v7, 3"), "v_mov_b32 v4, 2"));
}

TEST(HarmlessEdits, KnowAGemmsLanesAndWaves) {
    const std::string code = "v_mov_b32 v1, 0;\nv_cmpx_eq_u32 vcc, v2, v3\ns_mov_b64 exec, -1\nv_mov_b32 v1, 5";
    EXPECT_FALSE(isHarmless(code, "v_mov_b32 v1, 1"));
    EXPECT_TRUE(isHarmless(code, "v_mov_b32 v1, 1", "gfx942", [](Routine& routine) { routine.isGemm = true; }));
    EXPECT_FALSE(isHarmless("s_barrier;", ""));
    EXPECT_TRUE(isHarmless("s_barrier;", "", "gfx942", [](Routine& routine) { routine.maxThreads = 64; }));
}

TEST(HarmlessEdits, ASpareResultMayGoToASpareRegister) {
    EXPECT_TRUE(isHarmless("v_mov_b32 v4, 1;", "v_mov_b32 v5, 1"));
    EXPECT_FALSE(isHarmless("v_mov_b32 v4, 1;", "v_mov_b32 v1, 1"));
    EXPECT_FALSE(isHarmless("v_mov_b32 v1, 1;", "v_mov_b32 v5, 1"));
    EXPECT_FALSE(isHarmless("global_store_dwordx4 v[8:9], v[12:15], off\nv_mov_b32 v4, 1;", "v_mov_b32 v15, 1"));
}

TEST(HarmlessEdits, ABarrierJustBeforeTheEndGuardsNothing) {
    EXPECT_TRUE(isHarmless("s_barrier;\ns_nop 0\ns_endpgm", ""));
    EXPECT_FALSE(isHarmless("s_barrier;\ns_cbranch_scc0 on\ns_endpgm\non:", ""));
}

TEST(HarmlessEdits, NoUnsignedNumberIsBelowZero) {
    const auto on = [](std::string_view test) { return fmt::format("{};\ns_cbranch_scc0 on\non:", test); };
    EXPECT_TRUE(isHarmless(on("s_cmp_eq_u32 s1, 0"), "s_cmp_le_u32 s1, 0"));
    EXPECT_FALSE(isHarmless(on("s_cmp_eq_u32 s1, 0"), "s_cmp_gt_u32 s1, 0"));
    EXPECT_FALSE(isHarmless(on("s_cmp_eq_u32 s1, 1"), "s_cmp_le_u32 s1, 1"));
}

TEST(HarmlessEdits, AWaitMayBeRepeatedAtOnce) {
    const std::string load = "ds_read_b32 v1, v0\ns_waitcnt lgkmcnt(0);\n";
    EXPECT_TRUE(isHarmless(load + "s_waitcnt lgkmcnt(0)", "s_waitcnt lgkmcnt(1)"));
    EXPECT_FALSE(isHarmless(load + "s_waitcnt vmcnt(0)", "s_waitcnt lgkmcnt(1)"));
    EXPECT_FALSE(isHarmless(load + "v_mov_b32 v1, v1\ns_waitcnt lgkmcnt(0)", "s_waitcnt lgkmcnt(1)"));
}

TEST(HarmlessEdits, AProductIsCutOnlyWhereItCanPassTheCut) {
    const auto survivesCut = [](std::string_view mask, std::string_view product, std::string_view after) {
        const std::string assembly = kernelOf(fmt::format("s_and_b32 s1, s2, {}\n{}\nv_mov_b32 v1, s3", mask, product));
        const Routine routine = routinesOf(assembly).at(0);
        return HarmlessEdits(routine).includesValueEdit(routine.instructions.at(1), after);
    };
    const std::string cut = "s_mul_i32 s3, s1, 4\n  s_and_b32 s3, 0xffff, s3";
    EXPECT_TRUE(survivesCut("0x3fff", "s_mul_i32 s3, s1, 4", cut));
    EXPECT_FALSE(survivesCut("0x7fff", "s_mul_i32 s3, s1, 4", cut));
    EXPECT_TRUE(survivesCut("0x3fffffff", "s_mul_hi_u32 s3, s1, 4", "s_mov_b32 s3, 0"));
    EXPECT_FALSE(survivesCut("0x7fffffff", "s_mul_hi_u32 s3, s1, 4", "s_mov_b32 s3, 0"));
    EXPECT_TRUE(survivesCut("0xe000", "s_cmp_eq_u32 s1, 0", "s_cmp_le_u32 s1, 1"));
    EXPECT_FALSE(survivesCut("31", "s_cmp_eq_u32 s1, 0", "s_cmp_le_u32 s1, 1"));
}

TEST(HarmlessEdits, AWriteUnderAMaskLeavesTheOtherLanes) {
    const auto masked = [](std::string_view inside, std::string_view then) {
        return fmt::format("s_and_saveexec_b64 s[0:1], vcc\n{}\ns_or_b64 exec, exec, s[0:1]\n{}", inside, then);
    };
    EXPECT_FALSE(isHarmless("v_mov_b32 v1, 0;\n" + masked("v_mov_b32 v1, 5", ""), "v_mov_b32 v1, 1"));
    EXPECT_TRUE(isHarmless("v_mov_b32 v1, 0;\n" + masked("", "v_mov_b32 v1, 5"), "v_mov_b32 v1, 1"));
    EXPECT_FALSE(isHarmless(masked("v_mov_b32 v2, 0", "v_or_b32 v1, 1, v2;"), "v_xor_b32 v1, 1, v2"));
    EXPECT_FALSE(isHarmless("s_or_saveexec_b64 s[0:1], -1\nv_mov_b32 v1, 0;\ns_mov_b64 exec, s[0:1]\n"
                            "v_mov_b32 v1, 5\ns_mov_b64 exec, -1",
                            "v_mov_b32 v1, 1"));
}

TEST(HarmlessEdits, AResultCountsIfAnyPathNeedsIt) {
    EXPECT_TRUE(isHarmless("v_mul_f32 v1, v2, v3;\nv_mov_b32 v1, 0", ""));
    EXPECT_FALSE(isHarmless("v_mul_f32 v1, v2, v3;\ns_cbranch_scc0 .La\nv_mov_b32 v1, 0\n.La:", ""));
    EXPECT_FALSE(isHarmless("v_mul_f32 v1, v2, v3;\nv_cvt_f16_f32 v1, v2", ""));
    EXPECT_FALSE(isHarmless("v_mul_f32 v4, v2, v3;\ns_swappc_b64 s[30:31], s[4:5]", ""));
    EXPECT_FALSE(isHarmless("v_mul_f32 v4, v2, v3;\n.long 0x7e020304", ""));
    EXPECT_FALSE(isHarmless("v_mul_f32 v4, v2, v3;", "v_mul_f32 v1, v2, v3"));
    EXPECT_TRUE(isHarmless("s_mov_b32 s1, 0;", "s_not_b32 s1, 0"));
    EXPECT_FALSE(isHarmless("s_mov_b32 s1, 0;\ns_cbranch_scc0 .La\n.La:", "s_not_b32 s1, 0"));
    EXPECT_TRUE(isHarmless("v_add_u32 v2, 0x100, v3;\nv_and_b32 v1, 0xff, v2", "v_add_u32 v2, 0x200, v3"));
    EXPECT_FALSE(isHarmless("v_add_u32 v2, 0x100, v3;\nv_and_b32 v1, 0xff, v2", "v_add_u32 v2, 0x80, v3"));
}

TEST(HarmlessEdits, ADeadInstructionMayStillBeAWaitState) {
    EXPECT_FALSE(isHarmless("v_mov_b32 v2, 1\ns_mov_b32 s9, 0;\ns_nop 0\nv_mov_b32_dpp v1, v2 row_shr:1", ""));
    EXPECT_TRUE(isHarmless("v_mov_b32 v2, 1\ns_mov_b32 s9, 0;\ns_nop 0\nv_mov_b32_dpp v4, v3 row_shr:1", ""));
    EXPECT_FALSE(isHarmless("s_nop 1;", "s_nop 0"));
}

TEST(HarmlessEdits, SomeBitsAndHintsMeanNothing) {
    const std::string access = "s_mov_b32 s3, 0x27000;\nbuffer_load_dword v1, v0, s[0:3], 0 offen";
    EXPECT_TRUE(isHarmless(access, "s_mov_b32 s3, 0x26fff"));
    EXPECT_FALSE(isHarmless(access, "s_mov_b32 s3, 0x827000"));
    EXPECT_FALSE(
        isHarmless("s_mov_b32 s3, 0x27000;\nbuffer_load_format_x v1, v0, s[0:3], 0 offen", "s_mov_b32 s3, 0x26fff"));
    const auto shift = [](int rows, int bound) {
        return fmt::format("v_mov_b32_dpp v1, v2 row_shr:1 row_mask:{:#x} bound_ctrl:{}", rows, bound);
    };
    EXPECT_TRUE(isHarmless(shift(15, 1) + ';', shift(15, 0)));
    EXPECT_FALSE(isHarmless(shift(15, 1) + ';', shift(7, 1)));
    EXPECT_TRUE(isHarmless(shift(15, 1) + ';', shift(7, 1), "gfx1100"));
    EXPECT_TRUE(isHarmless("s_delay_alu instid0(VALU_DEP_1);", "", "gfx1100"));
    EXPECT_TRUE(isHarmless("s_clause 0x2;", "s_clause 0x1", "gfx1100"));
    EXPECT_FALSE(isHarmless("s_clause 0x2;", "s_clause 0x3", "gfx1100"));
    EXPECT_TRUE(isHarmless("v_max_f32_e32 v1, v2, v2;", "v_min_f32_e32 v1, v2, v2"));
    EXPECT_FALSE(isHarmless("v_max_f32_e32 v1, v1, v1;", "")); // It quiets a signalling NaN.
}

TEST(HarmlessEdits, AWaitMattersIfItsCounterMayBeAboveZero) {
    const std::string wait = "\ns_waitcnt vmcnt(0) lgkmcnt(0);";
    EXPECT_TRUE(isHarmless("ds_read_b32 v1, v0" + wait, "s_waitcnt vmcnt(1) lgkmcnt(0)"));
    EXPECT_FALSE(isHarmless("ds_read_b32 v1, v0" + wait, "s_waitcnt vmcnt(0) lgkmcnt(1)"));
    EXPECT_FALSE(isHarmless("s_load_dword s0, s[0:1], 0" + wait, "s_waitcnt vmcnt(0) lgkmcnt(1)"));
    EXPECT_FALSE(isHarmless("global_store_dword v[8:9], v1, off" + wait, "s_waitcnt vmcnt(1) lgkmcnt(0)"));
    EXPECT_FALSE(isHarmless(".La:" + wait + "\nds_read_b32 v1, v0\ns_cbranch_scc0 .La", ""));
    EXPECT_FALSE(isHarmless("s_wait_alu 0xfffe;", "s_wait_alu 0xffff", "gfx1201"));
}

TEST(SeedFault, KnowsTheSpellingsOfCompilers) {
    EXPECT_THAT(
        proofsOf("v_max_f32_e32 v6, v6, v6\nv_max_f32_e64 v5, |v3|, |v3|\nv_max_f32_e64 v1, v2, |v3| ; a, 2\n"
                 "v_min_i32_dpp v1, v2, v3 row_shr:1",
                 FaultKind::LoseClamp),
        UnorderedElementsAre("v_max_f32_e64 v1, v2, v2", "v_max_f32_e64 v1, |v3|, |v3|", "v_min_i32 v1, v3, v3"));
    EXPECT_THAT(proofsOf("v_add_co_u32_e32 v2, vcc, s0, v2\nv_addc_co_u32_e32 v3, vcc, v4, v3, vcc\n"
                         "v_cmp_eq_u32_e32 vcc, 0, v0\nv_addc_co_u32_e32 v1, vcc, 0, v1, vcc",
                         FaultKind::LoseCarry),
                UnorderedElementsAre("v_add_co_u32 v3, vcc, v4, v3"));
    EXPECT_THAT(proofsOf("s_wait_alu 0xf1fd", FaultKind::LoosenWait),
                UnorderedElementsAre("s_wait_alu 0xf1ff", "s_wait_alu 0xf3fd"));
    EXPECT_THAT(proofsOf("v_or_b32_e32 v1, 0x100, v0", FaultKind::ChangeOpcode),
                AllOf(Contains("v_and_b32_e32 v1, 0x100, v0"), Not(Contains("v_xor_b32_e32 v1, 0x100, v0"))));
}

} // namespace
} // namespace kernelpin::audit

// The MODE register, the other hardware registers, and the modifiers of floating-point instructions.

#include "harness/emulator/isa/number_formats.hpp"
#include "tests/harness/emulator/lane_examples.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::uint32_t keepingDenormals = 0xF0;

/// Sets MODE's low ten bits, and v4, v5 and v6.
std::string given(std::uint32_t mode, std::uint32_t a, std::uint32_t b = 0, std::uint32_t c = 0) {
    return fmt::format("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 10), {:#x};"
                       "v_mov_b32 v2, 0;v_mov_b32 v4, {:#x};v_mov_b32 v5, {:#x};v_mov_b32 v6, {:#x};",
                       mode, a, b, c);
}

/// The answers are for rounding to nearest, up, down and towards zero. `field` is the lowest bit of the mode that
/// counts.
void addRoundings(std::vector<LaneExample>& examples, unsigned field, const std::string& code,
                  const std::array<std::uint32_t, 3>& inputs, const std::array<std::uint32_t, 4>& answers) {
    for (unsigned rounding = 0; rounding < 4; ++rounding) {
        const std::uint32_t mode = keepingDenormals | rounding << field | (3 - rounding) << (2 - field);
        examples.emplace_back(given(mode, inputs[0], inputs[1], inputs[2]) + code, answers[rounding]);
    }
}

VALUE_TEST(EmulatorModes, EachWidthRoundsByItsOwnField) {
    std::vector<LaneExample> examples;
    addRoundings(examples, 0, "v_add_f32 v2, v4, v5", {bitsOf(1), 1}, {0x3F800000, 0x3F800001, 0x3F800000, 0x3F800000});
    addRoundings(examples, 0, "v_fma_f32 v2, v4, v5, -1.0", {0x3F800001, 0xBF800001},
                 {0xC0000001, 0xC0000001, 0xC0000002, 0xC0000001});
    addRoundings(examples, 0, "v_mul_f32 v2, v4, v4", {0x7F000000}, {0x7F800000, 0x7F800000, 0x7F7FFFFF, 0x7F7FFFFF});
    addRoundings(examples, 0, "v_sub_f32 v2, v4, v4", {bitsOf(1)}, {0, 0, f32Sign, 0});
    addRoundings(examples, 0, "v_rndne_f32 v2, v4", {bitsOf(2.5)}, {bitsOf(2), bitsOf(2), bitsOf(2), bitsOf(2)});
    addRoundings(examples, 2, "v_add_f64 v[2:3], v[4:5], 1.0", {1, 0}, {0, 1, 0, 0});
    addRoundings(examples, 2, "v_pk_add_f16 v2, v4, v5", {0xBC00'3C00, 0x8001'0001},
                 {0xBC00'3C00, 0xBC00'3C01, 0xBC01'3C00, 0xBC00'3C00});
    addRoundings(examples, 2, "v_pk_mul_f16 v2, v4, v4", {0x7000'0001},
                 {0x7C00'0000, 0x7C00'0001, 0x7BFF'0000, 0x7BFF'0000});
    for (const Target target : {Target::Gfx90a, Target::Gfx1100, Target::Gfx1250}) {
        expectLanes(target, examples);
    }
}

VALUE_TEST(EmulatorModes, DenormalsAreFlushedOnTheWayInAndOnTheWayOut) {
    std::vector<LaneExample> examples;
    for (std::uint32_t kept = 0; kept < 4; ++kept) {
        const bool keepsInputs = (kept & 1) != 0;
        const bool keepsResults = (kept & 2) != 0;
        const std::uint32_t singles = kept << 4 | (3 - kept) << 6;
        const std::uint32_t others = kept << 6 | (3 - kept) << 4;
        examples.insert(
            examples.end(),
            {{given(singles, 0x8040'0000) + "v_mul_f32 v2, 2.0, v4", keepsInputs ? 0x8080'0000 : f32Sign},
             {given(singles, 0x8080'0000) + "v_mul_f32 v2, 0.5, v4", keepsResults ? 0x8040'0000 : f32Sign},
             {given(others, 0x0400'8200, 0x3800'4000) + "v_pk_mul_f16 v2, v4, v5",
              (keepsInputs ? 0x8400U : 0x8000U) | (keepsResults ? 0x0200'0000 : 0)},
             {given(others, 6, 0x0008'0000) + "v_mul_f64 v[2:3], 2.0, v[4:5]", keepsInputs ? 12U : 0U},
             {given(others, 6, 0x0010'0000) + "v_mul_f64 v[2:3], 0.5, v[4:5]", keepsResults ? 3U : 0U},
             {given(others, 1, 0, 0x80) + "v_cmp_class_f64 VCC, v[4:5], v6;v_cndmask_b32 v2, 0, 1, VCC", 1U}});
    }
    for (const Target target : {Target::Gfx950, Target::Gfx1201}) {
        expectLanes(target, examples);
    }
}

VALUE_TEST(EmulatorModes, TheDescriptorGivesTheFirstMode) {
    const std::string read = "s_getreg_b32 s12, hwreg(HW_REG_MODE);v_mov_b32 v2, s12";
    const std::string modes = ".amdhsa_float_round_mode_32 1\n.amdhsa_float_round_mode_16_64 2\n"
                              ".amdhsa_float_denorm_mode_16_64 1\n.amdhsa_fp16_overflow 1\n";
    const LaneExample overflow("v_mov_b32 v4, 0x7C007000;v_pk_mul_f16 v2, v4, v4 neg_lo:[1,0]", 0x7C00'FBFFU);
    expectLanes(Target::Gfx942, {{read, 0x80'0179U}, overflow}, modes + ".amdhsa_ieee_mode 0");
    expectLanes(Target::Gfx1201, {{read, 0x80'0079U}, overflow}, modes);
}

VALUE_TEST(EmulatorModes, FieldsAreWrittenAndReadBack) {
    const std::string read = ";s_getreg_b32 s12, hwreg(HW_REG_MODE, 0, 8);v_mov_b32 v2, s12";
    for (const Target target : mainTargets) {
        std::vector<LaneExample> examples = {
            {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 2, 3), 0xFA" + read, 0xE8U},
            {"s_mov_b32 s13, 0x15;s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s13" + read, 0xE5U},
            {"s_getreg_b32 s13, hwreg(HW_REG_MODE);s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 8), 0;"
             "s_setreg_b32 hwreg(HW_REG_MODE), s13" +
                 read,
             0xE5U},
            {"s_getreg_b32 s12, hwreg(HW_REG_MODE, 5, 2);v_mov_b32 v2, s12", 3U},
        };
        if (isIn(target, sinceGfx11)) {
            examples.insert(examples.end(), {{"s_denorm_mode 12" + read, 0xC5U}, {"s_round_mode 3" + read, 0xC3U}});
        }
        expectLanes(target, examples);
    }
}

VALUE_TEST(EmulatorModes, Gfx1250KeepsItsBanksInMode) {
    const std::string read = "s_getreg_b32 s12, hwreg(HW_REG_WAVE_MODE, 12, 13);s_set_vgpr_msb 0;v_mov_b32 v2, s12";
    expectLanes(Target::Gfx1250,
                {{"s_set_vgpr_msb 0x42;" + read, 0x9U},
                 {"s_set_vgpr_msb 0x42;s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 2), 0x9000;" + read, 0x9U},
                 {"s_set_vgpr_msb 0x42;s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 24, 1), 1;" + read, 0x1000U},
                 {"v_mov_b32 v4, 5;s_set_vgpr_msb 0x40;v_mov_b32 v4, 6;s_set_vgpr_msb 0;v_mov_b32 v2, v4", 5U}},
                ".amdhsa_next_free_vgpr 512");
}

TEST(EmulatorModes, WhatIsNotModelledIsReported) {
    const auto findings = [](const std::string& code) { return findingsOfLanes(Target::Gfx942, code); };
    EXPECT_THAT(findings("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 12, 4), 4"),
                HasSubstr("a change to bit 14 of MODE is not modelled"));
    EXPECT_EQ(findings("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 12, 4), 0"), "");
    EXPECT_THAT(findings("s_getreg_b32 s12, hwreg(HW_REG_TRAPSTS)"), HasSubstr("not modelled"));
    EXPECT_THAT(findings("s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s25"), HasSubstr("an undefined value reaches MODE"));
    EXPECT_EQ(findings("s_lshl_b32 s25, s25, 4;s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s25"), "");
    EXPECT_THAT(findingsOfLanes(Target::Gfx1201, "s_mov_b32 s12, 2;s_setreg_b32 hwreg(26, 0, 2), s12"),
                HasSubstr("bit 1 of SCHED_MODE is not modelled"));
}

TEST(EmulatorModes, WavesHaveDifferentSeatsAndClocksAdvance) {
    const Result seats = run({"s_getreg_b32 s12, hwreg(HW_REG_HW_ID, 0, 16)\ns_getreg_b32 s13, hwreg(HW_REG_XCC_ID)\n"
                              "s_lshl_b32 s13, s13, 16\ns_or_b32 s12, s12, s13\ns_mul_i32 s2, s2, 2048\n"
                              "v_mov_b32 v2, s12\nbuffer_store_dword v2, v1, s[8:11], s2 offen"},
                             {.threads = 512, .workgroups = 20, .outputDwords = 512 * 20});
    EXPECT_EQ(seats.findings(), "");
    EXPECT_EQ(std::set(seats.output.begin(), seats.output.end()).size(), 8 * 20);
    for (const auto& [target, clock] : {std::pair{Target::Gfx1100, "CYCLES"}, {Target::Gfx1201, "CYCLES_LO"}}) {
        EXPECT_EQ(findingsOfLanes(target, fmt::format(".Lwait: s_getreg_b32 s12, hwreg(HW_REG_SHADER_{});"
                                                      "s_cmp_lt_u32 s12, 500000;s_cbranch_scc1 .Lwait",
                                                      clock)),
                  "");
    }
}

TEST(EmulatorModes, AWaveCanTellWhetherItIsInACluster) {
    const Program program =
        assemble({"s_getreg_b32 s12, hwreg(HW_REG_IB_STS2, 6, 4)\ns_cmp_eq_u32 s12, 0\ns_cbranch_scc1 .Lend\n"
                  "s_cmp_eq_u32 s25, 0\ns_cbranch_scc1 .Lend\n.Lend:",
                  Target::Gfx1250});
    // Only a wave in a cluster reaches the branch on an undefined register.
    EXPECT_EQ(run(program, {.workgroups = 2}).findings(), "");
    EXPECT_THAT(run(program, {.workgroups = 2, .cluster = 2}).findings(), HasSubstr("poison"));
}

VALUE_TEST(EmulatorModifiers, BothHalvesOfADualInstructionReadTheOldRegisters) {
    const std::string inputs = given(keepingDenormals, bitsOf(2), 0x4008'0000, bitsOf(5)); // v[4:5] is just over 3.
    expectLanes(Target::Gfx1250,
                {
                    {inputs + "v_dual_fma_f32 v4, -v4, v6, v6 :: v_dual_sub_f32 v2, v5, -v4", bitsOf(4.125)},
                    {inputs + "v_dual_mul_f64 v[4:5], 2.0, v[4:5] :: v_dual_mov_b32 v2, v5", 0x4008'0000U},
                    {inputs + "s_mov_b32 s12, 1;v_dual_mov_b32 v7, v5 :: v_dual_cndmask_b32 v2, v4, -v6, s12",
                     [](int lane) { return bitsOf(lane == 0 ? -5 : 2); }},
                });
}

VALUE_TEST(EmulatorModifiers, OutputModifiersNeedFlushingAndNoIeeeModeBeforeGfx12) {
    constexpr std::uint32_t ieee = 0x200;
    for (const Target target : {Target::Gfx942, Target::Gfx1100, Target::Gfx1201}) {
        const std::uint32_t perhapsDoubled = bitsOf(isIn(target, sinceGfx12) ? 6 : 3);
        expectLanes(target,
                    {
                        {given(0, bitsOf(3)) + "v_add_f32 v2, v4, v5 mul:2", bitsOf(6)},
                        {given(0, bitsOf(3)) + "v_add_f32 v2, v4, v5 mul:4", bitsOf(12)},
                        {given(0, bitsOf(3)) + "v_add_f32 v2, v4, v5 div:2", bitsOf(1.5)},
                        {given(0, bitsOf(1.5)) + "v_add_f32 v2, v4, v5 clamp div:2", bitsOf(0.75)},
                        {given(0, f32Sign) + "v_mul_f32 v2, v4, 1.0 mul:2", 0U},
                        {given(0, 0x8080'0000) + "v_add_f32 v2, v4, v5 div:2", f32Sign},
                        {given(0, 0x7F00'0000) + "v_add_f32 v2, v4, v5 mul:2", f32Infinity},
                        {given(3, 0x7F00'0000) + "v_add_f32 v2, v4, v5 mul:2", f32Infinity - 1},
                        {given(0, 0x4200) + "v_add_f16 v2, v4, v5 mul:4", 0x4A00U},
                        {given(0, 0, 0x4008'0000) + "v_add_f64 v[2:3], v[4:5], 0 div:2;v_mov_b32 v2, v3", 0x3FF8'0000U},
                        {given(ieee, bitsOf(3)) + "v_add_f32 v2, v4, v5 mul:2", perhapsDoubled},
                        {given(0x20, bitsOf(3)) + "v_add_f32 v2, v4, v5 mul:2", perhapsDoubled},
                    });
    }
}

VALUE_TEST(EmulatorModifiers, ClampKeepsANanOnlyWithoutDx10Clamp) {
    constexpr std::uint32_t dx10 = 0x100;
    for (const Target target : {Target::Gfx90a, Target::Gfx1100, Target::Gfx1201}) {
        expectLanes(
            target,
            {
                {given(dx10, f32Nan) + "v_add_f32 v2, v4, v5 clamp", 0U},
                {given(0, f32Nan) + "v_add_f32 v2, v4, v5 clamp", isIn(target, sinceGfx12) ? 0 : f32Nan},
                {given(0, 0xC000'4000) + "v_pk_add_f16 v2, v4, v5 clamp", 0x3C00U},
                {given(0, 1, 0x3FF0'0000) + "v_add_f64 v[2:3], v[4:5], 0 clamp;v_or_b32 v2, v2, v3", 0x3FF0'0000U},
                {given(0, bitsOf(7)) + "v_cvt_i32_f32 v2, v4 clamp", 7U},
            });
    }
}

VALUE_TEST(EmulatorModifiers, HalvesAndInlineConstants) {
    const std::string pairs = given(keepingDenormals, 0x4000'4200, 0x4400'4500, bitsOf(100)); // (3, 2) and (5, 4)
    expectLanes(Target::Gfx90a,
                {
                    {pairs + "v_dot2_f32_f16 v2, v4, v5, v6 op_sel:[1,0,0] op_sel_hi:[0,1,1]", bitsOf(122)},
                    {pairs + "v_dot2_f32_f16 v2, v4, v5, v6 neg_lo:[1,0,1] neg_hi:[1,1,0]", bitsOf(-107)},
                    {pairs + "v_dot2_f32_f16 v2, v4, 2.0, v6", bitsOf(106)},
                    {pairs + "v_mov_b32 v2, v4;v_pk_fmac_f16 v2, v4, v5", 0x4900'4C80U},
                    {pairs + "v_mov_b32 v2, -1;v_fma_legacy_f16 v2, v4, v5, 1.0", 0x4C00U},
                    {pairs + "v_mov_b32 v2, -1;v_fma_f16 v2, v4, v5, 1.0", 0xFFFF'4C00U},
                    {pairs + "v_pk_add_u16 v2, 1.0, 0", 0x3F80'0000U},
                });
    expectLanes(Target::Gfx1100,
                {
                    {pairs + "v_dot2acc_f32_f16 v2, 2.0, v4", bitsOf(10)},
                    {pairs + "v_dot2_f16_f16 v2.h, -v4, v5, v5.h", 0xCCC0'0000U},
                    {pairs + "v_dual_dot2acc_f32_bf16 v2, 2.0, v6 :: v_dual_mov_b32 v3, v5", bitsOf(200)},
                });
    expectLanes(Target::Gfx1250,
                {
                    {pairs + "v_pk_add_bf16 v2, v6, 1.0 op_sel:[1,1]", 0x42CA'42CAU},
                    {pairs + "v_pk_add_bf16 v2, v6, 1.0 op_sel:[1,0] op_sel_hi:[1,0]", 0x42C8'42C8U},
                    {pairs + "v_fma_mix_f32_bf16 v2, -v6, v6, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0]", bitsOf(-9999)},
                });
}

VALUE_TEST(EmulatorModifiers, ScalarFloatsHeedModeButNotExec) {
    const std::string result = ";s_mov EXEC, -1;v_mov_b32 v2, s12";
    const auto scalar = [](std::uint32_t mode) { return given(mode, 0) + "s_mov EXEC, 0;s_mov_b32 s13, 1;"; };
    expectLanes(Target::Gfx1201,
                {
                    {scalar(0xF1) + "s_add_f32 s12, s13, 1.0" + result, 0x3F80'0001U},
                    {scalar(0xC1) + "s_add_f32 s12, s13, 1.0" + result, 0x3F80'0000U},
                    {scalar(0xF0) + "s_cmp_gt_f16 s13, 0;s_cselect_b32 s12, 1, 0" + result, 1U},
                    {scalar(0x30) + "s_cmp_gt_f16 s13, 0;s_cselect_b32 s12, 1, 0" + result, 0U},
                    {scalar(0xF0) + "s_mov_b32 s13, 4.0;v_s_rcp_f32 s12, -s13 mul:2" + result, bitsOf(-0.5)},
                });
    EXPECT_THAT(findingsOfLanes(Target::Gfx1201, "s_mul_f32 s12, s25, 0" + result), HasSubstr("poison"));
    EXPECT_EQ(findingsOfLanes(Target::Gfx1201, "s_lshl_b32 s25, s25, 16;s_cvt_f32_f16 s12, s25" + result), "");
}

} // namespace
} // namespace kernelpin::emulator::testing

// What gfx11 and gfx12 do differently, apart from matrix instructions and hazards.

#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum Target;

constexpr const char* storeOfV2 = "\nbuffer_store_b32 v2, v1, s[8:11], null offen";

/// A body that leaves a value in v2, and what lane 3 then has there.
struct Wave32Example {
    Target target;
    std::string body;
    std::uint32_t answer;
    std::string directives;
};

void expectAnswers(const std::vector<Wave32Example>& examples) {
    std::vector<TestKernel> kernels;
    kernels.reserve(examples.size());
    for (const Wave32Example& example : examples) {
        kernels.push_back({example.body + "\ns_wait_idle" + storeOfV2, example.target, example.directives});
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < examples.size(); ++index) {
        SCOPED_TRACE(fmt::format("{} on {}", examples[index].body, nameOf(examples[index].target)));
        const Result result = run(programs[index], {.input = counting(64), .threads = 32});
        EXPECT_EQ(result.findings(), "");
        EXPECT_EQ(result.output[3], examples[index].answer);
    }
}

TEST(EmulatorWave32, SixteenBitResultsLeaveTheOtherHalfAlone) {
    const std::string start = "v_mov_b32 v2, 0x11112222\n";
    expectAnswers({
        {Gfx1100, start + "v_cvt_f16_f32 v2.l, 1.0", 0x1111'3C00},
        {Gfx1100, start + "v_add_nc_u16 v2.h, v2.l, v0.l", 0x2225'2222},
        {Gfx1201, start + "v_cvt_f16_f32 v2, 1.0", 0x1111'3C00},
        {Gfx1201, start + "v_add_nc_u16 v2, v2, v0 op_sel:[1,0,1]", 0x1114'2222},
        {Gfx1201, start + "v_cvt_pk_fp8_f32 v2, 1.0, 2.0 op_sel:[0,0,1]", 0x4038'2222},
        {Gfx1201, "v_mov_b32 v2, 0x00400000\nv_cvt_f32_fp8_e64 v2, v2 byte_sel:2", 0x4000'0000},
        {Gfx1100, start + "buffer_load_d16_hi_b16 v2, v1, s[4:7], null offen", 0x0003'2222},
        {Gfx1201, start + "ds_store_b32 v1, v0\nds_load_u16_d16 v2, v1", 0x1111'0003},
        {Gfx1250, start + "buffer_load_d16_hi_b16 v2, v1, s[4:7], null offen", 0x0003'0000},
    });
}

TEST(EmulatorWave32, APackedConversionCanRoundTowardsZero) {
    // 1e6 and -(1 + 2047/2048); then 1.75 times the least denormal, and infinity.
    expectAnswers({
        {Gfx1100, "v_mov_b32 v3, 0xbffff000\nv_cvt_pk_rtz_f16_f32 v2, 1000000.0, v3", 0xBFFF'7BFF},
        {Gfx1250, "v_mov_b32 v3, 0x7f800000\nv_cvt_pk_rtz_f16_f32 v2, 0x33e00000, v3", 0x7C00'0001},
    });
}

TEST(EmulatorWave32, MasksHaveOneRegisterAndPairsReadBeforeTheyWrite) {
    expectAnswers({
        {Gfx1100, "s_mov_b32 s13, 5\nv_cmp_gt_u32 s12, 2, v0\ns_add_u32 s12, s12, s13\nv_mov_b32 v2, s12", 8},
        {Gfx1100, "s_mov_b32 vcc_lo, 9\nv_cmpx_gt_u32 4, v0\ns_add_u32 s12, exec_lo, vcc_lo\nv_mov_b32 v2, s12", 24},
        {Gfx1100, "s_add_u32 null, -1, 1\ns_cselect_b32 s12, 7, null\nv_mov_b32 v2, s12", 7},
        {Gfx1201, "v_mov_b32 v3, 9\nv_dual_mov_b32 v3, v0 :: v_dual_mov_b32 v2, v3\nv_lshl_or_b32 v2, v2, 4, v3", 0x93},
        {Gfx1201, "s_mov_b32 vcc_lo, 8\nv_dual_cndmask_b32 v2, v0, v1 :: v_dual_mov_b32 v3, 0", 12},
        {Gfx1201, "s_movk_i32 s12, 0x5000\nv_permlanex16_b32 v2, v0, s12, s12", 21},
        {Gfx1201, "s_cvt_f32_u32 s12, 3\ns_fmac_f32 s12, 2.0, s12\ns_cvt_i32_f32 s12, s12\nv_mov_b32 v2, s12", 9},
        {Gfx1250, "s_mov_b32 s12, 1.0\nv_pk_add_f32 v[4:5], s[12:13], s[12:13] op_sel_hi:[0,0]\nv_mov_b32 v2, v5",
         0x4000'0000},
    });
}

TEST(EmulatorWave32, EachOperandFieldHasItsOwnVgprBank) {
    const std::string everyBank = ".amdhsa_next_free_vgpr 1024";
    expectAnswers({
        {Gfx1250, R"(
            s_set_vgpr_msb 0x40
            v_mov_b32 v5, 10 // v261
            s_set_vgpr_msb 0x80
            v_mov_b32 v5, 20 // v517
            s_set_vgpr_msb 0xc0
            v_mov_b32 v5, 7 // v773
            s_set_vgpr_msb 0x39
            v_mad_u32_u24 v2, v5, v5, v5
            s_set_vgpr_msb 0)",
         207, everyBank},
        {Gfx1250, R"(
            s_set_vgpr_msb 0x40
            buffer_load_b32 v0, v1, s[4:7], null offen offset:8
            s_wait_loadcnt 0
            s_set_vgpr_msb 0x04
            ds_store_b32 v1, v0
            s_set_vgpr_msb 0
            ds_load_b32 v2, v1)",
         5, everyBank},
    });
    const std::vector<Program> programs = assemble({
        {"s_set_vgpr_msb 0x40\nv_mov_b32 v0, 0", Gfx1250, ".amdhsa_next_free_vgpr 256"},
        {"s_cmp_eq_u32 0, 1\ns_cbranch_scc1 .Lon\ns_set_vgpr_msb 0x40\n.Lon:\nv_mov_b32 v0, 0", Gfx1250, everyBank},
    });
    EXPECT_THAT(run(programs[0]).findings(), HasSubstr("v256 is beyond the 256 VGPRs"));
    EXPECT_THAT(run(programs[1]).findings(), HasSubstr("s_set_vgpr_msb 0x40, and another with 0x0"));
}

TEST(EmulatorWave32, Gfx1250HasItsOwnAddressRules) {
    const std::string crossing = "v_mov_b32 v3, 244\nbuffer_load_b128 v[4:7], v3, s[4:7], null offen\ns_wait_idle\n";
    const std::string wrapping = "v_mov_b32 v3, -4\nbuffer_load_b32 v2, v3, s[4:7], null offen offset:12";
    expectAnswers({
        {Gfx1201, crossing + "v_mov_b32 v2, v6", 63},
        {Gfx1250, crossing + "v_mov_b32 v2, v6", 0},
        {Gfx1250, crossing + "v_mov_b32 v2, v5", 62},
        {Gfx1201, wrapping, 2},
        {Gfx1250, wrapping, 0},
        {Gfx1250, "v_mov_b32 v3, -2\nglobal_load_b32 v2, v3, s[4:5] offset:40 scale_offset", 8},
        {Gfx1250, "v_add_nc_u32 v3, 300000, v1\nds_store_b32 v3, v0\nds_load_b32 v2, v3", 3,
         ".amdhsa_group_segment_fixed_size 327680"},
    });
}

TEST(EmulatorWave32, SiblingsRunTheSameCodeAndEveryWaveKnowsItsPlace) {
    std::vector<TestKernel> kernels;
    for (const Target target : {Gfx1100, Gfx1101, Gfx1102, Gfx1200, Gfx1201, Gfx1250}) {
        kernels.push_back({std::string("v_mad_u32_u24 v2, s2, 80, v0\nv_lshlrev_b32 v1, 2, v2") + storeOfV2, target});
    }
    for (const Program& program : assemble(kernels)) {
        const Result result = run(program, {.threads = 80, .workgroups = 3, .outputDwords = 240});
        EXPECT_EQ(result.findings(), "");
        EXPECT_EQ(result.output, counting(240));
    }
}

TEST(EmulatorWave32, EachCounterProvesOnlyItsOwnOperations) {
    const std::string load = "buffer_load_b32 v2, v1, s[4:7], null offen\n";
    const std::string store = "buffer_store_b32 v0, v1, s[8:11], null offen\n";
    const std::string low = "buffer_load_d16_b16 v2, v1, s[4:7], null offen\n";
    const std::string high = "buffer_load_d16_hi_b16 v2, v1, s[4:7], null offen\n";
    const std::string use = "\nv_mov_b32 v3, v2";
    const std::vector<std::pair<TestKernel, std::string>> cases{
        {{load + store + "s_waitcnt vmcnt(1)" + use, Gfx1100}, "s_waitcnt vmcnt(0)"},
        {{load + store + "s_wait_storecnt_dscnt 0" + use, Gfx1201}, "s_wait_loadcnt 0"},
        {{"ds_load_b32 v2, v1\nds_load_b32 v4, v1\ns_wait_loadcnt_dscnt 0x0002" + use, Gfx1250}, "s_wait_dscnt 1"},
        {{"s_load_b32 s12, s[0:1], 0\ns_wait_dscnt 0\nv_mov_b32 v3, s12", Gfx1201}, "s_wait_kmcnt 0"},
        {{load + load, Gfx1201}, "s_wait_loadcnt 0"},
        {{load + load, Gfx1100}, ""},
        {{low + high, Gfx1201}, ""},
        {{load + "ds_load_b32 v4, v1\ns_wait_loadcnt_dscnt 0x0001" + use, Gfx1201}, ""},
        {{low + high + "s_waitcnt vmcnt(1)\nds_store_b16 v1, v2", Gfx1100}, ""},
        {{low + high + "s_waitcnt vmcnt(1)\nds_store_b16_d16_hi v1, v2", Gfx1100}, "s_waitcnt vmcnt(0)"},
        {{low + high + "ds_store_b16 v1, v2", Gfx1100}, "s_waitcnt vmcnt(1)"},
        {{high + low + low + "ds_store_b16_d16_hi v1, v2", Gfx1100}, "s_waitcnt vmcnt(2)"},
        {{high + low + low + "s_waitcnt vmcnt(2)\nds_store_b16_d16_hi v1, v2", Gfx1100}, ""},
        {{load + high + "ds_store_b16 v1, v2", Gfx1100}, "s_waitcnt vmcnt(1)"},
        {{low + high + low, Gfx1201}, "s_wait_loadcnt 1"},
    };
    std::vector<TestKernel> kernels;
    kernels.reserve(cases.size());
    for (const auto& [kernel, wait] : cases) {
        kernels.push_back(kernel);
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto& [kernel, wait] = cases[index];
        const std::string findings = run(programs[index], {.input = counting(64)}).findings();
        EXPECT_TRUE(wait.empty() ? findings.empty() : findings.find(wait + " is needed") != std::string::npos)
            << kernel.body << findings;
    }
}

TEST(EmulatorWave32, TheHalvesOfABarrierMustAlternate) {
    for (const Program& program :
         assemble({{"s_barrier_wait -1", Gfx1201},
                   {"s_barrier_signal -1\ns_barrier_signal -1\ns_barrier_wait -1", Gfx1201}})) {
        EXPECT_THAT(run(program).kinds(), ElementsAre(FindingKind::UnpairedBarrier));
    }
}

TEST(EmulatorWave32, WhatIsNotModelledIsNeverAPass) {
    for (const Program& program : assemble({
             {"s_barrier_signal -2", Gfx1250},
             {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 12, 2), 1", Gfx1100},
             {std::string("s_mov_b32 s11, 0x80020000\nv_mov_b32 v2, 0") + storeOfV2, Gfx1201},
         })) {
        EXPECT_THAT(run(program).kinds(), ElementsAre(FindingKind::NotModelled));
    }
}

} // namespace
} // namespace kernelpin::emulator::testing

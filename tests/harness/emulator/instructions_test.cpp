// Instructions that compiled C does not reach, against values worked out from the ISA guides.

#include "harness/emulator/isa/number_formats.hpp"
#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

namespace kernelpin::emulator::testing {
namespace {

/// The code starts with the three inputs in v4 to v6 and s14 to s16, and 0xAAAAAAAA in v2 and v3. Its answer is lane 1
/// of v2. Statements are separated by `;`, and stand far enough apart to have no hazards.
struct Example {
    std::string code;
    std::array<std::uint32_t, 3> inputs;
    std::uint32_t answer;
};

void expectAnswers(Target target, const std::vector<Example>& examples, const std::string& directives = "") {
    constexpr std::string_view gap = "\ns_waitcnt vmcnt(0) lgkmcnt(0)\ns_nop 4\n";
    std::string body;
    for (std::size_t index = 0; index < examples.size(); ++index) {
        for (unsigned input = 0; input < 3; ++input) {
            body += fmt::format("s_mov_b32 s{0}, {2:#x}\nv_mov_b32 v{1}, s{0}\n", 14 + input, 4 + input,
                                examples[index].inputs[input]);
        }
        body += "v_mov_b32 v2, 0xAAAAAAAA\nv_mov_b32 v3, v2\n";
        for (const char c : ";" + examples[index].code + ";") {
            body += c == ';' ? gap : std::string_view(&c, 1);
        }
        body += fmt::format("s_mov_b64 exec, 2\nbuffer_store_dword v2, off, s[8:11], 0 offset:{}\n"
                            "s_mov_b64 exec, -1\ns_load_dwordx4 s[4:7], s[0:1], 0\n",
                            4 * index);
    }
    const Result result = run({body, target, directives},
                              {.input = {0x83828180, 0x87868584, 0x8B8A8988, 0x8F8E8D8C}, .zeroesOutput = true});
    EXPECT_EQ(result.findings(), "");
    for (std::size_t index = 0; index < examples.size(); ++index) {
        EXPECT_EQ(fmt::format("{:#x}", result.output[index]), fmt::format("{:#x}", examples[index].answer))
            << examples[index].code;
    }
}

constexpr std::uint32_t nan = 0x7FC0'0000;

constexpr std::uint32_t f(float value) {
    return bitsOf(value);
}

TEST(EmulatorInstructions, Scalar) {
    const std::string result = ";v_mov_b32 v2, s12";
    const std::string scc = ";v_mov_b32 v2, src_scc";
    expectAnswers(
        Target::Gfx90a,
        {
            {"s_add_i32 s12, s14, s15" + scc, {0x7FFFFFFF, 1}, 1},
            {"s_add_i32 s12, s14, s15" + scc, {0xFFFFFFFF, 1}, 0},
            {"s_sub_u32 s12, s14, s15" + scc, {1, 2}, 1},
            {"s_lshl2_add_u32 s12, s14, s15" + scc, {0x40000000, 0}, 1},
            {"s_lshl_b32 s12, s14, 1" + scc, {0x80000000}, 0},
            {"s_min_i32 s12, s14, s15" + scc, {0xFFFFFFFF, 0}, 1},
            {"s_min_u32 s12, s14, s15" + scc, {5, 5}, 0},
            {"s_min_i32 s12, s14, s15" + scc, {5, 5}, 0},
            {"s_max_u32 s12, s14, s15" + scc, {5, 5}, 1},
            {"s_max_i32 s12, s14, s15" + scc, {0xFFFFFFFF, 0xFFFFFFFF}, 1},
            {"s_max_i32 s12, s14, s15" + scc, {0xFFFFFFFF, 0}, 0},
            {"s_max_u32 s12, s14, s15" + scc, {0xFFFFFFFF, 0}, 1},
            {"s_cmpk_eq_u32 s14, 0x8000" + scc, {0x8000}, 1},
            {"s_cmpk_eq_i32 s14, 0x8000" + scc, {0xFFFF8000}, 1},
            {"s_bitcmp1_b32 s14, 35" + scc, {8}, 1},
            {"s_movk_i32 s12, -5" + result, {}, 0xFFFFFFFB},
            {"s_bfm_b32 s12, 4, 8" + result, {}, 0xF00},
            {"s_ff1_i32_b32 s12, 0" + result, {}, 0xFFFFFFFF},
            {"s_mov_b32 s12, 3;s_cmp_eq_u32 0, 1;s_cmov_b32 s12, 4" + result, {}, 3},
            {"s_mov_b64 s[12:13], -2;v_mov_b32 v2, s13", {}, 0xFFFFFFFF},
            {"s_mov_b64 s[12:13], 0x80000000;v_mov_b32 v2, s13", {}, 0},
            {"s_mov_b64 exec, 2;s_or_saveexec_b64 s[12:13], 4;v_sub_u32 v2, exec_lo, v4", {1}, 5},
            {"s_getpc_b64 s[12:13]\ns_add_u32 s12, s12, 16\ns_swappc_b64 s[18:19], s[12:13]\n"
             "v_add_u32 v2, 1, v2\ns_branch 2\nv_mov_b32 v2, 40\ns_setpc_b64 s[18:19]",
             {},
             41},
            {"s_atomic_dec s14, s[8:9], 1000 glc;s_atomic_dec s15, s[8:9], 1000 glc;v_mov_b32 v2, s15", {7, 9}, 7},
        });
}

TEST(EmulatorInstructions, VectorModifiers) {
    expectAnswers(
        Target::Gfx942,
        {
            {"v_add_u32_sdwa v2, sext(v4), v5 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1",
             {0xFE00, 1},
             0xFFFFAAAA},
            {"v_mov_b32_sdwa v2, v4 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", {0x180}, 0xFFFF8000},
            {"v_mov_b32_sdwa v2, v4 dst_sel:BYTE_2 dst_unused:UNUSED_PAD src0_sel:WORD_1", {0x1180'0000}, 0x80'0000},
            {"v_cvt_f16_f32 v2, v4", {f(-2)}, 0xC000},
            {"v_fma_f16 v2, v4, v5, v6 op_sel:[1,0,0,1]", {0x4000'0000, 0x4200, 0x3C00}, 0x4700AAAA},
            {"v_pack_b32_f16 v2, v4, v5 op_sel:[1,0,0]", {0x1111'2222, 0x3333'4444}, 0x4444'1111},
            {"v_fma_mix_f32 v2, -v4, |v5|, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,1]", {0x4000'0000, f(-3)}, f(-5)},
            {"v_fma_mixhi_f16 v2, v4, v5, v6", {f(2), f(3), f(1)}, 0x4700AAAA},
            {"v_pk_mul_f32 v[2:3], s[14:15], v[4:5] op_sel:[1,0] neg_lo:[0,1]", {f(2), f(3)}, f(-6)},
            {"v_pk_add_f32 v[4:5], v[4:5], v[4:5] op_sel_hi:[0,1];v_mov_b32 v2, v5", {f(2), f(3)}, f(5)},
            {"v_pk_mov_b32 v[2:3], v[4:5], v[4:5] op_sel:[1,0]", {1, 2}, 2},
            {"v_add_f32 v2, v4, v5 clamp", {nan, 0}, 0},
            {"v_add_i32 v2, v4, v5 clamp", {0x7FFFFFFF, 1}, 0x7FFFFFFF},
            {"v_fmac_f64 v[4:5], 0x40080000, v[4:5];v_mov_b32 v2, v5", {0, 0x3FF00000}, 0x40100000},
        });
}

TEST(EmulatorInstructions, VectorEdgeCases) {
    expectAnswers(Target::Gfx942,
                  {
                      {"v_perm_b32 v2, v4, v5, v6", {0x77665544, 0x33228100, 0x0D0C0807}, 0xFF00FF77},
                      {"v_perm_b32 v2, v4, v5, v6", {0x80000000, 0x00000000, 0x0B0A0900}, 0xFF000000},
                      {"v_bfe_i32 v2, v4, 4, 0", {0xFFFFFFFF}, 0},
                      {"v_mul_i32_i24 v2, v4, v5", {0x01FFFFFF, 3}, 0xFFFFFFFD},
                      {"v_max_f32 v2, v4, v5", {f(-1), nan}, f(-1)},
                      {"v_max_f32 v2, v4, v5", {f(-0.0F), 0}, 0},
                      {"v_min_f32 v2, v4, v5", {0, f(-0.0F)}, f(-0.0F)},
                      {"v_med3_f32 v2, v4, v5, v6", {nan, f(240), f(-240)}, f(-240)},
                      {"v_cvt_i32_f32 v2, v4", {f(3e9F)}, 0x7FFFFFFF},
                      {"v_cvt_u32_f32 v2, v4", {f(-1)}, 0},
                      {"v_cvt_i32_f32 v2, v4", {nan}, 0},
                      {"v_rndne_f32 v2, v4", {f(2.5F)}, f(2)},
                      {"v_exp_f32 v2, v4", {f(3)}, f(8)},
                      {"v_exp_f32 v2, v4", {f(-130)}, 0},
                      {"v_dot2_f32_f16 v2, v4, v5, v6", {0x4000'4200, 0x4400'3C00, f(1)}, f(12)},
                      {"v_dot4_i32_i8 v2, v4, v5, v6", {0x01FF0203, 0x05050505, 1}, 26},
                      {"s_mov_b64 exec, 6;v_cmp_eq_u32 vcc, v4, v4;v_mov_b32 v2, vcc_lo", {}, 6},
                      {"s_mov_b64 exec, 12;v_readfirstlane_b32 s12, v0;s_mov_b64 exec, -1;v_mov_b32 v2, s12", {}, 2},
                      {"v_readlane_b32 s12, v1, s14;v_writelane_b32 v2, s12, 1", {69}, 20},
                      {"v_mbcnt_lo_u32_b32 v3, -1, 0;v_mbcnt_hi_u32_b32 v3, -1, v3;ds_bpermute_b32 v2, v4, v3 offset:8",
                       {160},
                       42},
                  });
    expectAnswers(Target::Gfx90a,
                  {{"v_mul_f32 v2, v4, v5", {1, f(0x1p100F)}, 0}, {"v_mul_f32 v2, 0.5, v4", {0x800000}, 0}},
                  ".amdhsa_float_denorm_mode_32 0");
}

TEST(EmulatorInstructions, ApproximationsKeepTheExamplesOfTheIsa) {
    constexpr std::uint32_t infinity = 0x7F80'0000;
    expectAnswers(Target::Gfx942, {
                                      {"v_rcp_f32 v2, v4", {f(-2)}, f(-0.5F)},
                                      {"v_rcp_iflag_f32 v2, v4", {1}, infinity},
                                      {"v_rcp_f32 v2, v4", {0x7F7F'FFFF}, 0},
                                      {"v_rsq_f32 v2, v4", {f(4)}, f(0.5F)},
                                      {"v_sqrt_f32 v2, v4", {0x807F'FFFF}, f(-0.0F)},
                                      {"v_sqrt_f32 v2, v4", {0x7FA0'0000}, 0x7FE0'0000},
                                      {"v_exp_f32 v2, v4", {f(-0.0F)}, f(1)},
                                      {"v_exp_f32 v2, v4", {f(128)}, infinity},
                                      {"v_log_f32 v2, v4", {f(1)}, 0},
                                      {"v_log_f32 v2, v4", {f(8)}, f(3)},
                                      {"v_sqrt_f16 v2, v4", {0x4400}, 0x4000},
                                      {"v_log_f16 v2, v4", {1}, 0xCE00},
                                      {"v_exp_f16 v2, v4", {0xCE00}, 1},
                                      {"v_exp_f16 v2, v4", {0xD400}, 0},
                                      {"v_rsq_f64 v[4:5], v[4:5];v_mov_b32 v2, v5", {0, 0}, 0x7FF0'0000},
                                  });
}

TEST(EmulatorInstructions, SignallingNansWinInIeeeMode) {
    constexpr std::uint32_t signalling = 0x7FA0'0001;
    expectAnswers(Target::Gfx942, {
                                      {"v_max_f32 v2, v4, v5", {f(1), signalling}, 0x7FE0'0001},
                                      {"v_min3_f32 v2, v4, v5, v6", {signalling, f(1), f(2)}, f(2)},
                                      {"v_med3_f32 v2, v4, v5, v6", {f(1), f(2), signalling}, 0x7FE0'0001},
                                      {"v_min_f16 v2, v4, v5", {0x7D01, 0x3C00}, 0x7F01},
                                      {"v_cvt_f32_f16 v2, v4", {0x7D01}, 0x7FE0'2000},
                                      {"v_cvt_f16_f32 v2, v4", {0xFF80'2001}, 0xFE01},
                                  });
    expectAnswers(Target::Gfx942, {{"v_max_f32 v2, v4, v5", {f(1), signalling}, f(1)}}, ".amdhsa_ieee_mode 0");
}

TEST(EmulatorInstructions, DenormalsFollowTheTarget) {
    const auto matrix = [](const char* mnemonic, const char* factors) {
        return fmt::format("v_mov_b32 v12, v6;v_mov_b32 v8, v4;v_mov_b32 v10, v5;v_mov_b32 v9, 0;v_mov_b32 v11, 0;"
                           "{} v[12:15], {}, v[12:15];s_nop 15;v_mov_b32 v2, v12",
                           mnemonic, factors);
    };
    const std::string singles = matrix("v_mfma_f32_4x4x1f32", "v8, v10");
    const std::string halves = matrix("v_mfma_f32_4x4x4bf16_1k", "v[8:9], v[10:11]");
    const std::string atomic = "s_mov_b64 exec, 2;buffer_atomic_add_f32 v4, off, s[8:11], 0 offset:1000;"
                               "buffer_load_dword v2, off, s[8:11], 0 offset:1000";
    for (const Target target : {Target::Gfx90a, Target::Gfx942}) {
        const auto kept = [&](std::uint32_t bits) { return target == Target::Gfx90a ? 0 : bits; };
        expectAnswers(target, {
                                  {singles, {1, f(2), 0}, 2},
                                  {halves, {1, 0x4000, 0}, kept(0x2'0000)},
                                  {halves, {0x0080, 0x3F00, 0}, kept(0x40'0000)},
                                  {halves, {0, 0, 5}, kept(5)},
                                  {"v_dot2_f32_f16 v2, v4, v5, v6", {1, 0x3C00, 0}, kept(f(0x1p-24F))},
                                  {atomic, {3}, kept(3)},
                              });
    }
    expectAnswers(Target::Gfx942, {{singles, {1, f(2), 5}, 5}}, ".amdhsa_float_denorm_mode_32 0");
}

TEST(EmulatorInstructions, LaneSwaps) {
    expectAnswers(Target::Gfx950, {{"v_mov_b32 v3, v0;v_permlane16_swap_b32 v3, v2", {}, 17},
                                   {"v_mov_b32 v3, v0;v_permlane32_swap_b32 v3, v2", {}, 33}});
}

TEST(EmulatorInstructions, NarrowFloatsFollowTheTarget) {
    expectAnswers(Target::Gfx942,
                  {
                      {"v_cvt_pk_fp8_f32 v2, v4, v5", {f(240), f(-1)}, 0xAAAAC07F},
                      {"v_cvt_pk_fp8_f32 v2, v4, v5 op_sel:[0,0,1]", {f(248), f(-0.0F)}, 0x0080AAAA},
                      {"v_cvt_pk_bf8_f32 v2, v4, v5", {f(57344), f(1)}, 0xAAAA407F},
                      {"v_cvt_f32_fp8_sdwa v2, v4 src0_sel:BYTE_2", {0x40'0000}, f(1)},
                      {"v_cvt_pk_f32_bf8_sdwa v[2:3], v4 src0_sel:WORD_1;v_sub_f32 v2, v3, v2", {0x4840'0000}, f(3)},
                      {"v_cvt_sr_fp8_f32 v2, v4, v5 op_sel:[0,0,1,0]", {f(1.03125F), 0xBFFFFFFF}, 0xAAAA40AA},
                      {"v_cvt_sr_fp8_f32 v2, v4, v5 op_sel:[0,0,0,1]", {f(1.03125F), 0xC0000000}, 0xAA41AAAA},
                  });
    expectAnswers(Target::Gfx950, {
                                      {"v_cvt_pk_fp8_f32 v2, v4, v5", {f(448), f(-1)}, 0xAAAAB87E},
                                      {"v_cvt_pk_bf8_f32 v2, v4, v5", {f(1e6F), f(-0.0F)}, 0xAAAA807C},
                                      {"v_cvt_f32_bf8 v2, v4", {0x3C}, f(1)},
                                      {"v_cvt_pk_bf16_f32 v2, v4, v5", {0x3F808000, 0x3F818000}, 0x3F823F80},
                                      {"v_cvt_pk_f16_f32 v2, v4, v5", {f(1), f(65520)}, 0x7C003C00},
                                  });
}

TEST(EmulatorInstructions, NarrowAccessesAndTheRangeCheck) {
    const std::string quad = "buffer_load_dwordx4 v[8:11], v4, s[4:7], s15 offen";
    expectAnswers(
        Target::Gfx950,
        {
            {"buffer_load_short_d16 v2, v4, s[4:7], 0 offen", {1}, 0x8281},
            {"buffer_load_ubyte_d16_hi v2, v4, s[4:7], 0 offen", {1}, 0x81'0000},
            {"buffer_load_sbyte_d16 v2, v4, s[4:7], 0 offen", {1}, 0xFF81},
            {"ds_write_b16_d16_hi v1, v4;ds_read_u8_d16_hi v2, v1 offset:1", {0x1234'0000}, 0x12'0000},
            {"ds_write2_b32 v1, v4, v5 offset1:64;ds_read_b32 v2, v1 offset:256", {1, 2}, 2},
            // The last dword in range, the first that is not, and one that straddles the end.
            {quad + ";v_mov_b32 v2, v9", {8}, 0x8F8E8D8C},
            {quad + ";v_mov_b32 v2, v10", {8}, 0},
            {quad + ";v_mov_b32 v2, v9", {9}, 0},
            {"buffer_load_ushort v2, v4, s[4:7], 0 offen", {15}, 0},
            // The scalar offset counts and does not wrap. The instruction's offset wraps.
            {quad + ";v_mov_b32 v2, v10", {0, 8}, 0},
            {quad + ";v_mov_b32 v2, v8", {0xFFFFFFFC, 8}, 0},
            {quad + " offset:8;v_mov_b32 v2, v8", {0xFFFFFFFC, 0}, 0x87868584},
            {"s_mov_b32 m0, 64;buffer_load_dwordx4 v1, s[4:7], 0 offen offset:4 lds;ds_read_b32 v2, v4",
             {64 + 4 + 16},
             0x8B8A8988},
            {"buffer_atomic_add_f32 v4, off, s[8:11], 0 offset:1000;buffer_load_dword v2, off, s[8:11], 0 offset:1000",
             {f(0.5F)},
             f(32)},
        });
}

/// Every code converts back to itself, and a value between two neighbours goes to the nearer, or on a tie to the even.
template <SmallFloat Format>
void expectRounding(std::uint32_t largestCode, float largest, float smallest) {
    EXPECT_EQ(widen<Format>(largestCode), largest);
    EXPECT_EQ(widen<Format>(1), smallest);
    EXPECT_FALSE(std::isfinite(widen<Format>(narrow<Format>(2 * largest))));
    EXPECT_TRUE(std::isnan(widen<Format>(narrow<Format>(floatOf(nan)))));
    for (std::uint32_t code = 0; code < largestCode; ++code) {
        const float middle = (widen<Format>(code) + widen<Format>(code + 1)) / 2;
        ASSERT_EQ(narrow<Format>(-widen<Format>(code + 1)), Format.sign() + code + 1);
        ASSERT_EQ(narrow<Format>(std::nextafter(middle, 0.0F)), code);
        ASSERT_EQ(narrow<Format>(middle), code + code % 2);
        ASSERT_EQ(narrow<Format>(std::nextafter(middle, largest)), code + 1);
    }
}

TEST(EmulatorInstructions, SmallFloatsRoundToNearestEven) {
    expectRounding<f16>(0x7BFF, 65504, 0x1p-24F);
    expectRounding<fp8Ocp>(0x7E, 448, 0x1p-9F);
    expectRounding<bf8Ocp>(0x7B, 57344, 0x1p-16F);
    expectRounding<fp8Fnuz>(0x7F, 240, 0x1p-10F);
    expectRounding<bf8Fnuz>(0x7F, 57344, 0x1p-17F);
}

TEST(EmulatorInstructions, OpcodesBelongToTheirTargets) {
    EXPECT_TRUE(hasOpcode(Target::Gfx942, "v_cvt_f32_fp8_sdwa"));
    EXPECT_FALSE(hasOpcode(Target::Gfx90a, "v_cvt_f32_fp8_sdwa"));
    EXPECT_FALSE(hasOpcode(Target::Gfx950, "v_mfma_f32_16x16x8_xf32"));
    EXPECT_FALSE(hasOpcode(Target::Gfx942, "v_smfmac_f32_16x16x64_f16"));
}

} // namespace
} // namespace kernelpin::emulator::testing

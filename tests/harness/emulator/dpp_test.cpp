// Which lane a DPP instruction reads, and which it writes. v0 holds each lane's number.

#include "harness/emulator/isa/number_formats.hpp"
#include "tests/harness/emulator/lane_examples.hpp"

#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::HasSubstr;

const std::string move = "v_mov_b32_dpp v2, v0 ";
/// v4 is never zero, so that a zero read for want of a source shows.
const std::string from100 = "v_or_b32 v4, 0x100, v0;";

/// For a control that does the same in each row. -1 is a lane that is not written.
LaneExample inEachRow(const std::string& control, const std::array<int, 16>& sources) {
    return {move + control,
            [sources](int lane) { return sources[lane % 16] < 0 ? unwritten : lane / 16 * 16 + sources[lane % 16]; }};
}

VALUE_TEST(EmulatorDpp, RowControls) {
    for (const Target target : mainTargets) {
        const std::string share = isIn(target, gfx9) ? "row_newbcast:9" : "row_share:9";
        std::vector<LaneExample> examples = {
            inEachRow("quad_perm:[3,0,0,1]", {3, 0, 0, 1, 7, 4, 4, 5, 11, 8, 8, 9, 15, 12, 12, 13}),
            inEachRow("row_shl:3", {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1, -1, -1}),
            inEachRow("row_shr:2", {-1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}),
            inEachRow("row_ror:5", {11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}),
            inEachRow("row_mirror", {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}),
            inEachRow("row_half_mirror", {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8}),
            inEachRow(share, {9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9}),
            inEachRow("row_mirror bank_mask:0x9", {15, 14, 13, 12, -1, -1, -1, -1, -1, -1, -1, -1, 3, 2, 1, 0}),
            {move + "quad_perm:[0,1,2,3] row_mask:0x6 bound_ctrl:1",
             [](int lane) { return lane >= 16 && lane < 48 ? lane : unwritten; }},
            {from100 + "v_mov_b32_dpp v2, v4 row_shr:15 bound_ctrl:1",
             [](int lane) { return lane % 16 == 15 ? 0x100 + lane - 15 : 0; }},
        };
        if (isIn(target, sinceGfx11)) {
            examples.push_back(inEachRow("row_xmask:6", {6, 7, 4, 5, 2, 3, 0, 1, 14, 15, 12, 13, 10, 11, 8, 9}));
            examples.push_back(
                inEachRow("dpp8:[7,0,0,2,5,5,1,3]", {7, 0, 0, 2, 5, 5, 1, 3, 15, 8, 8, 10, 13, 13, 9, 11}));
        }
        expectLanes(target, examples);
        if (isIn(target, gfx11 | gfx120x)) {
            expectLanes(target, examples, ".amdhsa_wavefront_size32 0");
        }
    }
}

VALUE_TEST(EmulatorDpp, WaveControlsOfGfx9) {
    expectLanes(Target::Gfx942,
                {
                    {move + "wave_shl:1", [](int lane) { return lane == 63 ? unwritten : lane + 1; }},
                    {move + "wave_shr:1", [](int lane) { return lane == 0 ? unwritten : lane - 1; }},
                    {move + "wave_rol:1", [](int lane) { return lane == 63 ? 0 : lane + 1; }},
                    {move + "wave_ror:1", [](int lane) { return lane == 0 ? 63 : lane - 1; }},
                    {move + "row_bcast:15", [](int lane) { return std::array{lane, 15, 31, 47}[lane / 16]; }},
                    {move + "row_bcast:31", [](int lane) { return lane < 32 ? lane : 31; }},
                    // The scan that LLVM makes of an atomic.
                    {"v_mov_b32 v2, v0;v_add_u32_dpp v2, v2, v2 row_shr:1 bound_ctrl:1;"
                     "v_add_u32_dpp v2, v2, v2 row_shr:2 bound_ctrl:1;v_add_u32_dpp v2, v2, v2 row_shr:4 bound_ctrl:1;"
                     "v_add_u32_dpp v2, v2, v2 row_shr:8 bound_ctrl:1;"
                     "v_add_u32_dpp v2, v2, v2 row_bcast:15 row_mask:0xa;"
                     "v_add_u32_dpp v2, v2, v2 row_bcast:31 row_mask:0xc",
                     [](int lane) { return lane * (lane + 1) / 2; }},
                });
}

VALUE_TEST(EmulatorDpp, AnInactiveLaneIsNoSourceUnlessItIsFetched) {
    // Lanes 0, 1 and 2 are active, and read their neighbours. Lane 2's is off.
    const auto swapping = [](const std::string& modifiers, std::uint32_t third) {
        return LaneExample(from100 + "s_mov EXEC, 7;v_mov_b32_dpp v2, v4 " + modifiers, [third](int lane) {
            return std::array<std::uint32_t, 4>{0x101, 0x100, third, unwritten}[std::min(lane, 3)];
        });
    };
    for (const Target target : mainTargets) {
        std::vector examples{swapping("quad_perm:[1,0,3,2]", unwritten),
                             swapping("quad_perm:[1,0,3,2] bound_ctrl:1", 0)};
        if (isIn(target, sinceGfx11)) {
            examples.insert(examples.end(), {swapping("quad_perm:[1,0,3,2] fi:1", 0x103),
                                             swapping("dpp8:[1,0,3,2,4,5,6,7]", 0),
                                             swapping("dpp8:[1,0,3,2,4,5,6,7] fi:1", 0x103),
                                             {move + "row_shr:15 fi:1",
                                              [](int lane) { return lane % 16 == 15 ? lane - 15 : unwritten; }}});
        }
        expectLanes(target, examples);
    }
}

VALUE_TEST(EmulatorDpp, OnlyOneSourceIsShuffled) {
    const std::string twice = "v_lshlrev_b32 v4, 1, v0;";
    const auto reversed = [](int lane) { return 2 * (lane ^ 15) - lane; };
    expectLanes(Target::Gfx90a,
                {
                    {twice + "v_sub_u32_dpp v2, v4, v0 row_mirror", reversed},
                    {twice + "v_subrev_u32_dpp v2, v0, v4 row_mirror", reversed},
                    {"v_and_b32 v4, 3, v0;v_lshlrev_b32_dpp v2, v4, v0 row_mirror",
                     [](int lane) { return (lane ^ 15) << lane % 4; }},
                    {"v_bfrev_b32 v4, v0;v_bfrev_b32_dpp v2, v4 row_mirror", [](int lane) { return lane ^ 15; }},
                    {"v_cvt_f32_u32 v4, v0;v_subrev_f32_dpp v2, -v4, v4 row_mirror",
                     [](int lane) { return bitsOf(lane + (lane ^ 15)); }},
                    {"v_cvt_f32_u32 v4, v0;v_mov_b32 v2, v4;v_fmac_f32_dpp v2, v4, v4 row_newbcast:2",
                     [](int lane) { return bitsOf(((lane & ~15) + 2) * lane + lane); }},
                    {"v_cvt_f64_u32 v[4:5], v0;v_cvt_f64_u32 v[6:7], 3;v_cvt_f64_u32 v[2:3], v0;"
                     "v_fmac_f64_dpp v[2:3], v[4:5], v[6:7] row_newbcast:1;v_cvt_u32_f64 v2, v[2:3]",
                     [](int lane) { return 3 * (lane / 16 * 16 + 1) + lane; }},
                });
    expectLanes(Target::Gfx942, {{"v_mov_b32 v4, v0;v_mov_b32 v5, v1;v_mov_b64_dpp v[2:3], v[4:5] row_newbcast:3;"
                                  "v_add_u32 v2, v2, v3",
                                  [](int lane) { return 5 * (lane / 16 * 16 + 3); }}});
    for (const Target target : wave32Targets) {
        expectLanes(target, {
                                {twice + "v_subrev_nc_u32_dpp v2, v0, v4 row_mirror", reversed},
                                {"v_and_b32 v4, 3, v0;v_lshlrev_b32_dpp v2, v4, v0 row_mirror",
                                 [](int lane) { return lane << (3 - lane % 4); }},
                                {"v_mad_u32_u24_e64_dpp v2, v0, v0, v1 row_xmask:1",
                                 [](int lane) { return (lane ^ 1) * lane + 4 * lane; }},
                                {"v_cvt_f32_u32 v4, v0;v_cvt_pk_rtz_f16_f32_dpp v5, v4, v4 row_xmask:1;"
                                 "v_fma_mix_f32_e64_dpp v2, v5, v4, v5 op_sel:[1,0,0] op_sel_hi:[1,0,1] row_xmask:2",
                                 [](int lane) { return bitsOf((lane ^ 2) * lane + (lane ^ 1)); }},
                            });
    }
}

VALUE_TEST(EmulatorDpp, ComparisonsAreFalseAndCarriesStayWhereThereIsNoSource) {
    const std::string readVcc = ";v_cndmask_b32 v2, 0, 1, VCC";
    for (const Target target : wave32Targets) {
        expectLanes(target, {
                                {"s_mov_b32 VCC, -1;v_cmp_lt_u32_dpp VCC, v0, v0 row_shr:1 bank_mask:0x7" + readVcc,
                                 [](int lane) { return lane % 16 >= 1 && lane % 16 < 12; }},
                                {"v_cmpx_gt_u32_dpp v0, v0 row_shl:4;v_mov_b32 v2, 1",
                                 [](int lane) { return lane % 16 < 12 ? 1 : unwritten; }},
                                {"s_mov_b32 VCC, 0x10002;v_mov_b32 v4, -1;"
                                 "v_add_co_u32_e64_dpp v5, VCC, v4, v4 row_shr:2 bank_mask:0x1" +
                                     readVcc,
                                 [](int lane) { return lane != 0 && lane != 17; }},
                            });
    }
}

TEST(EmulatorDpp, PoisonMovesWithItsValue) {
    // Only the even lanes of v4 are defined, and then only its low half.
    const std::string even = "s_mov EXEC, 0x55;v_mov_b32 v4, 1;s_mov EXEC, 0xFF;";
    const std::string lowHalf = "v_lshlrev_b32 v4, 16, v9;v_mov_b32_dpp v2, v4 row_mirror;";
    for (const Target target : {Target::Gfx942, Target::Gfx1201}) {
        EXPECT_EQ(findingsOfLanes(target, even + "v_mov_b32_dpp v2, v4 quad_perm:[0,0,2,2]"), "");
        EXPECT_THAT(findingsOfLanes(target, even + "v_mov_b32_dpp v2, v4 quad_perm:[0,0,2,1]"),
                    ::testing::AllOf(HasSubstr("poison"), HasSubstr("lane 3")));
        EXPECT_EQ(findingsOfLanes(target, lowHalf + "v_and_b32 v2, 0xFFFF, v2"), "");
        EXPECT_THAT(findingsOfLanes(target, lowHalf + "v_and_b32 v2, 0x1FFFF, v2"), HasSubstr("poison"));
        // A lane that is not written keeps its poison, and a zero read for want of a source has none.
        EXPECT_THAT(findingsOfLanes(target, "v_mov_b32_dpp v9, v0 row_shr:1;v_mov_b32 v2, v9"), HasSubstr("poison"));
        EXPECT_EQ(findingsOfLanes(target, "v_mov_b32_dpp v9, v0 row_shr:1 bound_ctrl:1;v_mov_b32 v2, v9"), "");
        EXPECT_EQ(findingsOfLanes(target, even + "s_mov EXEC, 0x55;v_mov_b32_dpp v2, v4 row_shl:1 bound_ctrl:1"), "");
    }
    EXPECT_THAT(findingsOfLanes(Target::Gfx1201, even + "s_mov EXEC, 0x55;v_mov_b32_dpp v2, v4 row_shl:1 fi:1"),
                HasSubstr("poison"));
}

} // namespace
} // namespace kernelpin::emulator::testing

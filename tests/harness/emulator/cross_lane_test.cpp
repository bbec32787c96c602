#include "tests/harness/emulator/snippets.hpp"

namespace kernelpin::emulator::testing {
namespace {

using enum Target;

const std::string evenLanes = "s_mov_b32 exec_lo, 0x55555555;s_mov_b32 exec_hi, exec_lo;";

auto flipping(unsigned bits) {
    return [bits](unsigned lane) { return item(lane ^ bits); };
}

/// What the even lanes get, while the odd ones are inactive.
auto inEvenLanes(const std::function<std::uint32_t(unsigned)>& answer) {
    return [answer](unsigned lane) { return lane % 2 == 0 ? answer(lane) : untouched; };
}

VALUE_TEST(CrossLane, ScalarsMeetLanes) {
    expectSnippets({
        {{Gfx942, "v_readlane_b32 s12, v3, 37;v_mov_b32 v2, s12"}, everywhere(item(37))},
        {{Gfx1100, "v_readlane_b32 s12, v3, 37;v_mov_b32 v2, s12"}, everywhere(item(5))},
        {{Gfx1100, "v_readlane_b32 s12, v3, 37;v_mov_b32 v2, s12", 64}, everywhere(item(37))},
        {{Gfx942, "s_mov_b64 exec, 24;v_readfirstlane_b32 s12, v3;s_mov_b64 exec, -1;v_mov_b32 v2, s12"},
         everywhere(item(3))},
        // A spill of an SGPR: it ignores EXEC, and the register's other lanes stay undefined.
        {{Gfx90a, "s_mov_b64 exec, 0;v_writelane_b32 v9, 7, 40;v_readlane_b32 s12, v9, 40;v_writelane_b32 v2, s12, 1"},
         [](unsigned lane) { return lane == 1 ? 7 : untouched; }},
        {{Gfx942, "v_mbcnt_lo_u32_b32 v2, -1, 5;v_mbcnt_hi_u32_b32 v2, -1, v2"},
         [](unsigned lane) { return lane + 5; }},
        {{Gfx1201, "v_mbcnt_lo_u32_b32 v2, v0, 0"},
         [](unsigned lane) { return std::popcount(lane & ((1U << lane) - 1)); }},
    });
}

VALUE_TEST(CrossLane, RegistersChangePlaces) {
    expectSnippets({
        {{Gfx942, evenLanes + "v_swap_b32 v2, v3"}, inEvenLanes(item)},
        {{Gfx942, "v_swap_b32 v3, v2"}, item},
        {{Gfx1100, "v_swap_b16 v2.h, v3.l"}, [](unsigned lane) { return item(lane) << 16 | untouched; }},
        {{Gfx1100, "v_swap_b16 v2.h, v2.l"}, everywhere(untouched << 16)},
    });
}

VALUE_TEST(CrossLane, SwizzlesHaveFourModes) {
    const auto swizzle = [](const std::string& offset) {
        return Snippet{Gfx942, "ds_swizzle_b32 v2, v3 offset:" + offset};
    };
    // The example in AMD's guides, which number the lanes from one.
    static constexpr unsigned fft[]{1, 9, 5, 0xD, 3, 0xB, 7, 0xF, 2, 0xA, 6, 0xE, 4, 0xC, 8, 0x10};
    expectSnippets({
        {swizzle("swizzle(QUAD_PERM,3,0,0,2)"),
         [](unsigned lane) { return item(lane / 4 * 4 + "\3\0\0\2"[lane % 4]); }},
        {swizzle("0x81b1"), flipping(1)},
        {swizzle("swizzle(SWAP,16)"), flipping(16)},
        {swizzle("swizzle(REVERSE,8)"), flipping(7)},
        {swizzle("swizzle(BROADCAST,8,3)"), [](unsigned lane) { return item(lane / 8 * 8 + 3); }},
        {swizzle("swizzle(BITMASK_PERM,\"10ip1\")"), [](unsigned lane) { return item(((lane & 38) | 17) ^ 4); }},
        {swizzle("0"), [](unsigned lane) { return item(lane & 32); }},
        {swizzle("swizzle(ROTATE,0,3)"), [](unsigned lane) { return item((lane & 32) + (lane + 3) % 32); }},
        {swizzle("swizzle(ROTATE,1,1)"), [](unsigned lane) { return item((lane & 32) + (lane + 31) % 32); }},
        {swizzle("0xc038"), [](unsigned lane) { return item(lane / 8 * 8 + (lane + 1) % 8); }},
        {swizzle("swizzle(FFT,16)"), [](unsigned lane) { return item(lane / 16 * 16 + fft[lane % 16] - 1); }},
        {{Gfx1201, evenLanes + "ds_swizzle_b32 v2, v3 offset:swizzle(SWAP,1)"}, inEvenLanes(everywhere(0))},
    });
}

VALUE_TEST(CrossLane, LanesPullAndPushByAddress) {
    const std::string pull = "ds_bpermute_b32 v2, v1, v3 offset:12";
    const std::string push = "ds_permute_b32 v2, v1, v3 offset:12";
    const auto ahead = [](unsigned distance, unsigned reach) {
        return [=](unsigned lane) { return item(lane / reach * reach + (lane + distance) % reach); };
    };
    expectSnippets({
        {{Gfx90a, pull}, ahead(3, 64)},
        {{Gfx90a, push}, ahead(61, 64)},
        {{Gfx1100, pull}, ahead(3, 32)},
        {{Gfx1100, pull, 64}, ahead(3, 32)},
        {{Gfx1100, push, 64}, ahead(29, 32)},
        {{Gfx1201, pull, 64}, ahead(3, 64)},
        {{Gfx1201, evenLanes + pull}, inEvenLanes(everywhere(0))},
        {{Gfx1201, evenLanes + "ds_bpermute_fi_b32 v2, v1, v3 offset:4"}, inEvenLanes(flipping(1))},
        {{Gfx942, "v_mov_b32 v4, 8;ds_permute_b32 v2, v4, v3"}, [](unsigned lane) { return lane == 2 ? item(63) : 0; }},
        // The address's high bits are not read.
        {{Gfx942, "v_lshl_or_b32 v4, v9, 8, v1;ds_bpermute_b32 v2, v4, v3"}, item},
    });
}

VALUE_TEST(CrossLane, RowsArePermuted) {
    const std::string reverse = "s_mov_b32 s12, 0x89abcdef;s_mov_b32 s13, 0x01234567;";
    const std::string amongEven = reverse + evenLanes + "v_permlane16_b32 v2, v3, s12, s13";
    expectSnippets({
        {{Gfx1100, reverse + "v_permlane16_b32 v2, v3, s12, s13"}, flipping(15)},
        {{Gfx1100, reverse + "v_permlanex16_b32 v2, v3, s12, s13", 64}, flipping(31)},
        {{Gfx1100, amongEven}, everywhere(untouched)},
        {{Gfx1100, amongEven + " op_sel:[1,0]"}, inEvenLanes(flipping(15))},
        {{Gfx1100, amongEven + " op_sel:[0,1]"}, inEvenLanes(everywhere(0))},
        {{Gfx1201, "v_xor_b32 v4, 0x35, v0;v_permlane16_var_b32 v2, v3, v4"}, flipping(5)},
        {{Gfx1201, "v_xor_b32 v4, 5, v0;v_permlanex16_var_b32 v2, v3, v4"}, flipping(21)},
        {{Gfx1100, "v_permlane64_b32 v2, v3", 64}, flipping(32)},
        {{Gfx1100, "v_permlane64_b32 v2, v3"}, everywhere(untouched)},
    });
}

VALUE_TEST(CrossLane, RunsOfLanesAreSwapped) {
    const auto where = [](unsigned run, bool isOdd) {
        return [=](unsigned lane) { return ((lane & run) != 0) == isOdd ? item(lane ^ run) : untouched; };
    };
    expectSnippets({
        {{Gfx950, "v_permlane16_swap_b32 v2, v3"}, where(16, true)},
        {{Gfx1250, "v_permlane16_swap_b32 v3, v2"}, where(16, false)},
        {{Gfx950, "v_permlane32_swap_b32 v2, v3"}, where(32, true)},
        {{Gfx950, evenLanes + "v_permlane32_swap_b32 v3, v2"}, inEvenLanes(where(32, false))},
        {{Gfx950, "s_mov_b32 exec_lo, 0;v_permlane32_swap_b32 v2, v3 fi:1"}, where(32, true)},
    });
}

VALUE_TEST(CrossLane, Gfx1250ShufflesWithinGroups) {
    expectSnippets({
        {{Gfx1250, "v_permlane_bcast_b32 v2, v3, 11, 8"}, [](unsigned lane) { return item(lane / 8 * 8 + 3); }},
        {{Gfx1250, "v_permlane_up_b32 v2, v3, 3, 8"},
         [](unsigned lane) { return item(lane % 8 < 3 ? lane : lane - 3); }},
        {{Gfx1250, "v_permlane_down_b32 v2, v3, 3, 8"},
         [](unsigned lane) { return item(lane % 8 < 5 ? lane + 3 : lane); }},
        {{Gfx1250, "v_permlane_xor_b32 v2, v3, 5, 8"}, flipping(5)},
        {{Gfx1250, "v_permlane_xor_b32 v2, v3, 8, 8"}, [](unsigned lane) { return item(lane & ~8U); }},
        {{Gfx1250, "v_permlane_idx_gen_b32 v2, v3, 8"}, [](unsigned lane) { return 4 * (lane ^ 4); }},
    });
}

TEST(CrossLane, PoisonFollowsTheLanes) {
    // v9 and s20 are never written.
    constexpr FindingKind poison = FindingKind::Poison;
    expectFaults({
        {{Gfx942, "v_writelane_b32 v3, s20, 5;ds_swizzle_b32 v2, v3 offset:swizzle(SWAP,2)"}, poison, "lane 7"},
        {{Gfx942, "v_writelane_b32 v3, s20, 5;ds_permute_b32 v2, v1, v3 offset:4"}, poison, "lane 6"},
        {{Gfx942, "v_mov_b32 v4, v1;v_writelane_b32 v4, s20, 5;ds_bpermute_b32 v2, v4, v3"}, poison, "lane 5"},
        {{Gfx942, "ds_permute_b32 v2, v9, v3"}, poison, "lane 0"},
        {{Gfx942, "v_swap_b32 v9, v2"}, poison, "lane 0"},
        {{Gfx950, "s_mov_b32 exec_lo, 0;v_permlane32_swap_b32 v2, v3"}, poison, "lane 32"},
        {{Gfx1100, "v_permlane16_b32 v2, v3, 0, s20"}, poison, "lane 8"},
        {{Gfx1250, "v_permlane_up_b32 v2, v3, 1, 6"}, poison, "lane 0"},
        {{Gfx942, "ds_swizzle_b32 v2, v3;v_mov_b32 v4, v2"}, FindingKind::MissingWait, "lgkmcnt(0)"},
    });
}

} // namespace
} // namespace kernelpin::emulator::testing

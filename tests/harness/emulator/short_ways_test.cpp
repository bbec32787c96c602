// The emulator takes short ways where operands are clean or equal in all lanes. These are the edges of those ways.

#include "tests/harness/emulator/snippets.hpp"

namespace kernelpin::emulator::testing {
namespace {

VALUE_TEST(EmulatorShortWays, ARegisterStopsBeingUniformWhenOneLaneChanges) {
    const auto inLane = [](unsigned odd, std::uint32_t there) {
        return [=](unsigned lane) { return lane == odd ? there : 8U; };
    };
    const std::string start = "v_mov_b32 v4, 7; ";
    const std::string end = "; v_add_u32 v2, 1, v4";
    expectSnippets({
        {{Target::Gfx942, start + "v_writelane_b32 v4, 9, 40" + end}, inLane(40, 10)},
        {{Target::Gfx942, start + "s_lshl_b64 exec, 1, 63; v_mov_b32 v4, 9; s_mov_b64 exec, -1" + end}, inLane(63, 10)},
        {{Target::Gfx942, start + "s_lshl_b64 vcc, 1, 20; v_cndmask_b32 v4, v4, 9, vcc" + end}, inLane(20, 10)},
        {{Target::Gfx942, start + "v_add_u32 v4, v4, v3" + end}, [](unsigned lane) { return item(lane) + 8; }},
        {{Target::Gfx942, start + "ds_write_b32 v1, v3; ds_read_b32 v4, v1; s_waitcnt lgkmcnt(0)" + end},
         [](unsigned lane) { return item(lane) + 1; }},
        {{Target::Gfx1100, start + "v_writelane_b32 v4, 9, 31; v_add_nc_u32 v2, 1, v4"}, inLane(31, 10)},
    });
}

VALUE_TEST(EmulatorShortWays, AUniformResultReachesOnlyTheActiveLanes) {
    expectSnippets({
        {{Target::Gfx942, "s_lshl_b64 exec, 1, 50; v_mov_b32 v2, 5; s_mov_b64 exec, -1"},
         [](unsigned lane) { return lane == 50 ? 5 : untouched; }},
        {{Target::Gfx942, "v_mov_b32 v4, 3; s_lshl_b64 exec, 3, 40; v_cmp_eq_u32 vcc, 3, v4; s_mov_b64 exec, -1; "
                          "v_mov_b32 v2, vcc_hi"},
         everywhere(0x300)},
    });
}

VALUE_TEST(EmulatorShortWays, ResultsMayOverlapTheirSources) {
    expectSnippets({
        {{Target::Gfx942, "v_pk_mov_b32 v[2:3], v[2:3], v[2:3] op_sel:[1,0]; v_sub_u32 v2, v3, v2"},
         [](unsigned lane) { return untouched - item(lane); }},
        {{Target::Gfx942, "v_lshlrev_b64 v[2:3], 32, v[2:3]; v_add_u32 v2, v2, v3"}, everywhere(untouched)},
    });
}

} // namespace
} // namespace kernelpin::emulator::testing

// Branches, calls, indexed registers, skipping, traps and clocks.

#include "tests/harness/emulator/snippets.hpp"

#include <fmt/core.h>

namespace kernelpin::emulator::testing {
namespace {

using enum Target;
using enum FindingKind;

VALUE_TEST(Control, EachBranchTestsItsOwnCondition) {
    const std::array<std::string, 3> rows[] = {
        {"scc0", "s_cmp_eq_u32 0, 1", "s_cmp_eq_u32 0, 0"},
        {"scc1", "s_cmp_eq_u32 0, 0", "s_cmp_eq_u32 0, 1"},
        {"vccz", "s_mov_b64 vcc, 0", "s_bfm_b64 vcc, 1, 40"},
        {"vccnz", "s_bfm_b64 vcc, 1, 40", "s_mov_b64 vcc, 0"},
        {"execz", "s_mov_b64 exec, 0", "s_bfm_b64 exec, 1, 40"},
        {"execnz", "s_bfm_b64 exec, 1, 40", "s_mov_b64 exec, 0"},
    };
    const std::string skipped = " .La;s_mov_b64 exec, -1;v_mov_b32 v2, 1;.La:";
    std::vector<SnippetExample> examples{
        {{Gfx942, "s_branch" + skipped}, everywhere(untouched)},
        {{Gfx1100, "s_bfm_b64 vcc, 1, 40;s_cbranch_vccnz" + skipped}, everywhere(1)},
    };
    for (const auto& [condition, taken, notTaken] : rows) {
        for (const Target target : {Gfx942, Gfx1201}) {
            examples.push_back(
                {{target, fmt::format("{};s_cbranch_{}{}", taken, condition, skipped), 64}, everywhere(untouched)});
            examples.push_back(
                {{target, fmt::format("{};s_cbranch_{}{}", notTaken, condition, skipped), 64}, everywhere(1)});
        }
    }
    for (const char* condition : {"sys", "user", "sys_or_user", "sys_and_user"}) {
        examples.push_back({{Gfx942, fmt::format("s_cbranch_cdbg{}{}", condition, skipped)}, everywhere(1)});
    }
    expectSnippets(examples);
}

VALUE_TEST(Control, CallsReturn) {
    const std::string function = ";s_branch .Lend;.Lf:;v_mov_b32 v2, v3;s_setpc_b64 s[14:15];v_mov_b32 v2, 0;.Lend:";
    const std::string address = "s_getpc_b64 s[12:13]\n.Lp:;s_add_u32 s12, s12, .Lf - .Lp;s_addc_u32 s13, s13, 0;";
    std::vector<SnippetExample> examples{
        {{Gfx1250, "s_add_pc_i64 4\nv_mov_b32 v3, 0;v_mov_b32 v2, v3"}, item},
        {{Gfx1250, "s_branch .Lb;.La:\nv_mov_b32 v2, v3\ns_branch .Lend\n.Lb:\ns_mov_b64 s[12:13], -16\n"
                   "s_add_pc_i64 s[12:13];.Lend:"},
         item},
    };
    for (const Target target : {Gfx942, Gfx1250}) {
        examples.push_back({{target, "s_call_b64 s[14:15], .Lf" + function}, item});
        examples.push_back({{target, fmt::format("{}s_swappc_b64 s[14:15], s[12:13]{}", address, function)}, item});
    }
    expectSnippets(examples);
}

VALUE_TEST(Control, AForkRunsBothSidesBeforeItsJoin) {
    // Each side notes its turn.
    const std::string start = "s_mov_b32 s16, 0;s_getpc_b64 s[14:15]\n.Lp:;s_add_u32 s14, s14, .Lt - .Lp;";
    const std::string sides = ";s_add_u32 s16, s16, 1;v_mov_b32 v2, s16;s_branch .Lj;"
                              ".Lt:;s_add_u32 s16, s16, 1;v_add_u32 v2, s16, v3;.Lj:;s_cbranch_join s17";
    const auto turns = [](unsigned taking, unsigned turn) {
        return [=](unsigned lane) { return lane < taking ? item(lane) + turn : 3 - turn; };
    };
    const auto forked = [&](unsigned taking, const char* fork) {
        return Snippet{
            Gfx942, fmt::format("s_mov_b32 s17, 0;{}v_cmp_gt_u32 s[12:13], {}, v0;{}{}", start, taking, fork, sides)};
    };
    expectSnippets({
        {forked(10, "s_cbranch_i_fork s[12:13], .Lt"), turns(10, 1)},
        {forked(50, "s_cbranch_g_fork s[12:13], s[14:15]"), turns(50, 2)},
        {forked(64, "s_cbranch_i_fork s[12:13], .Lt"), turns(64, 1)},
    });
}

// Each of v10 to v13 and s20 to s23 holds its own number.
const std::string arrays = "v_mov_b32 v10, 10;v_mov_b32 v11, 11;v_mov_b32 v12, 12;v_mov_b32 v13, 13;"
                           "s_mov_b32 s20, 20;s_mov_b32 s21, 21;s_mov_b32 s22, 22;s_mov_b32 s23, 23;";

std::string indexedCode(const std::string& index, const std::string& fields, const std::string& body) {
    return fmt::format("{}s_set_gpr_idx_on {}, gpr_idx({});{};s_set_gpr_idx_off", arrays, index, fields, body);
}

VALUE_TEST(Control, Gfx9IndexesTheFieldsThatM0Names) {
    expectSnippets({
        {{Gfx90a, indexedCode("2", "SRC0", "v_mov_b32 v2, v10")}, everywhere(12)},
        {{Gfx942, indexedCode("1", "SRC1,SRC2", "v_mad_u32_u24 v2, v10, v10, v12")}, everywhere(123)},
        {{Gfx942, indexedCode("2", "DST", "v_mov_b32 v0, v3")}, item},
        {{Gfx942, indexedCode("1", "SRC0", "v_add_co_u32 v2, vcc, v10, v10")}, everywhere(21)},
        {{Gfx942, indexedCode("2", "SRC0", "v_add_u32 v2, s20, v10")}, everywhere(30)},
        {{Gfx942, indexedCode("2", "SRC1", "v_lshrrev_b64 v[2:3], 32, v[10:11]")}, everywhere(13)},
        {{Gfx942, indexedCode("1", "SRC0", "s_set_gpr_idx_idx 3;v_mov_b32 v2, v10")}, everywhere(13)},
        {{Gfx942, indexedCode("1", "DST", "s_set_gpr_idx_mode gpr_idx(SRC0);v_mov_b32 v2, v10")}, everywhere(11)},
        {{Gfx942, indexedCode("2", "DST", "v_writelane_b32 v0, 7, 5")},
         [](unsigned lane) { return lane == 5 ? 7 : untouched; }},
        {{Gfx950, "v_accvgpr_write_b32 a3, v3;" + indexedCode("3", "SRC0", "v_accvgpr_read_b32 v2, a0")}, item},
        {{Gfx942, indexedCode("1", "SRC0", "s_nop 0") + ";v_mov_b32 v2, v10"}, everywhere(10)},
        // The register that is named need not be ready.
        {{Gfx942, indexedCode("1", "SRC0", "ds_read_b32 v10, v1;v_mov_b32 v2, v10")}, everywhere(11)},
    });
}

VALUE_TEST(Control, RelativeMovesAddM0) {
    const auto relative = [](Target target, const char* m0, const char* body) {
        return Snippet{target, fmt::format("{}s_mov_b32 m0, {};{}", arrays, m0, body)};
    };
    expectSnippets({
        {relative(Gfx942, "3", "s_movrels_b32 s12, s20;v_mov_b32 v2, s12"), everywhere(23)},
        {relative(Gfx942, "2", "s_movrels_b64 s[12:13], s[20:21];v_mov_b32 v2, s13"), everywhere(23)},
        {relative(Gfx942, "3", "s_movreld_b32 s20, 7;v_mov_b32 v2, s23"), everywhere(7)},
        {relative(Gfx1201, "2", "s_movreld_b64 s[20:21], s[20:21];v_mov_b32 v2, s23"), everywhere(21)},
        {relative(Gfx1100, "0x30001", "s_movrelsd_2_b32 s20, s20;v_mov_b32 v2, s23"), everywhere(21)},
        {relative(Gfx1100, "3", "v_movrels_b32 v2, v10"), everywhere(13)},
        {relative(Gfx1100, "2", "v_movreld_b32 v0, v3"), item},
        {relative(Gfx1201, "2", "v_movrelsd_b32 v0, v10"), everywhere(12)},
        {relative(Gfx1201, "0x20003", "v_movrelsd_2_b32 v0, v10"), everywhere(13)},
        {relative(Gfx1201, "0x30002", "v_swaprel_b32 v10, v0"), everywhere(13)},
        {{Gfx1250,
          "s_mov_b32 m0, 300;v_movreld_b32 v5, v3;s_mov_b32 m0, 44;s_set_vgpr_msb 1;v_movrels_b32 v2, v5;"
          "s_set_vgpr_msb 0",
          32, ".amdhsa_next_free_vgpr 512"},
         item},
    });
}

TEST(Control, TheChecksSeeTheIndexedRegister) {
    expectFaults({
        {{Gfx942, indexedCode("1", "SRC0", "ds_read_b32 v11, v1;v_add_u32 v4, v10, v0")}, MissingWait, "v11 is read"},
        {{Gfx1100, "s_mov_b32 m0, 4;ds_load_b32 v14, v1;v_movreld_b32 v10, 0"}, MissingWait, "v14 is overwritten"},
        {{Gfx942, indexedCode("4", "SRC0", "v_mov_b32 v2, v10")}, Poison, "undefined"},
        {{Gfx942, indexedCode("118", "SRC0", "v_not_b32 v2, v10")}, ResourceLimit, "indexed source"},
        {{Gfx942, indexedCode("118", "DST", "v_mov_b32 v10, 0")}, ResourceLimit, "indexed destination"},
        {{Gfx942, indexedCode("s30", "DST", "v_mov_b32 v10, 0")}, Poison, "undefined index"},
        {{Gfx1100, "v_movrels_b32 v2, v0"}, Poison, "undefined"},
        {{Gfx1100, "s_mov_b32 m0, 86;s_movreld_b32 s20, 0"}, ResourceLimit, "indexed destination"},
        {{Gfx1100, "s_mov_b32 m0, 1;s_movrels_b64 s[12:13], s[4:5]"}, Illegal, "odd"},
        {{Gfx942, indexedCode("4", "DST", "v_mfma_f32_4x4x1_16b_f32 v[20:23], v0, v0, 0")}, NotModelled, "indexing"},
    });
}

TEST(Control, AMoveFromAStrayIndexIsAFindingOnlyIfItsResultIsUsed) {
    const std::pair<std::string, FindingKind> moves[] = {
        {"s_mov_b32 m0, -1\nv_movrels_b32 v2, v0", ResourceLimit},
        {"buffer_load_b32 v5, v1, s[4:7], null offen\ns_mov_b32 m0, 5\nv_movrels_b32 v2, v0", MissingWait},
    };
    for (const auto& [move, kind] : moves) {
        const std::vector<Program> programs =
            assemble({{move, Gfx1100}, {move + "\nbuffer_store_b32 v2, v1, s[8:11], null offen", Gfx1100}});
        EXPECT_EQ(run(programs[0], {.input = counting(64)}).findings(), "");
        EXPECT_EQ(run(programs[1], {.input = counting(64)}).kinds(), (std::vector{Poison, kind}));
    }
}

VALUE_TEST(Control, SkippedVectorInstructionsAreNotIssued) {
    const std::string body = ";v_mov_b32 v2, 1;s_mov_b32 s12, 5;s_setvskip 0, 0;v_add_u32 v2, s12, v2";
    expectSnippets({
        {{Gfx942, "s_setvskip 4, 2" + body}, everywhere(untouched + 5)},
        {{Gfx942, "s_setvskip 4, 1" + body}, everywhere(6)},
    });
    expectFaults({
        {{Gfx942, "ds_read_b32 v4, v1;s_setvskip 1, 0;ds_read_b32 v5, v1;s_setvskip 0, 0;s_waitcnt lgkmcnt(1);"
                  "v_mov_b32 v5, v4"},
         MissingWait,
         "lgkmcnt(0)"},
        {{Gfx942, "s_setvskip s20, 0"}, Poison, "skipped"},
    });
}

VALUE_TEST(Control, ClocksMoveOnAndIdsAreZero) {
    const auto timed = [](Target target, const std::string& read) {
        const std::string wait = isIn(target, gfx9) ? ";s_waitcnt 0;" : ";s_wait_idle;";
        return SnippetExample{
            {target, read + wait + "s_add_u32 s14, s12, 9000;.La:;" + read + wait +
                         "s_cmp_lt_u32 s12, s14;s_mov_b32 s12, 0;s_cbranch_scc1 .La;v_mov_b32 v2, v3"},
            item};
    };
    expectSnippets({
        timed(Gfx90a, "s_memtime s[12:13]"),
        timed(Gfx942, "s_memrealtime s[12:13]"),
        timed(Gfx1100, "s_sendmsg_rtn_b64 s[12:13], sendmsg(MSG_RTN_GET_REALTIME)"),
        timed(Gfx1250, "s_get_shader_cycles_u64 s[12:13]"),
        {{Gfx1201,
          "s_mov_b32 s12, 7;s_sendmsg_rtn_b32 s12, sendmsg(MSG_RTN_GET_SE_AID_ID);s_wait_idle;v_mov_b32 v2, s12"},
         everywhere(0)},
        {{Gfx942, "s_trap 3;s_sethalt 0;s_sendmsg sendmsg(MSG_INTERRUPT);s_sleep 9;v_mov_b32 v2, v3"}, item},
    });
    expectFaults({{{Gfx942, "s_memtime s[12:13];s_mov_b32 s14, s12"}, MissingWait, "lgkmcnt(0)"}});
}

TEST(Control, AWaveThatStopsItselfFails) {
    expectFaults({
        {{Gfx942, "s_trap 2"}, Trap, "failed assertion"},
        {{Gfx1201, "s_trap 1"}, Trap, "trap 1"},
        {{Gfx1100, "s_sethalt 5"}, Trap, "stops itself"},
        {{Gfx1100, "s_sendmsghalt sendmsg(MSG_INTERRUPT)"}, Trap, "halts"},
        {{Gfx1100, "s_code_end"}, OutOfBounds, "padding"},
        {{Gfx1100, "v_illegal"}, Illegal, "exception"},
        {{Gfx1201, "s_sleep 0x8000"}, NotModelled, "sleep"},
    });
}

VALUE_TEST(Control, MasksOfAWaveOf64ArePairs) {
    const auto below = [](unsigned count) {
        return [=](unsigned lane) { return lane < count ? item(lane) : untouched; };
    };
    expectSnippets({
        {{Gfx1100, "v_cmp_gt_u32 vcc, 40, v0;v_cndmask_b32 v2, v2, v3, vcc", 64}, below(40)},
        {{Gfx1201, "s_mov_b32 s12, 50;v_cmp_gt_u32 s[12:13], s12, v0;v_cndmask_b32 v2, v2, v3, s[12:13]", 64},
         below(50)},
        {{Gfx1201, "v_cmpx_gt_u32 33, v0;v_mov_b32 v2, v3", 64}, below(33)},
        {{Gfx1100, "v_add_co_u32 v4, s[12:13], -40, v0;v_add_co_ci_u32 v2, null, 0, 0, s[12:13]", 64},
         [](unsigned lane) { return lane >= 40 ? 1 : 0; }},
    });
    // The assembler refuses this pair of moves.
    expectFaults({{{Gfx1100, ".long 0xca100080, 0x02020080", 64}, Illegal, "dual-issue"}});
}

} // namespace
} // namespace kernelpin::emulator::testing

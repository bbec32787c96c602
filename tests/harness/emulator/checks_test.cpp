// The edges of each check: the last case that passes beside the first that does not.

#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using enum FindingKind;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Case {
    const char* name;
    std::string body;
    std::vector<FindingKind> findings;
    std::string directives;
};

/// Runs each case on gfx942, with two waves.
void expectFindings(const std::vector<Case>& cases) {
    std::vector<TestKernel> kernels;
    kernels.reserve(cases.size());
    for (const Case& each : cases) {
        kernels.push_back({each.body, Target::Gfx942, each.directives});
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const Result result = run(programs[index], {.input = counting(256), .threads = 128, .stepLimit = 50'000});
        EXPECT_EQ(result.kinds(), cases[index].findings) << cases[index].name << "\n" << result.findings();
    }
}

std::string repeated(unsigned count, const std::string& line) {
    return fmt::format(".rept {}\n{}\n.endr\n", count, line);
}

const std::string load = "buffer_load_dword v2, v1, s[4:7], 0 offen\n";
const std::string otherLoad = "buffer_load_dword v3, v1, s[4:7], 0 offen\n";
const std::string ldsRead = "ds_read_b32 v2, v1\n";
const std::string otherRead = "ds_read_b32 v3, v1\n";
const std::string scalarLoad = "s_load_dword s12, s[0:1], 0\n";
const std::string use = "v_mov_b32 v4, v2\n";
const std::string store = "\nbuffer_store_dword v2, v1, s[8:11], 0 offen\n";

TEST(EmulatorChecks, Waits) {
    expectFindings({
        {"loads return in order", load + otherLoad + "s_waitcnt vmcnt(1)\n" + use},
        {"the newest is still out", otherLoad + load + "s_waitcnt vmcnt(1)\n" + use, {MissingWait}},
        {"stores count too", load + "buffer_store_dword v0, v1, s[8:11], 0 offen\ns_waitcnt vmcnt(1)\n" + use},
        {"the wrong counter", load + "s_waitcnt lgkmcnt(0)\n" + use, {MissingWait}},
        {"an overwrite", load + "v_mov_b32 v2, 0", {MissingWait}},
        {"a second load lands later", load + load},
        {"and must be waited for itself", load + load + "s_waitcnt vmcnt(1)\n" + use, {MissingWait}},
        {"a load from the other queue may land first", load + ldsRead, {MissingWait}},
        {"vmcnt is not full", load + repeated(62, otherLoad) + use, {MissingWait}},
        {"vmcnt is full", load + repeated(63, otherLoad) + use},
        {"lgkmcnt is not full", ldsRead + repeated(14, otherRead) + use, {MissingWait}},
        {"lgkmcnt is full", ldsRead + repeated(15, otherRead) + use},
        {"scalar loads return in any order",
         scalarLoad + "s_load_dword s13, s[0:1], 4\ns_waitcnt lgkmcnt(1)\ns_mov_b32 s14, s12",
         {MissingWait}},
        {"so two into one register conflict", scalarLoad + scalarLoad, {MissingWait}},
        {"and one may overtake an LDS read", ldsRead + scalarLoad + "s_waitcnt lgkmcnt(1)\n" + use, {MissingWait}},
        {"but LDS reads keep their order", scalarLoad + ldsRead + otherRead + "s_waitcnt lgkmcnt(1)\n" + use},
        {"a wave reads its own LDS write at once", "ds_write_b32 v1, v0\n" + ldsRead + "s_waitcnt lgkmcnt(0)" + store},
        {"the far end of a wide range",
         "buffer_load_dwordx4 a[60:63], v1, s[4:7], 0 offen\n"
         "v_mfma_f32_32x32x1_2b_f32 a[32:63], v0, v0, 0",
         {MissingWait}},
    });
}

TEST(EmulatorChecks, RacesAndBarriers) {
    const std::string byteOfOwn = "v_lshrrev_b32 v3, 6, v0\nv_and_b32 v4, 63, v0\nv_lshl_or_b32 v3, v4, 1, v3\n";
    expectFindings({
        {"both waves write one place", "v_and_b32 v3, 255, v1\nds_write_b32 v3, v0", {LdsRace}},
        {"both read it", "v_and_b32 v3, 255, v1\nds_read_b32 v2, v3"},
        {"neighbouring bytes", byteOfOwn + "ds_write_b8 v3, v0"},
        {"one shared byte", byteOfOwn + "ds_write_b16 v3, v0", {LdsRace}},
        {"inactive lanes touch nothing", "v_and_b32 v3, 255, v1\nv_cmpx_gt_u32 vcc, 64, v0\nds_write_b32 v3, v0"},
        {"the reader runs first", "ds_read_b32 v2, v1 offset:256\nds_write_b32 v1, v0", {LdsRace}},
        {"a write pending over two barriers",
         "ds_write_b32 v1, v0\ns_barrier\ns_barrier\nds_read_b32 v2, v1 offset:256",
         {LdsRace}},
        {"waves may meet at different barriers",
         "v_cmp_gt_u32 vcc, 64, v0\ns_cbranch_vccz .Lb\ns_barrier\ns_endpgm\n.Lb:\ns_barrier"},
    });
}

TEST(EmulatorChecks, Progress) {
    expectFindings({
        {"an empty loop", ".La:\ns_branch .La", {NoProgress}},
        {"a loop that counts for ever", "s_mov_b32 s12, 0\n.La:\ns_add_u32 s12, s12, 1\ns_branch .La", {NoProgress}},
        {"a long loop on vector registers alone",
         "v_mov_b32 v2, 0\n.La:\nv_add_u32 v2, 1, v2\nv_cmp_gt_u32 vcc, 1000, v2\ns_cbranch_vccnz .La"},
        {"a flag that nobody sets",
         ".La:\ns_load_dword s12, s[4:5], 0 glc\ns_waitcnt lgkmcnt(0)\ns_cmp_eq_u32 s12, 0\ns_cbranch_scc1 .La",
         {NoProgress}},
        {"a branch out of the code", "s_branch 1000", {OutOfBounds}},
        {"a jump into an instruction",
         "s_getpc_b64 s[12:13]\ns_add_u32 s12, s12, 2\ns_setpc_b64 s[12:13]",
         {OutOfBounds}},
        {"the code ends with no s_endpgm", "s_branch .La\ns_endpgm\n.La:\nv_mov_b32 v2, 0\n.data", {OutOfBounds}},
    });
}

TEST(EmulatorChecks, Poison) {
    // v9 and s20 are never written. v3 has a defined low half.
    const std::string half = "v_lshl_or_b32 v3, v9, 16, v0\n";
    expectFindings({
        {"stored", "v_add_u32 v2, v9, v0" + store, {Poison}},
        {"stored out of range", "s_mov_b32 s10, 0" + store},
        {"an address", "buffer_load_dword v2, v9, s[4:7], 0 offen", {Poison}},
        {"an LDS address", "ds_read_b32 v2, v9", {Poison}},
        {"a descriptor", "buffer_load_dword v2, v1, s[20:23], 0 offen", {Poison}},
        {"a branch", "s_cmp_eq_u32 s20, 0\ns_cbranch_scc1 .La\n.La:", {Poison}},
        {"SCC at the start", "s_cbranch_scc1 .La\n.La:", {Poison}},
        {"EXEC", "v_cmpx_eq_u32 vcc, 0, v9", {Poison}},
        {"a result under an undefined EXEC",
         "v_mov_b32 v2, 0\ns_mov_b32 exec_lo, s20\nv_mov_b32 v2, 1\ns_mov_b32 exec_lo, -1" + store,
         {Poison}},
        {"a store under an undefined EXEC",
         "v_mov_b32 v2, 0\ns_mov_b32 exec_lo, s20" + store + "\ns_mov_b32 exec_lo, -1",
         {Poison}},
        {"unwritten LDS", ldsRead + "s_waitcnt lgkmcnt(0)" + store, {Poison}},
        {"unwritten memory", "buffer_load_dword v2, v1, s[8:11], 0 offen\ns_waitcnt vmcnt(0)" + store, {Poison}},
        {"a lane that a write left out",
         "s_mov_b32 exec_lo, -2\nv_mov_b32 v2, 0\ns_mov_b32 exec_lo, -1" + store,
         {Poison}},
        {"times zero", "v_mul_f32 v2, 0, v9" + store, {Poison}},
        {"random bits for an exact value", "v_mov_b32 v2, 2.0\nv_cvt_sr_fp8_f32 v2, v2, v9\ns_nop 0" + store},
        {"random bits for another", "v_mov_b32 v2, 0x40000800\nv_cvt_sr_fp8_f32 v2, v2, v9\ns_nop 0" + store, {Poison}},
        {"rounded at random", "v_mov_b32 v2, 0\nv_cvt_sr_fp8_f32 v2, v9, v2\ns_nop 0" + store, {Poison}},
        {"XOR with another", "v_xor_b32 v2, v9, v10" + store, {Poison}},
        {"AND with zero", "v_and_b32 v2, 0, v9" + store},
        {"AND with one bit", "v_and_b32 v2, 64, v9" + store, {Poison}},
        {"OR with ones", "v_or_b32 v2, -1, v9" + store},
        {"selected away", "s_mov_b64 vcc, -1\nv_cndmask_b32 v2, v9, v0, vcc" + store},
        {"selected", "s_mov_b64 vcc, -2\nv_cndmask_b32 v2, v9, v0, vcc" + store, {Poison}},
        {"selecting", "v_cndmask_b32 v2, v1, v0, vcc" + store, {Poison}},
        {"unused work under an undefined EXEC",
         "v_mov_b32 v2, 0\ns_mov_b32 exec_lo, s20\nv_mov_b32 v3, v2\ns_mov_b32 exec_lo, -1" + store},
        {"a comparison masked off", "v_cmp_eq_u32 vcc, 0, v9\ns_and_b64 exec, vcc, 0"},
        {"shifted out", half + "v_lshlrev_b32 v2, 16, v3" + store},
        {"not quite shifted out", half + "v_lshlrev_b32 v2, 15, v3" + store, {Poison}},
        {"a shift count", "v_lshlrev_b32 v2, v9, v0" + store, {Poison}},
        {"permuted away", half + "s_mov_b32 s12, 0x0c0d0100\nv_perm_b32 v2, v9, v3, s12" + store},
        {"permuted in", half + "s_mov_b32 s12, 0x0c0d0200\nv_perm_b32 v2, v9, v3, s12" + store, {Poison}},
        {"the unused half of a source", half + "v_cvt_f32_f16 v2, v3" + store},
        {"the used half", half + "v_cvt_f32_f16_sdwa v2, v3 src0_sel:WORD_1" + store, {Poison}},
        {"the half that SDWA preserves",
         "v_mov_b32_sdwa v2, v0 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE" + store,
         {Poison}},
        {"the other element of a pair", "v_mov_b32 v8, 0\nv_pk_mul_f32 v[2:3], v[8:9], v[8:9]" + store},
        {"the other byte of a packed conversion",
         "v_cvt_pk_fp8_f32 v2, v0, v9\nbuffer_store_byte v2, v1, s[8:11], 0 offen"},
        {"the good bytes, through LDS", half + "ds_write_b32 v1, v3\nds_read_u16 v2, v1\ns_waitcnt lgkmcnt(0)" + store},
        {"a bad byte, through LDS",
         half + "ds_write_b32 v1, v3\nds_read_u16 v2, v1 offset:1\ns_waitcnt lgkmcnt(0)" + store,
         {Poison}},
    });
}

TEST(EmulatorChecks, PoisonIsCarriedUpwardsOnly) {
    // v9 and s21 are never written. v3 has poison in its top byte, and v5 in bit 8.
    const std::string start =
        "v_mov_b32 v8, 1\ns_mov_b32 s20, 1\nv_lshl_or_b32 v3, v9, 24, v0\nv_and_b32 v5, 256, v9\n";
    const std::string high = "\nv_mov_b32 v2, v3" + store;
    const std::string branch = "\ns_cbranch_scc1 .La\n.La:";
    const std::string wide = start + "v_mad_u64_u32 v[2:3], vcc, v0, v0, v[8:9]";
    expectFindings({
        {"the low half of a wide sum", wide + store},
        {"its high half", wide + high, {Poison}},
        {"its carry", wide + "\ns_nop 4\nv_cndmask_b32 v2, 0, 1, vcc" + store, {Poison}},
        {"a signed one", start + "v_mad_i64_i32 v[2:3], vcc, v0, v0, v[8:9]" + store},
        {"from the low half to the high", start + "v_mad_u64_u32 v[2:3], vcc, v5, 1, 0" + high, {Poison}},
        {"a wide shifted sum", start + "v_lshl_add_u64 v[2:3], v[8:9], 2, v[8:9]" + store},
        {"below the poison", start + "v_add_u32 v2, v5, v0\nv_and_b32 v2, 255, v2" + store},
        {"above it", start + "v_add_u32 v2, v5, v0\nv_lshrrev_b32 v2, 31, v2" + store, {Poison}},
        {"a saturating sum", start + "v_add_u32 v2, v5, v0 clamp\nv_and_b32 v2, 1, v2" + store, {Poison}},
        {"two undefined factors", "v_mul_lo_u32 v2, v9, v10" + store, {Poison}},
        {"a difference of two", "v_sub_u32 v2, v9, v10" + store, {Poison}},
        {"shifted out of a sum", start + "v_lshl_add_u32 v2, v3, 8, v0" + store},
        {"a 24-bit product", start + "v_mad_u32_u24 v2, v3, v3, v0" + store},
        {"its high half too", start + "v_mul_hi_i32_i24 v2, v3, v3" + store},
        {"a full product", start + "v_mul_hi_u32 v2, v3, v0" + store, {Poison}},
        {"the unread bits of a count", start + "v_lshlrev_b32 v2, v3, v0" + store},
        {"another byte", start + "v_cvt_f32_ubyte2 v2, v3" + store},
        {"a scalar product", start + "s_lshl_b32 s21, s21, 8\ns_mul_i32 s20, s21, 3\ns_bitcmp1_b32 s20, 7" + branch},
        {"a scalar carry", start + "s_lshl_b32 s21, s21, 8\ns_add_u32 s20, s21, 1" + branch, {Poison}},
    });
}

TEST(EmulatorChecks, BoundsAndDeclaredSizes) {
    expectFindings({
        {"the last byte", "v_mov_b32 v3, 1023\nglobal_load_ubyte v2, v3, s[4:5]"},
        {"one byte more", "v_mov_b32 v3, 1023\nglobal_load_ushort v2, v3, s[4:5]", {OutOfBounds}},
        {"one byte before", "global_load_dword v2, v1, s[4:5] offset:-1", {OutOfBounds}},
        {"a descriptor that is too generous",
         "s_mov_b32 s6, -1\nbuffer_load_dword v2, v1, s[4:7], 0 offen offset:516",
         {OutOfBounds}},
        {"a store to an input", "buffer_store_dword v0, v1, s[4:7], 0 offen", {OutOfBounds}},
        {"past the arguments", "s_load_dwordx2 s[12:13], s[0:1], 28", {OutOfBounds}},
        {"an odd scalar address", "s_load_dword s12, s[0:1], 2", {Misaligned}},
        {"the last LDS byte", "ds_write_b32 v1, v0 offset:3584"},
        {"one LDS byte more", "ds_write_b32 v1, v0 offset:3585", {ResourceLimit}},
        {"an LDS address that switches lanes off",
         "v_mov_b32 v3, 0xf00000\nds_read_b32 v2, v3\ns_waitcnt lgkmcnt(0)" + store},
        {"the last registers", "v_accvgpr_write_b32 a63, v63\ns_mov_b32 s41, 0"},
        {"a VGPR more", "v_mov_b64 v[128:129], 0", {ResourceLimit}},
        {"a VGPR where no AGPR is used", "v_mov_b64 v[64:65], 0"},
        {"a VGPR that is an AGPR in use", "v_accvgpr_write_b32 a1, 0\nv_mov_b64 v[64:65], 0", {ResourceLimit}},
        {"an AGPR more", "v_accvgpr_write_b32 a64, 0", {ResourceLimit}},
        {"an SGPR more", "s_mov_b32 s42, 0", {ResourceLimit}},
        {"more LDS than there is", "", {ResourceLimit}, ".amdhsa_group_segment_fixed_size 65537"},
    });
}

TEST(EmulatorChecks, WhatIsNotModelledIsNeverAPass) {
    expectFindings({
        {"an instruction", "s_getreg_b32 s12, hwreg(HW_REG_TRAPSTS)", {NotModelled}},
        {"one that no wave reaches", "s_endpgm\ns_getreg_b32 s12, hwreg(HW_REG_TRAPSTS)"},
        {"a modifier", "v_dot2_f32_f16 v2, v0, v0, v0 neg_hi:[0,0,1]", {NotModelled}},
        {"clamp on an integer product", "v_mad_u64_u32 v[2:3], vcc, v0, v0, 0 clamp", {NotModelled}},
        {"an operand", "s_mov_b32 s12, src_pops_exiting_wave_id", {NotModelled}},
        {"an image's descriptor", "s_or_b32 s7, s7, 0x80000000\n" + load, {NotModelled}},
        {"a word that is no instruction", ".long 0xffffffff\ns_nop 0", {NotModelled}},
        {"a mode", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 12, 1), 1", {NotModelled}},
    });
}

TEST(EmulatorChecks, AFindingSaysWhereAndHowOften) {
    const Result result = run({"v_and_b32 v3, 255, v1\nds_write_b32 v3, v0\nv_min_u32 v4, 20, v1\n"
                               "global_load_dword v2, v4, s[4:5]"},
                              {.input = counting(5), .threads = 128, .workgroups = 300});
    ASSERT_THAT(result.kinds(), ElementsAre(OutOfBounds, LdsRace));
    EXPECT_TRUE(result.outcome.completed);
    EXPECT_EQ(describe(result.outcome.findings[0]),
              "out-of-bounds: a load of 4 bytes reaches byte 20 of input, which has 20 bytes\n"
              "  at    line 13: global_load_dword v2, v4, s[4:5]\n"
              "  workgroup (0, 0, 0), wave 0, lane 5; 600 times in all");
    EXPECT_EQ(describe(result.outcome.findings[1]),
              "lds-race: wave 1 writes LDS byte 0 and wave 0 writes it, with no barrier between\n"
              "  at    line 11: ds_write_b32 v3, v0\n"
              "  after line 11: ds_write_b32 v3, v0\n"
              "  workgroup (0, 0, 0), wave 1, lane 0; 300 times in all");
}

TEST(EmulatorChecks, AMissingWaitNamesTheLoosestSafeOne) {
    const Result result = run({load + repeated(3, otherLoad) + use}, {.input = counting(64)});
    ASSERT_THAT(result.kinds(), ElementsAre(MissingWait));
    EXPECT_THAT(result.outcome.findings[0].message, HasSubstr("vmcnt(3)"));
}

TEST(EmulatorChecks, LdsAlignmentIsCheckedOnRequest) {
    const Program program = assemble({"ds_read_b64 v[2:3], v1"});
    EXPECT_EQ(run(program).findings(), "");
    EXPECT_THAT(run(program, {.policy = {.requiresAlignedLds = true}}).kinds(), ElementsAre(Misaligned));
}

} // namespace
} // namespace kernelpin::emulator::testing

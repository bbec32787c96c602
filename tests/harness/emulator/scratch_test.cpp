// Private memory, and flat addresses.
#include "tests/harness/emulator/memory_kernels.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string storeResult = "\nWAIT\nbuffer_store_dword v2, v1, s[8:11], ZERO offen";

std::vector<FindingKind> kindsOf(const TestKernel& kernel) {
    return run(kernel, {.threads = 128, .workgroups = 1}).kinds();
}

TEST(Scratch, IsUndefinedUntilWrittenAndEndsAtItsSize) {
    const auto spill = [](int offset, const std::string& directives = "") {
        return memoryKernel(
            Target::Gfx1100,
            fmt::format("scratch_store_b32 off, v0, off offset:{0}\nscratch_load_b32 v2, off, off offset:{0}", offset) +
                storeResult,
            directives);
    };
    EXPECT_THAT(kindsOf(spill(60)), IsEmpty());
    EXPECT_THAT(run(spill(61)).findings(), HasSubstr("4 bytes at scratch address 61 pass the 64 bytes"));
    EXPECT_THAT(run(spill(-4)).findings(), HasSubstr("scratch address -4"));
    EXPECT_THAT(kindsOf(spill(2000, ".amdhsa_uses_dynamic_stack 1")), IsEmpty());
    EXPECT_THAT(run(spill(0, ".amdhsa_private_segment_fixed_size 64")).findings(), HasSubstr("the 0 bytes"));
    EXPECT_THAT(kindsOf(memoryKernel(Target::Gfx1100, "scratch_load_b32 v2, off, off" + storeResult)),
                ElementsAre(FindingKind::Poison));
}

TEST(Scratch, IsNotInheritedByTheNextWorkgroup) {
    const TestKernel kernel = memoryKernel(Target::Gfx942, R"(s_cmp_eq_u32 s2, 1
                                                              s_cbranch_scc1 read
                                                              scratch_store_dword off, v0, off
                                                              s_endpgm
                                                        read: scratch_load_dword v2, off, off)" +
                                                               storeResult);
    EXPECT_THAT(run(kernel, {.workgroups = 2}).kinds(), ElementsAre(FindingKind::Poison));
}

TEST(Scratch, KeepsThePoisonOfEachBit) {
    const auto spill = [](unsigned kept) {
        return memoryKernel(Target::Gfx942, fmt::format(R"(v_and_or_b32 v2, v9, 1, v1
                                                           scratch_store_dword off, v2, off
                                                           scratch_load_dword v2, off, off
                                                           WAIT
                                                           v_and_b32 v2, {}, v2)",
                                                        kept) +
                                                storeResult);
    };
    EXPECT_THAT(kindsOf(spill(0xFFFE)), IsEmpty());
    EXPECT_THAT(kindsOf(spill(0xFFFF)), ElementsAre(FindingKind::Poison));
}

VALUE_TEST(InitialSgprs, GiveTheSizeOfScratchAndOfTheWorkgroup) {
    const TestKernel kernel{R"(s_and_b32 s4, s21, 0x8000003f
                               s_lshl_b32 s5, s20, 8
                               s_or_b32 s4, s4, s5
                               v_mov_b32 v2, s4
                               buffer_store_dword v2, v1, s[8:11], 0 offen)",
                            Target::Gfx942,
                            R"(.amdhsa_private_segment_fixed_size 18
                               .amdhsa_enable_private_segment 1
                               .amdhsa_user_sgpr_private_segment_size 1
                               .amdhsa_system_sgpr_workgroup_info 1)",
                            "s_mov_b32 s20, s2\ns_mov_b32 s21, s4"};
    Dwords expected(64, 0x8000'1402);
    expected.push_back(0x1402);
    expectOutput(kernel, {.threads = 65, .outputDwords = 65}, expected);
}

TEST(InitialSgprs, PreloadTheDefinedBytesOfADword) {
    const auto kinds = [](unsigned usedBits) {
        // The branch is on the preloaded argument, which is one byte of zero.
        const Program program = assemble(TestKernel{
            "", Target::Gfx942, ".amdhsa_user_sgpr_kernarg_preload_length 1",
            fmt::format(".rept 64\ns_nop 0\n.endr\ns_and_b32 s2, s2, {}\ns_cbranch_scc1 on\ns_endpgm\non:", usedBits)});
        DeviceMemory memory;
        memory.map("arguments", 0x100, 4, Access::ReadOnly);
        memory.write(0x100, std::array<std::byte, 1>{});
        return Result{program.run({.kernargAddress = 0x100}, memory)}.kinds();
    };
    EXPECT_THAT(kinds(0xFF), IsEmpty());
    EXPECT_THAT(kinds(0x1FF), ElementsAre(FindingKind::Poison));
}

/// The prologue that LLVM emits, with the descriptor moved to s[24:27].
TestKernel onGfx90a(const std::string& body, const std::string& waveOffset = "s9", bool setsFlatScratch = true) {
    TestKernel kernel = memoryKernel(Target::Gfx90a, body + storeResult, R"(.amdhsa_private_segment_fixed_size 16
                                                                        .amdhsa_user_sgpr_private_segment_buffer 1
                                                                        .amdhsa_user_sgpr_flat_scratch_init 1
                                                                        .amdhsa_system_sgpr_private_segment_wavefront_offset 1)");
    kernel.entry = fmt::format(
        R"({}
                                  s_add_u32 s24, s0, {}
                                  s_addc_u32 s25, s1, 0
                                  s_mov_b64 s[26:27], s[2:3]
                                  s_mov_b64 s[0:1], s[4:5])",
        setsFlatScratch ? "s_add_u32 flat_scratch_lo, s6, s9\ns_addc_u32 flat_scratch_hi, s7, 0" : "", waveOffset);
    return kernel;
}

VALUE_TEST(Scratch, IsOneMemoryThroughGfx90asBufferAndItsFlatAddresses) {
    // A scalar offset counts the bytes of a whole wave.
    const std::string body = R"(s_movk_i32 s20, 0x100
                                buffer_store_dword v0, off, s[24:27], s20 offset:8
                                s_mov_b64 s[20:21], src_private_base
                                v_mov_b32 v4, 12
                                v_mov_b32 v5, s21
                                flat_load_dword v2, v[4:5])";
    expectOutput(onGfx90a(body), {.threads = 128, .outputDwords = 128}, counting(128));
    EXPECT_THAT(run(onGfx90a(body, "0")).findings(), HasSubstr("pass the 16 bytes"));
    EXPECT_THAT(run(onGfx90a(body, "s9", false)).findings(), HasSubstr("flat_scratch is undefined"));
}

VALUE_TEST(FlatAddresses, NameTheLaneOnGfx1250) {
    expectOutput(memoryKernel(Target::Gfx1250, R"(scratch_store_b32 off, v0, off offset:8
                                                  v_xor_b32 v5, 1, v0
                                                  v_lshlrev_b32 v5, 20, v5
                                                  v_mov_b32 v4, 8
                                                  s_mov_b64 s[20:21], src_flat_scratch_base_lo
                                                  v_add_nc_u64 v[4:5], s[20:21], v[4:5]
                                                  WAIT
                                                  flat_load_b32 v2, v[4:5])" +
                                                   storeResult),
                 {.threads = 4, .outputDwords = 4}, {1, 0, 3, 2});
}

/// Lane 0 has an address in memory, lane 1 in LDS and lane 2 in scratch.
TestKernel inThreePlaces(const std::string& body) {
    return memoryKernel(Target::Gfx942, R"(v_add_u32 v2, 20, v0
                                           ds_write_b32 v1, v2
                                           scratch_store_dword v1, v2, off
                                           buffer_store_dword v2, v1, s[8:11], 0 offen
                                           s_mov_b64 s[20:21], src_shared_base
                                           s_mov_b64 s[22:23], src_private_base
                                           v_mov_b32 v4, v1
                                           v_mov_b32 v5, s15
                                           v_writelane_b32 v5, s21, 1
                                           v_writelane_b32 v5, s23, 2
                                           WAIT
                                           )" +
                                            body + "\nbuffer_store_dword v3, v1, s[8:11], 0 offen");
}

VALUE_TEST(FlatAddresses, SendEachLaneItsOwnWay) {
    expectOutput(inThreePlaces("flat_atomic_add v[4:5], v2\nWAIT\nflat_load_dword v3, v[4:5]\nWAIT"),
                 {.threads = 3, .outputDwords = 3}, {40, 42, 44});
}

TEST(FlatAddresses, NeedTheCounterOfEachPlaceThatTheyReach) {
    const auto findings = [](const std::string& wait, unsigned threads) {
        return run(inThreePlaces("flat_load_dword v3, v[4:5]\ns_waitcnt " + wait), {.threads = threads}).findings();
    };
    EXPECT_EQ(findings("vmcnt(0)", 1), "");
    EXPECT_THAT(findings("lgkmcnt(0)", 1), HasSubstr("vmcnt(0) is needed"));
    EXPECT_THAT(findings("vmcnt(0)", 2), HasSubstr("lgkmcnt(0) is needed"));
    EXPECT_THAT(findings("lgkmcnt(0)", 2), HasSubstr("vmcnt(0) is needed"));
    // Its share of lgkmcnt may end before an earlier LDS read does.
    EXPECT_THAT(
        run(inThreePlaces("ds_read_b32 v3, v1\nflat_load_dword v6, v[4:5]\ns_waitcnt lgkmcnt(1)"), {.threads = 1})
            .kinds(),
        ElementsAre(FindingKind::MissingWait));
}

} // namespace
} // namespace kernelpin::emulator::testing

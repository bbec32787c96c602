#include "tests/harness/emulator/memory_kernels.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::ElementsAre;

/// Outputs some SGPRs from s32 on.
TestKernel showing(Target target, const std::string& body, unsigned dwords) {
    std::string text = body + "\nWAIT\n";
    for (unsigned dword = 0; dword < dwords; ++dword) {
        text += fmt::format("v_mov_b32 v{0}, s{1}\nbuffer_store_dword v{0}, off, s[8:11], ZERO offset:{2}\n", 2 + dword,
                            32 + dword, 4 * dword);
    }
    return memoryKernel(target, text, ".amdhsa_next_free_sgpr 64");
}

std::string suffixOf(unsigned dwords) {
    if (dwords == 3) {
        return "b96";
    }
    return dwords == 1 ? "dword" : fmt::format("dwordx{}", dwords);
}

VALUE_TEST(ScalarLoads, AddBothOffsetsAndGiveZeroBeyondABuffer) {
    std::vector<ValueCase> cases;
    for (const Target target : {Target::Gfx942, Target::Gfx1201, Target::Gfx1250}) {
        for (const unsigned dwords : {1, 2, 3, 4, 8, 16}) {
            for (const bool isBuffer : {false, true}) {
                if (dwords == 3 && target == Target::Gfx942) {
                    continue;
                }
                const Dwords input = scrambled(isBuffer ? 8 : 20);
                Dwords expected(input.begin() + 3, input.end());
                expected.resize(dwords);
                const std::string body =
                    fmt::format("s_mov_b32 s20, 8\ns_{}load_{} s[32:{}], {}, s20 offset:4", isBuffer ? "buffer_" : "",
                                suffixOf(dwords), 31 + dwords, isBuffer ? "s[4:7]" : "s[12:13]");
                cases.push_back({showing(target, body, dwords), {input, 1}, expected});
            }
        }
    }
    expectOutputs(cases);
}

VALUE_TEST(ScalarLoads, ExtendBytesAndHalves) {
    std::vector<ValueCase> cases;
    for (const auto& [type, value] :
         {std::pair{"u8", 0x87U}, {"i8", 0xFFFF'FF87}, {"u16", 0x9687}, {"i16", 0xFFFF'9687}}) {
        for (const char* form : {"s_load_{} s32, s[12:13], 2", "s_buffer_load_{} s32, s[4:7], 2"}) {
            cases.push_back(
                {showing(Target::Gfx1201, fmt::format(fmt::runtime(form), type), 1), {{0x9687'1234}, 1}, {value}});
        }
    }
    expectOutputs(cases);
}

VALUE_TEST(ScalarStores, ReachMemoryABufferAndScratch) {
    std::vector<ValueCase> cases;
    for (const unsigned dwords : {1, 2, 4}) {
        const auto kernel = [&](const char* body, unsigned shown) {
            return showing(Target::Gfx942,
                           "s_load_dwordx4 s[24:27], s[12:13], 0\nWAIT\n" +
                               fmt::format(fmt::runtime(body), suffixOf(dwords), 23 + dwords, 31 + dwords) +
                               "\nWAIT\ns_dcache_wb",
                           shown);
        };
        const Launch launch{.input = {5, 6, 7, 8}, .threads = 1, .zeroesOutput = true};
        Dwords stored(launch.input.begin(), launch.input.begin() + dwords);
        // The first wave's rows start 5,120 bytes into the scratch of the dispatch.
        cases.push_back({kernel(R"(s_mov_b32 s20, 5120
                                   s_mov_b32 s21, 0x7f00
                                   s_mov_b32 s22, 4
                                   s_scratch_store_{0} s[24:{1}], s[20:21], s22
                                   WAIT
                                   s_scratch_load_{0} s[32:{2}], s[20:21], 256)",
                                dwords),
                         launch, stored});
        stored.insert(stored.begin(), 0);
        cases.push_back({kernel("s_store_{0} s[24:{1}], s[14:15], 4", 0), launch, stored});
        stored.resize(std::min<std::size_t>(stored.size(), 4));
        cases.push_back({kernel("s_buffer_store_{0} s[24:{1}], s[8:11], 4", 0), launch, stored});
    }
    expectOutputs(cases);
}

VALUE_TEST(ScalarAtomics, ReturnTheOldValueAndLeaveTheNew) {
    // Memory holds -6, the operand is 3, and a compare-and-swap expects -6.
    const std::pair<const char*, std::int64_t> results[] = {
        {"swap", 3}, {"cmpswap", 3}, {"add", -3},  {"sub", -9}, {"and", 2}, {"or", -5}, {"xor", -7},
        {"umin", 3}, {"umax", -6},   {"smin", -6}, {"smax", 3}, {"inc", 0}, {"dec", 3}};
    std::vector<ValueCase> cases;
    for (const auto& [name, result] : results) {
        for (const bool isWide : {false, true}) {
            for (const bool isBuffer : {false, true}) {
                const unsigned dwords = (isWide ? 2 : 1) * (name == std::string("cmpswap") ? 2 : 1);
                const std::string body =
                    fmt::format(R"(s_mov_b64 s[34:35], -6
                                                        s_store_dwordx2 s[34:35], s[14:15], 8 glc
                                                        s_mov_b32 s32, 3
                                                        s_mov_b32 s33, {}
                                                        WAIT
                                                        s_{}atomic_{}{} s[32:{}], {}, 8 glc)",
                                isWide ? 0 : -6, isBuffer ? "buffer_" : "", name, isWide ? "_x2" : "", 31 + dwords,
                                isBuffer ? "s[8:11]" : "s[14:15]");
                const auto low = [](std::int64_t value) { return static_cast<std::uint32_t>(value); };
                cases.push_back({showing(Target::Gfx90a, body, 2),
                                 {.threads = 1},
                                 {low(-6), low(isWide ? -1 : -6), low(result), low(isWide ? result >> 32 : -1)}});
            }
        }
    }
    expectOutputs(cases);
}

TEST(ScalarLoads, MayPassTheEndOfARegionOnlyWithinADword) {
    const auto findings = [](const std::string& body) {
        const Program program = assemble(TestKernel{"s_load_dword s12, s[4:5], " + body +
                                                    "\nv_mov_b32 v2, s12\n"
                                                    "buffer_store_dword v2, off, s[8:11], 0"});
        DeviceMemory memory;
        const std::array<std::uint32_t, 8> arguments{0x1000, 0, 0, 0, 0x2000, 0, 4, 0x20000};
        memory.map("arguments", 0x100, sizeof arguments, Access::ReadOnly);
        memory.write(0x100, std::as_bytes(std::span(arguments)));
        memory.map("half", 0x1000, 2, Access::ReadOnly);
        memory.write(0x1000, std::as_bytes(std::span(arguments)).first(2));
        memory.map("output", 0x2000, 4, Access::ReadWrite);
        return Result{program.run({.kernargAddress = 0x100}, memory)}.kinds();
    };
    EXPECT_THAT(findings("0\ns_waitcnt 0\ns_and_b32 s12, s12, 0xffff"), ElementsAre());
    EXPECT_THAT(findings("0\ns_waitcnt 0"), ElementsAre(FindingKind::Poison));
    EXPECT_THAT(findings("4\ns_waitcnt 0"), ElementsAre(FindingKind::OutOfBounds));
}

} // namespace
} // namespace kernelpin::emulator::testing

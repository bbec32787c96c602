// Results that rocjitsu's authors recorded on a Radeon Pro W7900 (gfx1100) and a Radeon AI Pro R9700 (gfx1201). They
// are in ROCm/rocm-systems, under emulation/rocjitsu/tests.
#include "tests/harness/emulator/register_dump.hpp"

namespace kernelpin::emulator::testing {
namespace {

// A starts at v8, B at v16, C at v24 and D at v32. The indices are in v40.
constexpr unsigned recordedA = 8;
constexpr unsigned recordedC = 24;
constexpr unsigned recordedD = 32;
constexpr unsigned indices = 40;

/// One dword for each of A, B, C, D and the indices, in all their registers and lanes.
RegisterDump uniform(unsigned lanes, std::array<std::uint32_t, 5> dwords) {
    RegisterDump dump{recordedA, indices + 1 - recordedA, lanes};
    for (unsigned index = 0; index < dump.dwords.size(); ++index) {
        dump.dwords[index] = dwords[index / lanes / 8];
    }
    return dump;
}

/// What the integer instructions were given. It comes from a 32-bit xorshift generator.
RegisterDump randomIntegers(unsigned lanes, bool hasCopies) {
    constexpr std::uint32_t sums[] = {0,           1,           0xFFFF'FFFF, 0x7FFF'FFFF,
                                      0x8000'0000, 0x7FFF'F000, 0x8000'1000, 0x1234'5678};
    constexpr std::uint32_t risingPairs[] = {4, 8, 12, 9, 13, 14};
    RegisterDump dump = uniform(lanes, {});
    std::uint32_t state = 0x1205'6101;
    for (unsigned index = 0; index < dump.dwords.size(); ++index) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        const unsigned number = recordedA + index / lanes;
        if (number < recordedC) {
            dump.dwords[index] = hasCopies && index % lanes >= 16 ? dump.dwords[index - 16] : state;
        } else if (number < indices) {
            dump.dwords[index] = sums[state >> 24 & 7];
        }
        for (unsigned bit = 0; number == indices && bit < 32; bit += 4) {
            dump.put(indices, index % lanes, bit, 4, risingPairs[(state >> bit & 15) % 6]);
        }
    }
    return dump;
}

/// `results` are some dwords of D, by their places in it.
void expectRecorded(Target target, const std::string& instruction, const RegisterDump& input,
                    const std::vector<std::pair<unsigned, std::uint32_t>>& results) {
    SCOPED_TRACE(instruction);
    const RegisterDump output{recordedD, 8, input.lanes};
    checkOutput(kernelAround(target, input, instruction, output), launchFor(input, output), [&](const Dwords& dwords) {
        for (const auto& [place, bits] : results) {
            EXPECT_EQ(dwords[place], bits) << place;
        }
    });
}

using enum Target;

VALUE_TEST(EmulatorRecordedMatrices, IntegersSaturateInSteps) {
    const std::string modifiers = " neg_lo:[1,1,0] clamp";
    expectRecorded(Gfx1100, "v_wmma_i32_16x16x16_iu8 v[32:39], v[8:11], v[16:19], v[24:31]" + modifiers,
                   randomIntegers(32, true),
                   {{0, 0x8000'3F12},
                    {4, 0x8000'25B4},
                    {7, 0x7FFF'E382},
                    {8, 0x8000'48F1},
                    {14, 0x7FFF'FB04},
                    {255, 0x7FFF'B2AE}});
    expectRecorded(Gfx1201, "v_swmmac_i32_16x16x64_iu4 v[32:39], v[8:9], v[16:19], v40" + modifiers,
                   randomIntegers(32, false),
                   {{0, 0x1B}, {1, 0x7FFF'FFFF}, {4, 0x8000'107E}, {14, 0x8000'0000}, {127, 0xCD}, {255, 0xFFFF'FF91}});
    expectRecorded(
        Gfx1201, "v_wmma_i32_16x16x32_iu4 v[32:35], v8, v16, v[24:27]" + modifiers, randomIntegers(64, false),
        {{0, 0x1234'560C}, {31, 0x10B}, {32, 0x7FFF'FFCB}, {63, 0xFFFF'FFE1}, {128, 0x6F}, {255, 0x8000'0FE8}});
}

VALUE_TEST(EmulatorRecordedMatrices, Bf16IsCutOffAfterEachStep) {
    expectRecorded(Gfx1201, "v_swmmac_bf16_16x16x32_bf16 v[32:35], v[8:11], v[16:23], v40 index_key:1",
                   uniform(32, {0x3F00'3F00, 0x3F00'3F00, 0, 0x4380'4380, 0x4444'4444}), {{0, 0x4380'4380}});
}

VALUE_TEST(EmulatorRecordedMatrices, EightBitFloatsIgnoreTheSignModifiersOfC) {
    expectRecorded(Gfx1201, "v_wmma_f32_16x16x16_fp8_fp8 v[32:39], v[8:9], v[16:17], v[24:31] neg_lo:[0,0,1]",
                   uniform(32, {0x3838'3838, 0x3838'3838, 0x3F80'0000}), {{0, 0x4188'0000}});
}

} // namespace
} // namespace kernelpin::emulator::testing

// Buffers with records, swizzling and formats.
#include "tests/harness/emulator/memory_kernels.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <bit>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::ElementsAre;

struct Resource {
    std::uint32_t word1 = 0; ///< Without the base.
    std::uint32_t records = 0;
    std::uint32_t word3 = 0;

    /// Puts it in s[20:23], with the input's address or the output's.
    std::string text(unsigned base = 12) const {
        return fmt::format("s_mov_b32 s20, s{}\ns_or_b32 s21, s{}, {}\ns_mov_b32 s22, {}\ns_mov_b32 s23, {}\n", base,
                           base + 1, word1, records, word3);
    }
};

constexpr std::uint32_t gfx9Dwords = 4 << 15;
constexpr std::uint32_t rdnaDwords = 20 << 12;
constexpr std::uint32_t addsLane = 1 << 23;
constexpr std::uint32_t strideOf(std::uint32_t bytes) {
    return bytes << 16;
}

/// Four lanes load two dwords each, with the lane in v2 and 4 in v3. The input's dword n is 100 + n.
ValueCase pairsFrom(Target target, const Resource& resource, const char* address, const Dwords& expected) {
    Dwords input = counting(256);
    std::ranges::transform(input, input.begin(), [](std::uint32_t n) { return 100 + n; });
    return {memoryKernel(target, resource.text() + fmt::format(R"(v_mov_b32 v2, v0
                                                                  v_mov_b32 v3, 4
                                                                  s_mov_b32 s18, 8
                                                                  v_lshlrev_b32 v1, 3, v0
                                                                  buffer_load_dwordx2 v[4:5], {}
                                                                  WAIT
                                                                  buffer_store_dwordx2 v[4:5], v1, s[8:11], ZERO offen)",
                                                               address)),
            {input, 4},
            expected};
}

constexpr const char* indexed = "v[2:3], s[20:23], s18 idxen offen";
constexpr const char* byOffset = "v3, s[20:23], s18 offen";

VALUE_TEST(Buffers, CheckTheIndexOnGfx9) {
    constexpr std::uint32_t swizzles = 1U << 31;
    const Target target = Target::Gfx942;
    expectOutputs({
        pairsFrom(target, {strideOf(8), 3, gfx9Dwords}, indexed, {103, 104, 105, 106, 107, 108, 0, 0}),
        pairsFrom(target, {strideOf(8), 2, gfx9Dwords}, "v2, s[20:23], 0 idxen", {100, 101, 102, 103, 0, 0, 0, 0}),
        pairsFrom(target, {0, 16, gfx9Dwords}, indexed, {103, 0, 103, 0, 103, 0, 103, 0}),
        pairsFrom(target, {strideOf(16), 0, addsLane}, byOffset, {103, 104, 107, 108, 111, 112, 115, 116}),
        pairsFrom(target, {swizzles, 0, addsLane}, byOffset, {110, 118, 111, 119, 112, 120, 113, 121}),
        pairsFrom(target, {0, 64, 0}, byOffset, Dwords(8)),
    });
}

VALUE_TEST(Buffers, FollowOobSelectOnRdna) {
    const auto checking = [](std::uint32_t select) { return rdnaDwords | select << 28; };
    for (const Target target : {Target::Gfx1100, Target::Gfx1201}) {
        expectOutputs({
            pairsFrom(target, {strideOf(8), 3, checking(0)}, indexed, {103, 0, 105, 0, 107, 0, 0, 0}),
            pairsFrom(target, {strideOf(8), 3, checking(1)}, indexed, {103, 104, 105, 106, 107, 108, 0, 0}),
            pairsFrom(target, {strideOf(8), 1, checking(2)}, indexed, {103, 104, 105, 106, 107, 108, 109, 110}),
            pairsFrom(target, {strideOf(8), 0, checking(2)}, indexed, Dwords(8)),
            pairsFrom(target, {strideOf(8), 16, checking(3)}, indexed, {103, 0, 105, 0, 107, 0, 109, 0}),
            pairsFrom(target, {1U << 30 | strideOf(16), 11, checking(3)}, indexed,
                      {110, 118, 111, 119, 112, 120, 0, 0}),
            pairsFrom(target, {3U << 30 | strideOf(32), 1, checking(2) | addsLane}, "v3, s[20:23], null offen offset:8",
                      {103, 132, 107, 136, 111, 140, 115, 144}),
        });
    }
}

VALUE_TEST(Buffers, CountBytesAndScaleTheStrideOnGfx1250) {
    constexpr std::uint32_t strideOfEight = 2 << 12 | 1 << 26;
    const Target target = Target::Gfx1250;
    expectOutputs({
        pairsFrom(target, {32U << 25, 0, strideOfEight}, indexed, {103, 104, 105, 106, 107, 0, 0, 0}),
        pairsFrom(target, {0, 1, 16 << 12 | 1 << 29}, indexed, {103, 0, 107, 0, 111, 0, 115, 0}),
        pairsFrom(target, {0, 0, 32 << 12 | 1 << 28}, indexed, {103, 228, 107, 232, 111, 236, 115, 240}),
    });
}

VALUE_TEST(Buffers, StoreAndAddInRecords) {
    const auto kernel = [](const char* access) {
        return memoryKernel(Target::Gfx90a, Resource{strideOf(8), 2, gfx9Dwords}.text(14) + "v_add_u32 v2, 1, v0\n" +
                                                access + " v2, v0, s[20:23], 0 idxen offset:4");
    };
    const Launch launch{.threads = 3, .zeroesOutput = true};
    expectOutputs({{kernel("buffer_store_dword"), launch, {0, 1, 0, 2, 0, 0}},
                   {kernel("buffer_atomic_add"), launch, {0, 1, 0, 2, 0, 0}}});
}

std::uint32_t bitsOf(float value) {
    return std::bit_cast<std::uint32_t>(value);
}

/// One lane loads into v[4:7], which start as 9s.
ValueCase formatted(Target target, std::uint32_t word3, const std::string& load, const Dwords& input,
                    const Dwords& expected) {
    return {memoryKernel(target, Resource{0, 16, word3}.text() + ".irp r,4,5,6,7\nv_mov_b32 v\\r, 0x90009\n.endr\n" +
                                     load + "\nWAIT\nbuffer_store_dwordx4 v[4:7], off, s[8:11], ZERO"),
            {input, 1},
            expected};
}

constexpr std::uint32_t inOrder = 07654;
constexpr std::uint32_t checksBytes = 3U << 28;

VALUE_TEST(Formats, ConvertEachKindOfNumber) {
    const auto load = [](const char* format, const Dwords& input, const Dwords& expected) {
        return formatted(Target::Gfx1100, rdnaDwords | checksBytes,
                         fmt::format("tbuffer_load_format_xyzw v[4:7], off, s[20:23], 0 format:[BUF_FMT_{}]", format),
                         input, expected);
    };
    const Dwords bytes{0x807F'33FF};
    expectOutputs({
        load("8_8_8_8_UNORM", bytes, {bitsOf(1), bitsOf(0.2F), bitsOf(127 / 255.0F), bitsOf(128 / 255.0F)}),
        load("8_8_8_8_SNORM", bytes, {bitsOf(-1 / 127.0F), bitsOf(51 / 127.0F), bitsOf(1), bitsOf(-1)}),
        load("8_8_8_8_USCALED", bytes, {bitsOf(255), bitsOf(51), bitsOf(127), bitsOf(128)}),
        load("8_8_SSCALED", bytes, {bitsOf(-1), bitsOf(51), 0, 0}),
        load("16_16_SINT", bytes, {0x33FF, 0xFFFF'807F, 0, 0}),
        load("16_16_FLOAT", {0xC000'3C00}, {bitsOf(1), bitsOf(-2), 0, 0}),
        load("2_10_10_10_UINT", {3U << 30 | 7 << 20 | 6 << 10 | 5}, {5, 6, 7, 3}),
        load("10_11_11_FLOAT", {0x1F0U << 22 | 0x400 << 11 | 0x3C0}, {bitsOf(1), bitsOf(2), bitsOf(1.5F), 0}),
        // The descriptor's format 46 is four unsigned bytes. It picks w, one, zero and x.
        formatted(Target::Gfx1201, 46 << 12 | 04017 | checksBytes,
                  "buffer_load_format_xyzw v[4:7], off, s[20:23], null", bytes, {0x80, 1, 0, 0xFF}),
        formatted(Target::Gfx942, 14 << 15 | 7 << 12 | 01654,
                  "buffer_load_format_xyzw v[4:7], off, s[20:23], 0 offset:4", counting(4), {0, 0, 0, bitsOf(1)}),
    });
}

VALUE_TEST(Formats, MoveOneToFourComponentsOfEitherSize) {
    // Unsigned halves, in the layouts of one, two and four. Three components need dwords.
    const char* layouts[] = {"16", "16_16", "32_32_32", "16_16_16_16"};
    constexpr std::uint32_t gfx9Codes[] = {2, 5, 13, 12};
    constexpr std::uint32_t rdnaCodes[] = {11, 27, 58, 55};
    const Dwords elements[] = {{1}, {0x2'0001}, {1, 2, 3}, {0x2'0001, 0x4'0003}};
    std::vector<ValueCase> cases;
    for (const Target target : {Target::Gfx942, Target::Gfx1100}) {
        const bool isGfx9 = target == Target::Gfx942;
        for (unsigned count = 1; count <= 4; ++count) {
            const std::uint32_t word3 =
                inOrder | (isGfx9 ? gfx9Codes[count - 1] << 15 | 4 << 12 : rdnaCodes[count - 1] << 12 | checksBytes);
            const std::string format = fmt::format(
                fmt::runtime(isGfx9 ? "format:[BUF_DATA_FORMAT_{},BUF_NUM_FORMAT_UINT]" : "format:[BUF_FMT_{}_UINT]"),
                layouts[count - 1]);
            for (const std::string_view halves : {"", "d16", "d16_hi"}) {
                for (const bool isTyped : {false, true}) {
                    if (halves == "d16_hi" && (isTyped || count > 1)) {
                        continue;
                    }
                    const unsigned dwords = halves.empty() ? count : (count + 1) / 2;
                    const std::string form = halves.empty() ? "format"
                                             : isGfx9       ? fmt::format("format_{}", halves)
                                                            : fmt::format("{}_format", halves);
                    const auto instruction = [&](const char* verb) {
                        return fmt::format("{}buffer_{}_{}_{} v[4:{}], off, s[20:23], 0 {}", isTyped ? "t" : "", verb,
                                           form, std::string_view("xyzw", count), 3 + dwords, isTyped ? format : "");
                    };
                    Dwords registers(4, 0x9'0009);
                    std::fill_n(registers.begin(), isGfx9 ? dwords : 0, 0);
                    for (unsigned index = 0; index < count; ++index) {
                        const unsigned shift = halves == "d16_hi" || (halves == "d16" && index % 2 == 1) ? 16 : 0;
                        std::uint32_t& dword = registers[halves.empty() ? index : index / 2];
                        dword = halves.empty() ? index + 1 : (dword & ~(0xFFFF << shift)) | (index + 1) << shift;
                    }
                    cases.push_back(formatted(target, word3, instruction("load"), elements[count - 1], registers));
                    cases.push_back({memoryKernel(target, Resource{0, 16, word3}.text(14) +
                                                              "buffer_load_dwordx4 v[4:7], off, s[4:7], ZERO\nWAIT\n" +
                                                              instruction("store")),
                                     {.input = registers, .threads = 1, .zeroesOutput = true},
                                     elements[count - 1]});
                }
            }
        }
    }
    expectOutputs(cases);
}

TEST(Formats, RoundNormalisedStoresAndRefuseWhatNoSourceSettles) {
    const auto store = [](const char* format, std::uint32_t value) {
        return run(
            memoryKernel(Target::Gfx1100,
                         fmt::format("v_mov_b32 v2, {}\ntbuffer_store_format_x v2, off, s[8:11], 0 format:[BUF_FMT_{}]",
                                     value, format)),
            {.threads = 1, .outputDwords = 1, .zeroesOutput = true});
    };
    EXPECT_THAT(store("8_UNORM", bitsOf(0.5F)).output, ElementsAre(128));
    EXPECT_THAT(store("8_SNORM", bitsOf(-3)).output, ElementsAre(0x81));
    EXPECT_THAT(store("16_FLOAT", bitsOf(1.5F)).output, ElementsAre(0x3E00));
    EXPECT_THAT(store("8_UINT", 256).kinds(), ElementsAre(FindingKind::NotModelled));
    EXPECT_THAT(store("8_8_UINT", 1).kinds(), ElementsAre(FindingKind::NotModelled));
}

} // namespace
} // namespace kernelpin::emulator::testing

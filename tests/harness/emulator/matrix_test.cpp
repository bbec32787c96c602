#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

namespace kernelpin::emulator::testing {
namespace {

/// A format of A or B. `bias` is 0 for integers.
struct Format {
    unsigned bits;
    unsigned mantissaBits;
    int bias;

    /// A small integer, which every format holds exactly.
    std::uint64_t encode(int value) const {
        if (bias == 0 || value == 0) {
            return static_cast<std::uint8_t>(value);
        }
        const int exponent = std::ilogb(value);
        const auto mantissa =
            static_cast<std::uint64_t>(std::ldexp(std::ldexp(std::abs(value), -exponent) - 1, mantissaBits));
        return std::uint64_t{value < 0} << (bits - 1) | static_cast<std::uint64_t>(exponent + bias) << mantissaBits |
               mantissa;
    }
};

constexpr Format f64{64, 52, 1023};
constexpr Format f32{32, 23, 127};
constexpr Format f16{16, 10, 15};
constexpr Format bf16{16, 7, 127};
constexpr Format i8{8, 0, 0};
constexpr Format fp8Fnuz{8, 3, 8};
constexpr Format bf8Fnuz{8, 2, 16};
constexpr Format fp8Ocp{8, 3, 7};
constexpr Format bf8Ocp{8, 2, 15};

struct Matrix {
    Target target;
    std::string mnemonic;
    unsigned size;
    unsigned depth;
    unsigned blocks;
    Format a;
    Format b = a;
    std::string modifiers;

    unsigned perLane() const { return size * depth * blocks / 64; }
    unsigned factorRegisters() const { return perLane() * a.bits / 32; }
    unsigned resultBits() const { return a.bits == 64 ? 64 : 32; }
    unsigned resultRegisters() const { return size * size * blocks / 64 * resultBits() / 32; }

    struct Slot {
        unsigned lane;
        unsigned item;
    };

    // The layouts, as the "general input layout" and "general output layout" of AMD's CDNA guides give them.
    Slot factorSlot(unsigned block, unsigned index, unsigned k) const {
        return {index + size * (block + blocks * (k / perLane())), k % perLane()};
    }

    Slot resultSlot(unsigned block, unsigned i, unsigned j) const {
        const unsigned height = a.bits == 64 ? 1 : 4;
        const unsigned blocksPerItem = (64 * height + size * size - 1) / (size * size);
        const unsigned rowsPerItem = 64 / blocksPerItem / size;
        const unsigned groups = size / (height * rowsPerItem);
        return {j + size * (i / height % rowsPerItem * blocksPerItem + block % blocksPerItem),
                i % height + height * (i / (height * rowsPerItem) + groups * (block / blocksPerItem))};
    }
};

std::vector<Matrix> everyMatrix() {
    std::vector<Matrix> all;
    const auto add = [&](Target target, Format format, const std::string& suffix,
                         std::initializer_list<std::array<unsigned, 3>> shapes, std::optional<Format> b = {},
                         const std::string& modifiers = "") {
        for (const auto& [size, depth, blocks] : shapes) {
            const std::string separator =
                target == Target::Gfx90a ? "" : (blocks > 1 ? fmt::format("_{}b_", blocks) : "_");
            const char* result = format.bits == 64 ? "f64" : (format.bias == 0 ? "i32" : "f32");
            all.push_back({target, fmt::format("v_mfma_{0}_{1}x{1}x{2}{3}{4}", result, size, depth, separator, suffix),
                           size, depth, blocks, format, b.value_or(format), modifiers});
        }
    };
    for (const Target target : allTargets) {
        const bool isOld = target == Target::Gfx90a;
        add(target, f64, "f64", {{16, 4, 1}, {4, 4, 4}});
        add(target, f32, "f32", {{32, 1, 2}, {16, 1, 4}, {4, 1, 16}, {32, 2, 1}, {16, 4, 1}});
        add(target, f16, "f16", {{32, 4, 2}, {16, 4, 4}, {4, 4, 16}, {32, 8, 1}, {16, 16, 1}});
        add(target, bf16, isOld ? "bf16_1k" : "bf16", {{32, 4, 2}, {16, 4, 4}, {4, 4, 16}, {32, 8, 1}, {16, 16, 1}});
        add(target, i8, "i8",
            {{32, 4, 2}, {16, 4, 4}, {4, 4, 16}, {32, isOld ? 8U : 16U, 1}, {16, isOld ? 16U : 32U, 1}});
        const std::array eightBits =
            target == Target::Gfx942 ? std::array{fp8Fnuz, bf8Fnuz} : std::array{fp8Ocp, bf8Ocp};
        for (unsigned pair = 0; !isOld && pair < 4; ++pair) {
            const unsigned a = pair / 2;
            const unsigned b = pair % 2;
            add(target, eightBits[a], fmt::format("{}_{}", a == 0 ? "fp8" : "bf8", b == 0 ? "fp8" : "bf8"),
                {{32, 16, 1}, {16, 32, 1}}, eightBits[b]);
            if (target == Target::Gfx950) {
                add(target, eightBits[a], "f8f6f4", {{32, 64, 1}, {16, 128, 1}}, eightBits[b],
                    fmt::format("cbsz:{} blgp:{}", a, b));
            }
        }
    }
    add(Target::Gfx90a, bf16, "bf16", {{32, 2, 2}, {16, 2, 4}, {4, 2, 16}, {32, 4, 1}, {16, 8, 1}});
    add(Target::Gfx942, f32, "xf32", {{32, 4, 1}, {16, 8, 1}});
    add(Target::Gfx950, f16, "f16", {{32, 16, 1}, {16, 32, 1}});
    add(Target::Gfx950, bf16, "bf16", {{32, 16, 1}, {16, 32, 1}});
    add(Target::Gfx950, i8, "i8", {{32, 32, 1}, {16, 64, 1}});
    return all;
}

// The input is a dump of registers: A in 8, B in 8, and C in up to 32.
constexpr unsigned firstOfB = 8;
constexpr unsigned firstOfC = 16;

/// `before` and `after` surround the matrix instruction.
TestKernel kernelFor(const Matrix& matrix, const std::string& before = "", const std::string& after = "") {
    const unsigned results = matrix.resultRegisters();
    std::string body;
    for (unsigned index = 0; index < firstOfC + results; ++index) {
        const std::string name =
            index < firstOfC ? fmt::format("v{}", 8 + index) : fmt::format("a{}", index - firstOfC);
        body += fmt::format("s_movk_i32 s12, {}\nbuffer_load_dword {}, v1, s[4:7], s12 offen\n", 256 * index, name);
    }
    body += fmt::format("s_waitcnt vmcnt(0)\n{0}\ns_nop 7\n{1} a[0:{2}], v[8:{3}], v[16:{4}], a[0:{2}] {5}\n"
                        "s_nop 15\ns_nop 7\n{6}\n",
                        before, matrix.mnemonic, results - 1, 7 + matrix.factorRegisters(),
                        15 + matrix.factorRegisters(), matrix.modifiers, after);
    for (unsigned index = 0; index < results; ++index) {
        body += fmt::format("s_movk_i32 s12, {}\nbuffer_store_dword a{}, v1, s[8:11], s12 offen\n", 256 * index, index);
    }
    return {body, matrix.target};
}

void put(std::vector<std::uint32_t>& dump, unsigned first, Matrix::Slot slot, unsigned bits, std::uint64_t value) {
    const unsigned position = slot.item * bits;
    dump[(first + position / 32) * 64 + slot.lane] |= static_cast<std::uint32_t>(value << position % 32);
    if (bits == 64) {
        dump[(first + position / 32 + 1) * 64 + slot.lane] = value >> 32;
    }
}

/// Which lane's A or B a lane really uses.
using Redirect = unsigned (*)(unsigned lane);

unsigned itself(unsigned lane) {
    return lane;
}

void expectProduct(const Matrix& matrix, const Program& program, Redirect laneOfA = itself, Redirect laneOfB = itself) {
    SCOPED_TRACE(fmt::format("{} {} on {}", matrix.mnemonic, matrix.modifiers, nameOf(matrix.target)));
    std::mt19937 random(matrix.depth);
    const auto small = [&] { return static_cast<int>(random() % 15) - 7; };
    const auto encodeResult = [&](int value) -> std::uint64_t {
        return matrix.a.bias == 0 ? static_cast<std::uint32_t>(value) : (matrix.a.bits == 64 ? f64 : f32).encode(value);
    };
    Launch launch{.input = std::vector<std::uint32_t>(48 * 64), .outputDwords = matrix.resultRegisters() * 64};
    std::array<std::array<int, 32>, 64> a{};
    std::array<std::array<int, 32>, 64> b{};
    for (unsigned lane = 0; lane < 64; ++lane) {
        for (unsigned item = 0; item < matrix.perLane(); ++item) {
            put(launch.input, 0, {lane, item}, matrix.a.bits, matrix.a.encode(a[lane][item] = small()));
            put(launch.input, firstOfB, {lane, item}, matrix.b.bits, matrix.b.encode(b[lane][item] = small()));
        }
    }
    std::vector<std::uint32_t> expected(launch.outputDwords);
    for (unsigned element = 0; element < matrix.blocks * matrix.size * matrix.size; ++element) {
        const unsigned block = element / (matrix.size * matrix.size);
        const unsigned i = element / matrix.size % matrix.size;
        const unsigned j = element % matrix.size;
        int sum = small();
        put(launch.input, firstOfC, matrix.resultSlot(block, i, j), matrix.resultBits(), encodeResult(sum));
        for (unsigned k = 0; k < matrix.depth; ++k) {
            const Matrix::Slot ofA = matrix.factorSlot(block, i, k);
            const Matrix::Slot ofB = matrix.factorSlot(block, j, k);
            sum += a[laneOfA(ofA.lane)][ofA.item] * b[laneOfB(ofB.lane)][ofB.item];
        }
        put(expected, 0, matrix.resultSlot(block, i, j), matrix.resultBits(), encodeResult(sum));
    }
    const Result result = run(program, launch);
    EXPECT_EQ(result.findings(), "");
    EXPECT_EQ(result.output, expected);
}

TEST(EmulatorMatrix, EveryDenseInstructionMultipliesInTheDocumentedLayout) {
    const std::vector<Matrix> matrices = everyMatrix();
    std::vector<TestKernel> kernels;
    kernels.reserve(matrices.size());
    for (const Matrix& matrix : matrices) {
        kernels.push_back(kernelFor(matrix));
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < matrices.size(); ++index) {
        expectProduct(matrices[index], programs[index]);
    }
}

TEST(EmulatorMatrix, BroadcastsBlocksAndRegroupsLanes) {
    Matrix matrix{Target::Gfx942, "v_mfma_f32_16x16x4_4b_f16", 16, 4, 4, f16, f16, "cbsz:1 abid:1 blgp:3"};
    expectProduct(
        matrix, assemble(kernelFor(matrix)), [](unsigned lane) { return lane | 16; },
        [](unsigned lane) { return (lane + 16) % 64; });
    matrix.modifiers = "cbsz:2 abid:2 blgp:2";
    expectProduct(
        matrix, assemble(kernelFor(matrix)), [](unsigned lane) { return 32 + lane % 16; },
        [](unsigned lane) { return lane | 32; });
}

/// Makes one lane of a register undefined.
std::string poisonLane(const std::string& name, unsigned lane) {
    return fmt::format("s_lshl_b64 exec, 1, {}\nv_mov_b32 {}, v63\ns_mov_b64 exec, -1\n", lane, name);
}

TEST(EmulatorMatrix, PoisonSpoilsOnlyItsOwnRowOrColumn) {
    const Matrix matrix{Target::Gfx942, "v_mfma_f32_16x16x16_f16", 16, 16, 1, f16};
    const Launch launch{.input = std::vector<std::uint32_t>(48 * 64)};

    // Lane 37 holds part of row 5 of A, whose results are item 1 of lanes 16 to 31.
    const Result row = run(kernelFor(matrix, poisonLane("v9", 37)), launch);
    ASSERT_THAT(row.kinds(), ::testing::ElementsAre(FindingKind::Poison));
    EXPECT_THAT(row.outcome.findings[0].site.text, ::testing::StartsWith("buffer_store_dword a1,"));
    EXPECT_EQ(row.outcome.findings[0].lane, 16U);
    EXPECT_EQ(run(kernelFor(matrix, poisonLane("v9", 37), "s_mov_b32 exec_lo, 0xffff"), launch).findings(), "");

    // In B it holds part of column 5, which is in every item of lanes 5, 21, 37 and 53.
    EXPECT_EQ(run(kernelFor(matrix, poisonLane("v17", 37)), launch).kinds().size(), 4U);
    const std::string others = "s_mov_b32 exec_lo, 0xffdfffdf\ns_mov_b32 exec_hi, 0xffdfffdf";
    EXPECT_EQ(run(kernelFor(matrix, poisonLane("v17", 37), others), launch).findings(), "");
}

TEST(EmulatorMatrix, AnIntegerZeroCancelsPoison) {
    const Matrix matrix{Target::Gfx942, "v_mfma_i32_16x16x32_i8", 16, 32, 1, i8};
    const Program program = assemble(kernelFor(matrix, poisonLane("v9", 37)));
    Launch launch{.input = std::vector<std::uint32_t>(48 * 64, 0x01010101)};
    EXPECT_THAT(run(program, launch).kinds(), ::testing::ElementsAre(FindingKind::Poison));
    std::fill_n(launch.input.begin() + (firstOfB + 1) * 64 + 32, 16, 0);
    EXPECT_EQ(run(program, launch).findings(), "");
}

TEST(EmulatorMatrix, NarrowFormatsAreNotModelled) {
    const Result result = run({"v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[8:11], v[16:23], 0 cbsz:4", Target::Gfx950});
    EXPECT_THAT(result.kinds(), ::testing::ElementsAre(FindingKind::NotModelled));
}

} // namespace
} // namespace kernelpin::emulator::testing

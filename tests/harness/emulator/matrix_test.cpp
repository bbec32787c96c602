#include "tests/harness/emulator/matrices.hpp"
#include "tests/harness/emulator/value_test.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace kernelpin::emulator::testing {
namespace {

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
        return matrix.a.bias == 0 ? static_cast<std::uint32_t>(value)
                                  : (matrix.a.bits == 64 ? format::f64 : format::f32).encode(value);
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
    expectOutput(program, launch, expected);
}

VALUE_TEST(EmulatorMatrix, EveryDenseInstructionMultipliesInTheDocumentedLayout) {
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

VALUE_TEST(EmulatorMatrix, BroadcastsBlocksAndRegroupsLanes) {
    Matrix matrix{Target::Gfx942, "v_mfma_f32_16x16x4_4b_f16", 16, 4, 4, format::f16,
                  format::f16,    "cbsz:1 abid:1 blgp:3"};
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
    const Matrix matrix{Target::Gfx942, "v_mfma_f32_16x16x16_f16", 16, 16, 1, format::f16};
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
    const Matrix matrix{Target::Gfx942, "v_mfma_i32_16x16x32_i8", 16, 32, 1, format::i8};
    const Program program = assemble(kernelFor(matrix, poisonLane("v9", 37)));
    Launch launch{.input = std::vector<std::uint32_t>(48 * 64, 0x01010101)};
    EXPECT_THAT(run(program, launch).kinds(), ::testing::ElementsAre(FindingKind::Poison));
    std::fill_n(launch.input.begin() + (firstOfB + 1) * 64 + 32, 16, 0);
    EXPECT_EQ(run(program, launch).findings(), "");
}

} // namespace
} // namespace kernelpin::emulator::testing

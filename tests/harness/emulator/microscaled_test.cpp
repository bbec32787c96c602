// Each test lays matrices out element by element, from the layout as it is documented, and multiplies them on the host.
#include "tests/harness/emulator/register_dump.hpp"

#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <numeric>
#include <random>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::ElementsAre;

struct ElementFormat {
    const char* name;
    unsigned bits;
    /// Codes, and the values that the OCP specification gives them.
    std::vector<std::pair<unsigned, double>> samples;
};

const ElementFormat formats[] = {
    {"FP8", 8, {{0x00, 0}, {0x38, 1}, {0xBC, -1.5}, {0x41, 2.25}}},
    {"BF8", 8, {{0x00, 0}, {0x3C, 1}, {0xBE, -1.5}, {0x41, 2.5}}},
    {"FP6", 6, {{0x01, 0.125}, {0x08, 1}, {0x2C, -1.5}, {0x1F, 7.5}}},
    {"BF6", 6, {{0x02, 0.125}, {0x0C, 1}, {0x2E, -1.5}, {0x1F, 28}}},
    {"FP4", 4, {{0x1, 0.5}, {0x2, 1}, {0xB, -1.5}, {0x7, 6}}},
};
const ElementFormat scaleFormats[] = {
    {"E8", 8, {{126, 0.5}, {127, 1}, {128, 2}}},
    {"E5M3", 8, {{0x70, 0.5}, {0x7C, 1.5}, {0x80, 2}}},
    {"E4M3", 8, {{0x30, 0.5}, {0x3C, 1.5}, {0x40, 2}}},
};
constexpr unsigned fp4 = 4;

// The first registers of each operand. The kernel loads all below `result` from the input.
constexpr unsigned factorRegisters[] = {4, 20};
constexpr unsigned scaleRegisters[] = {36, 38};
constexpr unsigned firstOfResult = 40;

struct MicroscaledCase {
    Target target;
    unsigned rows;
    unsigned block; ///< 0 for no scales.
    std::array<unsigned, 2> format;
    std::array<unsigned, 2> scaleFormat{};
    std::array<unsigned, 2> select{}; ///< The byte on gfx950, and the half of the wave on gfx1250.

    bool isMfma() const { return target == Target::Gfx950; }
    unsigned lanes() const { return isMfma() ? 64 : 32; }
    unsigned columns() const { return isMfma() ? rows : 16; }
    unsigned depth() const { return 2048 / columns(); }
    unsigned results() const { return rows * columns() / lanes(); }

    std::string instruction() const {
        const auto factor = [&](unsigned side, unsigned count) {
            return vgprs(factorRegisters[side], count * depth() * formats[format[side]].bits / 32 / lanes());
        };
        std::string text = fmt::format("v_{}{}_f32_{}x{}x{}_{} {}, {}, {}, 1.0", isMfma() ? "mfma" : "wmma",
                                       block == 0 ? "" : (block == 32 ? "_scale" : "_scale16"), rows, columns(),
                                       depth(), rows == columns() ? "f8f6f4" : "f4", vgprs(firstOfResult, results()),
                                       factor(0, rows), factor(1, columns()));
        if (block != 0) {
            text += fmt::format(", {}, {}", vgprs(scaleRegisters[0], 32 / block), vgprs(scaleRegisters[1], 32 / block));
        }
        if (isMfma()) {
            return text +
                   (block == 0 ? ""
                               : fmt::format(" op_sel:[{},{},0] op_sel_hi:[{},{},0]", select[0] % 2, select[1] % 2,
                                             select[0] / 2, select[1] / 2)) +
                   fmt::format(" cbsz:{} blgp:{}", format[0], format[1]);
        }
        if (rows == columns()) {
            text += fmt::format(" matrix_a_fmt:MATRIX_FMT_{} matrix_b_fmt:MATRIX_FMT_{}", formats[format[0]].name,
                                formats[format[1]].name);
        }
        if (block != 0) {
            text +=
                fmt::format(" matrix_a_scale:MATRIX_SCALE_ROW{} matrix_b_scale:MATRIX_SCALE_ROW{} "
                            "matrix_a_scale_fmt:MATRIX_SCALE_FMT_{} matrix_b_scale_fmt:MATRIX_SCALE_FMT_{}",
                            select[0], select[1], scaleFormats[scaleFormat[0]].name, scaleFormats[scaleFormat[1]].name);
        }
        return text;
    }

    TestKernel kernel(unsigned undefinedRegister = 0) const {
        const char* word = isMfma() ? "dword" : "b32";
        std::string body = "s_mov_b32 s12, 0\n";
        for (unsigned number = factorRegisters[0]; number < firstOfResult; ++number) {
            if (number != undefinedRegister) {
                body += fmt::format("s_movk_i32 s12, {}\nbuffer_load_{} v{}, v1, s[4:7], s12 offen\n",
                                    4 * lanes() * number, word, number);
            }
        }
        body += isMfma() ? "s_waitcnt vmcnt(0)\n" : "s_wait_loadcnt 0\n";
        body += instruction() + "\n.rept 20\nv_nop\n.endr\n";
        for (unsigned index = 0; index < results(); ++index) {
            body += fmt::format("buffer_store_{} v{}, v1, s[8:11], {} offen offset:{}\n", word, firstOfResult + index,
                                isMfma() ? "0" : "null", 4 * lanes() * index);
        }
        return {body, target};
    }
};

class Operands {
public:
    explicit Operands(const MicroscaledCase& tested) : case_(tested), registers(firstOfResult * tested.lanes()) {
        for (const unsigned side : {0, 1}) {
            for (unsigned row = 0; row < (side == 0 ? tested.rows : tested.columns()); ++row) {
                values_[side].push_back(makeRow(side, row));
            }
        }
    }

    /// D, register by register.
    std::vector<std::uint32_t> expected() const {
        std::vector<std::uint32_t> output(case_.results() * case_.lanes());
        const unsigned groups = case_.lanes() / case_.columns();
        const unsigned run = case_.isMfma() ? 4 : 8;
        for (unsigned row = 0; row < case_.rows; ++row) {
            for (unsigned column = 0; column < case_.columns(); ++column) {
                const auto& a = values_[0][row];
                const double sum = std::inner_product(a.begin(), a.end(), values_[1][column].begin(), 1.0);
                output[(row / run / groups * run + row % run) * case_.lanes() + row / run % groups * case_.columns() +
                       column] = std::bit_cast<std::uint32_t>(static_cast<float>(sum));
            }
        }
        return output;
    }

private:
    double placeSample(const ElementFormat& format, unsigned firstRegister, unsigned lane, unsigned slot) {
        const auto [code, value] = format.samples[random_() % format.samples.size()];
        for (unsigned bit = 0; bit < format.bits; ++bit) {
            const unsigned position = slot * format.bits + bit;
            registers[(firstRegister + position / 32) * case_.lanes() + lane] |= (code >> bit & 1) << position % 32;
        }
        return value;
    }

    std::vector<double> makeRow(unsigned side, unsigned row) {
        const ElementFormat& format = formats[case_.format[side]];
        const ElementFormat& scaleFormat = scaleFormats[case_.scaleFormat[side]];
        const unsigned size = case_.columns();
        const unsigned groups = case_.lanes() / size;
        const unsigned run = format.bits == 8 ? 16 : 32;
        std::vector<double> values;
        double scale = 1;
        for (unsigned k = 0; k < case_.depth(); ++k) {
            if (case_.block != 0 && k % case_.block == 0) {
                const unsigned block = k / case_.block;
                scale = case_.isMfma()
                            ? placeSample(scaleFormat, scaleRegisters[side], row + size * block, case_.select[side])
                            : placeSample(scaleFormat, scaleRegisters[side], row + 16 * case_.select[side], block);
            }
            values.push_back(scale * placeSample(format, factorRegisters[side] + row / size * 8,
                                                 row % size + k / run % groups * size,
                                                 k / run / groups * run + k % run));
        }
        return values;
    }

    MicroscaledCase case_;
    std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed): a failure must come back on the next run.
    std::array<std::vector<std::vector<double>>, 2> values_;

public:
    std::vector<std::uint32_t> registers;
};

Launch launchOf(const MicroscaledCase& tested, const Operands& operands) {
    return {.input = operands.registers, .threads = tested.lanes(), .outputDwords = tested.results() * tested.lanes()};
}

Result runCase(const MicroscaledCase& tested, const Program& program, const Operands& operands) {
    return run(program, launchOf(tested, operands));
}

VALUE_TEST(Microscaled, MultipliesEveryFormatInEveryShape) {
    std::vector<MicroscaledCase> cases;
    for (unsigned a = 0; a < std::size(formats); ++a) {
        const unsigned b = (2 * a + 1) % std::size(formats);
        for (const unsigned block : {0, 32}) {
            cases.push_back({Target::Gfx950, 16, block, {a, b}, {}, {a % 4, b % 4}});
            cases.push_back({Target::Gfx950, 32, block, {b, a}, {}, {b % 4, a % 4}});
        }
        for (const unsigned block : {0, 16, 32}) {
            cases.push_back({Target::Gfx1250, 16, block, {a, b}, {}, {a % 2, b % 2}});
        }
    }
    for (unsigned scale = 0; scale < std::size(scaleFormats); ++scale) {
        cases.push_back({Target::Gfx1250, 16, 32, {0, fp4}, {0, scale}});
        cases.push_back({Target::Gfx1250, 32, 16 * scale, {fp4, fp4}, {scale, scale}, {0, scale % 2}});
    }
    std::vector<TestKernel> kernels;
    std::ranges::transform(cases, std::back_inserter(kernels),
                           [](const MicroscaledCase& each) { return each.kernel(); });
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Operands operands(cases[i]);
        SCOPED_TRACE(cases[i].instruction());
        expectOutput(programs[i], launchOf(cases[i], operands), operands.expected());
    }
}

TEST(Microscaled, RefusesScaleFormatsThatTheHardwareLacks) {
    for (const MicroscaledCase& tested : {MicroscaledCase{Target::Gfx1250, 16, 32, {0, fp4}, {2, 2}},
                                          MicroscaledCase{Target::Gfx1250, 16, 16, {fp4, fp4}, {1, 2}}}) {
        EXPECT_THAT(runCase(tested, assemble(tested.kernel()), Operands(tested)).kinds(),
                    ElementsAre(FindingKind::Illegal));
    }
}

/// Multiplies fp4 matrices of ones, whose sums have 128 terms. s20 holds `scalar`, and v36 scales of 1.
Result multiplyOnes(Target target, const std::string& instruction, std::uint32_t scalar = 0) {
    RegisterDump input{4, 33, target == Target::Gfx950 ? 64U : 32U};
    std::ranges::fill(input.dwords, 0x2222'2222);
    std::fill_n(input.dwords.rbegin(), input.lanes, 0x7F7F'7F7F);
    const RegisterDump output{firstOfResult, 1, input.lanes};
    return run(kernelAround(target, input, fmt::format("s_mov_b32 s20, {}\n{}", scalar, instruction), output),
               launchFor(input, output));
}

TEST(Microscaled, Gfx1250TakesScalarScalesAndTheSignOfC) {
    const auto sumWith = [](const char* operands, std::uint32_t scalar = 0) {
        return multiplyOnes(Target::Gfx1250,
                            fmt::format("v_wmma_scale_f32_32x16x128_f4 v[40:55], v[4:19], v[20:27], {}", operands),
                            scalar);
    };
    EXPECT_EQ(std::bit_cast<float>(sumWith("-2.0, 0, 0 neg_hi:[0,0,1]").output[0]), 130);
    EXPECT_EQ(std::bit_cast<float>(sumWith("2.0, v36, s20 neg_lo:[0,0,1]", 0x8080'8080).output[0]), 254);
    EXPECT_THAT(sumWith("0, v36, s20", 0x7F7F'807F).kinds(), ElementsAre(FindingKind::NotModelled));
    EXPECT_THAT(sumWith("0, v36, 1").kinds(), ElementsAre(FindingKind::NotModelled));
}

TEST(Microscaled, SpreadsAnUndefinedScaleOrElement) {
    const MicroscaledCase tested{Target::Gfx950, 16, 32, {fp4, fp4}};
    for (const unsigned undefined : {scaleRegisters[0], factorRegisters[1] + 3}) {
        const Result outcome = runCase(tested, assemble(tested.kernel(undefined)), Operands(tested));
        EXPECT_EQ(outcome.kinds(), std::vector(tested.results(), FindingKind::Poison));
    }
}

} // namespace
} // namespace kernelpin::emulator::testing

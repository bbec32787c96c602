#include "tests/harness/emulator/register_dump.hpp"
#include "tests/harness/emulator/wmma_matrices.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr unsigned size = 16;
constexpr unsigned lanes = 32;
// The first registers of the matrices. Input and output hold a register after another, from A's and from D's on.
constexpr unsigned wmmaA = 8;
constexpr unsigned wmmaD = 64;

unsigned wmmaB(const Wmma& wmma) {
    return wmmaA + wmma.factorRegisters();
}

unsigned wmmaC(const Wmma& wmma) {
    return wmmaB(wmma) + wmma.factorRegisters();
}

RegisterDump inputsOf(const Wmma& wmma) {
    return {wmmaA, wmmaD - wmmaA, wmma.lanes};
}

RegisterDump resultsOf(const Wmma& wmma) {
    return {wmmaD, wmma.registersOf(wmma.d), wmma.lanes};
}

/// D starts as zeros. `change` comes just before the instruction.
TestKernel kernelFor(const Wmma& wmma, const std::string& modifiers, const std::string& change = "") {
    std::string text;
    for (unsigned index = 0; index < wmma.registersOf(wmma.d); ++index) {
        text += fmt::format("v_mov_b32 v{}, 0\n", wmmaD + index);
    }
    text += fmt::format("{}\n{} {}, {}, {}, {} {}", change, wmma.mnemonic, vgprs(wmmaD, wmma.registersOf(wmma.d)),
                        vgprs(wmmaA, wmma.factorRegisters()), vgprs(wmmaB(wmma), wmma.factorRegisters()),
                        vgprs(wmmaC(wmma), wmma.registersOf(wmma.c)), modifiers);
    return kernelAround(wmma.target, inputsOf(wmma), text, resultsOf(wmma));
}

void place(RegisterDump& dump, unsigned base, Wmma::Slot slot, const Format& type, int value) {
    dump.put(base, slot.lane, slot.bit, type.bits, type.bias == 0 ? value : type.encode(value));
}

/// Random matrices, so small that every type holds every sum exactly.
struct WmmaProblem {
    Launch launch;
    std::vector<std::uint32_t> answer;
};

/// The answer is `productSign` * A * B + `addend(C)`.
WmmaProblem problemFor(const Wmma& wmma, int productSign = 1, int (*addend)(int) = [](int c) { return c; }) {
    std::mt19937 random(wmma.depth);
    const auto draw = [&] { return static_cast<int>(random() % 5) - 2; };
    RegisterDump input = inputsOf(wmma);
    RegisterDump answer = resultsOf(wmma);
    const auto drawFactor = [&](unsigned first, const Format& type) {
        std::vector<int> values(size * wmma.depth);
        for (unsigned at = 0; at < values.size(); ++at) {
            values[at] = draw();
            const Wmma::Slot slot = wmma.factorSlot(at / wmma.depth, at % wmma.depth);
            for (unsigned lane = slot.lane; lane < wmma.lanes; lane += wmma.isGfx11() ? size : wmma.lanes) {
                place(input, first, {lane, slot.bit}, type, values[at]);
            }
        }
        return values;
    };
    const std::vector<int> a = drawFactor(wmmaA, wmma.a);
    const std::vector<int> b = drawFactor(wmmaB(wmma), wmma.b);
    for (unsigned i = 0; i < size; ++i) {
        for (unsigned j = 0; j < size; ++j) {
            const int c = draw();
            place(input, wmmaC(wmma), wmma.resultSlot(wmma.c, i, j), wmma.c, c);
            int sum = addend(c);
            for (unsigned k = 0; k < wmma.depth; ++k) {
                sum += productSign * a[i * wmma.depth + k] * b[j * wmma.depth + k];
            }
            place(answer, wmmaD, wmma.resultSlot(wmma.d, i, j), wmma.d, sum);
        }
    }
    return {launchFor(input, answer), answer.dwords};
}

Wmma named(Target target, const std::string& mnemonic) {
    const std::vector<Wmma> all = everyWmma();
    return *std::ranges::find_if(all,
                                 [&](const Wmma& each) { return each.target == target && each.mnemonic == mnemonic; });
}

void expectProducts(const std::vector<Wmma>& all) {
    std::vector<TestKernel> kernels;
    kernels.reserve(all.size());
    for (const Wmma& wmma : all) {
        kernels.push_back(kernelFor(wmma, wmma.a.bias == 0 ? "neg_lo:[1,1,0]" : ""));
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < all.size(); ++index) {
        SCOPED_TRACE(fmt::format("{} on {}", all[index].mnemonic, nameOf(all[index].target)));
        const WmmaProblem problem = problemFor(all[index]);
        expectOutput(programs[index], problem.launch, problem.answer);
    }
}

VALUE_TEST(EmulatorWmma, EveryInstructionMultipliesInItsLayout) {
    expectProducts(everyWmma());
}

VALUE_TEST(EmulatorWmma, EveryInstructionOfRdnaMultipliesInAWaveOf64) {
    std::vector<Wmma> all = everyWmma();
    std::erase_if(all, [](const Wmma& each) { return each.target == Target::Gfx1250; });
    for (Wmma& wmma : all) {
        wmma.lanes = 64;
    }
    expectProducts(all);
}

TEST(EmulatorWmma, TheUpperHalfOfAWaveOf64HasItsOwnPoisonAndCopies) {
    Wmma wmma = named(Target::Gfx1201, "v_wmma_f32_16x16x16_f16");
    wmma.lanes = 64;
    const auto after = [&](const std::string& change) {
        return run(kernelFor(wmma, "", change), problemFor(wmma).launch);
    };
    const Result row5 = after(fmt::format("v_writelane_b32 v{}, s30, 53", wmmaA));
    ASSERT_THAT(row5.kinds(), ElementsAre(FindingKind::Poison));
    EXPECT_THAT(row5.outcome.findings[0].site.text, HasSubstr(fmt::format("v{},", wmmaD + 1)));
    EXPECT_EQ(row5.outcome.findings[0].lane, 32U);
    EXPECT_EQ(after(fmt::format("v_writelane_b32 v{}, s30, 53", wmmaC(wmma))).outcome.findings.at(0).lane, 53U);
    wmma.target = Target::Gfx1100;
    EXPECT_THAT(after(fmt::format("v_writelane_b32 v{}, 1, 53", wmmaA)).findings(), HasSubstr("lanes 37 and 53"));
}

TEST(EmulatorWmma, AReuseHintIsForTheNextInstruction) {
    const Wmma wmma = named(Target::Gfx1250, "v_wmma_f32_16x16x32_f16");
    const WmmaProblem problem = problemFor(wmma);
    const auto after = [&](const char* hint) {
        return run(kernelFor(wmma, "", fmt::format("{} v[80:87], v[8:15], v[8:15], 0 {}", wmma.mnemonic, hint)),
                   problem.launch);
    };
    const Result right = after("matrix_a_reuse");
    EXPECT_EQ(right.findings(), "");
    EXPECT_EQ(right.output, problem.answer);
    EXPECT_THAT(after("matrix_b_reuse").kinds(), ElementsAre(FindingKind::Hazard));
}

TEST(EmulatorWmma, ModifiersNegateAFactorAndTakeTheMagnitudeOfC) {
    const Wmma wmma = named(Target::Gfx1201, "v_wmma_f32_16x16x16_f16");
    const WmmaProblem problem = problemFor(wmma, -1, [](int c) { return std::abs(c); });
    EXPECT_EQ(run(kernelFor(wmma, "neg_lo:[1,0,0] neg_hi:[1,0,1]"), problem.launch).output, problem.answer);
}

TEST(EmulatorWmma, BytesAreUnsignedUnlessMarkedAndSumsSaturateOnRequest) {
    const Wmma wmma = named(Target::Gfx1201, "v_wmma_i32_16x16x16_iu8");
    const std::vector<Program> programs =
        assemble({kernelFor(wmma, ""), kernelFor(wmma, "neg_lo:[1,0,0]"), kernelFor(wmma, "clamp")});
    Launch launch{.input = std::vector<std::uint32_t>(lanes * wmmaD, 0x7FFF'FFFF), .threads = lanes};
    std::fill_n(launch.input.begin(), lanes * (wmmaC(wmma) - wmmaA), 0xFFFF'FFFF);
    EXPECT_EQ(run(programs[0], launch).output[0], 0x7FFF'FFFFU + 16 * 255 * 255);
    EXPECT_EQ(run(programs[1], launch).output[0], 0x7FFF'FFFFU - 16 * 255);
    EXPECT_EQ(run(programs[2], launch).output[0], 0x7FFF'FFFFU);
}

TEST(EmulatorWmma, Gfx11KeepsSixteenBitResultsInTheHalfThatOpSelNames) {
    const Wmma wmma = named(Target::Gfx1100, "v_wmma_f16_16x16x16_f16");
    WmmaProblem problem = problemFor(wmma);
    for (std::uint32_t& dword : std::span(problem.launch.input).subspan(lanes * (wmmaC(wmma) - wmmaA))) {
        dword <<= 16;
    }
    for (std::uint32_t& dword : problem.answer) {
        dword <<= 16;
    }
    problem.answer[0] |= 7;
    const std::string change = fmt::format("v_writelane_b32 v{}, 7, 0", wmmaD);
    EXPECT_EQ(run(kernelFor(wmma, "op_sel:[0,0,1]", change), problem.launch).output, problem.answer);
}

TEST(EmulatorWmma, Gfx11NeedsBothHalvesOfTheWaveToHoldTheSameFactors) {
    const Wmma wmma = named(Target::Gfx1100, "v_wmma_f32_16x16x16_f16");
    const std::string change = fmt::format("v_writelane_b32 v{}, 1, 21", wmmaB(wmma) + 3);
    const Result result = run(kernelFor(wmma, "", change), problemFor(wmma).launch);
    ASSERT_THAT(result.kinds(), ElementsAre(FindingKind::Poison));
    EXPECT_THAT(result.outcome.findings[0].message, HasSubstr("lanes 5 and 21 hold different parts of B in v19"));
}

TEST(EmulatorWmma, AnUndefinedFactorSpoilsOnlyItsRowAndAnIntegerZeroCancelsIt) {
    const std::string spoilRow9 = fmt::format("v_writelane_b32 v{}, s30, 25", wmmaA);
    for (const char* mnemonic : {"v_wmma_f32_16x16x16_f16", "v_wmma_i32_16x16x16_iu8"}) {
        const Wmma wmma = named(Target::Gfx1201, mnemonic);
        const Launch zeros{.input = std::vector<std::uint32_t>(lanes * wmmaD), .threads = lanes};
        const Program program = assemble(kernelFor(wmma, "", spoilRow9));
        EXPECT_EQ(run(program, zeros).outcome.passed(), wmma.a.bias == 0);

        const Result result = run(program, problemFor(wmma).launch);
        ASSERT_THAT(result.kinds(), ElementsAre(FindingKind::Poison));
        EXPECT_THAT(result.outcome.findings[0].site.text, HasSubstr(fmt::format("v{},", wmmaD + 1)));
        EXPECT_GE(result.outcome.findings[0].lane, size);
    }
}

TEST(EmulatorWmma, Gfx11FlushesBf16AndF32Denormals) {
    for (const Wmma& wmma : everyWmma()) {
        if (wmma.mnemonic != "v_wmma_f32_16x16x16_bf16" && wmma.mnemonic != "v_wmma_f32_16x16x16_f16") {
            continue;
        }
        const auto firstSum = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
            Launch launch{.input = std::vector<std::uint32_t>(lanes * wmmaD), .threads = lanes};
            std::fill_n(launch.input.begin(), lanes, a);
            std::fill_n(launch.input.begin() + lanes * (wmmaB(wmma) - wmmaA), lanes, b);
            std::fill_n(launch.input.begin() + lanes * (wmmaC(wmma) - wmmaA), lanes, c);
            return run(kernelFor(wmma, ""), launch).output[0];
        };
        const bool isBf16 = wmma.mnemonic.ends_with("bf16");
        EXPECT_EQ(firstSum(1, 0x4980, 0) == 0, wmma.isGfx11() && isBf16) << wmma.mnemonic;
        EXPECT_EQ(firstSum(0x0080, 0x3E00, 0) == 0, wmma.isGfx11() && isBf16) << wmma.mnemonic;
        EXPECT_EQ(firstSum(0, 0, 5), wmma.isGfx11() ? 0 : 5) << wmma.mnemonic;
    }
}

} // namespace
} // namespace kernelpin::emulator::testing

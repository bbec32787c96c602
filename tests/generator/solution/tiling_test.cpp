#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

Candidate singlePrecision(std::string_view target) {
    Candidate candidate;
    candidate.target = target::findTarget(target);
    candidate.problem.input = candidate.problem.output = config::DataType::F32;
    candidate.problem.highPrecisionAccumulate = false;
    candidate.parameters.wavefrontSize = config::automatic;
    candidate.parameters.matrixInstruction.clear();
    candidate.parameters.depthU = 8;
    return candidate;
}

std::string codeOf(const Candidate& candidate) {
    const Outcome outcome = candidate.generate();
    return outcome.diagnostics.empty() ? "" : outcome.diagnostics.front().code;
}

TEST(Tiling, WithNoInstructionWorkGroupAndThreadTileMakeTheTile) {
    for (const target::Target& target : target::allTargets()) {
        Candidate candidate = singlePrecision(target.name);
        candidate.parameters.workGroup = {16, 8};
        candidate.parameters.threadTile = {2, 6};
        const Kernel kernel = candidate.generate().kernel.value();
        EXPECT_THAT(kernel.name, testing::AllOf(HasSubstr("_MT32x48x8_SN"), HasSubstr("_TT2_6"), HasSubstr("_WG16_8")));
        EXPECT_THAT(kernel.metadata, HasSubstr("max_flat_workgroup_size: 128"));
        EXPECT_THAT(kernel.code, testing::AllOf(HasSubstr("v_fmac_f32"), Not(HasSubstr("accvgpr"))));
    }
}

TEST(Tiling, FourNumbersGiveTheKernelOfTheirNine) {
    Candidate nine = singlePrecision("gfx942");
    nine.parameters.matrixInstruction = {32, 32, 1, 2, 2, 1, 2, 2, 1};
    Candidate four = singlePrecision("gfx942");
    four.parameters.matrixInstruction = {32, 32, 1, 2};
    four.parameters.workGroup = {128, 1};
    four.parameters.threadTile = {1, 64};
    EXPECT_EQ(four.generate().kernel.value(), nine.generate().kernel.value());
    four.parameters.threadTile = {1, 48};
    EXPECT_EQ(codeOf(four), "matrix-instruction-malformed");
}

TEST(Tiling, AWorkGroupIsWholeWavesInPowersOfTwo) {
    Candidate candidate = singlePrecision("gfx942");
    candidate.parameters.workGroup = {8, 4};
    EXPECT_EQ(codeOf(candidate), "workgroup-not-whole-waves");
    candidate.parameters.workGroup = {64, 32};
    EXPECT_EQ(codeOf(candidate), "workgroup-not-whole-waves");
    candidate.parameters.workGroup = {12, 16};
    EXPECT_EQ(codeOf(candidate), "unsupported");
}

TEST(Tiling, RdnaRunsWavesOf64AndGfx1250DoesNot) {
    const auto inWavesOf64 = [](std::string_view target) {
        Candidate candidate = singlePrecision(target);
        candidate.parameters.wavefrontSize = 64;
        return candidate;
    };
    for (const std::string_view target : {"gfx1100", "gfx1153", "gfx1200"}) {
        const Kernel kernel = inWavesOf64(target).generate().kernel.value();
        EXPECT_THAT(kernel.code, testing::AllOf(HasSubstr(target), HasSubstr(".amdhsa_wavefront_size32 0")));
        EXPECT_THAT(kernel.metadata, HasSubstr(".wavefront_size: 64"));
    }
    EXPECT_EQ(codeOf(inWavesOf64("gfx1250")), "wave-size");
}

TEST(Tiling, MiArchVgprLeavesTheAccumulationRegistersUnused) {
    Candidate candidate;
    EXPECT_EQ(candidate.generate().kernel.value().resources.agprs, 16);
    candidate.parameters.miArchVgpr = true;
    EXPECT_EQ(candidate.generate().kernel.value().resources.agprs, 0);
}

TEST(Targets, ASiblingDiffersOnlyByItsRow) {
    EXPECT_EQ(target::findTarget("gfx1102")->first().name, "gfx1100");
    EXPECT_EQ(target::findTarget("gfx1100")->registersPerWave(1024), 192);
    EXPECT_EQ(target::findTarget("gfx1102")->registersPerWave(1024), 128);
    EXPECT_EQ(target::findTarget("gfx1150")->registersPerWave(1024), 128);
    EXPECT_EQ(target::findTarget("gfx1151")->registersPerWave(1024), 192);
    EXPECT_EQ(target::findTarget("gfx1151")->withWaves(64)->registersPerWave(1024), 192);
    EXPECT_EQ(target::findTarget("gfx1250")->withWaves(64), nullptr);
    std::string code = singlePrecision("gfx1200").generate().kernel.value().code;
    code.replace(code.find("gfx1200"), 7, "gfx1201");
    EXPECT_EQ(code, singlePrecision("gfx1201").generate().kernel.value().code);
}

} // namespace
} // namespace kernelpin::tests

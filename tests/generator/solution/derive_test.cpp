#include "generator/solution/derive.hpp"
#include "generator/solution/naming.hpp"
#include "generator/solution/rejection.hpp"
#include "tests/generator/candidate.hpp"

#include <climits>
#include <gmock/gmock.h>

namespace kernelpin::solution {
namespace {

using config::DataType;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using tests::Candidate;

Solution solutionOf(const Candidate& candidate) {
    return std::get<Solution>(derive(candidate.problem, candidate.parameters, *candidate.target));
}

TEST(Derive, ResolvesAutomaticValues) {
    Candidate candidate;
    candidate.parameters.depthU = 64;
    const Solution solution = solutionOf(candidate);
    EXPECT_EQ(solution.a().rows, 64);
    EXPECT_EQ(solution.threads, 256);
    EXPECT_EQ(solution.parameters.transposeLds, 1);
    EXPECT_EQ(solution.parameters.vectorWidthA, 2);
    EXPECT_EQ(solution.parameters.localReadVectorWidth, 8);
    EXPECT_EQ(solution.parameters.globalReadVectorWidthB, 8);
    EXPECT_EQ(solution.parameters.storeVectorWidth, 8);
    EXPECT_EQ(solution.parameters.ldsPadA, 16);
    EXPECT_EQ(solution.parameters.ldsBlockSizePerPadA, 256);
    // Two buffers of two tiles, each 32 blocks with a pad between neighbours.
    EXPECT_EQ(solution.ldsBytes(), 2 * 2 * (32 * 256 + 31 * 32));
}

TEST(Derive, BlocksMultiplyTheMacroTile) {
    Candidate candidate;
    candidate.parameters.matrixInstruction = {32, 32, 4, 2, 1, 2, 1, 1, 2};
    const Solution solution = solutionOf(candidate);
    EXPECT_EQ(solution.a().rows, 64);
    EXPECT_EQ(solution.b().rows, 128);
}

TEST(Derive, ARejectionNamesItsCodeParameterAndValue) {
    Candidate candidate;
    candidate.parameters.vectorWidthB = 4;
    const Outcome outcome = candidate.generate();
    EXPECT_EQ(outcome.status, Status::Rejected);
    EXPECT_THAT(outcome.diagnostics, ElementsAre(Diagnostic{"wave-tile-not-vector-multiple", "VectorWidthB", "4",
                                                            "VectorWidthB 4: it does not divide the wave tile of 2."}));
}

TEST(Derive, EveryUnbuiltSettingIsReportedBeforeAnyRejection) {
    Candidate candidate;
    candidate.parameters.vectorWidthB = 4;
    candidate.parameters.unbuilt = {{"StreamK", "3"}};
    candidate.parameters.staggerUMapping = 5;
    const Outcome outcome = candidate.generate();
    EXPECT_EQ(outcome.status, Status::Unsupported);
    EXPECT_THAT(outcome.diagnostics, ElementsAre(Field(&Diagnostic::parameter, "StreamK"),
                                                 Field(&Diagnostic::parameter, "StaggerUMapping")));
}

TEST(Derive, AnyNumberInAMatrixInstructionIsJudged) {
    for (std::size_t field = 0; field < 9; ++field) {
        for (const int value : {INT_MIN, -1, 0, 1024, INT_MAX}) {
            Candidate candidate;
            candidate.parameters.matrixInstruction[field] = value;
            EXPECT_EQ(candidate.generate().status, Status::Rejected) << field << " " << value;
        }
    }
}

TEST(Derive, RegisterOverflowIsARejection) {
    Candidate candidate;
    candidate.parameters.matrixInstruction = {16, 16, 16, 1, 1, 12, 8, 1, 1};
    EXPECT_THAT(candidate.generate().diagnostics, ElementsAre(Field(&Diagnostic::code, "register-overflow")));
}

TEST(Derive, OpenChoicesSpareRegistersOnlyWhereThatGainsAWorkgroup) {
    Candidate candidate;
    candidate.problem = {.transposeA = true, .transposeB = false, .batched = true};
    config::Parameters& parameters = candidate.parameters;
    parameters.matrixInstruction = {16, 16, 4, 1, 1, 4, 4, 2, 2};
    parameters.depthU = 8;
    parameters.prefetchGlobalRead = 2;
    parameters.oneLdsBuffer = 1;
    const Kernel sparing = candidate.generate().kernel.value();
    EXPECT_THAT(sparing.name, testing::HasSubstr("_NEPBS"));
    EXPECT_LE(sparing.resources.vgprs + sparing.resources.agprs, 96);

    parameters.maxOccupancy = 2;
    const Kernel limited = candidate.generate().kernel.value();
    EXPECT_THAT(limited.name, testing::Not(testing::HasSubstr("_NEPBS")));
    EXPECT_GT(limited.resources.vgprs, sparing.resources.vgprs);
}

TEST(Rejections, AreListedInTheOrderOfTheirEnumeration) {
    for (int index = 0; const RejectionInfo& info : allRejections()) {
        EXPECT_EQ(static_cast<int>(info.rejection), index++) << info.code;
    }
}

TEST(Naming, SpellsTheProblemAsTensileLiteDoes) {
    Candidate candidate;
    config::ProblemType& problem = candidate.problem;
    problem.useBias = problem.useScaleAlphaVec = true;
    problem.biasTypes = config::defaultBiasTypes(problem);
    problem.activation = config::ActivationSet::All;
    EXPECT_THAT(kernelName(solutionOf(candidate)),
                StartsWith("Cijk_Alik_Bljk_HHS_BH_Bias_AS_SAV_UserArgs_MT64x64x32_MI16x16x1_SN_"));

    problem = {.useBias = true, .biasTypes = {DataType::F16}};
    candidate.parameters.matrixInstruction[2] = 4;
    EXPECT_THAT(kernelName(solutionOf(candidate)), StartsWith("Cij_Aik_Bjk_SB_BiasH_UserArgs_MT"));
}

TEST(Naming, CarriesAParameterOnlyOffItsDefault) {
    Candidate candidate;
    EXPECT_THAT(kernelName(solutionOf(candidate)), Not(HasSubstr("_PGR")));
    candidate.parameters.prefetchGlobalRead = 2;
    EXPECT_THAT(kernelName(solutionOf(candidate)), HasSubstr("_MIWT2_2_PGR2_"));
}

TEST(Naming, AnAutomaticValueAndItsResolutionShareAName) {
    Candidate spelled;
    spelled.parameters.vectorWidthA = 2;
    EXPECT_EQ(spelled.generate().kernel.value(), Candidate().generate().kernel.value());
}

TEST(Naming, LongFileNamesAreCutAndStayDistinct) {
    const std::string stem(100, 'x');
    EXPECT_EQ(fileNameOf("short"), "short.s");
    EXPECT_EQ(fileNameOf(stem + "1").size(), 66U);
    EXPECT_NE(fileNameOf(stem + "1"), fileNameOf(stem + "2"));
}

} // namespace
} // namespace kernelpin::solution

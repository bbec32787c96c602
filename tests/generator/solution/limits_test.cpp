#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::solution {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using tests::Candidate;

TEST(Limits, AreWrittenIntoTheMetadata) {
    Candidate candidate;
    EXPECT_THAT(candidate.generate().kernel.value().metadata,
                HasSubstr("      limits:\n"
                          "        sizes: [33554431, 4294967295, 4294967295, 33554431]\n"
                          "        workgroups: 16777215\n"
                          "        tile_span: [4294967296, 4294967296, 4294967296]\n"));
    EXPECT_THAT(candidate.generate().kernel.value().metadata, Not(HasSubstr("flat_grid")));
    candidate.target = target::findTarget("gfx1201");
    candidate.parameters.wavefrontSize = 32;
    EXPECT_THAT(candidate.generate().kernel.value().metadata, HasSubstr("flat_grid: true"));
}

TEST(Limits, BoundTheAxesAlongWhichLinesRun) {
    Candidate candidate;
    candidate.problem.transposeA = candidate.problem.batched = false;
    candidate.problem.transposeB = true;
    candidate.problem.output = config::DataType::F32;
    EXPECT_THAT(candidate.generate().limits.sizes, ElementsAre((1 << 24) - 1, (1 << 26) - 1, 1, largestArgument));
}

TEST(Limits, OfStreamKCountIterationsAndElementsOnlyForAHelper) {
    Candidate candidate;
    EXPECT_EQ(candidate.generate().limits.iterations, std::nullopt);
    candidate.parameters.streamK = 3;
    candidate.problem.transposeA = false;
    candidate.problem.transposeB = true;
    const Limits limits = candidate.generate().limits;
    EXPECT_EQ(limits.iterations, largestArgument);
    EXPECT_EQ(limits.workgroups, largestArgument);
    EXPECT_EQ(limits.sizes[Limits::K], bufferReach - 32);
    candidate.problem.output = config::DataType::F32;
    candidate.parameters.streamKAtomic = true;
    EXPECT_EQ(candidate.generate().limits.workgroups, (1U << 31) / (64 * 64));
}

TEST(Limits, AreSharedByEveryLaunchOfAKernel) {
    Candidate two;
    two.parameters.globalSplitU = 2;
    Candidate many = two;
    many.parameters.globalSplitU = 1024;
    many.parameters.workGroupMapping = -1024;
    EXPECT_EQ(two.generate().kernel.value(), many.generate().kernel.value());
}

} // namespace
} // namespace kernelpin::solution

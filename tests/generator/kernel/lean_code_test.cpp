// Code that a kernel does without, each beside a kernel that needs it. The corpus shows that both are right.
#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin {
namespace {

using config::DataType;
using tests::Candidate;

int countOf(std::string_view words, const Candidate& candidate) {
    const std::string code = candidate.generate().kernel.value().code;
    int count = 0;
    for (auto at = code.find(words); at != std::string::npos; at = code.find(words, at + 1)) {
        ++count;
    }
    return count;
}

Candidate withF32() {
    Candidate candidate;
    candidate.problem.input = candidate.problem.output = DataType::F32;
    candidate.problem.highPrecisionAccumulate = false;
    candidate.parameters.matrixInstruction = {16, 16, 4, 1, 1, 2, 2, 2, 2};
    return candidate;
}

TEST(LeanCode, NoEdgeGuardWaitsInANop) {
    const Candidate candidate;
    EXPECT_GT(countOf("v_cndmask_b32", candidate), 0);
    EXPECT_EQ(countOf("s_nop 0\n  v_cndmask_b32", candidate) + countOf("s_nop 1\n  v_cndmask_b32", candidate), 0);
}

TEST(LeanCode, CAndDShareOneGuard) {
    Candidate candidate;
    candidate.parameters.assertSummationElementMultiple = candidate.parameters.depthU;
    EXPECT_EQ(countOf("0xffff0000", candidate), 1);
}

TEST(LeanCode, RowsAreClampedOnlyWhereTheyCountLines) {
    Candidate candidate = withF32();
    const int withKContiguous = countOf("s_min_u32", candidate);
    candidate.problem.transposeA = false;
    EXPECT_EQ(countOf("s_min_u32", candidate), withKContiguous - 1);
}

TEST(LeanCode, OnlyAWindowThatIsSizedTwiceClearsItsSize) {
    Candidate candidate;
    candidate.target = target::findTarget("gfx1250");
    candidate.parameters.wavefrontSize = 32;
    candidate.parameters.matrixInstruction = {16, 16, 32, 1, 1, 2, 2, 2, 2};
    EXPECT_EQ(countOf(", 0x1ffffff\n", candidate), 0);
    candidate.problem.transposeA = false;
    EXPECT_GT(countOf(", 0x1ffffff\n", candidate), 0);
}

TEST(LeanCode, TheTailFollowsTheMultipleOfK) {
    Candidate candidate = withF32();
    const int products = countOf("v_mfma", candidate);
    EXPECT_GT(countOf("s_cmp_le_i32", candidate), 0);
    candidate.parameters.assertSummationElementMultiple = 16;
    EXPECT_EQ(countOf("s_cmp_le_i32", candidate), 0);
    EXPECT_LT(countOf("v_mfma", candidate), products);
}

TEST(LeanCode, TheTailRepeatsOnlyIfKCanEndWithinTheGuardLines) {
    Candidate candidate;
    candidate.problem.input = DataType::I8;
    candidate.problem.output = candidate.problem.compute = DataType::I32;
    candidate.problem.transposeA = false;
    candidate.parameters.matrixInstruction = {16, 16, 32, 1, 1, 2, 2, 2, 2};
    EXPECT_GT(countOf("tail_again", candidate), 0);
    candidate.parameters.assertSummationElementMultiple = 4;
    EXPECT_EQ(countOf("tail_again", candidate), 0);
}

TEST(LeanCode, OneWaveNeedsNoBarrierForItsLoadsToLds) {
    Candidate candidate = withF32();
    candidate.parameters.directToLds = 1;
    candidate.parameters.globalReadVectorWidthA = candidate.parameters.globalReadVectorWidthB = 1;
    EXPECT_GT(countOf("s_barrier", candidate), 0);
    candidate.parameters.matrixInstruction = {16, 16, 4, 1, 1, 1, 1, 1, 1};
    EXPECT_GT(countOf(" lds\n", candidate), 0);
    EXPECT_EQ(countOf("s_barrier", candidate), 0);
}

TEST(LeanCode, StreamKEndsASegmentWithABarrierOnlyIfItPrefetches) {
    Candidate candidate;
    candidate.parameters.streamK = 3;
    EXPECT_EQ(countOf("s_barrier\n  s_branch .Lnext_segment", candidate), 1);
    candidate.parameters.prefetchGlobalRead = 0;
    EXPECT_EQ(countOf("s_barrier\n  s_branch .Lnext_segment", candidate), 0);
}

} // namespace
} // namespace kernelpin

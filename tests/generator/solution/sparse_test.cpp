#include "generator/solution/derive.hpp"
#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::solution {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using tests::Candidate;

/// f16 with a sparse A, in a 64 x 64 x 64 tile.
Candidate sparse() {
    Candidate candidate;
    candidate.problem.sparse = config::SparseInput::A;
    candidate.parameters.matrixInstruction[2] = 32;
    candidate.parameters.depthU = 64;
    return candidate;
}

Solution sparseSolutionOf(const Candidate& candidate) {
    return std::get<Solution>(derive(candidate.problem, candidate.parameters, *candidate.target));
}

TEST(Sparse, StoresHalfOfKAndAByteForEachEight) {
    const Solution solution = sparseSolutionOf(sparse());
    EXPECT_EQ(solution.a().depth, 32);
    EXPECT_EQ(solution.b().depth, 64);
    EXPECT_EQ(solution.index.value().depth, 8);
    EXPECT_EQ(solution.parameters.assertSummationElementMultiple, 8);
}

TEST(Sparse, IsDeclaredInTheNameAndTheMetadata) {
    Candidate candidate = sparse();
    candidate.problem.metadataAcrossK = true;
    const Kernel kernel = candidate.generate().kernel.value();
    EXPECT_THAT(kernel.name, HasSubstr("_SPAML1_"));
    EXPECT_THAT(kernel.code, AllOf(HasSubstr("v_smfmac_f32_16x16x32_f16"), Not(HasSubstr("v_mfma"))));
    // The host puts the pointer after D, C, A and B, which follow eight words.
    EXPECT_THAT(kernel.metadata, AllOf(HasSubstr("sparse: a\n"), HasSubstr("sparse_metadata: across_k\n"),
                                       HasSubstr(".name: metadata, .offset: 64,")));
}

TEST(Sparse, TheReleaseSaysWhetherSourceSwapIsCorrected) {
    Candidate candidate = sparse();
    candidate.parameters.sourceSwap = true;
    EXPECT_EQ(candidate.generate().diagnostics.at(0).code, "sparse-layout");
    candidate.parameters.release = config::Release::Five;
    EXPECT_FALSE(sparseSolutionOf(candidate).parameters.sourceSwap);
}

TEST(Sparse, AnIndexInRegistersTakesNoLds) {
    Candidate candidate = sparse();
    const int staged = sparseSolutionOf(candidate).ldsBufferBytes;
    candidate.parameters.directToVgprSparseMetadata = true;
    EXPECT_EQ(sparseSolutionOf(candidate).ldsBufferBytes, staged - 64 * 8);
}

TEST(Sparse, TheKeysOfTheIndexLeaveADenseKernelAlone) {
    Candidate candidate;
    const Kernel plain = candidate.generate().kernel.value();
    config::Parameters& parameters = candidate.parameters;
    parameters.directToVgprSparseMetadata = true;
    parameters.directToLdsMetadata = false;
    parameters.transposeLdsMetadata = 0;
    parameters.ldsPadMetadata = parameters.nonTemporalMetadata = 4;
    const Kernel other = candidate.generate().kernel.value();
    EXPECT_EQ(other.name, plain.name);
    EXPECT_EQ(other.code, plain.code);
}

} // namespace
} // namespace kernelpin::solution

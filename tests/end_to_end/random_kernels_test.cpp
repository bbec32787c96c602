#include "harness/verify/verify.hpp"
#include "tests/generator/random_candidate.hpp"
#include "tests/generator/sweep.hpp"

#include <gtest/gtest.h>

namespace kernelpin::tests {
namespace {

constexpr int kernelsAtATime = 100;

void verifyNext(RandomCandidates& candidates, int count) {
    std::vector<toolchain::Source> sources;
    while (std::ssize(sources) < count) {
        const Outcome outcome = candidates.next().generate();
        if (outcome.kernel) {
            sources.push_back({outcome.kernel->name, assemblyFile(*outcome.kernel, std::span(&outcome.launch, 1))});
        }
    }
    const std::vector<verify::SourceResult> results = verify::verifySources(sources, {});
    for (std::size_t index = 0; index < sources.size(); ++index) {
        EXPECT_TRUE(results[index].passed()) << verify::describe(sources[index].name, results[index].kernels[0], {});
    }
}

TEST(RandomKernels, AssembleAndComputeTheRightAnswer) {
    RandomCandidates candidates(sweepSeed());
    for (int left = sweepSetting("KERNELPIN_SWEEP_KERNELS", kernelsAtATime); left > 0; left -= kernelsAtATime) {
        verifyNext(candidates, std::min(left, kernelsAtATime));
    }
}

} // namespace
} // namespace kernelpin::tests

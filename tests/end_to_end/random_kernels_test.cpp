#include "harness/verify/verify.hpp"
#include "tests/generator/random_candidate.hpp"

#include <gtest/gtest.h>

namespace kernelpin::tests {
namespace {

/// `--gtest_shuffle --gtest_repeat=N` makes this a longer sweep, with a new seed each time.
TEST(RandomKernels, AssembleAndComputeTheRightAnswer) {
    const int seed = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
    RandomCandidates candidates(seed);
    std::vector<toolchain::Source> sources;
    while (sources.size() < 100) {
        const Outcome outcome = candidates.next().generate();
        if (outcome.kernel) {
            sources.push_back({outcome.kernel->name, assemblyFile(*outcome.kernel, std::span(&outcome.launch, 1))});
        }
    }
    const std::vector<verify::SourceResult> results = verify::verifySources(sources, {});
    for (std::size_t index = 0; index < sources.size(); ++index) {
        EXPECT_TRUE(results[index].passed()) << describe(sources[index].name, results[index].kernels[0], {});
    }
}

} // namespace
} // namespace kernelpin::tests

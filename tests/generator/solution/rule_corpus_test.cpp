// A baseline can be accepted anew. These are the diagnostics that the cases of corpus/rules must keep whatever it says.
#include "generator/generate.hpp"
#include "tests/generator/config/config_text.hpp"

#include <fstream>
#include <gmock/gmock.h>

namespace kernelpin {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

/// For each problem of the file, "code parameter" for each diagnostic and "kernel" for each accepted candidate.
std::vector<std::vector<std::string>> outcomesOf(const std::string& name) {
    std::ifstream file("corpus/rules/" + name + ".yaml");
    const config::Config config = config::read(std::string(std::istreambuf_iterator<char>(file), {}));
    const target::Target& target = *target::findTarget("gfx1250");
    std::vector<std::vector<std::string>> problems;
    for (const config::Problem& problem : config.problems) {
        std::vector<std::string>& outcomes = problems.emplace_back();
        const config::Fork& fork = problem.groups.at(0).fork;
        for (std::uint64_t index = 0; index < fork.size(); ++index) {
            const Outcome outcome = generate(problemType(config, problem, target), fork.at(index).parameters, target);
            if (outcome.kernel) {
                outcomes.emplace_back("kernel");
            }
            for (const solution::Diagnostic& diagnostic : outcome.diagnostics) {
                outcomes.push_back(diagnostic.code + " " + diagnostic.parameter);
            }
        }
    }
    return problems;
}

auto kernels(std::size_t count) {
    return std::vector<std::string>(count, "kernel");
}

TEST(RuleCorpus, NarrowScaleReads) {
    const std::string a = "mx-local-read-too-narrow VectorWidthA";
    const std::string b = "mx-local-read-too-narrow VectorWidthB";
    EXPECT_THAT(outcomesOf("narrow_scale_read"),
                ElementsAre(UnorderedElementsAre(a, a, b), ElementsAre(a), ElementsAre(a)));
    EXPECT_THAT(outcomesOf("narrow_scale_read_neighbour"), ElementsAre(kernels(1), kernels(1), kernels(1)));
}

TEST(RuleCorpus, IterateModeWithoutABlock) {
    const std::string a = "tdm-iterate-needs-pad-block LdsBlockSizePerPadA";
    const std::string b = "tdm-iterate-needs-pad-block LdsBlockSizePerPadB";
    EXPECT_THAT(outcomesOf("iterate_without_block"), ElementsAre(ElementsAre(a, a, a), ElementsAre(b, b)));
    EXPECT_THAT(outcomesOf("iterate_without_block_neighbour"), ElementsAre(kernels(2), kernels(2)));
}

TEST(RuleCorpus, PaddedScales) {
    EXPECT_THAT(outcomesOf("padded_scales"), ElementsAre(kernels(4), kernels(1)));
}

} // namespace
} // namespace kernelpin

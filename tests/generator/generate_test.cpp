#include "tests/generator/random_candidate.hpp"
#include "tests/generator/sweep.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <map>

namespace kernelpin::tests {
namespace {

std::string describe(int index, const Candidate& candidate) {
    std::string text =
        fmt::format("candidate {}, on {}: {} [{}] DepthU {}", index, candidate.target->name,
                    config::lettersOf(candidate.problem.input), fmt::join(candidate.parameters.matrixInstruction, ", "),
                    candidate.parameters.depthU);
    for (const config::NameToken& token : config::nameTokens(candidate.parameters)) {
        text += " " + token.text;
    }
    return text;
}

TEST(Generate, RandomCandidatesNeverFailAndNamesAreUnique) {
    const int count = sweepSetting("KERNELPIN_SWEEP_CANDIDATES", 1500);
    RandomCandidates candidates(sweepSeed());
    std::map<std::string_view, std::map<std::string, std::size_t>> codeByTargetAndFile;
    for (int index = 0; index < count; ++index) {
        const Candidate candidate = candidates.next();
        const Outcome outcome = candidate.generate();
        EXPECT_NE(outcome.status, Status::Failed) << describe(index, candidate) << outcome.diagnostics[0].message;
        EXPECT_EQ(outcome.diagnostics.empty(), outcome.status == Status::Accepted) << describe(index, candidate);
        if (outcome.kernel) {
            const std::size_t code = std::hash<std::string>()(outcome.kernel->code);
            const auto saved = codeByTargetAndFile[candidate.target->name].emplace(outcome.kernel->fileName, code);
            EXPECT_EQ(saved.first->second, code) << describe(index, candidate);
        }
    }
    constexpr int leastPerMille = 10;
    for (const target::Target& target : target::allTargets()) {
        const auto kernels = std::ssize(codeByTargetAndFile[target.name]);
        EXPECT_GT(kernels, count * leastPerMille / 1000) << target.name;
        fmt::print("{}: {} kernels\n", target.name, kernels);
    }
}

TEST(Generate, LaunchValuesChangeNeitherNameNorCode) {
    Candidate mapped;
    mapped.parameters.workGroupMapping = -4;
    mapped.parameters.staggerU = 8;
    mapped.parameters.staggerUStride = 512;
    mapped.parameters.staggerUMapping = 3;
    const Outcome outcome = mapped.generate();
    EXPECT_EQ(outcome.kernel.value(), Candidate().generate().kernel.value());
    EXPECT_THAT(assemblyFile(*outcome.kernel, std::span(&outcome.launch, 1)),
                testing::HasSubstr("{work_group_mapping: -4, stagger_u: 8, stagger_shift: 3, stagger_mapping: 3}"));
}

} // namespace
} // namespace kernelpin::tests

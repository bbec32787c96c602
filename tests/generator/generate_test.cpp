#include "tests/generator/random_candidate.hpp"

#include <gmock/gmock.h>
#include <map>

namespace kernelpin::tests {
namespace {

TEST(Generate, RandomCandidatesNeverFailAndNamesAreUnique) {
    RandomCandidates candidates(1);
    std::map<std::pair<target::Arch, std::string>, std::string> codeByFile;
    for (int index = 0; index < 1500; ++index) {
        const Candidate candidate = candidates.next();
        const Outcome outcome = candidate.generate();
        ASSERT_NE(outcome.status, Status::Failed) << index << ": " << outcome.diagnostics[0].message;
        ASSERT_EQ(outcome.diagnostics.empty(), outcome.status == Status::Accepted) << index;
        if (outcome.kernel) {
            const auto saved =
                codeByFile.emplace(std::pair(candidate.target->arch, outcome.kernel->fileName), outcome.kernel->code);
            ASSERT_EQ(saved.first->second, outcome.kernel->code) << index;
        }
    }
    EXPECT_GT(codeByFile.size(), 400U);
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

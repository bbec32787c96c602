// The arguments of each runtime, and of a group. The offsets are those of TensileLite's hosts.
#include "generator/kernel/argument_layout.hpp"
#include "generator/solution/derive.hpp"
#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::tests {
namespace {

using config::Release;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string_view> argumentsFrom(std::string_view first, const Candidate& candidate) {
    const auto derived = solution::derive(candidate.problem, candidate.parameters, *candidate.target);
    std::vector<std::string_view> names;
    for (const kernel::ArgumentSlot& slot : kernel::argumentLayout(std::get<solution::Solution>(derived))) {
        if (!names.empty() || slot.name == first) {
            names.push_back(slot.name);
        }
    }
    return names;
}

Candidate streaming(Release runtime) {
    Candidate candidate;
    candidate.problem.useScaleAlphaVec = true;
    candidate.parameters.streamK = 3;
    candidate.parameters.runtime = runtime;
    return candidate;
}

Candidate grouped() {
    Candidate candidate;
    candidate.problem.groupedGemm = true;
    return candidate;
}

bool takesUserArguments(const Candidate& candidate) {
    const Kernel kernel = candidate.generate().kernel.value();
    EXPECT_EQ(kernel.metadata.find("user_arguments: true") != std::string::npos, kernel.takesUserArguments);
    return kernel.takesUserArguments;
}

TEST(Conventions, FourHasTwelveStreamKWordsAtTheEnd) {
    EXPECT_THAT(argumentsFrom("beta", streaming(Release::Four)),
                ElementsAre("beta", "scale_alpha_vec", "tiles_m_magic", "tiles_m_shift", "trips_per_tile",
                            "trips_per_tile_magic", "trips_per_tile_shift", "tiles_magic", "tiles_shift", "total_trips",
                            "trips_per_workgroup", "stream_k_grid", "split_tiles", "extra_trips"));
}

TEST(Conventions, FiveHasSixAfterBetaAndEndsInBatchOffsets) {
    EXPECT_THAT(argumentsFrom("beta", streaming(Release::Five)),
                ElementsAre("beta", "trips_per_tile", "trips_per_tile_magic", "trips_per_tile_shift",
                            "trips_per_workgroup", "stream_k_grid", "split_tiles", "scale_alpha_vec", "batch_offset_d",
                            "batch_offset_c", "batch_offset_a", "batch_offset_b"));
}

TEST(Conventions, FivePassesNoWorkspaceForWholeTiles) {
    const auto afterB = [](Release runtime) {
        Candidate candidate = streaming(runtime);
        candidate.parameters.streamKForceDpOnly = true;
        return argumentsFrom("B", candidate).at(1);
    };
    EXPECT_EQ(afterB(Release::Four), "workspace");
    EXPECT_EQ(afterB(Release::Five), "leading_d");
}

TEST(Conventions, NameAndMetadataSayWhichOne) {
    Candidate candidate;
    const Kernel four = candidate.generate().kernel.value();
    candidate.parameters.runtime = Release::Five;
    const Kernel five = candidate.generate().kernel.value();
    EXPECT_THAT(four.name + four.metadata, AllOf(Not(HasSubstr("_RT")), Not(HasSubstr("runtime"))));
    EXPECT_THAT(five.name, HasSubstr("_RT5"));
    EXPECT_THAT(five.metadata, HasSubstr("runtime: !str 5.0"));
}

TEST(Group, HasNoBatchOffsets) {
    Candidate candidate = grouped();
    candidate.parameters.runtime = Release::Five;
    EXPECT_THAT(argumentsFrom("beta", candidate), ElementsAre("beta"));
}

TEST(Group, TakesUserArgumentsWhereTheStructSaysEverything) {
    EXPECT_TRUE(takesUserArguments(grouped()));
    EXPECT_FALSE(takesUserArguments({}));

    Candidate candidate = grouped();
    candidate.problem.supportUserArgs = false;
    EXPECT_FALSE(takesUserArguments(candidate));

    candidate = grouped();
    candidate.problem.useScaleAlphaVec = true;
    EXPECT_TRUE(takesUserArguments(candidate));
    candidate.problem.scaleAlphaVecDirection = config::Direction::Either;
    EXPECT_FALSE(takesUserArguments(candidate));

    candidate = grouped();
    candidate.parameters.globalSplitU = 2;
    candidate.parameters.splitAlgorithm = config::SplitAlgorithm::MultipleBufferSingleKernel;
    EXPECT_TRUE(takesUserArguments(candidate));
}

TEST(Group, CostsTheLoopNoVectorRegisters) {
    EXPECT_EQ(grouped().generate().kernel.value().resources.vgprs,
              Candidate().generate().kernel.value().resources.vgprs);
}

} // namespace
} // namespace kernelpin::tests

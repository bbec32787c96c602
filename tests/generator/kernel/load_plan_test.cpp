#include "generator/kernel/loop/load_plan.hpp"
#include "generator/solution/derive.hpp"
#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::tests {
namespace {

using testing::ElementsAre;

/// A is 64 lines of 64 elements, for four waves that load 8 elements a lane.
class LoadPlan : public testing::Test {
protected:
    LoadPlan() {
        candidate.parameters.depthU = 64;
        candidate.parameters.globalReadVectorWidthA = 8;
    }

    std::vector<std::pair<int, int>> loadsOf(int thread) const {
        const auto derived = solution::derive(candidate.problem, candidate.parameters, *candidate.target);
        const auto& solution = std::get<solution::Solution>(derived);
        const kernel::LoadPlan plan = kernel::planSharedLoads(solution, solution.a());
        std::vector<std::pair<int, int>> loads;
        loads.reserve(plan.vectors.size());
        for (const auto& [line, position] : plan.vectors) {
            loads.emplace_back(plan.ofThread.line.at(thread) + line, plan.ofThread.position.at(thread) + position);
        }
        return loads;
    }

    /// Lane 9 of wave 1.
    static constexpr int sampleThread = 73;
    Candidate candidate;
};

TEST_F(LoadPlan, TheWorkgroupCoversNeighbouringLines) {
    EXPECT_THAT(loadsOf(sampleThread), ElementsAre(std::pair(9, 8), std::pair(41, 8)));
}

TEST_F(LoadPlan, SeparationOneGivesAWaveOneRunOfLines) {
    candidate.parameters.waveSeparateGlobalReadA = 1;
    EXPECT_THAT(loadsOf(sampleThread), ElementsAre(std::pair(17, 8), std::pair(25, 8)));
}

TEST_F(LoadPlan, SeparationTwoDealsTheLinesInTurn) {
    candidate.parameters.waveSeparateGlobalReadA = 2;
    EXPECT_THAT(loadsOf(sampleThread), ElementsAre(std::pair(5, 8), std::pair(37, 8)));
}

TEST_F(LoadPlan, CoalescedLoadsShareALine) {
    candidate.parameters.numLoadsCoalescedA = 2;
    EXPECT_THAT(loadsOf(sampleThread), ElementsAre(std::pair(18, 8), std::pair(18, 40)));
}

TEST(Swizzle, ABandHasSixteenBytesOfEachRowInTurn) {
    solution::InputTile tile{.memoryType = config::DataType::F16};
    tile.isSwizzled = true;
    const auto placeOf = [&](int row, int depth) {
        const auto [line, position] = kernel::placeInMemory(tile, {row, depth});
        return std::pair(line, position);
    };
    EXPECT_EQ(placeOf(0, 7), std::pair(0, 7));
    EXPECT_EQ(placeOf(1, 0), std::pair(0, 8));
    EXPECT_EQ(placeOf(0, 8), std::pair(0, 128));
    EXPECT_EQ(placeOf(35, 43), std::pair(2, 5 * 128 + 3 * 8 + 3));
}

} // namespace
} // namespace kernelpin::tests

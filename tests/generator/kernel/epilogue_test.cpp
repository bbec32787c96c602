#include "generator/kernel/store_remap.hpp"
#include "generator/solution/derive.hpp"
#include "tests/generator/random_candidate.hpp"

#include <gmock/gmock.h>
#include <set>

namespace kernelpin::kernel {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using tests::Candidate;
using Place = std::pair<int, int>;

Solution solutionOf(const Candidate& candidate) {
    return std::get<Solution>(solution::derive(candidate.problem, candidate.parameters, *candidate.target));
}

int occurrences(std::string_view text, std::string_view word) {
    int count = 0;
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        ++count;
    }
    return count;
}

/// The column and row of each value that the first wave holds in a batch, vector by vector and lane by lane.
std::vector<Place> placesOf(const Solution& solution, const StorePlan& plan) {
    std::vector<Place> places;
    for (int first = 0; first < plan.vectors() * plan.width; first += plan.width) {
        for (int lane = 0; lane < solution.target->waveSize; ++lane) {
            for (int value = first; value < first + plan.width; ++value) {
                places.emplace_back(plan.firstColumn.at(lane) + plan.columnOf(value),
                                    plan.firstRow.at(lane) + plan.rowOf(value));
            }
        }
    }
    return places;
}

Candidate withEverything() {
    Candidate candidate;
    config::ProblemType& problem = candidate.problem;
    problem.useBias = problem.useScaleAlphaVec = problem.useScaleCD = true;
    problem.biasTypes = {DataType::F32};
    problem.biasDirection = problem.scaleAlphaVecDirection = config::Direction::Either;
    problem.scaleAB = config::InputScales::Vector;
    problem.activation = config::ActivationSet::All;
    problem.auxiliary = DataType::Bf16;
    return candidate;
}

TEST(Epilogue, EveryOptionIsNamedInTensileLitesOrder) {
    EXPECT_THAT(withEverything().generate().kernel.value().name,
                StartsWith("Cijk_Alik_Bljk_HHS_BH_BiasS_FDMN_AuxB_AS_SABV_SCD_SAV_UserArgs_MT"));
}

TEST(Epilogue, ArgumentsFollowBetaWithNoPadding) {
    const std::string metadata = withEverything().generate().kernel.value().metadata;
    for (const char* argument : {"scale_a, .offset: 104", "scale_d, .offset: 128", "bias, .offset: 144",
                                 "factor_dim, .offset: 160", "E, .offset: 164", "activation, .offset: 188"}) {
        EXPECT_THAT(metadata, HasSubstr(argument));
    }
}

TEST(Epilogue, ABatchHoldsNoMoreVectorsThanAskedFor) {
    Candidate candidate;
    candidate.parameters.vectorWidthA = 1;
    EXPECT_EQ(planStores(solutionOf(candidate)).vectors(), 4);
    candidate.parameters.numElementsPerBatchStore = 3;
    EXPECT_EQ(planStores(solutionOf(candidate)).vectors(), 2);
}

TEST(Epilogue, WithoutVectorStoreTheWidthIsOne) {
    Candidate narrow;
    narrow.parameters.storeVectorWidth = 1;
    Candidate scalar;
    scalar.parameters.vectorStore = 0;
    EXPECT_EQ(scalar.generate().kernel.value(), narrow.generate().kernel.value());
}

TEST(Epilogue, HintsForTensorsThatAreNotTouchedStayOutOfTheName) {
    Candidate plain;
    plain.problem.useBeta = false;
    Candidate hinted = plain;
    hinted.parameters.nonTemporalC = hinted.parameters.nonTemporalE = 7;
    EXPECT_EQ(hinted.generate().kernel.value(), plain.generate().kernel.value());
}

TEST(Epilogue, MaxOccupancyClaimsItsShareOfLds) {
    Candidate candidate;
    candidate.parameters.maxOccupancy = 2;
    EXPECT_EQ(solutionOf(candidate).ldsBytes(), 32768);
    candidate.parameters.maxOccupancy = 16;
    EXPECT_EQ(candidate.generate().kernel.value(), Candidate().generate().kernel.value());
}

TEST(StoreRemap, CostsOneBarrierAndReusesTheLdsOfTheTiles) {
    const Candidate plain;
    Candidate remapped;
    remapped.parameters.storeRemapVectorWidth = 4;
    EXPECT_EQ(occurrences(remapped.generate().kernel.value().code, "s_barrier"),
              occurrences(plain.generate().kernel.value().code, "s_barrier") + 1);
    EXPECT_EQ(solutionOf(remapped).ldsBytes(), solutionOf(plain).ldsBytes());
}

TEST(StoreRemap, DealsTheSameElementsOutInTheOrderOfMemory) {
    tests::RandomCandidates candidates(2);
    for (int checked = 0; checked < 100;) {
        const Candidate candidate = candidates.next();
        const auto derived = solution::derive(candidate.problem, candidate.parameters, *candidate.target);
        const auto* solution = std::get_if<Solution>(&derived);
        if (solution == nullptr || solution->parameters.storeRemapVectorWidth == 0) {
            continue;
        }
        ++checked;
        Builder b(*solution->target);
        const StorePlan held = planStores(*solution);
        const StoreRemap remap(b, *solution, Entry(b, *solution), held);
        std::vector<Place> inMemoryOrder = placesOf(*solution, held);
        std::ranges::sort(inMemoryOrder);
        // Each store takes an unbroken stretch of that order.
        const std::vector<Place> dealt = placesOf(*solution, remap.plan());
        ASSERT_EQ(std::set(dealt.begin(), dealt.end()).size(), inMemoryOrder.size());
        const int perStore = solution->target->waveSize * remap.plan().width;
        for (auto store = dealt.begin(); store != dealt.end(); store += perStore) {
            ASSERT_FALSE(std::ranges::search(inMemoryOrder, std::span(store, perStore)).empty()) << checked;
        }
    }
}

} // namespace
} // namespace kernelpin::kernel

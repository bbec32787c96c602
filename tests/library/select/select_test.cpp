#include "generator/config/table.hpp"
#include "library/compose/compose.hpp"
#include "library/compose/reach.hpp"
#include "library/select/select.hpp"
#include "tests/library/logic/logic_text.hpp"

#include <gmock/gmock.h>
#include <random>

namespace kernelpin::library {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tests::LogicText;

constexpr int first942 = 621281280;

Library libraryOf(const std::vector<LogicText>& files, config::Release runtime = config::Release::Four) {
    std::vector<LogicPart> parts;
    for (const LogicText& file : files) {
        LogicPart& part = parts.emplace_back("", std::make_shared<Logic>(readLogic(file.text())));
        for (const LogicSolution& solution : part.logic->solutions) {
            config::Parameters parameters = config::toParameters(solution.settings);
            adapt(parameters, runtimeOf(runtime));
            const Outcome outcome = generate(part.logic->problemType(), parameters, *part.logic->target());
            part.derivations.push_back(outcome.kernel ? std::optional(derivationOf(outcome)) : std::nullopt);
        }
    }
    return compose(parts, runtimeOf(runtime));
}

Query queryFor(const Library& library, int index, const Size& size) {
    const Solution& solution = library.solutions.at(index);
    return fullQuery(solution.hardware, solution.problem, size);
}

int indexFor(const Library& library, const Query& query) {
    const Solution* solution = select(library, query).solution;
    return solution != nullptr ? solution->index - first942 : -1;
}

/// The solutions of all the rows that a table offers for a size, in order.
std::vector<int> offers(Matching matching, std::vector<Row> rows, const Size& size) {
    SizeTable table{matching, std::move(rows)};
    table.normalise();
    std::vector<int> order;
    table.search(size, [&](const Row& row) {
        order.push_back(row.solution);
        return false;
    });
    return order;
}

TEST(Indices, StartWhereTensilesMapSays) {
    EXPECT_EQ(firstIndexOf("gfx90a"), 606601216);
    EXPECT_EQ(firstIndexOf("gfx942"), first942);
    EXPECT_EQ(firstIndexOf("gfx1100"), 1140850688);
    EXPECT_EQ(firstIndexOf("gfx1250"), 1228931072);
}

TEST(Indices, MergeDuplicatesAndCloseUpAfterADrop) {
    const Library library =
        libraryOf({{.solutionKeys = {"", ", CustomKernelName: own", ", WorkGroupMapping: 1"},
                    .rows = "[[1, 1, 1, 1], [1, 0]], [[2, 2, 1, 2], [2, 0]]"},
                   {.solutionKeys = {", WorkGroupMapping: 1", ", DepthU: 32"}, .matching = "GridBased"}});
    ASSERT_EQ(library.branches.size(), 1);
    const Branch& branch = library.branches.front();
    EXPECT_THAT(branch.solutions, ElementsAre(first942, first942 + 1, first942 + 2));
    EXPECT_THAT(branch.tables.at(0).rows, ElementsAre(Row{{2, 2, 1, 2}, first942 + 1}));
    EXPECT_THAT(branch.tables.at(1).rows, ElementsAre(Row{{64, 64, 1, 64}, first942 + 1}));
    EXPECT_EQ(library.solutions.at(first942).kernelName, library.solutions.at(first942 + 1).kernelName);
}

TEST(Tables, OfferRowsInTheRuntimesOrder) {
    const std::vector<Row> rows{{{10, 10, 1, 10}, 0},
                                {{10, 10, 1, 100}, 1},
                                {{10, 100, 1, 10}, 2},
                                {{100, 10, 1, 10}, 3},
                                {{100, 100, 1, 10}, 4}};
    EXPECT_THAT(offers(Matching::Equality, rows, {10, 100, 1, 10}), ElementsAre(2));
    EXPECT_THAT(offers(Matching::Equality, rows, {10, 100, 2, 10}), ElementsAre());
    EXPECT_EQ(offers(Matching::Euclidean, rows, {40, 11, 7, 10}).front(), 0);
    EXPECT_EQ(offers(Matching::Ratio, rows, {40, 11, 7, 10}).front(), 3);
    EXPECT_THAT(offers(Matching::GridBased, rows, {11, 11, 1, 10}), ElementsAre(4, 3, 2, 1, 0));
    EXPECT_THAT(offers(Matching::GridBased, rows, {9, 9, 1, 90}), ElementsAre(1, 0, 2, 3, 4, 3, 2, 1, 0));
    EXPECT_EQ(offers(Matching::GridBased, rows, {9, 8, 2, 10}).front(), 3) << "batches lengthen M";
    EXPECT_EQ(offers(Matching::GridBased, rows, {999, 1, 1, 1}).front(), 3);
    EXPECT_THAT(offers(Matching::FreeSize, rows, {10, 10, 1, 10}), ElementsAre());
}

TEST(Tables, OfferOnlyTheFirstRangeThatHoldsASize) {
    std::vector<Row> rows{{.solution = 0}, {.solution = 1}};
    rows[0].setBounds({4, unbounded, unbounded, unbounded, 1, 1, unbounded, unbounded});
    rows[1].setBounds({2, 8, 1, 100, 1, 2, 16, 32});
    EXPECT_THAT(offers(Matching::Range, rows, {8, 100, 1, 16}), ElementsAre(1));
    EXPECT_THAT(offers(Matching::Range, rows, {8, 101, 1, 16}), ElementsAre(0));
    EXPECT_THAT(offers(Matching::Range, rows, {8, 100, 2, 33}), ElementsAre());
    EXPECT_THAT(offers(Matching::Range, rows, {1, 100, 1, 16}), ElementsAre());
}

TEST(Tables, OfferATunedSizeItsOwnRowFirst) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must come back on the next run.
    std::vector<Row> rows;
    rows.reserve(60);
    for (int index = 0; index < 60; ++index) {
        rows.push_back(
            {{1 + static_cast<int>(random() % 5) * 64, 1 + static_cast<int>(random() % 5) * 64, 1, 1 + index}, index});
    }
    for (const Matching matching :
         {Matching::Equality, Matching::GridBased, Matching::Euclidean, Matching::Manhattan, Matching::Ratio}) {
        for (const Row& row : rows) {
            ASSERT_EQ(offers(matching, rows, row.size).front(), row.solution) << nameOf(matching);
        }
    }
}

TEST(Select, AsksADevicesOwnTuningThenPlainKernelsThenOthers) {
    const Library library =
        libraryOf({{.problemKeys = ", UseBias: 1"}, {}, {.architecture = "{Architecture: gfx942, CUCount: 80}"}});
    Query query = queryFor(library, first942, {64, 64, 1, 64});
    EXPECT_EQ(indexFor(library, query), 0);
    query.hardware.computeUnits = 304;
    EXPECT_EQ(indexFor(library, query), 1);
    query.problem.useBias = 1;
    query.problem.biasDataTypeWhiteList = {"Half"};
    EXPECT_EQ(indexFor(library, query), 2);
    query.problem.biasDataTypeWhiteList = {"Double"};
    EXPECT_EQ(indexFor(library, query), -1);
    EXPECT_THAT(select(library, query).passedOver.back().reason,
                HasSubstr("needs a bias to have one of the types [Float, Half]"));
}

TEST(Select, HoldsASolutionToItsSizePredicates) {
    const Library library = libraryOf({{.solutionKeys = {", AssertFree0ElementMultiple: 8", ", GlobalSplitU: 4",
                                                         ", DepthU: 64, BAddrInterleave: true, KRingShift: true"}}});
    const auto objection = [&](int place, const Size& size, std::int64_t leading = 0) {
        Query query = queryFor(library, first942, size);
        query.leading = {leading, leading, leading, leading};
        return objectionTo(library.solutions.at(first942 + place), query);
    };
    EXPECT_EQ(objection(0, {8, 1, 1, 1}), "");
    EXPECT_THAT(objection(0, {12, 1, 1, 1}), HasSubstr("M to be a multiple of 8"));
    EXPECT_EQ(objection(0, {8, 1, 1, 1}, (1 << 27) - 1), "");
    EXPECT_THAT(objection(0, {8, 1, 1, 1}, 1 << 27), HasSubstr("less than 4 GiB"));
    EXPECT_EQ(objection(1, {8, 8, 1, 128}), "");
    EXPECT_THAT(objection(1, {8, 8, 1, 127}), HasSubstr("GlobalSplitUCheckMinK"));
    EXPECT_THAT(objection(1, {4096, 4096, 1, 128}), HasSubstr("WorkspaceCheck"));
    EXPECT_EQ(objection(2, {8, 32, 1, 128}), "");
    EXPECT_THAT(objection(2, {8, 48, 1, 128}), HasSubstr("Free1SizeDivByValueLowbitGT1"));
    // With 64 elements in a line and columns 136 apart, the second workgroup's shift is 56.
    EXPECT_EQ(objection(2, {8, 32, 1, 64 + 56}, 136), "");
    EXPECT_THAT(objection(2, {8, 32, 1, 64 + 55}, 136), HasSubstr("KRingShiftTailWrapOnly"));
}

/// Why the first solution of a library cannot serve a size.
std::string objectionOfFirst(const Library& library, const Size& size, std::array<std::int64_t, 4> leading = {}) {
    const auto& [index, solution] = *library.solutions.begin();
    Query query = queryFor(library, index, size);
    query.leading = leading;
    return objectionTo(solution, query);
}

TEST(Select, KeepsAnEmptySumFromTheOlderRuntimesStreamK) {
    const LogicText logic{.solutionKeys = {", DepthU: 16, StreamK: 3"}};
    EXPECT_THAT(objectionOfFirst(libraryOf({logic}), {16, 16, 1, 0}), HasSubstr("K to be more than 0"));
    EXPECT_EQ(objectionOfFirst(libraryOf({logic}), {16, 16, 1, 1}), "");
    EXPECT_EQ(objectionOfFirst(libraryOf({logic}, config::Release::Five), {16, 16, 1, 0}), "");
}

TEST(Select, HoldsEveryGemmOfAGroupToThePredicates) {
    const Library library =
        libraryOf({{.problemKeys = ", GroupedGemm: true", .solutionKeys = {", AssertFree0ElementMultiple: 8"}}});
    Query query = queryFor(library, first942, {64, 64, 1, 64});
    query.others = {{{8, 0, 1, 5}}};
    EXPECT_EQ(indexFor(library, query), 0);
    query.others.push_back({{9, 1, 1, 5}});
    EXPECT_EQ(indexFor(library, query), -1);
}

TEST(Select, CountsTheTermsOfABiasGradientInTheWorkspace) {
    const Library library =
        libraryOf({{.problemKeys = ", UseBias: 1, Gradient: true, UseE: true, Activation: true, ActivationType: all"}});
    Query query = queryFor(library, first942, {64, 64, 1, 64});
    query.workspaceBytes = 64 * 64 * 4;
    EXPECT_EQ(indexFor(library, query), 0);
    --query.workspaceBytes;
    EXPECT_EQ(indexFor(library, query), -1);
}

TEST(Reach, AGridHoldsNoMoreThreadsThan32BitsCount) {
    const Library library = libraryOf({{}});
    constexpr std::int64_t most = (1 << 26) - 1;
    EXPECT_EQ(objectionOfFirst(library, {1, 1, most, 1}), "");
    EXPECT_THAT(objectionOfFirst(library, {1, 1, most + 1, 1}),
                HasSubstr("fewer than 67108864 batches [SizeLessThan]"));
    EXPECT_EQ(objectionOfFirst(library, {1, most * 16, 1, 1}), "");
    EXPECT_THAT(objectionOfFirst(library, {1, most * 16 + 1, 1, 1}), HasSubstr("N to be less than"));
    EXPECT_EQ(objectionOfFirst(library, {48, 1, most / 3, 1}), "");
    EXPECT_EQ(objectionOfFirst(library, {49, 1, most / 3, 1}), "needs at most 67108863 workgroups");
}

TEST(Reach, Gfx12IsOfferedWhatAGridOfThreeDimensionsHolds) {
    const Library library = libraryOf({{.architecture = "gfx1201", .solutionKeys = {", WavefrontSize: 32"}}});
    EXPECT_EQ(objectionOfFirst(library, {1, 16 << 16, 1, 1}), "");
    EXPECT_THAT(objectionOfFirst(library, {1, (16 << 16) + 1, 1, 1}), HasSubstr("N to be less than 1048577"));
    EXPECT_EQ(objectionOfFirst(library, {1, 1, 65536, 1}), "");
    EXPECT_THAT(objectionOfFirst(library, {1, 1, 65537, 1}), HasSubstr("fewer than 65537 batches"));
    const Library split =
        libraryOf({{.architecture = "gfx1201", .solutionKeys = {", WavefrontSize: 32, GlobalSplitU: 4"}}});
    EXPECT_EQ(objectionOfFirst(split, {1, 4 << 16, 1, 128}), "");
    EXPECT_THAT(objectionOfFirst(split, {1, (4 << 16) + 1, 1, 128}), HasSubstr("N to be less than"));
}

TEST(Reach, BatchStridesAndIterationsFitTheirArguments) {
    EXPECT_EQ(objectionOfFirst(libraryOf({{}}), {65536, 65536, 1, 1}), "");
    EXPECT_THAT(objectionOfFirst(libraryOf({{}}), {65536, 65536, 2, 1}), HasSubstr("batch stride of D to fit 32 bits"));
    const Library streaming = libraryOf({{.solutionKeys = {", StreamK: 3"}}});
    EXPECT_EQ(objectionOfFirst(streaming, {16, 16, 65537, 65535 * 16}), "");
    EXPECT_EQ(objectionOfFirst(streaming, {16, 16, 65537, 65535 * 16 + 1}),
              "needs at most 4294967295 iterations of Stream-K");
}

TEST(Reach, InterleavedTilesAndAWiderESpanMore) {
    const Library interleaved = libraryOf({{.solutionKeys = {", DepthU: 64, BAddrInterleave: true"}}});
    EXPECT_EQ(objectionOfFirst(interleaved, {8, 128, 1, 64}, {0, (1 << 24) - 1, 0, 0}), "");
    EXPECT_THAT(objectionOfFirst(interleaved, {8, 128, 1, 64}, {0, 1 << 24, 0, 0}), HasSubstr("128 of B"));
    const Library withE =
        libraryOf({{.problemKeys = ", UseE: true, DataTypeE: 0, Activation: true, ActivationType: all"}});
    EXPECT_EQ(objectionOfFirst(withE, {(1 << 26) - 1, 1, 1, 1}), "");
    EXPECT_THAT(objectionOfFirst(withE, {1, 1, 1, 1}, {0, 0, 0, 1 << 26}), HasSubstr("BufferStoreOffsetLimitCheck"));
}

TEST(Reach, ASolutionWithoutLimitsIsHeldToWhatItsKernelCouldDo) {
    Library library = libraryOf({{.architecture = "gfx1201", .solutionKeys = {", WavefrontSize: 32"}}});
    Solution& solution = library.solutions.begin()->second;
    EXPECT_FALSE(lacksLimits(solution));
    EXPECT_EQ(objectionOfFirst(library, {1 << 26, 1, 1, 1}), "");
    std::erase_if(solution.predicates,
                  [](const Predicate& each) { return describe(each.test).name == "SizeLessThan"; });
    EXPECT_TRUE(lacksLimits(solution));
    EXPECT_EQ(objectionOfFirst(library, {(1 << 26) - 1, 1, 1, 1}), "");
    EXPECT_THAT(objectionOfFirst(library, {1 << 26, 1, 1, 1}), HasSubstr("as its kernel declares no limits"));
    EXPECT_THAT(objectionOfFirst(library, {1, 1, 65537, 1}), HasSubstr("fewer than 65537 batches"));
}

} // namespace
} // namespace kernelpin::library

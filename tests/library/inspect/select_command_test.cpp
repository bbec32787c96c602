#include "tests/library/library_workspace.hpp"

namespace kernelpin::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using LibrarySelect = LibraryWorkspace;

TEST_F(LibrarySelect, GivesARaggedSizeThePlainKernelWhichRuns) {
    ASSERT_TRUE(ends(run({"library", "create", corpusLogic / "line_alignment.yaml", "out"}), 0, {"2 kernels"}));
    const Result ragged =
        select({"--run", "hipblaslt-bench", "--api_method", "c", "-m", "6144", "-n", "931", "-k", "5120", "--transA",
                "T", "--transB", "N", "--precision", "bf16_r", "--compute_type", "f32_r"});
    EXPECT_TRUE(ends(ragged, 0,
                     {"624951296 (number 0 of its logic file)", "240 of 128x192",
                      "solution 624951297, for 6144,931,1,5120: needs N to be an even number of whole tiles of 192",
                      "run          passed"}));
    EXPECT_THAT(ragged.output, testing::Not(HasSubstr("_BAI1")));
    EXPECT_TRUE(ends(select({"--type", "Cijk_Alik_Bljk_BBS_BH", "--size", "6144,768,1,5120"}), 0,
                     {"624951297 (number 1", "_BAI1", "_KRS1"}));
}

TEST_F(LibrarySelect, TakesALineInAnyOfItsFormsAndExplainsTheOthers) {
    writeSeveral();
    ASSERT_TRUE(ends(create({"--lazy-library-loading"}), 0));
    const std::string line = "-m 32 -n 32 -k 32 --transA T";
    const Result exact = select({"--arch", "gfx942", "--bench", line, "--json", "choice.json"});
    EXPECT_TRUE(ends(
        exact, 0, {"by the Equality row 32,32,1,32", "_WGM1_", "4 x 1 x 1 workgroups of 64 threads", "would serve"}));
    EXPECT_THAT(support::readFile("choice.json"),
                AllOf(HasSubstr("\"index\": 621281282"), HasSubstr("\"table\": \"Equality\"")));
    EXPECT_EQ(select({"hipblaslt-bench " + line, "--arch", "gfx942"}).output, exact.output);
    EXPECT_EQ(select({"--arch", "gfx942", "--", "-m", "32", "-n", "32", "-k", "32", "--transA", "T"}).output,
              exact.output);

    const auto ask = [&](const std::string& more) { return select({"--arch", "gfx942", line + " " + more}); };
    EXPECT_TRUE(ends(ask("-k 33"), 0, {"by the GridBased row 64,64,1,64", "has no row of this size"}));
    EXPECT_TRUE(ends(ask("--bias_vector"), 0, {"by the Euclidean row", "needs a call with no bias"}));
    EXPECT_TRUE(ends(ask("--solution_index 621281280"), 0, {"621281280", "as --solution_index asks"}));
    EXPECT_TRUE(ends(ask("--solution_index 5"), 0, {"has no solution 5", "621281282"}));
    EXPECT_TRUE(ends(ask("--activation_type relu"), 1, {"solution     none", "needs a call with no activation"}));
    EXPECT_TRUE(ends(ask("--transB T"), 1, {"has no table for Contraction_l_Alik_Bjlk"}));
    EXPECT_TRUE(ends(select({line}), 2, {"choose a target with --arch; the library has [gfx90a, gfx942]"}));
    EXPECT_TRUE(ends(select({"--arch", "gfx942", "--size", "1,2,3"}), 2, {"four whole numbers"}));
    EXPECT_TRUE(ends(select({"--arch", "gfx942"}), 2, {"give --size"}));
}

TEST_F(LibrarySelect, AsksRangesThenSaysThatAModelChoosesAndPassesOverOtherMetrics) {
    write("range.yaml", {.rows = "[[1, 4, -1, -1, 1, 1, 8, -1], [0, 0]]", .matching = "Range"});
    write("model.yaml",
          {.solutionKeys = {", AssertSummationElementMultiple: 16"}, .rows = "", .matching = "Prediction"});
    write("grid.yaml", {.solutionKeys = {", WorkGroupMapping: 1"}, .matching = "GridBased"});
    write("metric.yaml", {.solutionKeys = {", WorkGroupMapping: 2"}, .metric = "CUEfficiency"});
    for (const std::vector<std::string>& flags :
         {std::vector<std::string>{}, {"--lazy-library-loading", "--library-format", "yaml"}}) {
        ASSERT_TRUE(ends(create(flags), 0, {"metric.yaml is for the performance metric CUEfficiency"}));
        EXPECT_TRUE(ends(verify(), 0));
        const auto ask = [&](const std::string& size) { return select({"--transA", "T", "--size", size}); };
        EXPECT_TRUE(ends(ask("4,999,1,64"), 0, {"by the Range row 1..4,..,1..1,8.."}));
        EXPECT_TRUE(ends(
            ask("64,64,1,64"), 1,
            {"a model that kernelpin lacks", "candidates   621281282;", "needs the performance metric CUEfficiency"}));
        EXPECT_TRUE(ends(ask("64,64,1,65"), 0, {"by the GridBased row"}));
    }
}

TEST_F(LibrarySelect, BuildsTheKernelsOfAModelThatItLacks) {
    write("tree.yaml", {.rows = "{tree: []}", .matching = "DecisionTree"});
    ASSERT_TRUE(ends(create(), 0, {"1 of 1 solution", "cannot hold a DecisionTree table"}));
    EXPECT_TRUE(ends(select({"--transA", "T"}), 1, {"a model that kernelpin lacks", "candidates   621281280;"}));
    EXPECT_TRUE(ends(select({"--transA", "T", "--solution_index", "621281280"}), 0));
}

TEST_F(LibrarySelect, ShowsAndRunsSplitLaunches) {
    write("one.yaml", {.solutionKeys = {", MIWaveTile: [4, 6], MIWaveGroup: [2, 2], DepthU: 32, StreamK: 3",
                                        ", GlobalSplitU: 2", ", GlobalSplitU: 4"},
                       .rows = "[[6144, 931, 1, 1280], [0, 0]], [[20, 20, 1, 200], [2, 0]]"});
    ASSERT_TRUE(ends(create(), 0));
    // 240 tiles of 40 trips each, which is the cost model's worked example.
    EXPECT_TRUE(
        ends(select({"--transA", "T", "--size", "6144,931,1,1280"}), 0, {"a predicted grid of 300 workgroups"}));
    EXPECT_TRUE(ends(select({"--transA", "T", "--size", "20,20,1,200", "--run"}), 0,
                     {"K in 4 slices", "16 x 1 x 1 workgroups", "(Cijk_SH_PostGSU2_VW1)", "run          passed"}));
}

TEST_F(LibrarySelect, RunsTheCodeThatWasBuilt) {
    write("one.yaml", {});
    tamperWithCode("s_waitcnt lgkmcnt(0)", "s_nop 0");
    ASSERT_TRUE(ends(createTampered(), 0));
    EXPECT_TRUE(ends(select({"--transA", "T", "--size", "64,64,1,64", "--run"}), 1, {"run          failed"}));
}

} // namespace
} // namespace kernelpin::tests

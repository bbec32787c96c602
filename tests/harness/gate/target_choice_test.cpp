#include "harness/corpus/corpus.hpp"
#include "tests/harness/gate/workspace.hpp"

namespace kernelpin::tests {
namespace {

class TargetChoice : public Workspace {
protected:
    static void writeConfig(std::string_view marks) {
        support::writeFile("corpus/a.yaml", fmt::format(R"(TestParameters: {{marks: [{}]}}
BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: S}}
    - ForkParameters: [WavefrontSize: [-1], WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8]]
)",
                                                        marks));
    }
};

TEST_F(TargetChoice, SiblingsRunOnlyWhenNamedAndKeepTheirBaselines) {
    writeConfig("");
    options.arch = "gfx1102";
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_TRUE(ends(check(), 0, {"1 case;"}));
    options.arch = "";
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_TRUE(ends(check(), 0, {"6 cases;"}));
    options.arch = "gfx1102";
    EXPECT_TRUE(ends(check(), 0, {"1 case;"}));
}

TEST_F(TargetChoice, SiblingsFollowTheMarksOfTheirInstructionSet) {
    writeConfig("skip-gfx1100, skip-gfx1200");
    for (const char* skipped : {"gfx1101", "gfx1200"}) {
        options.arch = skipped;
        EXPECT_THAT(check().output, testing::HasSubstr("there are no cases")) << skipped;
    }
    options.arch = "gfx1201";
    EXPECT_TRUE(ends(accept(), 0));
}

TEST_F(TargetChoice, AFileThatNamesNoOtherWaveSizeHasNoCaseOnWave32Targets) {
    const auto countCases = [&](std::string_view marks, std::string_view fork) {
        support::writeFile("corpus/a.yaml", fmt::format("TestParameters: {{marks: [{}]}}\n"
                                                        "BenchmarkProblems: [[DataType: S, ForkParameters: [{}]]]",
                                                        marks, fork));
        const std::size_t count = corpus::loadCorpus("corpus").cases.size();
        options.generator = "true {config} {arch} {out}";
        EXPECT_THAT(check().output, testing::HasSubstr(fmt::format(" {} cases", count)));
        return count;
    };
    EXPECT_EQ(countCases("", ""), 3);
    EXPECT_EQ(countCases("skip-gfx90a", "WavefrontSize: [64]"), 2);
    EXPECT_EQ(countCases("", "WavefrontSize: [64, 32]"), 6);
    EXPECT_EQ(countCases("skip-gfx1250", "Groups: [[{WavefrontSize: -1}]]"), 5);
    EXPECT_EQ(countCases("skip-gfx90a, skip-gfx942, skip-gfx950", ""), 3);
}

} // namespace
} // namespace kernelpin::tests

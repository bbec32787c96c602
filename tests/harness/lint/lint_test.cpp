#include "harness/lint/fix.hpp"
#include "harness/lint/lint.hpp"
#include "harness/lint/reference.hpp"
#include "harness/support/files.hpp"
#include "tests/generator/config/config_text.hpp"

#include <gmock/gmock.h>

namespace kernelpin::lint {
namespace {

using config::configText;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// "LINE:COLUMN code: message" for each finding.
std::vector<std::string> findingsIn(std::string_view text) {
    std::vector<std::string> lines;
    for (const Finding& finding : lintText(text)) {
        lines.push_back(fmt::format("{}:{} {}: {}", finding.position.line, finding.position.column,
                                    nameOf(finding.kind), finding.message));
    }
    return lines;
}

TEST(Lint, ReportsEveryProblemWithItsPlace) {
    constexpr std::string_view text = R"(TestParameters:
  marks: [skip-gfx90a, xfial-gfx942]
  Expect: [{Name: n, Contains: s_nop, Problems: [0, 1]}]
ForkParameters:
BenchmarkProblems:
- - DataType: h
    TransposeA: 1
    BiasTypeList: [s]
    DepthU: 32
    DataType: s
  - ForkParameters:
    - DepthV: [32]
    - PrefetchGlobalRead: [True, 99]
    - MatrixInstruction: [[16, 16]]
    BenchmarkFinalParameters:
    - ProblemSizes: [Exact: [1, 2]]
)";
    EXPECT_THAT(findingsIn(text),
                ElementsAre(StartsWith("2:24 no-effect: the mark xfial-gfx942"),
                            StartsWith("3:53 no-such-problem: there is no problem 1"),
                            "4:1 misplaced-key: ForkParameters belongs in a size group, not at the top level",
                            "6:5 duplicate-key: duplicate key DataType: the one on line 10 wins",
                            "7:17 wrong-type: TransposeA takes a boolean: write True, not 1",
                            "8:5 unknown-key: unknown key BiasTypeList in a problem type; the nearest name is "
                            "BiasDataTypeList",
                            StartsWith("9:5 misplaced-key: DepthU belongs under ForkParameters"),
                            HasSubstr("the nearest name is DepthU"),
                            "13:28 wrong-type: PrefetchGlobalRead takes an integer: write 1, not True",
                            "13:34 out-of-range: PrefetchGlobalRead cannot be 99: it takes 0 to 16",
                            HasSubstr("MatrixInstruction cannot be [16, 16]: it takes a list of 0, 4 or 9 integers"),
                            StartsWith("16:22 out-of-range: an exact size")));
}

TEST(Lint, PassesAnchorsGroupsAndKeysThatAreNotBuilt) {
    EXPECT_THAT(findingsIn("Shared: {type: &type {DataType: h, Sparse: 1}}\n" +
                           configText("<<: *type, DataType: b", "TDMInst: [3], Groups: [[{TDMInst: 0}]]")),
                IsEmpty());
}

TEST(Lint, AFaultBehindAnAliasIsReportedOnce) {
    EXPECT_THAT(findingsIn("BenchmarkProblems:\n- [&type {DataType: h, Batched: 1}]\n- [*type]\n"),
                ElementsAre(StartsWith("2:33 wrong-type")));
}

TEST(Lint, AKeyMustNotBeNewerThanTheVersionThatTheFileAsksFor) {
    const std::string problems = configText("DataType: h", "LocalReadVectorWidthB: [8]");
    EXPECT_THAT(findingsIn("GlobalParameters: {MinimumRequiredVersion: 4.2.0}\n" + problems),
                ElementsAre(StartsWith("4:22 newer-key: LocalReadVectorWidthB")));
    EXPECT_THAT(findingsIn("GlobalParameters: {MinimumRequiredVersion: 5.0.0}\n" + problems), IsEmpty());
}

TEST(Lint, WhatCannotBeReadIsAFinding) {
    EXPECT_THAT(findingsIn("a: [1"), ElementsAre(HasSubstr("unreadable: this is not YAML")));
    EXPECT_THAT(findingsIn("a:\n  b: 1\n\tc: 2\n"), ElementsAre(HasSubstr("use spaces, not a tab")));
    EXPECT_THAT(findingsIn("GlobalParameters: {}"), ElementsAre(HasSubstr("has no BenchmarkProblems")));
}

TEST(Fix, KeepsCommentsLayoutAndLineEnds) {
    const std::string before = "\xEF\xBB\xBFGlobalParameters: {KernelTime: 1}\r\n"
                               "BenchmarkProblems:\r\n"
                               "- - DataType:   h   # h\xC3\xA4lf\r\n"
                               "    Batched:    0   # first\r\n"
                               "    Batched:    1   # second\r\n"
                               "  - ForkParameters:\r\n"
                               "    - LdsPadA:\r\n"
                               "      - 4\r\n"
                               "    - depthU: [ '32',64.0 ]\r\n"
                               "    - LdsPadA: 8";
    const std::string after = "\xEF\xBB\xBFGlobalParameters: {KernelTime: True}\r\n"
                              "BenchmarkProblems:\r\n"
                              "- - DataType:   h   # h\xC3\xA4lf\r\n"
                              "    # Batched:    0   # first\r\n"
                              "    Batched:    True   # second\r\n"
                              "  - ForkParameters:\r\n"
                              "    # - LdsPadA:\r\n"
                              "    #   - 4\r\n"
                              "    - DepthU: [ 32,64 ]\r\n"
                              "    - LdsPadA: [8]";
    EXPECT_EQ(mend(before).text, after);
    EXPECT_THAT(findingsIn(after), IsEmpty());
}

TEST(Fix, CountsLinesAndColumnsAsLibyamlDoes) {
    const auto text = [](std::string_view end, std::string_view hash, std::string_view depth) {
        return fmt::format(
            "BenchmarkProblems:{0}- - DataType: h{0}  - ForkParameters:{0}    {1}- LdsPadA:{0}    {1}  - 4{0}"
            "    - LdsPadA: [8]{0}    - {{CustomKernelName: [\u00E9\u4E2D], DepthU: [{2}]}}{0}",
            end, hash, depth);
    };
    for (const std::string_view end : {"\n", "\r\n", "\r", "\u0085", "\u2028"}) {
        EXPECT_EQ(mend(text(end, "", "'32'")).text, text(end, "# ", "32"));
    }
}

TEST(Fix, LeavesUtf16AsItIs) {
    std::string wide = "\xFF\xFE";
    for (const char letter : "GlobalParameters: {KernelTime: 1}\n" + configText("DataType: h", "DepthU: 8")) {
        wide += {letter, '\0'};
    }
    EXPECT_EQ(lintText(wide).size(), 2);
    EXPECT_EQ(mend(wide).text, wide);
}

TEST(Fix, LeavesWhatWouldChangeTheKernelsOrTheirOrder) {
    for (const std::string& text : {
             configText("DataType: h, transposeA: True", ""),
             configText("DataType: h, TransposeA: 'False'", ""),
             configText("DataType: h", "DepthV: [8]"),
             std::string("BenchmarkProblems:\n- - DataType: h\n  - ForkParameters:\n    - DepthU: [8]\n"
                         "    - LdsPadA: [0, 4]\n    - DepthU: [8, 16]\n"),
         }) {
        EXPECT_EQ(mend(text).text, text);
        EXPECT_EQ(lintText(text).size(), 1) << text;
    }
}

TEST(ParameterReference, ThePageIsInStepWithTheTable) {
    EXPECT_TRUE(support::readFile("docs/config-authors/parameters.md") == parameterReference())
        << "Run: build/kernelpin parameters > docs/config-authors/parameters.md";
}

} // namespace
} // namespace kernelpin::lint

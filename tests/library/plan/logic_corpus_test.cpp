// Logic files as inputs of lint, check and accept.
#include "tests/library/library_workspace.hpp"

namespace kernelpin::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class LogicCorpus : public LibraryWorkspace {
protected:
    LogicCorpus() { options.corpus = "logic"; }
};

TEST_F(LogicCorpus, PinsKernelsIndicesAndSelections) {
    const LogicText exact{.solutionKeys = {"", ", DepthU: 32"}};
    write("a.yaml", exact);
    write("b.yaml", {.solutionKeys = {", DepthU: 64"}, .matching = "GridBased"});
    ASSERT_TRUE(ends(accept(), 0));
    EXPECT_THAT(support::readFile("baselines/a.yaml.gfx942.problem0.json"),
                AllOf(HasSubstr(R"({"key":"SolutionIndex=1","status":"accepted")"),
                      HasSubstr(R"({"solution":1,"index":621281281})"),
                      HasSubstr(R"({"size":"64,64,1,64","selects":"solution 0"})"),
                      HasSubstr(R"({"size":"63,63,1,63","selects":"solution 0 of b.yaml"})")));
    EXPECT_TRUE(ends(check(), 0));

    write("a.yaml", {.solutionKeys = exact.solutionKeys, .rows = "[[64, 64, 1, 64], [1, 1.0]]"});
    EXPECT_TRUE(ends(check(), 1, {"[selection]", "size 64,64,1,64: solution 0 -> solution 1"}));

    // One file's solutions move the indices of the next, also when only that one is checked.
    write("a.yaml", {});
    options.filters = {"b.yaml"};
    EXPECT_TRUE(ends(check(), 1, {"[index]", "solution 0: 621281282 -> 621281281"}));

    write("a.yaml", exact);
    tamperWithCode("s_endpgm", "s_sleep 1\ns_endpgm");
    EXPECT_TRUE(ends(check(), 1, {"+s_sleep"}));
}

TEST_F(LogicCorpus, PinsWhatAFileAloneRefuses) {
    write("a.yaml", {.solutionKeys = {"", ", PersistentKernel: 1"}});
    ASSERT_TRUE(ends(accept(), 0));
    EXPECT_THAT(support::readFile("baselines/a.yaml.gfx942.problem0.json"),
                HasSubstr(R"({"key":"SolutionIndex=1","status":"unsupported")"));
    EXPECT_TRUE(ends(run({"generate", "logic/a.yaml", "--arch", "gfx90a", "-o", "kernels"}), 2, {"is for gfx942"}));
}

TEST_F(LogicCorpus, BuildsASolutionWithAnUnknownKeyAndSaysWhatItPassedOver) {
    write("a.yaml", {.solutionKeys = {", DepthV: 32, OptNoLoadLoop: 0"}});
    EXPECT_TRUE(ends(run({"generate", "logic/a.yaml", "--arch", "gfx942", "-o", "kernels"}), 0,
                     {"a.yaml:6: warning: ignored, as unknown to this generator: DepthV",
                      "hints, which change no kernel: OptNoLoadLoop", "Wrote 1 kernel and"}));
    EXPECT_TRUE(ends(run({"library", "create", "logic", "out"}), 0, {"a.yaml:6: ignored, as unknown"}));
    EXPECT_TRUE(ends(run({"generate", "logic/a.yaml", "--arch", "gfx940", "-o", "kernels"}), 2,
                     {"LLVM and TensileLite have dropped it"}));
}

TEST_F(LogicCorpus, IsLintedStrictlyAndMended) {
    write("a.yaml", {.solutionKeys = {", SourceSwap: 1, LoopIters: 2",
                                      ", DepthV: 32, PersistentKernel: 1, StaggerU: 3, SolutionIndex: 7"},
                     .rows = "[[1, 1, 1, 1], [0, 0]], [[1, 1, 1, 1], [1, 0]]"});
    EXPECT_TRUE(ends(run({"lint", "logic"}), 1,
                     {"a.yaml:6:", "SourceSwap takes a boolean",
                      "unknown key DepthV in a solution; the nearest name is DepthU", "PersistentKernel is retired",
                      "StaggerU cannot be 3", "SolutionIndex is 7", "another solution", "6 findings"}));
    write("a.yaml", {.solutionKeys = {", SourceSwap: 1, ClusterLocalRead: false"}});
    EXPECT_TRUE(ends(run({"lint", "logic", "--fix"}), 0, {"after 2 fixes"}));
    EXPECT_EQ(support::readFile("logic/a.yaml"),
              LogicText{.solutionKeys = {", SourceSwap: True, ClusterLocalRead: 0"}}.text());
    write("a.yaml", {.rows = "[[1, 1, 1, 1], [3, 0]]"});
    EXPECT_TRUE(ends(run({"lint", "logic"}), 1, {"a.yaml:8:", "there is no solution 3"}));
}

} // namespace
} // namespace kernelpin::tests

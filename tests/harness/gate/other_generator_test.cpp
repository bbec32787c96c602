// Samples, flips, gaps, covers, lint and floors, for a generator that is handed configs.
#include "harness/audit/command_keys.hpp"
#include "tests/harness/gate/kernel_workspace.hpp"

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::HasSubstr;
using testing::Not;

const fs::path mock = fs::absolute("tests/harness/gate/mock_generator.py");

/// A problem with one size group. `Twist` and `Veer` are keys of the mock alone.
std::string problem(std::string_view type, std::initializer_list<std::string_view> fork) {
    std::string text = fmt::format("  - - DataType: {}\n    - ForkParameters:\n", type);
    for (const std::string_view line : fork) {
        text += fmt::format("        - {}\n", line);
    }
    return text;
}

class OtherGenerator : public KernelWorkspace {
protected:
    OtherGenerator() {
        writeFile("kernel.s", plainKernel("NAME", "CODE"));
        fs::copy_file(mock, "mock.py");
    }

    static void config(const std::string& name, const std::string& problems) {
        writeFile("corpus/" + name, "BenchmarkProblems:\n" + problems);
    }

    Result with(std::vector<std::string> arguments, const std::string& modes = "") {
        arguments.insert(arguments.end(), {"--arch=gfx942", "--generator=python3 -S mock.py {config} {out} " + modes});
        return run(arguments);
    }
};

TEST_F(OtherGenerator, ASampleIsRecordedAndMayHaveKeysThatOnlyTheGeneratorKnows) {
    config("a.yaml", problem("h", {"DepthU: [16, 32, 64]", "Twist: [0, 1, 2]"}) + problem("s", {"DepthU: [8]"}));
    ASSERT_TRUE(ends(with({"accept", "--sample=3", "--reason=r"}), 0));
    EXPECT_TRUE(ends(with({"check"}), 0, {"4 kernels"}));
    EXPECT_TRUE(ends(with({"check", "--sample=0"}), 1, {"sample 3 -> all", "10 kernels"}));
    writeFile("corpus/a.yaml", "tile: 16\n");
    EXPECT_TRUE(ends(with({"check"}), 2, {"a.yaml: the file has no BenchmarkProblems, so it has no candidates"}));
}

TEST_F(OtherGenerator, ASampleWithNoValidCandidateHidesNoLaterGroupAndNoCrash) {
    const std::string rejected = problem("h", {"DepthU: [48]", "Twist: [0, 1]"});
    config("a.yaml", rejected + problem("s", {"DepthU: [8]"}));
    ASSERT_TRUE(ends(with({"accept", "--sample=1", "--reason=r"}), 0));
    EXPECT_TRUE(ends(with({"check"}), 0, {"1 kernel"}));
    EXPECT_THAT(readFile("baselines/a.yaml.gfx942.json"), HasSubstr("DepthU is no power of two"));
    config("a.yaml", rejected + problem("s", {"InnerUnroll: [2]"}));
    EXPECT_TRUE(ends(with({"check"}), 1, {"generator-failed", "IndexError"}));
    config("a.yaml", rejected + problem("s", {"Nonsense: [2]"}));
    EXPECT_TRUE(ends(with({"check"}), 1, {"generator-failed", "Invalid parameter name: Nonsense"}));
}

TEST_F(OtherGenerator, AFailingStatusIsARejectionOnlyIfEachCandidateHasOne) {
    config("a.yaml", problem("h", {"DepthU: [16, 32, 64]"}));
    const auto accepting = [&](const std::string& script) {
        return run({"accept", "--arch=gfx942", "--sample=2", "--allow-empty", "--dry-run",
                    "--generator=sh -c '" + script + "; exit 1' {config} {out}"});
    };
    EXPECT_TRUE(ends(accepting("echo reject: a; echo reject: b"), 0));
    EXPECT_TRUE(ends(accepting("echo reject: a"), 1, {"generator-failed"}));
    EXPECT_TRUE(ends(accepting("echo reject: a; echo reject: b; kill -TERM $$"), 1, {"generator-failed"}));
    EXPECT_TRUE(ends(accepting("echo TensileInstructions::FATAL: no such type"), 1, {"generator-failed"}));
}

TEST_F(OtherGenerator, FlipsTellACollisionFromARejectionAndACrash) {
    config("a.yaml", problem("h", {"DepthU: [32]", "Twist: [1]"}));
    writeFile("corpus/b.yaml",
              "TestParameters: {marks: [xfail]}\nBenchmarkProblems:\n" + problem("h", {"DepthU: [8]"}));
    EXPECT_TRUE(ends(with({"audit-names", "--flip=DepthU,StaggerU,BufferLoad"}), 0,
                     {"0 faults", "7 flips of 1 base solution, of which the generator rejects 1"}));
    EXPECT_TRUE(ends(with({"audit-names", "--flip=SourceSwap"}), 1,
                     {"SourceSwap changes the code but not the name: on a.yaml:gfx942:problem0 [only], its default "
                      "and 1 both give k_DataTypeh_DepthU32_Twist1"}));
    EXPECT_TRUE(ends(with({"audit-names", "--flip=InnerUnroll"}), 1,
                     {"the generator crashes on a.yaml:gfx942:problem0", "IndexError: no registers are left"}));
    EXPECT_TRUE(ends(with({"audit-names", "--flip=InnerUnroll,Twist", "--no-flip=InnerUnroll"}), 0));
    EXPECT_TRUE(ends(with({"audit-names", "--flip=Nonsense"}), 2, {"Nonsense is no key"}));
}

TEST_F(OtherGenerator, AKeyThatNoFlipReachedIsNamed) {
    config("a.yaml", problem("h", {"Twist: [1]"}));
    EXPECT_TRUE(
        ends(with({"audit-names", "--flip=Twist"}), 0, {"Not audited, since no other value gave a kernel: Twist"}));
}

TEST(CommandKeys, LeaveOutTheTypesThatTensileLite433Lacks) {
    const config::Parameter* row = findParameter(config::Section::ProblemType, "DataTypeA");
    std::vector<std::string> types;
    for (const auto& entry : audit::CommandKey{config::Section::ProblemType, "DataTypeA", row}.tableValues(nullptr)) {
        types.emplace_back(entry.value->text);
    }
    EXPECT_THAT(types, testing::IsSupersetOf({"S", "H", "F8"}));
    EXPECT_THAT(types, testing::Each(Not(testing::AnyOf("F4", "F6", "B6"))));
}

TEST_F(OtherGenerator, AKeyOfTheCorpusAloneIsFlippedAndRelativeNamesAreComparedTogether) {
    config("a.yaml", problem("h", {"Veer: [1, 2]"}));
    EXPECT_TRUE(ends(with({"audit-names", "--flip=Veer"}), 1, {"Veer changes the code but not the name"}));
    EXPECT_TRUE(ends(with({"audit-names", "--flip=SourceSwap"}, "relative"), 0));
}

TEST_F(OtherGenerator, GapsCountOnlyWhatGivesAKernel) {
    config("a.yaml", problem("h", {"DepthU: [32, 48]", "Twist: [0, 1]"}) + problem("h", {"SourceSwap: [1]"}) +
                         problem("s", {"InnerUnroll: [2]"}));
    const Result result = with({"corpus", "gaps", "--report={out}/run.info"});
    EXPECT_TRUE(ends(result, 0,
                     {"DepthU: -1 2 3 4 8 64 128 256 512 1024 48\n", "SourceSwap=1: Twist=0 Twist=1\n",
                      "give no kernel:\n    a.yaml:gfx942:problem2\n", "problem2 [only]: python3 exited with status 1",
                      "gen.py: 3-4\n"}));
    EXPECT_THAT(result.output, Not(HasSubstr("[DepthU=48")));
}

TEST_F(OtherGenerator, ACoverKeepsLinesAndBranchesAndCanBePinned) {
    config("a.yaml", problem("h", {"DepthU: [16]"}) + problem("h", {"Twist: [1]"}) + problem("h", {"DepthU: [64]"}));
    config("b.yaml", problem("s", {"DepthU: [32]"}) + problem("s", {"InnerUnroll: [2]"}));
    EXPECT_TRUE(ends(with({"corpus", "cover"}), 2, {"--report"}));
    EXPECT_TRUE(ends(with({"corpus", "cover", "--report=run.info"}), 2, {"did not write this report"}));
    const auto chosen = {std::string_view("a.yaml:gfx942:problem1\nb.yaml:gfx942:problem0\n2 of 5 cases"),
                         {"3 lines and 3 branches"},
                         {"fails on b.yaml:gfx942:problem1"}};
    EXPECT_TRUE(ends(with({"corpus", "cover", "--report=run.info"}, "shared"), 0, chosen));
    ASSERT_TRUE(ends(with({"corpus", "cover", "--report={out}/run.info"}), 0, chosen));

    ASSERT_TRUE(ends(with({"accept", "--corpus=selection.json", "--reason=r"}), 0));
    EXPECT_TRUE(ends(with({"check", "--corpus=selection.json"}), 0, {"2 cases; 2 kernels"}));
    EXPECT_TRUE(ends(run({"check", "--corpus=selection.json"}), 2, {"made with --generator"}));
    config("a.yaml", problem("h", {"DepthU: [16]"}) + problem("h", {"Twist: [2]"}));
    EXPECT_TRUE(ends(with({"check", "--corpus=selection.json"}), 2, {"selection.json:6: a.yaml:gfx942:problem1 has"}));
    EXPECT_TRUE(ends(run({"lint", "selection.json"}), 1, {"changed-problem"}));
}

TEST_F(OtherGenerator, LintPassesSpellingAndTheGeneratorsOwnKeysButNoMistake) {
    const auto lint = [&](std::string_view line, const std::string& modes = "") {
        config("a.yaml", problem("h", {"StaggerU: [0]", line}));
        return with({"lint", "corpus"}, modes);
    };
    for (const std::string_view line : {"SourceSwap: [1]", "StaggerU: [0]", "Twist: [0]", "DepthU: [2048]"}) {
        EXPECT_TRUE(ends(lint(line), 0, {"0 findings", "1 more"})) << line;
        EXPECT_TRUE(ends(run({"lint", "corpus"}), 1)) << line;
    }
    EXPECT_TRUE(ends(lint("Twist: [0, 1]", "lax"), 0));
    for (const std::string_view line : {"SourceSwap: [\"False\"]", "StaggerU: [4]", "DepthUU: [32]", "DepthU: 32"}) {
        EXPECT_TRUE(ends(lint(line), 1, {"1 finding in"})) << line;
    }
    EXPECT_TRUE(ends(lint("DepthUU: [32]", "lax"), 1, {"unknown-key"}));
    EXPECT_TRUE(ends(lint("DepthU: [2048]", "lax"), 1, {"out-of-range"}));
    writeFile("corpus/a.yaml", "tile: 16\n");
    EXPECT_TRUE(ends(with({"lint", "corpus"}), 0));
}

TEST_F(OtherGenerator, TheGateHoldsAllRunsTogetherToTheFloors) {
    config("a.yaml", problem("h", {"SourceSwap: [0]"}));
    config("b.yaml", problem("s", {"Twist: [1]"}));
    ASSERT_TRUE(ends(with({"accept", "--reason=r"}), 0));
    const std::vector<std::string> gate{"gate", "--report={out}/run.info", "--no-base"};
    EXPECT_TRUE(ends(with(gate), 1, {"it has no floor", "coverage raise --report build/coverage/merged.json"}));
    ASSERT_TRUE(ends(run({"coverage", "raise", "--report=build/coverage/merged.json"}), 0));
    EXPECT_TRUE(ends(with(gate), 0, {"75.00% of lines, 75.00% of branches"}));
    EXPECT_TRUE(ends(with({"gate", "--report=run.info", "--no-base"}, "shared"), 0, {"75.00% of lines, 75.00%"}));
    EXPECT_TRUE(ends(with(gate, "shared"), 2, {"no run of --generator wrote this report"}));
    EXPECT_TRUE(ends(with({"gate", "a.yaml", gate[1]}), 0, {"floors hold for the whole corpus"}));

    config("b.yaml", problem("s", {"Twist: [0]"}));
    ASSERT_TRUE(ends(with({"accept", "--reason=r"}), 0));
    EXPECT_TRUE(ends(with(gate), 1, {"gen.py: ", "50.00%"}));
}

} // namespace
} // namespace kernelpin::tests

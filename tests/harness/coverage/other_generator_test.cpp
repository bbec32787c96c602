// Floors for a project that has only a report of its coverage.
#include "harness/coverage/floors.hpp"
#include "tests/harness/coverage/shell.hpp"
#include "tests/harness/gate/kernel_workspace.hpp"

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;

class ReportedFloors : public KernelWorkspace {
protected:
    /// A record for a file of 100 lines, the first `covered` of which ran.
    static std::string record(const std::string& file, int covered, bool hasBranches = true) {
        std::string text = "SF:" + file + (hasBranches ? "\nBRDA:1,0,0,1\nBRDA:1,0,1,1\n" : "\n");
        for (int line = 1; line <= 100; ++line) {
            text += fmt::format("DA:{},{}\n", line, line <= covered ? 1 : 0);
        }
        return text + "end_of_record\n";
    }

    static void measure(const std::string& records) { support::writeFile("lcov.info", records); }

    Result coverage(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "coverage");
        arguments.emplace_back("--report=lcov.info");
        return run(arguments);
    }

    /// Commits floors of 90% for a.py and 50% for b.py.
    void start(std::vector<std::string> flags = {}) {
        shell("git init --initial-branch=main; touch a.py b.py");
        measure(record("a.py", 90) + record("b.py", 50));
        flags.insert(flags.begin(), "raise");
        ASSERT_TRUE(ends(coverage(flags), 0));
        shell("git add .; git commit -m floors");
    }

    /// Checks with the floors edited by hand, and puts them back.
    Result checkEdited(const std::string& sedScript) {
        const std::string before = support::readFile("coverage/floors.json");
        shell("sed -i '" + sedScript + "' coverage/floors.json");
        Result result = coverage({"check"});
        support::writeFile("coverage/floors.json", before);
        return result;
    }
};

TEST_F(ReportedFloors, AreAStepOfTheGateThatNeedsTheReport) {
    support::writeFile("out/k.s", plainKernel("k"));
    ASSERT_TRUE(ends(accept(), 0));
    EXPECT_TRUE(ends(run({"gate", "--kernels=out"}), 0, {"coverage needs --report"}));
    start();
    const std::vector<std::string> gate{"gate", "--kernels=out", "--arch=gfx942", "--report=lcov.info"};
    EXPECT_TRUE(ends(run(gate), 0, {"coverage     passed"}));
    EXPECT_TRUE(ends(run({"gate", "--kernels=out"}), 2, {"give one with --report FILE"}));
    measure(record("a.py", 89) + record("b.py", 50));
    EXPECT_TRUE(ends(run(gate), 1, {"uncovered lines: 90-100", "lower a.py --reason TEXT --report lcov.info"}));
}

TEST_F(ReportedFloors, FindTheBaseThoughTheirFolderIsMissing) {
    start();
    fs::remove_all("coverage");
    const Result result = coverage({"check", "--base=main"});
    EXPECT_TRUE(ends(result, 1, {"a.py: it has no floor"}));
    EXPECT_THAT(result.output, testing::Not(testing::HasSubstr("git")));
}

TEST_F(ReportedFloors, AToleranceIsStatedAndNeverRatchetsDown) {
    start({"--tolerance=1"});
    measure(record("a.py", 89) + record("b.py", 50));
    EXPECT_TRUE(ends(coverage({"check"}), 0, {"Tolerance: 1.00 points; floors that need it: 1\n    a.py: 89.00%"}));
    EXPECT_TRUE(ends(coverage({"raise"}), 0, {"No floor can rise"}));
    measure(record("a.py", 88) + record("b.py", 50));
    EXPECT_TRUE(ends(coverage({"check"}), 1, {"over 1.00 points below the floor of 90.00%"}));
}

TEST_F(ReportedFloors, AWiderToleranceNeedsAReason) {
    start({"--tolerance=1"});
    EXPECT_TRUE(ends(checkEdited("/tolerance/s/1.00/2/"), 1, {"widened from 1.00 to 2.00 points with no reason"}));
    EXPECT_TRUE(ends(coverage({"raise", "--tolerance=2"}), 2, {"never widens"}));
    EXPECT_TRUE(ends(coverage({"lower", "--tolerance=nan", "--reason=noise"}), 2, {"no percentage"}));
    ASSERT_TRUE(ends(coverage({"lower", "--tolerance=2", "--reason=noise"}), 0));
    EXPECT_TRUE(ends(coverage({"check"}), 0));
    EXPECT_TRUE(ends(checkEdited("/tolerance/s/2.00/3/"), 1, {"with no reason"}));
    ASSERT_TRUE(ends(coverage({"raise", "--tolerance=0.5"}), 0));
    shell("git commit -am narrow");
    EXPECT_TRUE(ends(checkEdited("/tolerance/s/0.50/2/"), 1, {"with no reason"}));
}

TEST_F(ReportedFloors, TheTotalCatchesWhatNoFilesFloorDoes) {
    start({"--total"});
    EXPECT_TRUE(ends(checkEdited("/total/s/70.00/60/"), 1, {"all files: its floor was lowered"}));
    EXPECT_TRUE(ends(checkEdited("/total/d"), 1, {"all files: its floor was removed"}));
    measure(record("a.py", 90) + record("b.py", 50) + record("c.py", 10));
    ASSERT_TRUE(ends(coverage({"raise"}), 0));
    EXPECT_TRUE(ends(coverage({"check"}), 1, {"all files: the corpus covers 50.00%", "lower --total"}));
    ASSERT_TRUE(ends(coverage({"lower", "--total", "--reason=a new part"}), 0));
    EXPECT_TRUE(ends(coverage({"check"}), 0));
}

TEST_F(ReportedFloors, AFileLeavesTheReportOnlyWithAReasonOrByBeingDeleted) {
    start();
    measure(record("b.py", 50));
    EXPECT_TRUE(ends(coverage({"check"}), 1, {"a.py: it has a floor, but the report has no such file"}));
    EXPECT_TRUE(ends(checkEdited("/a.py/d"), 1, {"a.py: the file is still here"}));
    ASSERT_TRUE(ends(coverage({"lower", "a.py", "--reason=vendored"}), 0));
    EXPECT_TRUE(ends(coverage({"check"}), 0));
    EXPECT_TRUE(ends(checkEdited("/vendored/d"), 1, {"a.py: the file is still here"}));
    fs::remove("a.py");
    EXPECT_TRUE(ends(checkEdited("/vendored/d"), 0));
}

TEST_F(ReportedFloors, FullBranchFloorsNeedBranchesToo) {
    start();
    measure(record("a.py", 90, false) + record("b.py", 50, false));
    EXPECT_TRUE(ends(coverage({"check"}), 1, {"counts no branches"}));
    EXPECT_TRUE(ends(coverage({"raise"}), 2, {"counts no branches"}));
    EXPECT_TRUE(ends(checkEdited("/needs_branches/d"), 1, {"needs_branches was removed"}));
}

TEST_F(ReportedFloors, BranchesCanBeMeasuredLater) {
    measure(record("a.py", 90, false));
    ASSERT_TRUE(ends(coverage({"raise"}), 0));
    EXPECT_TRUE(ends(coverage({"check", "--no-base"}), 0, {"no branches counted"}));
    measure(replaceAll(record("a.py", 90), "0,1,1", "0,1,0"));
    EXPECT_TRUE(ends(coverage({"check", "--no-base"}), 0, {"50.00% of branches"}));
}

TEST_F(ReportedFloors, ChangedLinesAreFoundInAFolderOfTheRepository) {
    start();
    shell("mkdir part; cd part; echo > old.py; git add .; git commit -m part; seq 3 >> old.py; touch new.py");
    fs::current_path("part");
    measure(record("old.py", 3) + record("new.py", 100));
    ASSERT_TRUE(ends(coverage({"raise"}), 0));
    EXPECT_TRUE(ends(coverage({"check"}), 0, {"102 of 103 are covered\n    not covered in old.py: 4"}));
}

TEST(FloorsFile, Format1IsWrittenBackAsItWas) {
    const std::string text = R"({
  "format": 1,
  "compiler": "GNU 12.2.0",
  "files": {
    "a.cpp": {"lines": 100.00, "branches": 97.50}
  }
}
)";
    EXPECT_EQ(coverage::floorsText(coverage::parseFloors(text, "floors")), text);
}

} // namespace
} // namespace kernelpin::tests

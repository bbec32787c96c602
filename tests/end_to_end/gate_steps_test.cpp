// The ways in which a gate decays, each shown to fail it. The tests share one small project, with real floors.
#include "harness/cli/gate_command.hpp"
#include "harness/coverage/floors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/process.hpp"
#include "tests/end_to_end/run_program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view halfConfig = R"(TestParameters: {marks: [skip-gfx90a]}
BenchmarkProblems:
- - {DataType: h, HighPrecisionAccumulate: True, TransposeA: True, TransposeB: True}
  - ForkParameters: [MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 1]], DepthU: [64], PrefetchLocalRead: [2]]
)";

constexpr std::string_view activationConfig = R"(TestParameters: {marks: [skip-gfx90a, skip-gfx950]}
BenchmarkProblems:
- - {DataType: s, Activation: True, ActivationType: all}
  - ForkParameters: [MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 1, 1]]]
)";

class GateSteps : public testing::Test {
protected:
    static void SetUpTestSuite() {
        original = std::make_unique<support::TemporaryFolder>();
        const fs::path& root = original->path();
        writeFile(root / "corpus/half.yaml", halfConfig);
        writeFile(root / "corpus/activation.yaml", activationConfig);
        const std::vector<std::vector<std::string>> commands{
            {"accept", "--no-verify", "--reason", "First"},
            {"coverage", "raise", "--floors", root / "floors.json", "--reports", root / "reports"}};
        for (std::vector<std::string> command : commands) {
            command.insert(command.end(), {"--corpus", root / "corpus", "--baselines", root / "baselines"});
            const ProgramRun run = runProgram(command);
            ASSERT_EQ(run.status, ExitStatus::Success) << run.out << run.err;
        }
        fs::rename(root / "reports/coverage.json", root / "report.json");
        fs::remove_all(root / "reports");
        for (const char* git :
             {"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm Base"}) {
            ASSERT_TRUE(support::runProcess({"sh", "-c", std::string("git ") + git}, {root}).succeeded());
        }
    }

    static void TearDownTestSuite() { original.reset(); }

    GateSteps() {
        fs::copy(original->path(), root, fs::copy_options::recursive);
        options.check.corpus = root / "corpus";
        options.check.baselines = root / "baselines";
        options.check.skipsVerification = true;
        options.coverage = {.floors = root / "floors.json", .report = root / "report.json", .output = root / "reports"};
    }

    std::string gate(ExitStatus expected) {
        std::ostringstream out;
        EXPECT_EQ(runGate(options, {out, out}), expected) << out.str();
        return out.str();
    }

    void editReport(const std::function<void(nlohmann::json& files)>& edit) {
        nlohmann::json report = nlohmann::json::parse(readFile(root / "report.json"));
        edit(report["files"]);
        writeFile(root / "report.json", report.dump());
    }

    static inline std::unique_ptr<support::TemporaryFolder> original;
    support::TemporaryFolder folder;
    fs::path root = folder.path();
    GateOptions options;
};

TEST_F(GateSteps, PassAsTheyWereSetUp) {
    EXPECT_THAT(gate(ExitStatus::Success),
                ContainsRegex("lint +passed.*\ncheck +passed.*\naudit-names +passed.*\ncoverage +passed[ .0-9]*\n$"));
}

TEST_F(GateSteps, AllRunThoughOneFails) {
    writeFile(root / "corpus/half.yaml", std::string(halfConfig) + "Typo: 1\n");
    options.skipped = {"audit-names"};
    EXPECT_THAT(gate(ExitStatus::Findings),
                ContainsRegex("lint +failed.*\ncheck +passed.*\naudit-names +skipped.*\ncoverage +passed"));
}

TEST_F(GateSteps, FailTheReportsWhicheverOfThemFails) {
    options.skipped = {"audit-names"};
    options.check.markdown = root / "summary.md";
    options.check.junit = root / "junit.xml";
    gate(ExitStatus::Success);
    EXPECT_THAT(readFile(root / "summary.md"), HasSubstr("Passed"));

    writeFile(root / "corpus/half.yaml", std::string(halfConfig) + "Typo: 1\n");
    fs::remove(root / "report.json");
    gate(ExitStatus::Findings);
    EXPECT_THAT(readFile(root / "summary.md"),
                ContainsRegex("Failed: .*2 other errors.*lint failed: .*coverage failed: "));
    EXPECT_THAT(readFile(root / "junit.xml"), ContainsRegex("failures=\"2\".*Typo"));

    // No report of an earlier run is left standing.
    fs::remove_all(root / "corpus");
    gate(ExitStatus::BadInput);
    EXPECT_THAT(readFile(root / "junit.xml"), ContainsRegex("check failed: [^\n]*there is no such corpus"));
}

TEST_F(GateSteps, FailOnACorpusFileRemovedWithItsBaseline) {
    fs::remove(root / "corpus/activation.yaml");
    for (const fs::directory_entry& entry : fs::directory_iterator(root / "baselines")) {
        if (entry.path().filename().string().starts_with("activation")) {
            fs::remove_all(entry.path());
        }
    }
    options.coverage.report.clear();
    const std::string out = gate(ExitStatus::Findings);
    EXPECT_THAT(out, ContainsRegex("check +passed.*coverage +failed"));
    EXPECT_THAT(out, ContainsRegex("activation.cpp: the corpus covers [^\n]*\n +uncovered lines: [0-9]"));
    EXPECT_THAT(readFile(root / "reports/cobertura.xml"), HasSubstr("generator/kernel/activation.cpp"));
    EXPECT_TRUE(fs::exists(root / "reports/html/index.html"));
}

TEST_F(GateSteps, CountNeitherFailingCasesNorExpectedFailuresAsCoverage) {
    std::string edited(halfConfig);
    edited.replace(edited.find("[64]"), 4, "[128]").replace(edited.find("skip-gfx90a"), 0, "xfail-gfx950, ");
    writeFile(root / "corpus/half.yaml", edited);
    const std::vector<corpus::Case> cases = casesThatAddCoverage(gate::check(options.check));
    ASSERT_EQ(cases.size(), 1);
    EXPECT_EQ(cases[0].id(), "activation.yaml:gfx942:problem0");
}

TEST_F(GateSteps, FailOnAnUntestedNewSourceFile) {
    writeFile(root / "generator/new.cpp", "int f() {\n    return 1;\n}\n");
    editReport([](nlohmann::json& files) {
        files.push_back(nlohmann::json::parse(R"({"file": "generator/new.cpp", "lines": [
            {"line_number": 1, "count": 0}, {"line_number": 2, "count": 0}]})"));
    });
    const std::string out = gate(ExitStatus::Findings);
    EXPECT_THAT(out, HasSubstr("generator/new.cpp: it has no floor"));
    EXPECT_THAT(out, HasSubstr("0 of 2 are covered\n    not covered in generator/new.cpp: 1-2"));
}

TEST_F(GateSteps, FailOnAMissingOrEmptyReport) {
    editReport([](nlohmann::json& files) { files.clear(); });
    EXPECT_THAT(gate(ExitStatus::Findings), HasSubstr("the coverage report is empty"));
    fs::remove(root / "report.json");
    EXPECT_THAT(gate(ExitStatus::Findings), HasSubstr("the coverage report is missing"));
}

TEST_F(GateSteps, FailOnAFloorLoweredByHandButNotOnOneLoweredWithAReason) {
    const std::string file = "generator/kernel/gemm.cpp";
    const std::string committed = readFile(root / "floors.json");
    coverage::Floors floors = coverage::parseFloors(committed, "floors");
    floors.files.at(file).level.lines -= 1;
    writeFile(root / "floors.json", floorsText(floors));
    EXPECT_THAT(gate(ExitStatus::Findings), HasSubstr(file + ": its floor was lowered"));

    writeFile(root / "floors.json", committed);
    editReport([&](nlohmann::json& files) {
        for (nlohmann::json& each : files) {
            if (each["file"] == file) {
                each["lines"].push_back({{"line_number", 9999}, {"count", 0}});
            }
        }
    });
    gate(ExitStatus::Findings);
    runProgram({"coverage", "lower", file, "--reason", "A guard", "--floors", root / "floors.json", "--report",
                root / "report.json"});
    gate(ExitStatus::Success);
}

TEST_F(GateSteps, FailOnAParameterDroppedFromTheName) {
    options.check.generate = [](const config::ProblemType& problem, const config::Parameters& parameters,
                                const target::Target& target) {
        Outcome outcome = generate(problem, parameters, target);
        config::Parameters unnamed = parameters;
        unnamed.preloadKernArgs = true;
        if (outcome.kernel) {
            outcome.kernel->name = generate(problem, unnamed, target).kernel.value_or(*outcome.kernel).name;
        }
        return outcome;
    };
    const std::string out = gate(ExitStatus::Findings);
    EXPECT_THAT(out, HasSubstr("PreloadKernArgs changes the code but not the name"));
    EXPECT_THAT(out, ContainsRegex("check +passed.*audit-names +failed"));
}

TEST_F(GateSteps, FailOnAParameterMadeInert) {
    options.check.generate = [](const config::ProblemType& problem, config::Parameters parameters,
                                const target::Target& target) {
        parameters.sourceSwap = false;
        return generate(problem, parameters, target);
    };
    const std::string out = gate(ExitStatus::Findings);
    EXPECT_THAT(out, HasSubstr("SourceSwap is declared to change the code, but never did"));
    EXPECT_THAT(out, ContainsRegex("check +passed.*audit-names +failed"));
}

TEST_F(GateSteps, ACoverDropsWhatAddsNoLinesAndCanBeChecked) {
    writeFile(root / "corpus/twin.yaml", activationConfig);
    const ProgramRun cover =
        runProgram({"corpus", "cover", root / "corpus", "--arch", "gfx942", "-o", root / "few.json"});
    EXPECT_THAT(cover.out, HasSubstr("activation.yaml:gfx942:problem0\nhalf.yaml:gfx942:problem0\n2 of 3 cases"));
    for (std::vector<std::string> command : {std::vector<std::string>{"accept", "--reason", "Few"}, {"check"}}) {
        command.insert(command.end(), {"--corpus", root / "few.json", "--baselines", root / "few", "--no-verify"});
        const ProgramRun run = runProgram(command);
        EXPECT_EQ(run.status, ExitStatus::Success) << run.out << run.err;
    }
}

TEST_F(GateSteps, GapsNameWhatTheCorpusLacksAndNothingThatItHas) {
    const std::string out = runProgram({"corpus", "gaps", root / "corpus"}).out;
    for (const char* gap : {"SourceSwap: 1\n", " DataType=H", "lds-overflow", "v_mfma_f64_16x16x4_f64"}) {
        EXPECT_THAT(out, HasSubstr(gap));
    }
    for (const char* reached : {"TransposeA:", "s_endpgm", "v_mfma_f32_16x16x16_f16"}) {
        EXPECT_THAT(out, Not(HasSubstr(reached)));
    }
}

TEST(OurCorpus, ReachesEveryDiagnosticCode) {
    EXPECT_THAT(runProgram({"corpus", "gaps"}).out, HasSubstr("Diagnostic codes that no candidate gets: none"));
}

} // namespace
} // namespace kernelpin::cli

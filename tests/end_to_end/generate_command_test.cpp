#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/end_to_end/run_program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using testing::HasSubstr;

class GenerateCommand : public testing::Test {
protected:
    GenerateCommand() {
        support::writeFile(config, R"(BenchmarkProblems:
- - {DataType: s}
  - ForkParameters: [MatrixInstruction: &mi [[16, 16, 4, 1, 1, 1, 1, 1, 1]], DepthU: [32, 3], StreamK: [0, 5]]
  - ForkParameters: [MatrixInstruction: *mi, DepthU: [32], WorkGroupMapping: [3]]
- - {DataType: i64}
)");
    }

    ProgramRun generate(std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"generate", config, "--arch", "gfx942", "-o", output});
        return runProgram(more);
    }

    std::vector<nlohmann::json> candidates() const {
        const std::string text = readFile(output / "candidates.jsonl");
        std::vector<nlohmann::json> lines;
        for (const std::string_view line : support::linesOf(text)) {
            lines.push_back(nlohmann::json::parse(line));
        }
        return lines;
    }

    support::TemporaryFolder folder;
    fs::path config = folder.path() / "config.yaml";
    fs::path output = folder.path() / "out";
};

TEST_F(GenerateCommand, WritesALineForEachCandidateAndAFileForEachKernel) {
    ASSERT_EQ(generate().status, ExitStatus::Success);
    const std::vector<nlohmann::json> lines = candidates();
    ASSERT_EQ(lines.size(), 6);
    EXPECT_EQ(lines[0]["status"], "accepted");
    EXPECT_EQ(lines[0]["parameters"]["DepthU"], 32);
    EXPECT_EQ(lines[0]["derived"]["MacroTile0"], 16);
    EXPECT_EQ(lines[1]["status"], "rejected");
    EXPECT_EQ(lines[2]["status"], "unsupported");
    EXPECT_EQ(lines[2]["diagnostics"][0]["parameter"], "StreamK");
    EXPECT_EQ(lines[4]["group"], 1);
    EXPECT_EQ(lines[5]["problem"], 1);

    EXPECT_EQ(lines[4]["file"], lines[0]["file"]);
    EXPECT_EQ(std::distance(fs::directory_iterator(output), {}), 2);
    EXPECT_THAT(readFile(output / lines[0]["file"].get<std::string>()),
                testing::AllOf(HasSubstr("work_group_mapping: 3"), HasSubstr("work_group_mapping: 8")));
}

TEST_F(GenerateCommand, TakesAProblemAndASample) {
    EXPECT_EQ(generate({"--problem", "0.0", "--sample", "3"}).status, ExitStatus::Success);
    EXPECT_EQ(candidates().size(), 3);
    EXPECT_EQ(generate({"--problem", "1"}).status, ExitStatus::Success);
    EXPECT_EQ(candidates().size(), 1);
    const ProgramRun missing = generate({"--problem", "2"});
    EXPECT_EQ(missing.status, ExitStatus::BadInput);
    EXPECT_THAT(missing.err, HasSubstr("there is no problem 2"));
}

TEST_F(GenerateCommand, TakesTheRuntimeFromTheFileUnlessItIsNamed) {
    const auto isForFive = [&](std::vector<std::string> more) {
        EXPECT_EQ(generate(std::move(more)).status, ExitStatus::Success);
        return candidates().at(0)["kernel"].get<std::string>().find("_RT5") != std::string::npos;
    };
    EXPECT_FALSE(isForFive({}));
    EXPECT_TRUE(isForFive({"--runtime", "5.0"}));
    support::writeFile(config, "GlobalParameters: {MinimumRequiredVersion: 5.0.0}\n" + readFile(config));
    EXPECT_TRUE(isForFive({}));
    EXPECT_FALSE(isForFive({"--runtime", "4.33"}));
    EXPECT_EQ(generate({"--runtime", "6"}).status, ExitStatus::BadInput);
}

TEST_F(GenerateCommand, GivesTheSameKernelsAfterLintHasFixedTheConfig) {
    support::writeFile(config, "BenchmarkProblems:\n- - {DataType: s, TransposeA: 1}\n  - ForkParameters:\n"
                               "    - SourceSwap: [0]\n    - SourceSwap: [1]\n"
                               "    - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]\n");
    fs::permissions(config, fs::perms::owner_all);
    generate();
    const std::vector<nlohmann::json> before = candidates();
    EXPECT_EQ(runProgram({"lint", config}).status, ExitStatus::Findings);
    EXPECT_EQ(runProgram({"lint", "--fix", config}).status, ExitStatus::Success);
    EXPECT_EQ(fs::status(config).permissions(), fs::perms::owner_all);
    generate();
    EXPECT_EQ(candidates(), before);
}

TEST_F(GenerateCommand, ItsKernelsPassTheNameAuditUntilOneIsEdited) {
    generate();
    const fs::path kernel = output / candidates()[0]["file"].get<std::string>();
    std::string text = readFile(kernel);
    support::writeFile(output / "copy.s", text);
    EXPECT_EQ(runProgram({"audit-names", "--kernels", output}).status, ExitStatus::Success);
    support::writeFile(output / "copy.s", text.insert(text.find("s_endpgm"), "v_mov_b32 v0, 1\n"));
    EXPECT_EQ(runProgram({"audit-names", "--kernels", output}).status, ExitStatus::Findings);
}

} // namespace
} // namespace kernelpin::cli

#include "harness/support/files.hpp"
#include "tests/end_to_end/run_program.hpp"

#include <gmock/gmock.h>

namespace kernelpin::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Init, WritesACorpusThatPasses) {
    const support::TemporaryFolder folder;
    ASSERT_EQ(runProgram({"init", folder.path()}).status, ExitStatus::Success);
    const ProgramRun check =
        runProgram({"check", "--corpus", folder.path() / "corpus", "--baselines", folder.path() / "baselines"});
    EXPECT_EQ(check.status, ExitStatus::Success) << check.out << check.err;
}

TEST(Init, LeavesAnExistingCorpusAlone) {
    const support::TemporaryFolder folder;
    const std::filesystem::path config = folder.path() / "corpus/gemm/f16_tn.yaml";
    support::writeFile(config, "mine");
    const ProgramRun run = runProgram({"init", folder.path()});
    EXPECT_EQ(run.status, ExitStatus::BadInput);
    EXPECT_THAT(run.err, HasSubstr("already there"));
    EXPECT_EQ(support::readFile(config), "mine");
}

TEST(Init, WithoutLlvmWritesNothingAndSaysWhatToInstall) {
    const support::TemporaryFolder folder;
    const ProgramRun run = runProgram({"init", folder.path(), "--llvm", folder.path() / "none"});
    EXPECT_EQ(run.status, ExitStatus::BadInput);
    EXPECT_THAT(run.err, HasSubstr("apt install llvm-22 lld-22"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Completion, OffersCommandsFlagsAndChoices) {
    EXPECT_EQ(runProgram({"complete", "ge"}).out, "generate\n");
    EXPECT_EQ(runProgram({"complete", "coverage", ""}).out, "check\nraise\nlower\n");
    EXPECT_EQ(runProgram({"complete", "coverage", "lower", "--rea"}).out, "--reason\n");
    EXPECT_EQ(runProgram({"complete", "check", "--level", ""}).out, "opcodes\ncode\n");
    EXPECT_EQ(runProgram({"complete", "verify", "--hel"}).out, "--help\n");
}

TEST(Completion, LeavesFilesToTheShell) {
    EXPECT_EQ(runProgram({"complete", "lint", ""}).out, "");
    EXPECT_EQ(runProgram({"complete", "check", "--corpus", "c"}).out, "");
}

TEST(ManPage, HasEachCommandWithItsOptions) {
    const std::string page = runProgram({"man"}).out;
    EXPECT_THAT(page, HasSubstr("kernelpin coverage lower"));
    EXPECT_THAT(page, HasSubstr(R"(\fB\&\-\-size\fR \fI\&M,N,BATCH,K\fR)"));
    EXPECT_THAT(page, Not(HasSubstr("kernelpin complete")));
}

} // namespace
} // namespace kernelpin::cli

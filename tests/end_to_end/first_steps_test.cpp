#include "harness/support/files.hpp"
#include "harness/toolchain/llvm.hpp"
#include "tests/end_to_end/run_program.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace kernelpin::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(CommandLine, WithNoCommandListsThem) {
    const ProgramRun bare = runProgram({});
    EXPECT_EQ(bare.status, ExitStatus::BadInput);
    EXPECT_THAT(bare.err, HasSubstr("audit-names"));
    EXPECT_THAT(runProgram({"verfy", "k.s"}).err, HasSubstr("there is no command 'verfy'"));
    EXPECT_THAT(runProgram({"coverage"}).err, HasSubstr("raise"));
    EXPECT_THAT(runProgram({"check", "--nonsense"}).err, Not(HasSubstr("no command")));
}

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

/// The installed LLVM, but for the version that it reports.
class OlderLlvm : public testing::Test {
protected:
    std::filesystem::path llvmOfVersion(unsigned version) const {
        const std::filesystem::path real = toolchain::Llvm().folder();
        const std::filesystem::path bin = folder.path() / fmt::format("llvm-{}", version);
        support::writeFile(bin / "llvm-mc",
                           fmt::format("#!/bin/sh\n[ $1 = --version ] && exec echo LLVM version {}.1.0 amdgcn\n"
                                       "exec {} \"$@\"\n",
                                       version, (real / "llvm-mc").string()));
        std::filesystem::permissions(bin / "llvm-mc", std::filesystem::perms::owner_all);
        for (const char* program : {"llvm-objdump", "llvm-dwarfdump", "ld.lld"}) {
            std::filesystem::create_symlink(real / program, bin / program);
        }
        return bin;
    }

    support::TemporaryFolder folder;
};

TEST_F(OlderLlvm, InitWritesNothing) {
    const ProgramRun run = runProgram({"init", folder.path() / "project", "--llvm", llvmOfVersion(19)});
    EXPECT_EQ(run.status, ExitStatus::BadInput);
    EXPECT_THAT(run.err, HasSubstr("is LLVM 19, which is too old. Install LLVM 22"));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "project"));
}

TEST_F(OlderLlvm, IsJudgedByTargetEvenAfterAPassWasCached) {
    const std::string older = "gemm/f16_tn.yaml:gfx942:problem0";
    const std::string newer = "gfx1250/f16.yaml:gfx1250:problem0";
    const auto accept = [&](const std::string& id, const std::filesystem::path& llvm) {
        return runProgram({"accept", id, "--dry-run", "--baselines", folder.path() / "none", "--llvm", llvm});
    };
    ASSERT_EQ(accept(newer, toolchain::Llvm().folder()).status, ExitStatus::Success);

    const std::filesystem::path llvm21 = llvmOfVersion(21);
    EXPECT_EQ(accept(older, llvm21).status, ExitStatus::Success);
    const ProgramRun refused = accept(newer, llvm21);
    EXPECT_EQ(refused.status, ExitStatus::BadInput);
    EXPECT_THAT(refused.err, HasSubstr("is LLVM 21, which is too old for gfx1250. Install LLVM 22"));

    EXPECT_EQ(accept(older, llvmOfVersion(19)).status, ExitStatus::BadInput);
    EXPECT_EQ(accept(older, folder.path() / "missing").status, ExitStatus::BadInput);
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

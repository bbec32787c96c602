#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/process.hpp"

#include <csignal>
#include <gtest/gtest.h>

namespace kernelpin::support {
namespace {

TEST(Process, CapturesBothStreamsAndTheStatus) {
    const auto result = runProcess({"sh", "-c", "echo out; echo err >&2; exit 3"});
    EXPECT_EQ(result.out, "out\n");
    EXPECT_EQ(result.err, "err\n");
    EXPECT_EQ(result.exitCode, 3);
    EXPECT_FALSE(result.succeeded());
}

TEST(Process, ReadsMoreThanAPipeHoldsFromEitherStream) {
    const auto result = runProcess({"sh", "-c", "head -c 300000 /dev/zero >&2; head -c 200000 /dev/zero"});
    EXPECT_EQ(result.err.size(), 300000);
    EXPECT_EQ(result.out.size(), 200000);
}

TEST(Process, StartsInTheGivenFolder) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "a $b", "");
    EXPECT_EQ(runProcess({"ls", "a $b"}, {.folder = folder.path()}).out, "a $b\n");
}

TEST(Process, EndsAtTheTimeLimit) {
    const auto result = runProcess({"sleep", "600"}, {.timeLimit = std::chrono::milliseconds(20)});
    EXPECT_TRUE(result.timedOut);
    EXPECT_FALSE(result.succeeded());
}

TEST(Process, RefusesAMissingProgram) {
    EXPECT_THROW(runProcess({"/no/such/program"}), InputError);
}

TEST(Process, AShellReadsQuotedWordsBack) {
    for (const std::string word : {"plain/a.s", "", "it's $HOME; `x` *"}) {
        EXPECT_EQ(runProcess({"sh", "-c", "printf '[%s]' " + shellWord(word)}).out, "[" + word + "]");
    }
    EXPECT_EQ(shellWord("plain/a.s"), "plain/a.s");
}

TEST(Hash, IsXxh3) {
    EXPECT_EQ(hexDigest(""), "2d06800538d394c2");
    EXPECT_EQ(longHexDigest(""), "99aa06d3014798d86001c324468d497f");
}

TEST(Process, IsKilledWhenItsCpuTimeIsSpent) {
    const ProcessResult result = runProcess({"sh", "-c", "while :; do :; done"}, {.budget = {.cpuSeconds = 1}});
    EXPECT_EQ(result.exitCode, signalExitBase + SIGKILL);
    EXPECT_FALSE(result.timedOut);
}

} // namespace
} // namespace kernelpin::support

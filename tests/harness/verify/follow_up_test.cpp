// Kernels with `follow_ups` and `workspace: tiles`, as a release wrote them.
#include "harness/support/files.hpp"
#include "harness/verify/verify.hpp"

#include <gmock/gmock.h>

namespace kernelpin::verify {
namespace {

using testing::HasSubstr;

std::string stored(const std::string& when) {
    return support::readFile("tests/harness/verify/follow_up_" + when + ".s");
}

KernelResult resultFor(const std::string& text, const Options& options = {.stopAtFirstFinding = true}) {
    const SourceResult result = verifySources(std::vector<toolchain::Source>{{"gemm.s", text}}, options).at(0);
    EXPECT_EQ(result.kernels.size(), 1);
    return result.kernels.at(0);
}

std::string without(std::string text, const std::string& part) {
    return text.erase(text.rfind(part), part.size());
}

TEST(StoredFollowUps, Verify) {
    for (const char* when : {"before", "after"}) {
        const KernelResult result = resultFor(stored(when));
        EXPECT_EQ(result.verdict, Verdict::Passed) << describe("gemm.s", result, {});
    }
}

TEST(StoredFollowUps, NeedTheirWorkspaceOfWholeTiles) {
    EXPECT_EQ(resultFor(without(stored("after"), ", workspace: tiles")).findings.at(0).kind, "out-of-bounds");
}

TEST(StoredFollowUps, MustBeInTheFileAndSayWhomTheyFollow) {
    std::string text = stored("after");
    text.insert(text.rfind("_reduce, when"), "_other");
    const auto results = verifySources(std::vector<toolchain::Source>{{"gemm.s", text}}, {}).at(0).kernels;
    ASSERT_EQ(results.size(), 2);
    EXPECT_THAT(results[0].findings.at(0).message, HasSubstr("lacks the follow-up kernel gemm_other_reduce"));
    EXPECT_THAT(results[1].reason, HasSubstr("runs only as a follow-up"));
}

} // namespace
} // namespace kernelpin::verify

#include "tests/harness/gate/workspace.hpp"

namespace kernelpin::tests {
namespace {

/// One candidate, whose epilogue is in the conversion kernels.
class FollowUps : public Workspace {
protected:
    FollowUps() {
        support::writeFile("corpus/a.yaml", configText("", "DepthU: [64]\n        - GlobalSplitU: [2]"));
        options.keepsAssembly = true;
        EXPECT_TRUE(ends(accept(), 0));
    }

    void tamperWithHelper(const std::string& from, const std::string& to) {
        tamper([from, to](Kernel& kernel) {
            kernel.helpers.at(0).code = replaceAll(kernel.helpers.at(0).code, from, to);
        });
    }
};

TEST_F(FollowUps, ArePinnedAndRunWithTheirMainKernel) {
    EXPECT_THAT(support::readFile("baselines/a.yaml.gfx942.problem0.json"),
                testing::ContainsRegex(R"("follow_ups":\[\{"name":"Cijk_[A-Za-z0-9_]*_PostGSU2_VW1")"));
    options.skipsVerification = false;
    EXPECT_TRUE(ends(check(), 0, {"1 kernel, 1 verified"}));
    tamperWithHelper("v_cvt_f32_i32", "v_mov_b32");
    EXPECT_TRUE(ends(check(), 1, {"follow-up Cijk_", "_VW1: ", "-v_cvt_f32_i32", "wrong-result"}));
}

TEST_F(FollowUps, ShowTheirChangedInstructions) {
    tamperWithHelper("s_endpgm", "s_waitcnt vmcnt(37)\ns_endpgm");
    EXPECT_TRUE(ends(check(), 1, {"_VW1: waits up", "vmcnt(37)"}));
}

TEST_F(FollowUps, CannotGoMissing) {
    tamper([](Kernel& kernel) { kernel.helpers.pop_back(); });
    EXPECT_TRUE(ends(check(), 1, {"follow-ups -Cijk_", "_VW4"}));
}

} // namespace
} // namespace kernelpin::tests

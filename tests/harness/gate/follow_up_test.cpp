#include "tests/harness/gate/workspace.hpp"

namespace kernelpin::tests {
namespace {

/// One candidate, whose epilogue is in a follow-up kernel.
class FollowUps : public Workspace {
protected:
    FollowUps() {
        support::writeFile("corpus/a.yaml", configText("", "DepthU: [64]\n        - GlobalSplitU: [2]"));
        options.keepsAssembly = true;
        EXPECT_TRUE(ends(accept(), 0));
    }
};

TEST_F(FollowUps, ArePinnedAndRunWithTheirMainKernel) {
    EXPECT_THAT(support::readFile("baselines/a.yaml.gfx942.problem0.json"),
                testing::ContainsRegex(R"("follow_ups":\[\{"name":"Cijk_[A-Za-z0-9_]*_reduce")"));
    options.skipsVerification = false;
    EXPECT_TRUE(ends(check(), 0, {"1 kernel, 1 verified"}));
    tamperWithCode("v_cvt_f32_i32", "v_mov_b32");
    EXPECT_TRUE(ends(check(), 1, {"follow-up reduce: +v_mov_b32, -v_cvt_f32_i32", "wrong-result"}));
}

TEST_F(FollowUps, ShowTheirChangedInstructions) {
    const std::string backEdge = "s_cbranch_scc1 .Lafter_next_slice";
    tamperWithCode(backEdge, "s_waitcnt vmcnt(37)\n" + backEdge);
    EXPECT_TRUE(ends(check(), 1, {"follow-up reduce: waits up", "vmcnt(37)"}));
}

TEST_F(FollowUps, CannotGoMissing) {
    tamper([](Kernel& kernel) { kernel.code.resize(kernel.code.rfind(".text")); });
    EXPECT_TRUE(ends(check(), 1, {"follow-ups -reduce"}));
}

} // namespace
} // namespace kernelpin::tests

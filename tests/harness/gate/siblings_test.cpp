#include "tests/harness/gate/workspace.hpp"

namespace kernelpin::tests {
namespace {

class Siblings : public Workspace {
protected:
    static void writeConfig(std::string_view marks) {
        support::writeFile("corpus/a.yaml", fmt::format(R"(TestParameters: {{marks: [{}]}}
BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: S}}
    - ForkParameters: [WavefrontSize: [-1], WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8]]
)",
                                                        marks));
    }
};

TEST_F(Siblings, RunOnlyWhenNamedAndKeepTheirBaselines) {
    writeConfig("");
    options.arch = "gfx1102";
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_TRUE(ends(check(), 0, {"1 case;"}));
    options.arch = "";
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_TRUE(ends(check(), 0, {"6 cases;"}));
    options.arch = "gfx1102";
    EXPECT_TRUE(ends(check(), 0, {"1 case;"}));
}

TEST_F(Siblings, FollowTheMarksOfTheirInstructionSet) {
    writeConfig("skip-gfx1100, skip-gfx1200");
    for (const char* skipped : {"gfx1101", "gfx1200"}) {
        options.arch = skipped;
        EXPECT_THAT(check().output, testing::HasSubstr("there are no cases")) << skipped;
    }
    options.arch = "gfx1201";
    EXPECT_TRUE(ends(accept(), 0));
}

} // namespace
} // namespace kernelpin::tests

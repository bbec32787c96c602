// How far a kernel was checked, and its known findings.
#include "harness/gate/finding_key.hpp"
#include "harness/support/text.hpp"
#include "tests/harness/gate/kernel_workspace.hpp"

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::HasSubstr;
using testing::Not;

class Standing : public KernelWorkspace {
protected:
    void pin(const std::string& code = "") {
        writeFile("out/k.s", gemm("gemm", code));
        options.allowsFindings = !code.empty();
        ASSERT_TRUE(ends(accept({.reason = "as it was found"}), 0));
        options.allowsFindings = false;
        pinned = filesIn("baselines");
    }

    void expectRefused(std::string_view cause) {
        EXPECT_TRUE(ends(check(), 1, {cause}));
        EXPECT_TRUE(ends(accept(), 1, {cause}));
        EXPECT_EQ(filesIn("baselines"), pinned);
    }

    std::map<std::string, std::string> pinned;
};

TEST_F(Standing, AKernelThatIsNoLongerExecutedNeedsLeave) {
    pin();
    EXPECT_THAT(readFile("baselines/k.s.json"), HasSubstr(R"("checked":"verified")"));
    const std::string whole = gemm();
    for (const std::string& broken : {gemm("gemm", unmodelled), whole.substr(0, whole.find(".amdgpu_metadata")),
                                      replaceAll(whole, ".kernelpin:", ".other:")}) {
        writeFile("out/k.s", broken);
        expectRefused("less-checked");
    }
    options.allowsFindings = true;
    EXPECT_TRUE(ends(accept(), 1, {"less-checked"}));
    options.allowsUnverified = true;
    EXPECT_TRUE(ends(accept(), 0, {"[checked] 1 kernel: verified -> not-executed"}));
    options.allowsUnverified = false;
    EXPECT_TRUE(ends(check({.junit = "r.xml"}), 0, {"Passed, but not all verified", "0 verified, 1 not executed"}));
    EXPECT_THAT(readFile("r.xml"), testing::AllOf(HasSubstr("<skipped"), HasSubstr(R"(skipped="1")")));
}

TEST_F(Standing, NoRenameOrMoveHidesTheLoss) {
    writeFile("out/other.s", plainKernel("other"));
    pin();
    writeFile("out/k.s", gemm("renamed", unmodelled));
    expectRefused("less-checked");

    fs::remove("out/k.s");
    writeFile("out/moved.s", gemm("renamed", unmodelled));
    expectRefused("less-checked");
    options.filters = {"moved.s"};
    EXPECT_TRUE(ends(accept(), 1, {"less-checked"}));
    options.filters.clear();

    writeFile("out/added.s", gemm("added", "s_nop 1"));
    EXPECT_TRUE(ends(accept(), 1, {"less-checked", "1 written, 0 pruned"}));
}

TEST_F(Standing, AKernelMayMoveWhileAnUnexecutedOneArrives) {
    pin();
    fs::rename("out/k.s", "out/moved.s");
    writeFile("out/other.s", plainKernel("other"));
    EXPECT_TRUE(ends(accept(), 0, {"2 written"}));
}

TEST_F(Standing, NeitherNoVerifyNorAMergeConflictClearsIt) {
    pin();
    options.skipsVerification = true;
    EXPECT_TRUE(ends(accept(), 0, {"1 unchanged"}));
    writeFile("out/k.s", gemm("gemm", unmodelled));
    EXPECT_TRUE(ends(accept(), 1, {"less-checked", "--no-verify is given"}));
    EXPECT_THAT(check().output,
                testing::AllOf(HasSubstr("kernelpin accept --kernels out k.s"), Not(HasSubstr("no-verify"))));
    options.skipsVerification = false;
    writeFile("baselines/k.s.json", "<<<<<<< HEAD\n" + pinned.at("k.s.json"));
    EXPECT_TRUE(ends(accept(), 1, {"less-checked"}));
}

TEST_F(Standing, AGainIsSavedSoThatItCanBeMissed) {
    writeFile("out/k.s", gemm());
    options.skipsVerification = true;
    ASSERT_TRUE(ends(accept(), 0));
    options.skipsVerification = false;
    EXPECT_TRUE(ends(check(), 1, {"skipped -> verified"}));
    EXPECT_TRUE(ends(accept(), 0, {"1 written"}));
    EXPECT_TRUE(ends(check(), 0, {"Passed: 1 case"}));
}

/// Reads an argument into one register, and copies it to another with no wait between.
std::string lostWait(int loaded, int copy) {
    return fmt::format("s_load_dword s{0}, s[0:1], 0\ns_mov_b32 s{1}, s{0}\ns_waitcnt lgkmcnt(0)\n", loaded, copy);
}

const std::string laneSelectHazard = "v_readfirstlane_b32 s10, v0\nv_readlane_b32 s11, v0, s10\n";

TEST_F(Standing, AKnownFindingStaysGreenAndASecondLeadsTheReports) {
    writeFile("out/k.s", gemm("gemm", lostWait(8, 9)));
    EXPECT_TRUE(ends(accept(), 1, {"missing-wait", "--allow-findings"}));
    pin(lostWait(8, 9));
    EXPECT_TRUE(ends(check(), 0, {"0 verified, 1 with known findings", "as it was found"}));

    writeFile("out/k.s", gemm("gemm", lostWait(8, 9) + laneSelectHazard));
    expectRefused("[hazard] 1 finding in 1 kernel");
    const Result result = check({.json = "r.json", .markdown = "r.md"});
    EXPECT_THAT(result.output,
                testing::StartsWith("Broken rules with no effect seen: 1 finding of 1 cause in 1 kernel\n[hazard]"));
    const std::string markdown = readFile("r.md");
    EXPECT_THAT(std::string(support::linesOf(markdown).at(4)),
                testing::AllOf(testing::StartsWith("  - **hazard**, 1 finding"), HasSubstr("v_readlane_b32 s11")));
    EXPECT_GT(markdown.find("missing-wait"), markdown.find("**Known races**"));
    EXPECT_THAT(readFile("r.json"), HasSubstr(R"("findings":[{"kind":"hazard")"));
}

TEST_F(Standing, AKnownFindingSurvivesNewRegistersMovedCodeAndANewName) {
    pin(lostWait(8, 9));
    writeFile("out/k.s", gemm("gemm", lostWait(10, 11)));
    EXPECT_TRUE(ends(check(), 0));
    writeFile("out/k.s", gemm("renamed", "s_nop 3\nv_mov_b32 v1, 0\n" + lostWait(11, 8)));
    EXPECT_TRUE(ends(accept({.reason = "moved"}), 0, {"1 with known findings"}));
    EXPECT_THAT(readFile("baselines/k.s.json"), HasSubstr(R"("count":1,"reason":"as it was found")"));
}

TEST_F(Standing, FindingsAreCountedAndToldApartByInstruction) {
    pin(lostWait(8, 9));
    writeFile("out/k.s", gemm("gemm", lostWait(8, 9) + lostWait(10, 11)));
    expectRefused("[missing-wait] 1 finding");
    writeFile("out/k.s", gemm("gemm", replaceAll(lostWait(8, 9), "s_mov_b32", "s_not_b32")));
    expectRefused("[missing-wait] 1 finding");
}

TEST_F(Standing, AFindingThatGoesAwayCannotComeBack) {
    pin(lostWait(8, 9));
    writeFile("out/k.s", gemm());
    options.levelName = "opcodes";
    EXPECT_TRUE(ends(check(), 1, {"[findings] 1 kernel: no longer found: missing-wait"}));
    pin();
    writeFile("out/k.s", gemm("gemm", lostWait(8, 9)));
    expectRefused("missing-wait");
}

TEST_F(Standing, OurOwnKernelsMayHaveNoFindings) {
    options.kernels.clear();
    writeFile("corpus/a.yaml", configText("", "DepthU: [32]"));
    tamperWithCode("v_cvt_f32_i32", "v_mov_b32");
    options.allowsUnverified = true;
    EXPECT_TRUE(ends(accept(), 1, {"wrong-result"}));
    EXPECT_TRUE(ends(run({"accept", "--allow-findings", "--reason=r"}), 2, {"needs --kernels or --generator"}));
    EXPECT_THAT(filesIn("baselines"), testing::IsEmpty());
}

TEST(FindingKey, KeepsTheRuleAndTheInstructionsWithoutTheirRegisters) {
    const run::Finding finding{.kind = "missing-wait",
                               .message = "v12 is read 3 times by f64 code; s_waitcnt vmcnt(2) is needed",
                               .instructions = {{.text = "v_cndmask_b32_e32 v1, -v12, |a[2:3]|, vcc"},
                                                {.text = "ds_read_b64 v[12:13], v0 offset:16"}},
                               .count = 64};
    const baseline::FindingKey key = gate::keyOf(finding);
    EXPECT_EQ(key.rule, "v# is read # times by f64 code");
    EXPECT_EQ(key.instruction, "v_cndmask_b32 v#, -v#, |a#|, s# after ds_read_b64 v#, v# offset:16");
    EXPECT_EQ(gate::weightOf(finding), 1);
    EXPECT_EQ(gate::keyOf({.kind = "poison", .instructions = {{.text = "s_cbranch_scc1 12"}}}).instruction,
              "s_cbranch_scc1");
}

TEST(FindingKey, CountsEachWrongElement) {
    const run::Finding finding{
        .kind = "wrong-result", .message = "D[1] is 2", .instructions = {{.text = "a"}}, .count = 9};
    EXPECT_EQ(gate::keyOf(finding), baseline::FindingKey{"wrong-result"});
    EXPECT_EQ(gate::weightOf(finding), 9);
}

} // namespace
} // namespace kernelpin::tests

#include "harness/report/summary.hpp"
#include "harness/support/process.hpp"
#include "tests/harness/gate/workspace.hpp"

#include <atomic>

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::HasSubstr;
using testing::Not;

const std::string baselineOfA = "baselines/a.yaml.gfx942.problem0.json";
const std::string refusedFork = "DepthU: [24]";

/// Two accepted cases of two kernels each.
class Gate : public Workspace {
protected:
    void SetUp() override {
        writeFile("corpus/a.yaml", configText());
        writeFile("corpus/sub/b.yaml", configText("", "DepthU: [32, 256]"));
        ASSERT_TRUE(ends(accept(), 0, {"2 written"}));
        first = filesIn("baselines");
    }

    void rename() {
        tamper([](Kernel& kernel) { kernel.name += "_NEW1"; });
    }

    std::map<std::string, std::string> first;
};

TEST_F(Gate, GeneratesEachCandidateOnceAndVerifiesInOneBatch) {
    std::atomic<int> generated = 0;
    std::vector<std::size_t> batches;
    options.generate = [&](const auto& problem, const auto& parameters, const auto& target) {
        ++generated;
        return generate(problem, parameters, target);
    };
    options.verify = [&](std::span<const toolchain::Source> sources, const verify::Options& verifying) {
        batches.push_back(sources.size());
        return verify::verifySources(sources, verifying);
    };
    options.skipsVerification = false;
    EXPECT_TRUE(
        ends(check({.json = "r.json", .html = "r.html"}), 0,
             {"Passed: 2 cases; 4 kernels, 4 verified; ", "% of instructions ran, and 4 of 4 kernels were executed."}));
    EXPECT_EQ(generated, 4);
    EXPECT_THAT(batches, testing::ElementsAre(4));

    options.skipsVerification = true;
    fs::remove_all("baselines");
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_EQ(generated, 8);
}

TEST_F(Gate, BaselinesDependOnNeitherThreadsNorOrderNorFolderNorLlvm) {
    options.llvm = "/no/llvm/here";
    options.corpus = fs::absolute("corpus");
    for (const unsigned jobs : {1U, 7U}) {
        options.jobs = jobs;
        options.baselines = fs::absolute(fmt::format("jobs{}", jobs));
        EXPECT_TRUE(ends(accept(), 0));
        EXPECT_EQ(filesIn(options.baselines), first);
    }
    fs::current_path("corpus/sub");
    options.corpus = "../";
    options.baselines = "../../backwards";
    for (const char* filter : {"b.yaml", "a.yaml"}) {
        options.filters = {filter};
        EXPECT_TRUE(ends(accept(), 0, {"1 written"}));
    }
    EXPECT_EQ(filesIn(options.baselines), first);
}

TEST_F(Gate, AMoveInPlaceOfTheConversionFailsAndIsNamed) {
    tamperWithCode("v_cvt_f32_i32", "v_mov_b32");
    EXPECT_TRUE(ends(check(), 1,
                     {"[opcodes] 4 kernels: +v_mov_b32, -v_cvt_f32_i32", "kernelpin accept a.yaml:gfx942:problem0"}));
    EXPECT_EQ(filesIn("baselines"), first);
}

TEST_F(Gate, AcceptRefusesAKernelThatFailsVerification) {
    tamperWithCode("v_cvt_f32_i32", "v_mov_b32");
    options.skipsVerification = false;
    options.filters = {"a.yaml"};
    EXPECT_TRUE(ends(accept(), 1, {"verification", "wrong-result", "1 refused"}));
    EXPECT_EQ(filesIn("baselines"), first);
}

TEST_F(Gate, AParameterAtItsDefaultLeavesNoTraceInAKernelsRecord) {
    EXPECT_THAT(readFile(baselineOfA), Not(HasSubstr("SourceSwap")));
    writeFile("corpus/a.yaml", configText("", "DepthU: [64, 128]\n        - SourceSwap: [False]"));
    ASSERT_TRUE(ends(accept(), 0));
    const auto pinned = [](const std::string& text) { return text.substr(text.find("\"reason\"")); };
    EXPECT_EQ(pinned(readFile(baselineOfA)), pinned(first.at("a.yaml.gfx942.problem0.json")));
}

TEST_F(Gate, TellsTheKindsOfChangeApart) {
    rename();
    EXPECT_TRUE(ends(check(), 1, {"[renamed] 4 kernels: same code, name +NEW1"}));
    tamperWithCode("s_endpgm", "s_waitcnt vmcnt(0)\ns_endpgm");
    EXPECT_TRUE(ends(check(), 1, {"[code] 4 kernels: waits up"}));
    tamperWithCode(".amdhsa_next_free_vgpr ", ".amdhsa_next_free_vgpr 2");
    EXPECT_TRUE(ends(check(), 1, {"[resources] 2 kernels: same code, allocated VGPRs up, occupancy down"}));
    options.generate = [](const auto&...) { return Outcome{Status::Rejected, {{"too-big", "P", "1", "It is big."}}}; };
    EXPECT_TRUE(
        ends(check(), 1, {"[status] 4 kernels: accepted -> rejected (too-big)", "gained too-big", "2 x It is big."}));
    options.generate = generate;
    writeFile("corpus/a.yaml", configText("", "DepthU: [64, 256]"));
    EXPECT_TRUE(ends(check(), 1, {"[added] 1 kernel", "[removed] 1 kernel", "[input] 1 case: the config was edited"}));
}

TEST_F(Gate, OneEditIsOneGroupWhereverElseItsOpcodesAreUsed) {
    writeFile("corpus/a.yaml", configText("", "DepthU: [64, 128]\n        - GlobalSplitU: [1, 2]"));
    const auto endWith = [&](const std::string& edited) {
        tamper([edited](Kernel& kernel) {
            // The kernels use either of the two opcodes elsewhere, or both, or neither.
            const bool isDeep =
                kernel.name.find("x128_") != std::string::npos || kernel.name.find("x256_") != std::string::npos;
            const bool isSplit = !kernel.helpers.empty();
            kernel.code = replaceAll(kernel.code, "s_endpgm",
                                     fmt::format("{}{}{} s0, s0\ns_endpgm", isDeep ? "s_brev_b32 s0, s0\n" : "",
                                                 isSplit ? "s_wqm_b32 s0, s0\n" : "", edited));
        });
    };
    endWith("s_brev_b32");
    ASSERT_TRUE(ends(accept(), 0));
    endWith("s_wqm_b32");
    const std::vector<report::CaseReport> cases = gate::check(options).report.cases;
    const std::vector<report::Group> groups = report::groupChanges(cases);
    ASSERT_EQ(groups.size(), 1);
    EXPECT_EQ(groups[0].summary, "+s_wqm_b32, -s_brev_b32");
    EXPECT_EQ(groups[0].size(), "6 kernels");
}

TEST_F(Gate, TheOpcodeLevelOverlooksOperands) {
    tamperWithCode("lgkmcnt(0)", "lgkmcnt(1)");
    EXPECT_TRUE(ends(check(), 1, {"[code]"}));
    options.levelName = "opcodes";
    EXPECT_TRUE(ends(check(), 0));
    rename();
    EXPECT_TRUE(ends(check(), 1, {"[renamed]"}));
}

TEST_F(Gate, AMissingBaselineAndAnEmptySelectionFail) {
    fs::remove(baselineOfA);
    EXPECT_TRUE(ends(check(), 1, {"missing-baseline"}));
    options.filters = {"nothing"};
    EXPECT_TRUE(ends(check(), 1, {"choose none"}));
    EXPECT_TRUE(ends(accept(), 1, {"choose none"}));
    options.filters = {"b.yaml", "typo"};
    EXPECT_TRUE(ends(check(), 1, {"'typo' chooses no case"}));
}

TEST_F(Gate, AnOrphanFailsAndGoesOnlyAfterACompleteRun) {
    fs::remove("corpus/sub/b.yaml");
    EXPECT_TRUE(ends(check(), 1, {"orphaned-baseline", "accept --reason"}));
    for (const char* flag : {"yaml", "--arch=gfx942", "--shard=1/2", "--dry-run", "--only=renamed"}) {
        EXPECT_TRUE(ends(run({"accept", "--no-verify", "--reason=r", flag}), 0));
        EXPECT_EQ(filesIn("baselines"), first) << flag;
    }
    EXPECT_TRUE(ends(accept(), 0, {"1 pruned"}));
    EXPECT_FALSE(fs::exists("baselines/sub"));
}

TEST_F(Gate, AnEmptyCaseNeedsADeclarationOrAllowEmpty) {
    writeFile("corpus/c.yaml", configText("", refusedFork));
    EXPECT_TRUE(ends(accept(), 1, {"no-kernels", "DepthU"}));
    options.allowsEmpty = true;
    EXPECT_TRUE(ends(accept(), 0, {"1 written"}));
    options.allowsEmpty = false;
    writeFile("corpus/d.yaml", configText("ExpectRejection: true", refusedFork));
    EXPECT_TRUE(ends(accept(), 0, {"1 written"}));
    EXPECT_TRUE(ends(check(), 0));
    writeFile("corpus/d.yaml", configText("ExpectRejection: true"));
    EXPECT_TRUE(ends(accept(), 1, {"unexpected-kernels"}));
}

TEST_F(Gate, XfailIsStrict) {
    writeFile("corpus/c.yaml", configText("", refusedFork, "skip-gfx90a, skip-gfx950, xfail-gfx942"));
    EXPECT_TRUE(ends(check(), 0, {"1 expected failure"}));
    writeFile("corpus/c.yaml", configText("", "DepthU: [64]", "skip-gfx90a, skip-gfx950, xfail-gfx942"));
    EXPECT_TRUE(ends(check(), 1, {"unexpected-pass"}));
    EXPECT_TRUE(ends(accept(), 1, {"1 refused"}));
}

TEST_F(Gate, AGeneratorBugFailsItsOwnCaseOnly) {
    options.generate = [](const auto& problem, const config::Parameters& parameters, const auto& target) {
        return parameters.depthU == 128 ? Outcome{Status::Failed, {{"internal", "", "", "Out of luck."}}}
                                        : generate(problem, parameters, target);
    };
    EXPECT_TRUE(ends(check(), 1, {"generator-failed", "DepthU=128: Out of luck.", "Failed: 1 of 2"}));
    EXPECT_TRUE(ends(accept(), 1, {"1 refused"}));
}

TEST_F(Gate, TwoKernelsUnderOneNameCannotBeAccepted) {
    tamper([](Kernel& kernel) { kernel.name = "same"; });
    EXPECT_TRUE(ends(accept(), 1, {"name-collision", "0 written"}));
}

TEST_F(Gate, ANameIsHeldAcrossThePartsOfALargeCorpus) {
    std::string mappings = "1";
    for (int mapping = 2; mapping <= 1000; ++mapping) {
        mappings += fmt::format(", {}", mapping);
    }
    writeFile("corpus/a.yaml", configText("", "DepthU: [64]"));
    writeFile("corpus/large.yaml",
              configText("ExpectRejection: True",
                         fmt::format("{{DepthU: [2, 4, 6, 8, 10], WorkGroupMapping: [{}]}}", mappings)));
    writeFile("corpus/sub/b.yaml", configText("", "DepthU: [128]"));
    tamper([](Kernel& kernel) { kernel.name = "same"; });
    EXPECT_TRUE(ends(accept(), 1, {"name-collision", "1 written"}));
}

TEST_F(Gate, TheSampleIsRecorded) {
    EXPECT_TRUE(ends(run({"accept", "--no-verify", "--sample=1", "--reason=r"}), 0, {"sample all -> 1"}));
    EXPECT_TRUE(ends(check(), 0, {"2 kernels"}));
    EXPECT_TRUE(ends(run({"accept", "--no-verify", "--sample=0", "--reason=a test"}), 0));
    EXPECT_EQ(filesIn("baselines"), first);
}

TEST_F(Gate, AcceptNeedsAReasonAndSavesItOnlyWhereSomethingChanged) {
    EXPECT_TRUE(ends(run({"accept", "--reason", " "}), 2, {"needs --reason"}));
    writeFile("corpus/a.yaml", configText("", "DepthU: [64]"));
    EXPECT_TRUE(ends(accept({.reason = "drop \"128\""}), 0, {"1 written, 0 pruned, 1 unchanged"}));
    EXPECT_THAT(readFile(baselineOfA), HasSubstr(R"("reason": "drop \"128\"")"));
    EXPECT_EQ(filesIn("baselines/sub").begin()->second, first.at("sub/b.yaml.gfx942.problem0.json"));
}

TEST_F(Gate, AcceptsByKindOfChange) {
    rename();
    writeFile("corpus/a.yaml", configText("", "DepthU: [64]"));
    EXPECT_TRUE(ends(accept({.reason = "names", .only = {"renamed"}}), 0, {"1 written", "1 skipped"}));
    EXPECT_TRUE(ends(check(), 1, {"Failed: 1 of 2", "a.yaml"}));
    EXPECT_TRUE(ends(run({"accept", "--reason=r", "--only=renames"}), 2, {"is not one of: added"}));
}

TEST_F(Gate, AReviewAsksForEachCase) {
    rename();
    EXPECT_TRUE(ends(run({"accept", "--reason=r", "--review"}), 2, {"needs a terminal"}));
    std::istringstream answers("what\nn\nY\n");
    keyboard = &answers;
    EXPECT_TRUE(ends(accept({.reason = "r", .reviews = true}), 0, {"Accept a.yaml:gfx942:problem0?", "1 written"}));
    EXPECT_EQ(readFile(baselineOfA), first.at("a.yaml.gfx942.problem0.json"));
}

TEST_F(Gate, ConflictMarkersGetTheCommandThatMendsThem) {
    writeFile(baselineOfA, "{\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n");
    EXPECT_TRUE(ends(check(), 2, {"line 2 has a merge conflict marker", "accept a.yaml:gfx942:problem0"}));
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_EQ(filesIn("baselines"), first);
}

TEST_F(Gate, ReadsBaselinesAsWindowsChecksThemOut) {
    writeFile(baselineOfA, "\xef\xbb\xbf" + replaceAll(readFile(baselineOfA), "\n", "\r\n"));
    EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Gate, NeverReplacesANewerFormatOrDeletesAStrangeFile) {
    writeFile(baselineOfA, R"({"format": 3})");
    writeFile("baselines/notes.json", "[1]");
    const auto before = filesIn("baselines");
    EXPECT_TRUE(ends(accept(), 2, {"use a newer kernelpin", "notes.json"}));
    EXPECT_EQ(filesIn("baselines"), before);
}

TEST_F(Gate, ExpectationsCannotBeAccepted) {
    const std::string expectations = R"(Expect:
    - {Name: it multiplies, Contains: v_mfma_i32_*, In: MainLoop}
    - {Name: no full stop, Lacks: s_waitcnt vmcnt(9), In: MainLoop}
    - {Name: only elsewhere, Contains: s_sleep, Targets: [gfx950]}
    - {Name: no conversion in the loop, Lacks: v_cvt_f32_i32, In: MainLoop})";
    writeFile("corpus/a.yaml", configText(expectations));
    EXPECT_TRUE(ends(check(), 0));
    tamperWithCode("v_mfma", "s_waitcnt lgkmcnt(0) vmcnt(9)\nv_mfma");
    EXPECT_TRUE(ends(accept(), 1, {"\"no full stop\" does not hold: the main loop has s_waitcnt", "1 refused"}));
    writeFile("corpus/a.yaml", configText("Expect: [{Name: n, Lack: s_nop}]"));
    EXPECT_TRUE(ends(run({"check"}), 2, {"a.yaml:3:22", "no key Lack"}));
}

TEST_F(Gate, ShardsMergeIntoTheWholeRunAndAMissingOneIsNoticed) {
    rename();
    const Result whole = check({.json = "whole.json"});
    for (const int index : {1, 2, 3}) {
        options.shardName = fmt::format("{}/3", index);
        EXPECT_TRUE(ends(check({.json = fmt::format("{}.json", index)}), index == 3 ? 0 : 1));
    }
    EXPECT_EQ(run({"merge", "3.json", "1.json", "2.json", "--json=merged.json"}).output, whole.output);
    EXPECT_EQ(readFile("merged.json"), readFile("whole.json"));
    EXPECT_TRUE(ends(run({"merge", "3.json"}), 1, {"shard 1/3 is missing", "shard 2/3 is missing"}));
    EXPECT_TRUE(ends(run({"merge", "3.json", "3.json", "whole.json"}), 1, {"given twice", "other cases"}));
    EXPECT_TRUE(ends(run({"merge", baselineOfA}), 2, {"is not a report"}));
    EXPECT_TRUE(ends(run({"check", "--shard=0/3"}), 2, {"from 1 to N"}));
}

TEST_F(Gate, DiffsRevisionsAndMergesBranchesWithNoRebuild) {
    const auto git = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"git", "-c", "user.name=test", "-c", "user.email=test@example.org"});
        const support::ProcessResult result = support::runProcess(arguments);
        EXPECT_TRUE(result.succeeded()) << result.err;
    };
    git({"init", "--initial-branch=start"});
    git({"add", "."});
    git({"commit", "-m", "start"});
    tamperWithCode("s_endpgm", "s_waitcnt vmcnt(0)\ns_endpgm");
    for (const char* file : {"a.yaml", "b.yaml"}) {
        git({"switch", "--create", file, "start"});
        options.filters = {file};
        ASSERT_TRUE(ends(accept({.reason = "drain"}), 0));
        git({"commit", "-am", file});
    }
    git({"merge", "--no-edit", "a.yaml"});
    fs::remove_all("corpus");
    EXPECT_TRUE(
        ends(run({"diff", "start", "HEAD"}), 1, {"[code] 4 kernels: waits up", "Reason given for 2 cases: drain"}));
    EXPECT_TRUE(ends(run({"diff", "HEAD:baselines", "baselines"}), 0, {"No differences in 2 cases"}));
    EXPECT_TRUE(ends(run({"diff", "nowhere", "HEAD"}), 2, {"neither a folder nor a git revision"}));
    fs::current_path("baselines/sub");
    EXPECT_TRUE(ends(run({"diff", "start", "HEAD", "--baselines=.."}), 1, {"4 kernels"}));
}

TEST_F(Gate, ShowsInstructionsAgainstASavedRun) {
    EXPECT_TRUE(ends(run({"check", "--no-verify", "--save=old"}), 0));
    EXPECT_TRUE(ends(run({"check", "--no-verify", "--save=old"}), 2, {"is not empty"}));
    tamperWithCode("v_cvt_f32_i32", "v_cvt_f32_u32");
    options.baselines = "old";
    EXPECT_TRUE(ends(check(), 1, {"- v_cvt_f32_i32", "+ v_cvt_f32_u32"}));
}

} // namespace
} // namespace kernelpin::tests

// Nothing is skipped in silence.
#include "tests/harness/gate/kernel_workspace.hpp"

#include <iterator>

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

using Skipping = KernelWorkspace;

std::string withoutTarget(const std::string& assembly) {
    return replaceAll(assembly, ".amdgcn_target", "//");
}

TEST_F(Skipping, OnlyCheckMissesACorpus) {
    writeFile("old/k.s", plainKernel("k"));
    writeFile("out/k.s", plainKernel("k", "v_mov_b32 v1, 8"));
    EXPECT_TRUE(ends(run({"diff", "old", "out"}), 1, {"Differences in 1 of 1 case"}));
    EXPECT_TRUE(ends(run({"check", "out"}), 2, {"no such corpus", "--kernels DIR"}));
}

TEST_F(Skipping, AssemblyThatTakesItsTargetFromArchIsExecuted) {
    writeFile("out/k.s", withoutTarget(gemm()));
    options.arch = "gfx942";
    EXPECT_TRUE(ends(check(), 1, {"1 verified", "accept --kernels out --arch gfx942 k.s"}));
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_TRUE(ends(run({"gate", "--kernels=out", "--arch=gfx942"}), 0));
    writeFile("out/k.s", withoutTarget(replaceAll(gemm(), "v_cvt_f32_i32", "v_mov_b32")));
    EXPECT_TRUE(ends(check(), 1, {"wrong-result", "verify out/k.s --arch gfx942"}));
    EXPECT_TRUE(ends(run({"verify", "out/k.s", "--arch=gfx942"}), 1, {"wrong-result"}));
    fs::remove("out/k.s");
    writeFile("out/other.s", withoutTarget(gemm("gemm", "s_nop 0")) + "\n");
    writeFile("out/third.s", withoutTarget(gemm("third")));
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_THAT(filesIn("baselines"), ElementsAre(Key("other.s.json"), Key("third.s.json")));
}

TEST_F(Skipping, AFileRebuiltForAnotherTargetStaysInTheRun) {
    writeFile("out/a.s", plainKernel("a"));
    writeFile("out/b.s", plainKernel("b"));
    ASSERT_TRUE(ends(accept(), 0));
    fs::copy("out", "old");
    writeFile("out/b.s", replaceAll(plainKernel("b"), "gfx942", "gfx950"));
    for (const char* arch : {"gfx942", "gfx950"}) {
        for (const char* level : {"code", "opcodes"}) {
            EXPECT_TRUE(
                ends(run({"check", "--kernels=out", "--arch", arch, "--level", level}), 1, {"gfx942 -> gfx950"}));
        }
        EXPECT_TRUE(ends(run({"diff", "old", "out", "--arch", arch}), 1, {"gfx942 -> gfx950"}));
    }
}

TEST_F(Skipping, KernelFilesAreFoundHoweverTheyAreNamedOrLinked) {
    writeFile("elsewhere/linked.s", plainKernel("linked"));
    writeFile("out/a.ASM", plainKernel("a"));
    writeFile("out/.hidden/b.amdgcn", plainKernel("b"));
    writeFile("out/c.txt", plainKernel("c"));
    writeFile("out/side.json", "{}");
    assembleAndLink(plainKernel("d"), "out/d.HSACO");
    assembleAndLink(plainKernel("e"), "out/e.bin");
    fs::create_directory_symlink("../elsewhere", "out/link");
    fs::create_directory_symlink("../out", "elsewhere/back");
    EXPECT_TRUE(ends(accept(), 0, {"out/c.txt: warning: it seems to hold kernels"}));
    EXPECT_THAT(filesIn("baselines"), ElementsAre(Key(".hidden/b.amdgcn.json"), Key("a.ASM.json"), Key("d.HSACO.json"),
                                                  Key("e.bin.json"), Key("link/linked.s.json")));
    fs::remove_all("out/.hidden");
    EXPECT_TRUE(ends(check(), 1, {"orphaned-baseline"}));
}

TEST_F(Skipping, ALinkedFolderOfConfigsIsPartOfTheCorpus) {
    writeFile("elsewhere/b.yaml", configText());
    writeFile("corpus/a.yaml", configText());
    fs::create_directory_symlink("../elsewhere", "corpus/link");
    EXPECT_TRUE(ends(run({"check", "--no-verify"}), 1, {"link/b.yaml:gfx942"}));
}

TEST_F(Skipping, DiffReadsBothTheBaselinesAndTheKernelsOfAFolder) {
    for (const auto& [side, code] : {std::pair("old", "s_nop 1"), {"new", "s_nop 2"}}) {
        writeFile("out/k.s", plainKernel("k", code));
        options.baselines = side;
        ASSERT_TRUE(ends(accept(), 0));
        writeFile(options.baselines / "stray.s", plainKernel("stray"));
        writeFile(options.baselines / "k.s", plainKernel("k"));
        writeFile(options.baselines / "side.json", "{}");
    }
    EXPECT_TRUE(ends(run({"diff", "old", "new"}), 1, {"Differences in 1 of 3 cases"}));
    writeFile("new/k.s.json", "<<<<<<< HEAD\n" + readFile("new/k.s.json"));
    EXPECT_TRUE(ends(run({"diff", "old", "new"}), 2, {"merge conflict"}));
}

TEST_F(Skipping, WhatAKernelIncludesIsPinnedThroughIt) {
    const std::string kernel = ".include \"sub/values.s\"\n" + plainKernel("k", "s_nop COUNT");
    for (const auto& [side, count] : {std::pair<fs::path, int>("old", 1), {"new", 2}}) {
        writeFile(side / "k.s", kernel);
        writeFile(side / "sub/values.s", fmt::format(".set COUNT, {}\n", count));
    }
    EXPECT_TRUE(ends(run({"diff", "old", "new"}), 1, {"+ s_nop 2", "in 1 of 1 case"}));
}

TEST_F(Skipping, AGeneratorsKernelsMayIncludeFilesAndNameNoTarget) {
    writeFile("corpus/a.yaml", "TestParameters: {marks: [skip-gfx90a, skip-gfx950]}");
    writeFile("made/k.s", ".include \"values.inc\"\n" + withoutTarget(gemm("gemm", "s_nop COUNT")));
    writeFile("made/values.inc", ".set COUNT, 1\n");
    options.kernels.clear();
    options.generator = "sh -c 'cp made/* $1' {config} {out}";
    EXPECT_TRUE(ends(accept(), 0, {"1 verified"}));

    writeFile("made/k.s", replaceAll(readFile("made/k.s"), "v_cvt_f32_i32", "v_mov_b32"));
    const std::string output = check().output;
    const std::size_t start = output.find("kernelpin verify ");
    ASSERT_NE(start, std::string::npos) << output;
    std::istringstream words(output.substr(start + 10, output.find('\n', start) - start - 10));
    EXPECT_TRUE(ends(run({std::istream_iterator<std::string>(words), {}}), 1, {"wrong-result"}));
}

TEST_F(Skipping, TheBaselineOfASiblingTargetIsAnOrphanOnceItsCaseIsGone) {
    options.kernels.clear();
    options.skipsVerification = true;
    const std::string config = "BenchmarkProblems: [[{DataType: S}, ForkParameters: [WavefrontSize: [-1], "
                               "WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8]]]]";
    writeFile("corpus/a.yaml", config);
    ASSERT_TRUE(ends(accept(), 0));
    writeFile("corpus/b.yaml", config);
    options.arch = "gfx1101";
    EXPECT_TRUE(ends(check(), 1, {"accept --arch gfx1101 a.yaml"}));
    ASSERT_TRUE(ends(accept(), 0));
    options.arch.clear();
    fs::remove("corpus/b.yaml");
    EXPECT_TRUE(ends(check(), 1, {"b.yaml:gfx1101:problem0: orphaned-baseline", "Failed: 1 of 7"}));
    EXPECT_TRUE(ends(accept(), 0, {"1 pruned"}));
}

TEST_F(Skipping, AcceptOfSomeCasesSeesTheNamesOfTheOthers) {
    writeFile("out/a.s", plainKernel("k"));
    writeFile("out/b.s", plainKernel("k"));
    ASSERT_TRUE(ends(accept(), 0));
    writeFile("out/b.s", plainKernel("k", "s_nop 1"));
    options.filters = {"b.s"};
    EXPECT_TRUE(ends(accept(), 1, {"k also names a different kernel in a.s"}));
    writeFile("out/a.s", plainKernel("k", "s_nop 1"));
    EXPECT_TRUE(ends(accept(), 0, {"1 written"}));
}

TEST_F(Skipping, AnExpectationThatCannotApplyIsRefused) {
    for (const char* keys : {"Lacks: s_nop, Targets: gfx924", "Lacks: s_nop, Targets: [gfx942 gfx950]",
                             "Lacks: s_nop, Targets: ['gfx942:xnack-']", "Lacks: mfma_*", "Lacks: 's_nop, s_sleep'",
                             "Lacks: s_nop s_sleep", "Lacks: vmcnt(0)"}) {
        writeFile("corpus/a.yaml", configText(fmt::format("Expect: [{{Name: n, {}}}]", keys)));
        EXPECT_TRUE(ends(run({"check", "--no-verify"}), 2, {"a.yaml:3:"})) << keys;
        EXPECT_EQ(run({"lint", "corpus"}).status, 1) << keys;
    }
    writeFile("corpus/a.yaml", configText("Expect: [{Name: n, Lacks: S_WAITCNT LGKMCNT(0)}]"));
    EXPECT_TRUE(ends(run({"check", "--no-verify"}), 1, {"does not hold"}));
}

TEST_F(Skipping, ThePrintedCommandAcceptsAFileOfAnyName) {
    options.kernels = "o\xe9t";
    for (const std::string name :
         {"-x.s", "caf\xe9.s", "a\\b.s", "*?[a].s", "e\x1b[31m\n.s", "\xef\xbf\xbe.s", "it's.s"}) {
        fs::remove_all(options.kernels);
        fs::remove_all("baselines");
        writeFile(options.kernels / name, plainKernel("k"));
        const std::string output = check({.junit = "r.xml"}).output;
        EXPECT_THAT(output + readFile("r.xml") + run({"verify", options.kernels}).output,
                    testing::AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xef\xbf\xbe")), Not(HasSubstr("\xe9"))));
        // A shell splits the command into its words.
        const std::string words =
            support::runProcess({"bash", "-c", "printf '%s\\0' " + output.substr(output.rfind("accept --kernels"))})
                .out;
        std::vector<std::string> command;
        std::istringstream stream(words);
        for (std::string word; std::getline(stream, word, '\0');) {
            command.push_back(word);
        }
        EXPECT_TRUE(ends(run(command), 0, {"1 written"})) << output;
        EXPECT_TRUE(ends(check(), 0));
    }
    writeFile(options.kernels / "a:b.s", plainKernel("a"));
    writeFile(options.kernels / "a.b.s", plainKernel("b"));
    EXPECT_TRUE(ends(run({"accept", "--kernels", options.kernels, "--reason=r"}), 2, {"would share the baseline"}));
}

} // namespace
} // namespace kernelpin::tests

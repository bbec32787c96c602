// Libraries, generic targets and Triton's cache, as `check`, `accept`, `diff` and `verify` take them.
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"
#include "tests/harness/gate/kernel_workspace.hpp"
#include "tests/harness/toolchain/compiling.hpp"

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::MatchesRegex;
using testing::Not;

const fs::path format1 = fs::absolute("tests/harness/gate/format1");

/// A build of a kernel that takes `BLOCK` for a range, and `GROUP` for a constant.
struct Build {
    int block = 64;
    int group = 8;
    int warps = 4;
    int shared = 512;
    std::string code;
};

class TritonCache : public KernelWorkspace {
protected:
    /// Each edit gives new hashes, in another order.
    static void fill(std::span<const Build> builds, const std::string& edit = "", const std::string& line = "") {
        fs::remove_all("out");
        for (const Build& build : builds) {
            const std::string values = fmt::format("{} {} {}", build.block, build.group, build.warps);
            const fs::path folder = fs::path("out") / support::longHexDigest(values + edit);
            const std::string assembly =
                plainKernel("scale", fmt::format("v_mov_b32 v1, {}\nv_mov_b32 v2, {}\nv_mov_b32 v3, {}\n{}\n{}",
                                                 build.block, build.group, build.warps, build.code, edit));
            writeFile(folder / "scale.amdgcn", assembly);
            assembleAndLink(assembly, folder / "scale.hsaco");
            writeFile(folder / "scale.json",
                      fmt::format(R"({{"name": "scale", "arch": "gfx942", "num_warps": {}, "num_stages": 2, )"
                                  R"("waves_per_eu": 0, "shared": {}}})",
                                  build.warps, build.shared));
            writeFile(folder / "__grp__scale.json", R"({"child_paths": {}})");
            writeFile(folder / "scale.source", fmt::format(R"(module {{
  tt.func public @scale(%x: !tt.ptr<f16> {{tt.divisibility = 16 : i32}}, %n: i32) attributes {{noinline = false}} {{
    %group_1 = arith.constant {1} : i32 loc(#loc1)
    %i = tt.make_range {{end = {0} : i32, start = 0 : i32}} : tensor<{0}xi32> loc(#loc2)
    {2}
    tt.return
  }}
}})",
                                                           build.block, build.group, line));
        }
        fs::create_directory("out/" + support::longHexDigest(edit));
        fs::copy("/bin/true", "out/" + support::longHexDigest(edit) + "/launcher.so");
    }

    std::vector<Build> builds{{}, {.block = 128}, {.group = 4}, {.warps = 2}};
};

TEST_F(TritonCache, EachBuildIsOneCaseWhoseIdOutlivesItsHash) {
    fill(builds);
    const Result first = accept();
    EXPECT_TRUE(ends(first, 0, {"4 written"}));
    EXPECT_THAT(first.output, Not(HasSubstr("warning")));
    const auto tied = Key(MatchesRegex("scale/gfx942/warps4-stages2-i64-f16-.{6}-.{6}.json"));
    EXPECT_THAT(filesIn("baselines"),
                ElementsAre(Key(MatchesRegex("scale/gfx942/warps2-stages2-i64-f16-.{6}.json")),
                            Key(MatchesRegex("scale/gfx942/warps4-stages2-i128-f16-.{6}.json")), tied, tied));
    fill(builds, "// A comment.");
    EXPECT_TRUE(ends(check(), 0));

    const toolchain::SourceFile last = toolchain::sourcesIn("out").back();
    EXPECT_EQ(toolchain::findSources({&last.assembly, 1}).at(0).id, last.id);
}

TEST_F(TritonCache, VariantsMeetTheirOwnBaselinesAfterAnEdit) {
    fill(builds);
    ASSERT_TRUE(ends(run({"accept", "--kernels=out", "--with-assembly", "--reason=a test"}), 0));
    for (const char* line : {"", "%half = arith.constant 0.5 : f32", "%j = tt.make_range {} : tensor<16xi32>"}) {
        fill(builds, "s_nop 3", line);
        const Result result = check();
        EXPECT_TRUE(ends(result, 1, {"4 kernels", "+ s_nop 3", "4 of 4 cases"})) << line;
        EXPECT_THAT(result.output, Not(HasSubstr("- v_mov_b32"))) << line;
    }
    EXPECT_TRUE(ends(accept(), 0, {"4 written"}));
    EXPECT_TRUE(ends(check(), 0));
}

TEST_F(TritonCache, AnotherConfigIsAnotherCase) {
    fill(builds);
    ASSERT_TRUE(ends(accept(), 0));
    builds[1].block = 256;
    fill(builds);
    EXPECT_TRUE(ends(check(), 1, {"missing-baseline", "orphaned-baseline", "2 of 5 cases"}));
}

TEST_F(TritonCache, DynamicLdsIsPinnedAndChecked) {
    builds.resize(1);
    fill(builds);
    ASSERT_TRUE(ends(accept(), 0));
    fs::rename("out", "old");
    builds[0].shared = 32768;
    fill(builds);
    EXPECT_TRUE(ends(check(), 1, {"same code, LDS bytes up, occupancy down"}));
    EXPECT_TRUE(ends(run({"diff", "old", "out"}), 1, {"same code, LDS bytes up"}));
    builds[0].shared = 65540;
    fill(builds);
    EXPECT_TRUE(ends(check(), 1, {"resource-limit", "65540 bytes of LDS"}));
}

TEST_F(TritonCache, ABrokenSideFileFailsItsOwnBuild) {
    fill(builds);
    writeFile(fs::path(toolchain::sourcesIn("out").front().path).replace_extension(".json"), "{");
    EXPECT_TRUE(ends(accept(), 2, {"scale.json: the side file is not JSON", "3 written"}));
}

// Earlier releases saved two baselines for each build, under its hash, and read no side file.
TEST_F(TritonCache, OneAcceptMovesTheBaselinesOfAnEarlierRelease) {
    const std::string hash(52, 'A');
    const std::string assembly = readFile(format1 / "out/k.s");
    for (const std::string& id : {hash + "/k.amdgcn", hash + "/k.hsaco"}) {
        writeFile("baselines/" + id + ".json", replaceAll(readFile(format1 / "baselines/k.s.json"), "k.s", id));
    }
    const fs::path build = "out/" + std::string(52, 'B');
    writeFile(build / "k.amdgcn", assembly);
    assembleAndLink(assembly, build / "k.hsaco");
    writeFile(build / "k.json", R"({"arch": "gfx942", "shared": 32768, "num_warps": 1})");
    const Result before = check();
    EXPECT_TRUE(ends(before, 1, {"same code, file moved", "outdated-baseline", "orphaned-baseline"}));
    EXPECT_THAT(before.output, Not(testing::AnyOf(HasSubstr("missing-baseline"), HasSubstr("LDS bytes"))));
    EXPECT_TRUE(ends(accept(), 0, {"1 written", "1 pruned"}));
    EXPECT_THAT(filesIn("baselines"), ElementsAre(Key("k/gfx942/warps1.json")));
    EXPECT_TRUE(ends(check(), 0));
}

TEST_F(TritonCache, BaselinesWithNoVariantAreNotPairedByOrder) {
    fill(builds);
    for (const toolchain::SourceFile& file : toolchain::sourcesIn("out")) {
        fs::remove(fs::path(file.path).replace_extension(".json"));
    }
    ASSERT_TRUE(ends(accept(), 0, {"4 written"}));
    fill(builds, "// Other hashes.");
    const Result same = check();
    EXPECT_TRUE(ends(same, 1, {"[interface] 4 kernels", "side_file (num_warps)", "4 of 4 cases"}));
    EXPECT_THAT(same.output, Not(HasSubstr("[code]")));
    fill(builds, "s_nop 3");
    EXPECT_TRUE(ends(check(), 1, {"8 of 8 cases"}));
}

using Figures = KernelWorkspace;

TEST_F(Figures, SpillsAndScratchShowAgainstABaselineThatWasSavedWithoutThem) {
    const auto spilling = [](int spills) {
        const std::string bytes = std::to_string(4 * spills);
        std::string text =
            replaceAll(plainKernel("k"), ".private_segment_fixed_size: 0",
                       fmt::format(".private_segment_fixed_size: {}\n    .vgpr_spill_count: {}", bytes, spills));
        return replaceAll(text, ".amdhsa_kernarg_size",
                          ".amdhsa_private_segment_fixed_size " + bytes + "\n.amdhsa_kernarg_size");
    };
    writeFile("out/k.s", spilling(2));
    ASSERT_TRUE(ends(accept(), 0));
    const std::string figures = R"("scratch":8,"vgpr_spills":2,)";
    ASSERT_THAT(readFile("baselines/k.s.json"), HasSubstr(figures));
    writeFile("baselines/k.s.json", replaceAll(readFile("baselines/k.s.json"), figures, ""));
    EXPECT_TRUE(ends(check(), 0));
    writeFile("out/k.s", spilling(5));
    EXPECT_TRUE(ends(check(), 1, {"scratch bytes up, VGPR spills up", "8 -> 20", "2 -> 5"}));
}

class Libraries : public KernelWorkspace {
protected:
    static void link(const std::string& library, const std::vector<std::string>& sources) {
        std::vector<std::string> command{"ld.lld-22", "-shared", "-o", library};
        for (const std::string& source : sources) {
            command.push_back(compileHip(support::hexDigest(source) + ".o", source,
                                         {"-c", "--offload-arch=gfx9-4-generic", "--offload-arch=gfx906"}));
        }
        writeFile(library, "");
        runIn(".", command);
    }

    static std::string kernel(std::string_view name, int value = 1) {
        return fmt::format("extern \"C\" __global__ void {}(int* p) {{ *p = {}; }}\n", name, value);
    }
};

TEST_F(Libraries, MembersAreCases) {
    const std::string copy = kernel("copy") + kernel("cut");
    link("out/lib.so", {kernel("fill"), copy});
    EXPECT_TRUE(ends(accept(), 0, {"4 written", "6 not executed"}));
    EXPECT_THAT(filesIn("baselines"),
                ElementsAre(Key("lib.so/gfx9-4-generic/copy.json"), Key("lib.so/gfx9-4-generic/fill.json"),
                            Key("lib.so/gfx906/copy.json"), Key("lib.so/gfx906/fill.json")));
    fs::copy("out/lib.so", "old.so");

    link("out/lib.so", {kernel("add") + copy, kernel("fill", 2)});
    options.arch = "gfx950";
    const Result result = check();
    EXPECT_TRUE(ends(result, 1, {"[added] 1 kernel", "[code] 1 kernel", "2 of 2 cases"}));
    EXPECT_THAT(result.output, Not(HasSubstr("-baseline")));
    EXPECT_TRUE(ends(run({"diff", "old.so", "out/lib.so", "--arch=gfx942"}), 1, {"[code] 1 kernel", "2 of 2 cases"}));

    EXPECT_TRUE(ends(run({"verify", "--static", "old.so"}), 1, {"3 passed", "3 not fully checked"}));
    EXPECT_TRUE(
        ends(run({"verify", "--static", "old.so", "--arch=gfx942"}), 0, {"old.so/gfx9-4-generic/fill: passed"}));
    EXPECT_TRUE(ends(run({"accept", "--kernels=old.so", "--baselines=alone", "--reason=a test"}), 0, {"4 written"}));
}

using GenericTargets = KernelWorkspace;

TEST_F(GenericTargets, AFaultOnAnyMemberIsFound) {
    const auto verifyOn = [&](const std::string& target, const std::string& lds) {
        std::string text = replaceAll(plainKernel("k", "s_nop 0", target), ".group_segment_fixed_size: 0",
                                      ".group_segment_fixed_size: " + lds);
        writeFile("k.s", replaceAll(text, ".amdhsa_kernarg_size",
                                    ".amdhsa_group_segment_fixed_size " + lds + "\n.amdhsa_kernarg_size"));
        return run({"verify", "--static", "k.s"});
    };
    EXPECT_TRUE(ends(verifyOn("gfx9-4-generic", "65536"), 0, {"passed on gfx9-4-generic"}));
    EXPECT_TRUE(ends(verifyOn("gfx950", "70000"), 0));
    EXPECT_TRUE(ends(verifyOn("gfx9-4-generic", "70000"), 1, {"gfx942 has 65536"}));
}

TEST_F(GenericTargets, AGemmRunsOnEachMember) {
    writeFile("k.s", replaceAll(gemm(), "amdhsa--gfx942", "amdhsa--gfx9-4-generic"));
    EXPECT_TRUE(ends(run({"verify", "k.s"}), 0, {"passed on gfx9-4-generic"}));
    writeFile("k.s", replaceAll(readFile("k.s"), "v_cvt_f32_i32", "v_mov_b32"));
    EXPECT_TRUE(ends(run({"verify", "k.s"}), 1, {"wrong-result"}));
}

} // namespace
} // namespace kernelpin::tests

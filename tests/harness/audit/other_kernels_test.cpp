// `mutate --kernels` with a launch file, through the command line.
#include "harness/audit/step_limits.hpp"
#include "harness/launch_file/read.hpp"
#include "tests/harness/gate/kernel_workspace.hpp"

#include <nlohmann/json.hpp>

namespace kernelpin::tests {
namespace {

using testing::HasSubstr;

class OtherKernels : public KernelWorkspace {
protected:
    /// Counts to its argument, and stores that. Launches never take the path with s9.
    static std::string counter(std::string_view name, std::string_view target = "gfx942") {
        return plainKernel(name,
                           replaceAll("s_load_dwordx2 s[4:5], s[0:1], 0\ns_load_dword s6, s[0:1], 8\ns_mov_b32 s7, 0\n"
                                      "s_waitcnt lgkmcnt(0)\n.L@_again:\ns_add_u32 s7, s7, 1\ns_cmp_lg_u32 s7, s6\n"
                                      "s_cbranch_scc1 .L@_again\ns_cbranch_scc0 .L@_store\ns_mul_i32 s7, s6, s9\n"
                                      ".L@_store:\ns_mul_i32 s7, s7, s6\nv_mov_b32 v0, 0\nv_mov_b32 v1, s7\n"
                                      "global_store_dword v0, v1, s[4:5]",
                                      "@", std::string(name)),
                           target);
    }

    static void setLaunch(std::string_view entry, int count = 3) {
        support::writeFile("launch.yaml",
                           fmt::format("format: 1\nkernels:\n  - {{{}, launches: [{{grid: [1], block: [1], "
                                       "args: [{{out: i32, shape: 1}}, {{i32: {}}}]}}]}}\n",
                                       entry, count));
    }

    Result mutate(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"mutate", "--kernels", "out", "--launch-file", "launch.yaml", "--json",
                                             "r.json", "--count", "8"});
        return run(arguments);
    }

    static nlohmann::json report() { return nlohmann::json::parse(support::readFile("r.json")); }
};

TEST_F(OtherKernels, SurvivorsSayWhetherTheyRanAndCanBeVerifiedAgain) {
    support::writeFile("out/tuned/count.amdgcn", counter("count"));
    assembleAndLink(counter("count"), "out/tuned/count.hsaco");
    setLaunch("name: count, file: tuned/*");
    const Result result = mutate({"--kind", "narrow-product,drop-barrier", "--survivors", "saved"});
    EXPECT_TRUE(ends(result, 1,
                     {"no launch reaches the line", "the outputs keep their bits", "Not seeded: drop-barrier.",
                      "below the required 95%",
                      "again: kernelpin verify saved/survivor-0/tuned/count.amdgcn --launch-file launch.yaml"}));
    EXPECT_THAT(result.output, testing::Not(HasSubstr("code object")));
    EXPECT_EQ(report()["total"]["seeded"], 8);
    EXPECT_TRUE(ends(run({"verify", "saved", "--launch-file", "launch.yaml"}), 0));
    const nlohmann::json survivors = report()["survivors"];
    for (const nlohmann::json& survivor : survivors) {
        EXPECT_EQ(survivor["line_runs"], survivor["before"] != "s_mul_i32 s7, s6, s9");
    }
}

TEST_F(OtherKernels, ArchAndFiltersChooseAmongTargetsAndTheKernelsOfAFile) {
    const std::string first = counter("first");
    const std::string second = counter("second");
    const std::size_t metadata = second.find(".amdgpu_metadata");
    const std::size_t entry = second.find("  - .name");
    support::writeFile("out/both.s",
                       first.substr(0, first.find(".amdgpu_metadata")) + second.substr(0, metadata) +
                           second.substr(metadata, entry - metadata) +
                           replaceAll(second.substr(entry, second.find(".end_amdgpu") - entry), "second", "first") +
                           second.substr(entry));
    support::writeFile("out/older.s", counter("second", "gfx90a"));
    setLaunch("name: second");
    EXPECT_TRUE(ends(mutate({"both.s:first"}), 1, {"No fault was seeded", "are not executed", "out/both.s:first"}));
    EXPECT_TRUE(ends(mutate({"--require", "0"}), 0, {"out/both.s:first", "Left out: 1 more", "in 2 kernels"}));
    EXPECT_TRUE(ends(mutate({"--arch", "gfx90a", "--require", "0"}), 0, {"in 1 kernel."}));
    EXPECT_TRUE(ends(mutate({"--arch", "gfx950"}), 2, {"has no assembly for gfx950"}));
    EXPECT_TRUE(ends(mutate({"third"}), 2, {"that the filters choose"}));
    EXPECT_TRUE(ends(mutate({"both.s:second", "--kind", "narrow-product", "--survivors", "saved"}), 1,
                     {"in out/both.s:second", "--kernel second", "no launch reaches the line", "in 1 kernel."}));
    EXPECT_TRUE(ends(mutate({"both.s:second", "--kind", "loosen-wait"}), 0));
}

TEST_F(OtherKernels, AMutantGetsStepsInProportionToItsOriginal) {
    const auto stepsFor = [](int count) {
        setLaunch("name: count", count);
        return audit::withTightStepLimits(std::vector<toolchain::Source>{{"count.s", counter("count")}},
                                          {.launchFile = launch_file::read("launch.yaml")})
            ->entries.at(0)
            .launches.at(0)
            .stepLimit.value();
    };
    EXPECT_LE(stepsFor(3), 1 << 20);
    constexpr int rounds = 50'000;
    EXPECT_THAT(stepsFor(rounds), testing::AllOf(testing::Ge(audit::stepMargin * 3 * rounds), testing::Le(1 << 24)));
}

} // namespace
} // namespace kernelpin::tests

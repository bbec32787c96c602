// Under each kind of failure, alone and in seeded mixes, the merged shards give the very report of the whole run.
#include "tests/harness/gate/kernel_workspace.hpp"

#include <random>

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;

constexpr int caseCount = 5;

struct Fault {
    std::string_view kind; ///< Of the problem or change that it must give.
    std::function<void(int victim)> seed;
};

class Shards : public KernelWorkspace {
protected:
    void expectMergedAsWhole(const std::string& input, const std::vector<Fault>& faults, std::size_t mixes) {
        ASSERT_TRUE(ends(accept(), 0));
        fs::copy(input, "sound input");
        fs::copy("baselines", "sound baselines");
        const cli::RunOptions sound = options;
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must come back on the next run.
        for (std::size_t trial = 0; trial < faults.size() + mixes; ++trial) {
            SCOPED_TRACE(fmt::format("trial {}", trial));
            const bool isMix = trial >= faults.size();
            const int victim = static_cast<int>(random() % caseCount);
            faults[isMix ? random() % faults.size() : trial].seed(victim);
            if (isMix) {
                faults[random() % faults.size()].seed((victim + 2) % caseCount);
            }
            const Result whole = check({.json = "whole.json"});
            if (!isMix) {
                EXPECT_EQ(whole.status == 0, faults[trial].kind == "passed") << whole.output;
                EXPECT_THAT(readFile("whole.json"), testing::HasSubstr(fmt::format(":\"{}\"", faults[trial].kind)));
            }

            const std::size_t count = 2 + random() % 3;
            std::vector<std::string> merge{"merge", "--json=merged.json"};
            for (std::size_t index = count; index >= 1; --index) {
                options.shardName = fmt::format("{}/{}", index, count);
                merge.push_back(fmt::format("{}.json", index));
                check({.json = merge.back()});
            }
            const Result merged = run(merge);
            EXPECT_EQ(merged.status, whole.status);
            EXPECT_EQ(merged.output, whole.output);
            EXPECT_EQ(readFile("merged.json"), readFile("whole.json"));

            options = sound;
            for (const auto& [folder, copy] : {std::pair(input, "sound input"), {"baselines", "sound baselines"}}) {
                fs::remove_all(folder);
                fs::copy(copy, folder);
            }
        }
    }

    /// Those that a baseline of any origin can have.
    static void addFaultsOfBaselines(std::vector<Fault>& faults, const std::function<std::string(int)>& pathOf) {
        faults.insert(faults.end(), {{"passed", [](int) {}},
                                     {"missing-baseline", [=](int i) { fs::remove(pathOf(i)); }},
                                     {"damaged-baseline", [=](int i) { writeFile(pathOf(i), "<<<<<<< HEAD\n"); }},
                                     {"unreadable", [](int) { writeFile("baselines/stray.json", "[]"); }},
                                     {"outdated-baseline", [=](int i) {
                                          writeFile(pathOf(i),
                                                    replaceAll(readFile(pathOf(i)), "\"format\": 2", "\"format\": 1"));
                                      }}});
    }
};

TEST_F(Shards, OfACorpusMergeIntoTheWholeRun) {
    const auto config = [](int i) { return fmt::format("corpus/{}.yaml", i); };
    const auto fork = [](int i) { return fmt::format("DepthU: [{}]\n        - StaggerU: [0]", 32 << i); };
    const auto editKernel = [&](int i, const std::function<void(Outcome&)>& edit) {
        options.generate = [=, inner = options.generate](const auto& problem, const config::Parameters& parameters,
                                                         const auto& target) {
            Outcome outcome = inner(problem, parameters, target);
            if (outcome.kernel && parameters.depthU == 32 << i) {
                edit(outcome);
            }
            return outcome;
        };
    };
    const auto sameName = [](Outcome& outcome) { outcome.kernel->name = "same"; };
    options.kernels.clear();
    options.skipsVerification = true;
    for (int i = 0; i < caseCount; ++i) {
        writeFile(config(i), configText("", fork(i)));
    }
    const std::string xfail = "skip-gfx90a, skip-gfx950, xfail";
    std::vector<Fault> faults{
        {"orphaned-baseline", [&](int i) { fs::remove(config(i)); }},
        {"code",
         [&](int i) {
             editKernel(i, [](Outcome& o) { o.kernel->code = replaceAll(o.kernel->code, "cnt(0)", "cnt(1)"); });
         }},
        {"generator-failed", [&](int i) { editKernel(i, [](Outcome& o) { o = {Status::Failed}; }); }},
        {"name-collision", [&](int i) { editKernel(i, sameName), editKernel((i + 1) % caseCount, sameName); }},
        {"expectation",
         [&](int i) { writeFile(config(i), configText("Expect: [{Name: n, Lacks: v_mfma*}]", fork(i))); }},
        {"no-kernels", [&](int i) { writeFile(config(i), configText("", "DepthU: [24]")); }},
        {"unexpected-kernels", [&](int i) { writeFile(config(i), configText("ExpectRejection: true", fork(i))); }},
        {"unexpected-pass", [&](int i) { writeFile(config(i), configText("", fork(i), xfail)); }},
        {"passed", [&](int i) { writeFile(config(i), configText("", "DepthU: [24]", xfail)); }},
    };
    addFaultsOfBaselines(faults, [](int i) { return fmt::format("baselines/{}.yaml.gfx942.problem0.json", i); });
    expectMergedAsWhole("corpus", faults, 40);
}

TEST_F(Shards, OfAFolderOfKernelsMergeIntoTheWholeRun) {
    const auto file = [](int i) { return fmt::format("out/{}.s", i); };
    const auto name = [](int i) { return fmt::format("k{}", i); };
    const auto own = [](int i) { return fmt::format("s_nop {}\n", i); };
    const std::string lostWait = "s_load_dword s8, s[0:1], 0\ns_mov_b32 s9, s8\ns_waitcnt lgkmcnt(0)\n";
    // Executing kernels is slow, and beside the point.
    options.verify = [&](std::span<const toolchain::Source> sources, const verify::Options&) {
        std::vector<verify::SourceResult> results;
        for (const toolchain::Source& source : sources) {
            const std::size_t start = source.content.find(".globl ") + 7;
            run::KernelResult result{.kernel = source.content.substr(start, source.content.find('\n', start) - start),
                                     .verdict = run::Verdict::Passed,
                                     .launches = 1};
            if (source.content.find(lostWait) != std::string::npos) {
                result.verdict = run::Verdict::Failed;
                result.findings = {{.kind = "missing-wait", .message = "s8 is read"}};
            }
            results.push_back({{result}});
        }
        return results;
    };
    for (int i = 0; i < caseCount; ++i) {
        writeFile(file(i), gemm(name(i), own(i) + (i % 2 == 0 ? lostWait : "")));
    }
    options.allowsFindings = true;
    ASSERT_TRUE(ends(accept(), 0));
    options.allowsFindings = false;
    const auto replace = [&](int i, const std::string& text) {
        fs::remove(file(i));
        writeFile(fmt::format("out/{}moved.s", (i + 1) % caseCount), text);
    };
    std::vector<Fault> faults{
        {"orphaned-baseline", [&](int i) { fs::remove(file(i)); }},
        {"unreadable", [&](int i) { writeFile(file(i), "nonsense"); }},
        {"verification", [&](int) { writeFile(file(1), gemm(name(1), own(1) + lostWait)); }},
        {"findings", [&](int) { writeFile(file(2), gemm(name(2), own(2))); }},
        {"less-checked", [&](int i) { writeFile(file(i), plainKernel(name(i))); }},
        {"less-checked", [&](int i) { replace(i, plainKernel("renamed")); }},
        {"less-checked",
         [&](int i) {
             writeFile(file(i), gemm(name(i) + "a", "s_nop 9") + "\n");
             fs::remove(file((i + 1) % caseCount));
             writeFile("out/new.s", plainKernel("fresh"));
         }},
        {"renamed", [&](int i) { replace(i, gemm(name(i), own(i) + (i % 2 == 0 ? lostWait : ""))); }},
        {"name-collision", [&](int i) { writeFile(file(i), gemm(name((i + 1) % caseCount), own(9))); }},
        {"missing-baseline", [&](int i) { assembleAndLink(plainKernel(name(i)), "out/linked.co"); }},
        {"input",
         [&](int i) {
             writeFile(file(i), plainKernel(name(i), own(i), "gfx90a"));
             options.arch = "gfx942";
         }},
    };
    addFaultsOfBaselines(faults, [](int i) { return fmt::format("baselines/{}.s.json", i); });
    expectMergedAsWhole("out", faults, 8);
}

TEST_F(Shards, ThatAllChooseNothingFailAsTheWholeRunDoes) {
    writeFile("out/a.s", plainKernel("a"));
    options.arch = "gfx950";
    EXPECT_TRUE(ends(check(), 1, {"choose none"}));
    for (const int index : {1, 2}) {
        options.shardName = fmt::format("{}/2", index);
        check({.json = fmt::format("{}.json", index)});
    }
    EXPECT_TRUE(ends(run({"merge", "1.json", "2.json"}), 1, {"choose none"}));
}

} // namespace
} // namespace kernelpin::tests

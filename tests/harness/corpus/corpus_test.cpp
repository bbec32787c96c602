#include "harness/corpus/generation.hpp"
#include "harness/corpus/selection.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "tests/generator/config/config_text.hpp"

#include <atomic>
#include <gmock/gmock.h>

namespace kernelpin::corpus {
namespace {

using config::configText;
using support::InputError;
using support::writeFile;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

Case caseOf(std::string_view text, std::string_view arch = "gfx942") {
    return casesOf("a.yaml", std::make_shared<config::Config>(config::read(text)), targetNamed(arch)).front();
}

std::vector<std::string> idsOf(const std::vector<Case>& cases) {
    std::vector<std::string> ids;
    std::ranges::transform(cases, std::back_inserter(ids), &Case::id);
    return ids;
}

/// A generator whose kernels are told apart by DepthU alone.
Outcome fakeKernel(const config::Parameters& parameters, const std::string& name, const std::string& fileName) {
    return {.status = Status::Accepted,
            .kernel = Kernel{name, fileName, fmt::format("s_nop {}\n", parameters.depthU)},
            .launch = {parameters.workGroupMapping}};
}

TEST(Corpus, HasACaseForEachSizeGroupOnEachTargetThatMarksAllow) {
    const support::TemporaryFolder folder;
    writeFile(folder.path() / "b/two.yml", "TestParameters: {marks: [skip-gfx90a, xfail-gfx950]}\n"
                                           "BenchmarkProblems: [[DataType: s, {}, {}], [DataType: d]]");
    writeFile(folder.path() / "a.yaml", "TestParameters: {marks: [skip]}\n" + configText("DataType: s", ""));
    writeFile(folder.path() / ".hidden/c.yaml", "not a config");
    writeFile(folder.path() / "notes.txt", "not a config");
    const std::vector<Case> cases = loadCorpus(folder.path() / "").cases;
    EXPECT_THAT(idsOf(cases),
                ElementsAre("b/two.yml:gfx942:problem0", "b/two.yml:gfx942:problem0.1", "b/two.yml:gfx942:problem1",
                            "b/two.yml:gfx950:problem0", "b/two.yml:gfx950:problem0.1", "b/two.yml:gfx950:problem1"));
    EXPECT_FALSE(cases.front().expectsFailure());
    EXPECT_TRUE(cases.back().expectsFailure());
}

TEST(Corpus, WarnsOfIgnoredKeysAndExplainsRefusedOnes) {
    const support::TemporaryFolder folder;
    const auto path = folder.path() / "a.yaml";
    writeFile(path, configText("DataType: s, Transpose: 1, Batched: 1", ""));
    EXPECT_THAT(loadConfig(path).warnings, ElementsAre(HasSubstr("a.yaml:2:19: warning: ignored")));
    writeFile(path, configText("DataType: s", "DeptU: [8]"));
    EXPECT_THAT([&] { loadConfig(path); },
                ThrowsMessage<InputError>(HasSubstr("a.yaml:3:22: unknown key DeptU under ForkParameters; the "
                                                    "nearest name is DepthU")));
    std::filesystem::resize_file(path, config::maxFileBytes + 1);
    EXPECT_THAT([&] { loadConfig(path); }, ThrowsMessage<InputError>(HasSubstr("at most 4194304 bytes")));
}

TEST(Filters, MatchAnywhereButAnIndexMatchesWhole) {
    const auto matches = [](std::string_view id, const std::string& filter) {
        return matchesFilters(id, {&filter, 1});
    };
    EXPECT_TRUE(matchesFilters("a.yaml:gfx942:problem1", {}));
    EXPECT_TRUE(matches("gemm/f16.yaml:gfx942:problem1", "gemm/*:gfx94?"));
    EXPECT_TRUE(matches("a[1].yaml:gfx942:problem1", "a[1].yaml:gfx942:problem1"));
    EXPECT_FALSE(matches("a.yaml:gfx942:problem10", "problem1"));
    EXPECT_FALSE(matches("a.yaml:gfx942:problem1.1", "problem1"));
    EXPECT_TRUE(matches("a.yaml:gfx942:problem1.1", "problem1."));
}

TEST(Fingerprint, FollowsWhatTheConfigSaysAndNotHow) {
    const auto fingerprintOf = [](std::string_view fork) {
        return caseOf(configText("DataType: h, Batched: true", fork)).fingerprint();
    };
    const std::string fingerprint = fingerprintOf("DepthU: [8, 16], LdsPadA: [4], SourceSwap: [1]");
    // Baselines hold fingerprints, so this one must never change.
    EXPECT_EQ(fingerprint, "69ac7f0b21df6c25");
    const std::string respelt = configText("Batched: 1, DataType: Half", "SourceSwap: [True], DepthU: ['8', 16]",
                                           "BenchmarkCommonParameters: [LdsPadA: [4]]");
    EXPECT_EQ(caseOf("# Note\nGlobalParameters: {NumWarmups: 2}\n" + respelt).fingerprint(), fingerprint);
    EXPECT_NE(fingerprintOf("DepthU: [8, 32], LdsPadA: [4], SourceSwap: [1]"), fingerprint);
}

TEST(Sample, IsTheSameEverywhereAndNeverMoreThanTheFork) {
    Case sampled = caseOf(configText("DataType: s", "DepthU: &v [2, 4, 8, 16, 32], WorkGroupMapping: *v"));
    sampled.sample = 4;
    // Baselines depend on this choice, so it must never change.
    EXPECT_THAT(sampled.candidateIndices(), ElementsAre(5, 6, 11, 14));
    sampled.sample = 99;
    EXPECT_EQ(sampled.candidateIndices().size(), 25);
}

TEST(Generation, CallsTheGeneratorOnceForEachCandidateAndMergesEqualKernels) {
    const std::string text = configText("DataType: s", "DepthU: [8, 16], WorkGroupMapping: [4, 1, 4]");
    const std::vector cases{caseOf(text), caseOf(text)};
    std::atomic<int> calls = 0;
    const auto generate = [&](const config::ProblemType&, const config::Parameters& parameters, const target::Target&) {
        ++calls;
        const std::string name = std::to_string(parameters.depthU);
        return fakeKernel(parameters, name, name);
    };
    const std::vector<CaseResult> results = generateCases(cases, {.jobs = 4, .generate = generate});
    EXPECT_EQ(calls, 12);
    ASSERT_EQ(results[0].kernels.size(), 2);
    EXPECT_THAT(results[0].kernels[1].candidates, ElementsAre(1, 3, 5));
    EXPECT_THAT(results[0].kernels[1].launches, ElementsAre(solution::LaunchValues{1}, solution::LaunchValues{4}));
    EXPECT_EQ(results[0].candidates[3].key, "DepthU=16 WorkGroupMapping=1");
    EXPECT_EQ(results[0].kernels[0].kernel, results[1].kernels[0].kernel);
    EXPECT_THAT(results[0].collisions, IsEmpty());
}

TEST(Generation, DifferentKernelsMayShareNeitherNameNorFileNameOnATarget) {
    const std::vector cases{caseOf(configText("DataType: s", "DepthU: [8]")),
                            caseOf(configText("DataType: s", "DepthU: [16]")),
                            caseOf(configText("DataType: s", "DepthU: [32]"), "gfx950")};
    for (const bool sharesName : {true, false}) {
        const auto generate = [&](const config::ProblemType&, const config::Parameters& each, const target::Target&) {
            const std::string own = std::to_string(each.depthU);
            return sharesName ? fakeKernel(each, "same", own) : fakeKernel(each, own, "same");
        };
        const std::vector<CaseResult> results = generateCases(cases, {.generate = generate});
        const auto collides = ElementsAre(HasSubstr(sharesName ? "have the name same" : "have the file name same"));
        EXPECT_THAT(results[0].collisions, collides);
        EXPECT_THAT(results[1].collisions, collides);
        EXPECT_THAT(results[2].collisions, IsEmpty());
    }
}

TEST(Selection, RunsItsCasesUntilTheyChange) {
    const support::TemporaryFolder folder;
    const auto config = folder.path() / "configs/gemm/a.yaml";
    const auto selection = folder.path() / "out/selection.json";
    writeFile(config, "BenchmarkProblems: [[DataType: s], [DataType: d]]");
    Case second = loadCorpus(folder.path() / "configs").cases[1];
    second.sample = 7;
    writeSelection(selection, {&second, 1});
    const std::vector<Case> cases = loadCorpus(selection).cases;
    EXPECT_THAT(idsOf(cases), ElementsAre("gemm/a.yaml:gfx90a:problem1"));
    EXPECT_EQ(cases.at(0).sample, 7);

    writeFile(config, "BenchmarkProblems: [[DataType: h], [DataType: s], [DataType: d]]");
    EXPECT_THAT(
        [&] { loadCorpus(selection); },
        ThrowsMessage<InputError>(HasSubstr("selection.json:5: gemm/a.yaml:gfx90a:problem1 has changed since it "
                                            "was selected; what was selected is now gemm/a.yaml:gfx90a:problem2")));
    writeFile(config, "BenchmarkProblems: [[DataType: s]]");
    EXPECT_THAT([&] { loadCorpus(selection); }, ThrowsMessage<InputError>(HasSubstr("has no such problem")));
}

} // namespace
} // namespace kernelpin::corpus

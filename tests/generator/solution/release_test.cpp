// What a file's MinimumRequiredVersion changes.
#include "generator/generate.hpp"
#include "tests/generator/config/config_text.hpp"

#include <gmock/gmock.h>

namespace kernelpin {
namespace {

config::Config configOf(std::string_view version, const std::string& fork, const std::string& problemKeys = "") {
    return config::read(
        "GlobalParameters: {MinimumRequiredVersion: " + std::string(version) + "}\n" +
        config::configText("DataType: h, HighPrecisionAccumulate: true, Batched: true, TransposeB: false" + problemKeys,
                           "MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]], " + fork));
}

Outcome outcomeOf(const config::Config& config, std::string_view arch = "gfx942") {
    const target::Target& target = *target::findTarget(arch);
    const config::Problem& problem = config.problems.at(0);
    return generate(problemType(config, problem, target), problem.groups.at(0).fork.at(0).parameters, target);
}

/// A derived value, or the code of the first diagnostic.
std::string valueOf(std::string_view name, const Outcome& outcome) {
    const auto found = std::ranges::find(outcome.derived, name, &DerivedValue::name);
    return !outcome.kernel                  ? outcome.diagnostics.at(0).code
           : found != outcome.derived.end() ? std::to_string(found->value)
                                            : "";
}

TEST(Release, FiveTakesTheDeepestDepthThatGivesAKernel) {
    EXPECT_EQ(valueOf("DepthU", outcomeOf(configOf("4.33.0", "SourceSwap: [1]"))), "16");
    const Outcome automatic = outcomeOf(configOf("5.0.0", "SourceSwap: [1]"));
    EXPECT_EQ(valueOf("DepthU", automatic), "64");
    EXPECT_EQ(automatic.kernel, outcomeOf(configOf("5.0.0", "SourceSwap: [1], DepthU: [64]")).kernel);
    EXPECT_EQ(valueOf("DepthU", outcomeOf(configOf("5.0.0", "SourceSwap: [1], DepthU: [128]"))), "lds-overflow");
    EXPECT_EQ(valueOf("DepthU", outcomeOf(configOf("5.0.0", "VectorWidthA: [4]"))), "wave-tile-not-vector-multiple");
}

TEST(Release, FiveTakesTheTargetsWaveSize) {
    EXPECT_EQ(valueOf("NumThreads", outcomeOf(configOf("5.0.0", "DepthU: [32]"), "gfx1201")), "128");
    EXPECT_EQ(valueOf("NumThreads", outcomeOf(configOf("4.33.0", "DepthU: [32]"), "gfx1201")), "256");
    EXPECT_FALSE(configOf("5.0.0", "DepthU: [32]").isForWave64Only);
    EXPECT_TRUE(configOf("5.0.0", "WavefrontSize: [64]").isForWave64Only);
    EXPECT_TRUE(configOf("4.33.0", "DepthU: [32]").isForWave64Only);
}

TEST(Release, PicksTheRules) {
    const auto byRelease = [](std::string_view name, const std::string& fork) {
        return valueOf(name, outcomeOf(configOf("4.33.0", fork))) + " " +
               valueOf(name, outcomeOf(configOf("5.0.0", fork)));
    };
    EXPECT_EQ(byRelease("DepthU", "DepthU: [64], StaggerUStride: [64]"), "stagger-stride-below-depth 64");
    EXPECT_EQ(byRelease("GlobalSplitU", "DepthU: [32], GlobalSplitU: [0]"), "1 split-zero-without-stream-k");
    EXPECT_EQ(byRelease("DirectToLds", "DepthU: [32], DirectToLds: [1], TransposeLDS: [0]"), "direct-to-lds-layout 2");
}

TEST(Release, AnAutomaticDieMappingIsTheTargets) {
    const config::Config config = configOf("5.0.0", "DepthU: [32], WorkGroupMappingXCC: [-1]");
    EXPECT_EQ(outcomeOf(config).launch.xcc, 8);
    EXPECT_EQ(outcomeOf(config, "gfx90a").launch.xcc, 1);
}

TEST(UserArguments, ChangeOnlyTheName) {
    const Kernel with = *outcomeOf(configOf("4.33.0", "DepthU: [32]")).kernel;
    const Kernel without = *outcomeOf(configOf("4.33.0", "DepthU: [32]", ", SupportUserArgs: false")).kernel;
    EXPECT_THAT(with.name, testing::HasSubstr("_BH_UserArgs_MT"));
    EXPECT_THAT(without.name, testing::HasSubstr("_BH_MT"));
    EXPECT_EQ(with.resources, without.resources);
}

} // namespace
} // namespace kernelpin

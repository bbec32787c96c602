#include "generator/config/tensile.hpp"
#include "generator/generate.hpp"
#include "tests/generator/config/config_text.hpp"

#include <algorithm>
#include <gmock/gmock.h>
#include <tuple>

namespace kernelpin::config {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view sgemm = "DataType: s";
constexpr std::string_view hgemmTn = "DataType: h, HighPrecisionAccumulate: 1, TransposeA: 1, TransposeB: 0";

Release releaseFor(std::string_view type, std::string_view fork) {
    return releaseOfConfig(*parseDocument(configText(type, fork)));
}

Outcome outcomeOf(const std::string& text) {
    const Config config = read(text);
    const target::Target& target = *target::findTarget("gfx942");
    const Problem& problem = config.problems.at(0);
    return generate(problemType(config, problem, target), problem.groups.at(0).fork.at(0).parameters, target);
}

Outcome assemblyOutcome(std::string_view type, std::string_view fork) {
    return outcomeOf(configText(type, fmt::format("KernelLanguage: [Assembly], EdgeType: [ShiftPtr], {}", fork)));
}

int derived(const Outcome& outcome, std::string_view name) {
    const auto found = std::ranges::find(outcome.derived, name, &DerivedValue::name);
    return found != outcome.derived.end() ? found->value : 0;
}

TEST(TensileConfig, NeedsAKeyOfTensileAndNoneOfTensileLite) {
    EXPECT_EQ(releaseFor(sgemm, "LoopTail: [True]"), Release::Tensile);
    EXPECT_EQ(releaseFor(sgemm, "Groups: [[{EdgeType: ShiftPtr}]]"), Release::Tensile);
    EXPECT_EQ(releaseFor(sgemm, "KernelLanguage: [Source]"), Release::Tensile);
    EXPECT_EQ(releaseFor("DataType: s, OperationType: TensorContraction", ""), Release::Tensile);
    EXPECT_EQ(releaseFor(sgemm, "DepthU: [16]"), Release::Four);
    EXPECT_EQ(releaseFor(sgemm, "LoopTail: [True], VectorWidthA: [2]"), Release::Four);
    EXPECT_EQ(releaseFor("DataType: s, UseBias: 1", "LoopTail: [True]"), Release::Four);
}

TEST(TensileConfig, ASlipIsAnErrorInEitherKindOfFile) {
    EXPECT_THAT(faultIn(configText(sgemm, "VectorWidth: [2]")), HasSubstr("VectorWidth is not a solution parameter"));
    EXPECT_THAT(faultIn(configText(sgemm, "LoopTail: [True], EdgeTyp: [None]")), HasSubstr("EdgeTyp is not"));
    EXPECT_THAT(faultIn(configText(sgemm, "LoopTail: [True], DepthU: [-17]")), HasSubstr("DepthU cannot"));
    EXPECT_THAT(faultIn(configText(sgemm, "DepthU: [-3]")), HasSubstr("DepthU cannot"));
}

TEST(TensileConfig, OlderStepsAddAxes) {
    const Config config = read("BenchmarkProblems:\n- - {DataType: s}\n"
                               "  - BenchmarkCommonParameters: [ProblemSizes: [Exact: [1, 1, 1]], LoopTail: [True]]\n"
                               "    ForkParameters: [DepthU: [8, 16]]\n"
                               "    JoinParameters: [MacroTile]\n"
                               "    BenchmarkJoinParameters: [VectorWidth: [1, 2, 4]]\n");
    EXPECT_EQ(config.problems[0].groups[0].fork.size(), 6);
}

TEST(TensileConfig, SourceKernelsAndContractionsAreUnsupportedByName) {
    const Outcome source = outcomeOf(configText(sgemm, "LoopTail: [True]"));
    EXPECT_EQ(source.status, Status::Unsupported);
    EXPECT_EQ(source.diagnostics.at(0).message, "KernelLanguage Source: valid in Tensile, but not built here.");
    const Outcome contraction = assemblyOutcome("DataType: s, OperationType: TensorContraction", "DepthU: [8]");
    EXPECT_EQ(contraction.diagnostics.at(0).parameter, "OperationType");
}

TEST(TensileConfig, TypeNumbersAreTensiles) {
    const Config config = read(configText("DataType: 10, DestDataType: 0", "LoopTail: [True]"));
    EXPECT_EQ(problemType(config, config.problems[0], *target::findTarget("gfx942")).input, DataType::F8);
}

TEST(TensileRules, ANegativeDepthIsSearchedFor) {
    // 256 threads load a tile of 64 rows, four elements at a time.
    for (const auto& [rule, depth, width] : {std::tuple(-1, 4, 1), {-2, 16, 4}, {-3, 16, 4}, {-4, 32, 4}}) {
        const Outcome outcome = assemblyOutcome(sgemm, fmt::format("DepthU: [{}]", rule));
        EXPECT_EQ(derived(outcome, "DepthU"), depth) << rule;
        EXPECT_EQ(derived(outcome, "GlobalReadVectorWidthA"), width) << rule;
    }
}

TEST(TensileRules, DefaultsAreNotTensileLites) {
    const std::string fork = "MatrixInstruction: [[16, 16, 16, 1, 1, 4, 4, 1, 1]], DepthU: [32]";
    const Outcome own = assemblyOutcome(hgemmTn, fork);
    EXPECT_EQ(derived(own, "TransposeLDS"), 0);
    EXPECT_EQ(derived(own, "VectorWidthA"), 2);
    EXPECT_EQ(derived(own, "GlobalReadVectorWidthB"), 2);
    const Outcome other = outcomeOf(configText(hgemmTn, fork));
    EXPECT_EQ(derived(other, "TransposeLDS"), 1);
    EXPECT_EQ(derived(other, "VectorWidthA"), 4);
}

TEST(TensileRules, LocalPrefetchCountsModuloATrip) {
    const auto nameAt = [](int prefetch) {
        const std::string fork = fmt::format(
            "MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]], DepthU: [64], PrefetchLocalRead: [{}]", prefetch);
        return assemblyOutcome(hgemmTn, fork).kernel.value().name;
    };
    EXPECT_THAT(nameAt(2), testing::AllOf(HasSubstr("_PLR2"), HasSubstr("_CLR0")));
    EXPECT_THAT(nameAt(6), testing::AllOf(HasSubstr("_PLR2"), Not(HasSubstr("_CLR0"))));
}

TEST(TensileRules, EachBufferKeyChangesItsOwnAccesses) {
    const std::string loads = assemblyOutcome("DataType: s, UseBeta: 0", "BufferLoad: [0]").kernel.value().code;
    EXPECT_THAT(loads, testing::AllOf(Not(HasSubstr("buffer_load")), HasSubstr("buffer_store")));
    const std::string stores = assemblyOutcome("DataType: s, UseBeta: 0", "BufferStore: [0]").kernel.value().code;
    EXPECT_THAT(stores, testing::AllOf(HasSubstr("buffer_load"), Not(HasSubstr("buffer_store"))));
}

} // namespace
} // namespace kernelpin::config

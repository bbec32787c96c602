#include "generator/config/table.hpp"
#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::tests {
namespace {

using config::DataType;
using config::SplitAlgorithm;
using config::TileStrategy;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Kernel kernelOf(const Candidate& candidate) {
    return candidate.generate().kernel.value();
}

Candidate sliced(SplitAlgorithm algorithm) {
    Candidate candidate;
    candidate.parameters.globalSplitU = 2;
    candidate.parameters.splitAlgorithm = algorithm;
    return candidate;
}

TEST(Split, WordsReachTheirEnumerators) {
    const auto read = [](const char* name, const char* word) {
        return config::toParameters({{name, {std::string(word)}}});
    };
    EXPECT_EQ(read("GlobalSplitUAlgorithm", "SingleBuffer").splitAlgorithm, SplitAlgorithm::SingleBuffer);
    EXPECT_EQ(read("GlobalSplitUAlgorithm", "MultipleBuffer"), config::defaultParameters());
    EXPECT_EQ(read("GlobalSplitUAlgorithm", "MultipleBufferSingleKernel").splitAlgorithm,
              SplitAlgorithm::MultipleBufferSingleKernel);
    EXPECT_EQ(read("GlobalSplitUAlgorithm", "AtomicDest").splitAlgorithm, SplitAlgorithm::AtomicDest);
    EXPECT_EQ(read("TileProcessingStrategy", "None"), config::defaultParameters());
    EXPECT_EQ(read("TileProcessingStrategy", "DataParallel").tileStrategy, TileStrategy::DataParallel);
    EXPECT_EQ(read("TileProcessingStrategy", "StreamK").tileStrategy, TileStrategy::StreamK);
}

TEST(Split, SettingsWithNothingToActOnGiveThePlainKernel) {
    for (const int factor : {0, 1}) {
        Candidate candidate = sliced(SplitAlgorithm::SingleBuffer);
        config::Parameters& parameters = candidate.parameters;
        parameters.globalSplitU = factor;
        parameters.splitCoalesced = parameters.streamKAtomic = true;
        parameters.streamKXccMapping = parameters.debugStreamK = parameters.nonTemporalWorkspace = 2;
        parameters.workGroupMappingXccGroup = 0;
        EXPECT_EQ(kernelOf(candidate), kernelOf({}));
        EXPECT_EQ(candidate.generate().launch, Candidate().generate().launch);
    }
}

TEST(Split, FactorsAndOrdersAreLaunchValues) {
    Candidate first = sliced(SplitAlgorithm::MultipleBuffer);
    first.parameters.workGroupMappingXcc = 2;
    Candidate second = first;
    second.parameters.globalSplitU = 17;
    second.parameters.splitCoalesced = second.parameters.splitRoundRobin = true;
    second.parameters.workGroupMappingXcc = 8;
    second.parameters.workGroupMappingXccGroup = 0;
    const Outcome outcome = second.generate();
    EXPECT_EQ(outcome.kernel.value(), kernelOf(first));
    EXPECT_THAT(outcome.kernel->name, AllOf(HasSubstr("_GSUM_"), HasSubstr("_WGMXCCM")));
    EXPECT_THAT(assemblyFile(*outcome.kernel, std::span(&outcome.launch, 1)),
                HasSubstr("split: 17, split_coalesced: true, split_round_robin: true, xcc: 8, xcc_group: 0}"));
}

std::vector<std::string> helpersOf(const Candidate& candidate) {
    std::vector<std::string> names;
    std::ranges::transform(kernelOf(candidate).helpers, std::back_inserter(names), &Helper::name);
    return names;
}

TEST(Split, EachAlgorithmHasTheHelpersThatTheHostAsksFor) {
    using testing::ElementsAre;
    const auto batched = [](SplitAlgorithm algorithm) {
        Candidate candidate = sliced(algorithm);
        candidate.problem.batched = true;
        return candidate;
    };
    EXPECT_THAT(helpersOf(batched(SplitAlgorithm::MultipleBuffer)),
                ElementsAre("Cijk_SH_PostGSU2_VW1", "Cijk_SH_PostGSU2_VW2", "Cijk_SH_PostGSU2_VW4"));
    EXPECT_THAT(helpersOf(batched(SplitAlgorithm::MultipleBufferSingleKernel)), testing::IsEmpty());

    Candidate atomic = batched(SplitAlgorithm::SingleBuffer);
    EXPECT_THAT(helpersOf(atomic),
                ElementsAre("Cijk_H_GA", "Cijk_SH_PostGSU1_VW1", "Cijk_SH_PostGSU1_VW2", "Cijk_SH_PostGSU1_VW4"));
    EXPECT_EQ(atomic.generate().host.globalAccumulation, 1);
    atomic.problem.output = DataType::F32;
    EXPECT_THAT(helpersOf(atomic), ElementsAre("Cijk_S"));
    EXPECT_EQ(atomic.generate().host.globalAccumulation, 0);
}

TEST(Split, AHelperDependsOnNothingButItsName) {
    const Candidate first = sliced(SplitAlgorithm::MultipleBuffer);
    Candidate second = first;
    second.problem.transposeA = !first.problem.transposeA;
    second.problem.useBeta = false;
    second.parameters.depthU *= 2;
    second.parameters.globalSplitU = 9;
    second.parameters.nonTemporalD = second.parameters.nonTemporalWorkspace = 3;
    second.parameters.preloadKernArgs = second.parameters.sourceSwap = true;
    EXPECT_EQ(kernelOf(second).helpers, kernelOf(first).helpers);
    EXPECT_EQ(helpersFor(first.problem, first.parameters, *first.target), kernelOf(first).helpers);
}

TEST(Split, ALibraryCanTakeAKernelAndItsHelpersApart) {
    const Kernel kernel = kernelOf(sliced(SplitAlgorithm::MultipleBuffer));
    const Helper& helper = kernel.helpers.at(0);
    const auto defines = [](const std::string& name) { return HasSubstr(".amdhsa_kernel " + name + '\n'); };
    EXPECT_THAT(assemblyFile(kernel, {}), AllOf(defines(kernel.name), defines(helper.name)));
    EXPECT_THAT(assemblyFileWithoutHelpers(kernel, {}), AllOf(defines(kernel.name), Not(defines(helper.name))));
    EXPECT_THAT(assemblyFile(helper), AllOf(Not(HasSubstr(kernel.name)), defines(helper.name)));
}

TEST(Split, OnlyAHostThatCanChooseTheFactorIsAskedTo) {
    Candidate candidate;
    candidate.parameters.globalSplitU = config::automatic;
    EXPECT_THAT(kernelOf(candidate).metadata, HasSubstr("unsplit: true"));
    candidate.parameters.runtime = config::Release::Four;
    EXPECT_EQ(candidate.generate().host.globalSplitU, 1);
    candidate.parameters.runtime = config::Release::Five;
    EXPECT_EQ(candidate.generate().host.globalSplitU, -1);
}

TEST(Split, BothSpellingsOfStreamKGiveOneKernel) {
    for (const TileStrategy strategy : {TileStrategy::StreamK, TileStrategy::DataParallel}) {
        Candidate newer;
        newer.parameters.tileStrategy = strategy;
        newer.parameters.persistentXccMapping = 4;
        Candidate older = sliced(SplitAlgorithm::SingleBuffer);
        older.parameters.streamK = 3;
        older.parameters.streamKForceDpOnly = strategy == TileStrategy::DataParallel;
        older.parameters.streamKXccMapping = 4;
        EXPECT_EQ(kernelOf(newer), kernelOf(older));
        EXPECT_THAT(kernelOf(newer).name, AllOf(HasSubstr("_SK3_"), HasSubstr("_SKXCCM4_"), Not(HasSubstr("GSU"))));
    }
}

} // namespace
} // namespace kernelpin::tests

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

TEST(Split, EachAlgorithmHasItsFollowUps) {
    const auto before = HasSubstr("_init:\n");
    const auto after = HasSubstr("_reduce:\n");
    EXPECT_THAT(kernelOf(sliced(SplitAlgorithm::MultipleBuffer)).code, AllOf(Not(before), after));
    EXPECT_THAT(kernelOf(sliced(SplitAlgorithm::MultipleBufferSingleKernel)).code, AllOf(Not(before), Not(after)));

    Candidate atomic = sliced(SplitAlgorithm::SingleBuffer);
    EXPECT_THAT(kernelOf(atomic).code, AllOf(before, after));
    atomic.problem.output = DataType::F32;
    EXPECT_THAT(kernelOf(atomic).code, AllOf(before, Not(after)));
    atomic.problem.activation = config::ActivationSet::All;
    EXPECT_THAT(kernelOf(atomic).code, AllOf(before, after));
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

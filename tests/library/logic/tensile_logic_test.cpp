#include "generator/config/table.hpp"
#include "library/logic/logic.hpp"
#include "tests/library/logic/logic_text.hpp"

#include <gmock/gmock.h>

namespace kernelpin::library {
namespace {

using tests::LogicText;

constexpr const char* ofTensile = ", GlobalLoadVectorWidthA: 2, DepthU: 32, EdgeType: ShiftPtr";

config::Parameters parametersOf(const Logic& logic) {
    return config::toParameters(logic.solutions.at(0).settings, logic.release);
}

TEST(TensileLogic, IsToldByTheKeysOfItsSolutions) {
    EXPECT_EQ(readLogic(LogicText{.solutionKeys = {ofTensile}}.text()).release, config::Release::Tensile);
    const std::string early = std::string(ofTensile) + ", ActivationFused: true";
    EXPECT_EQ(readLogic(LogicText{.solutionKeys = {early}}.text()).release, config::Release::Four);
}

TEST(TensileLogic, HasTensilesTypeNumbers) {
    const Logic logic = readLogic(LogicText{.problemKeys = ", DestDataType: 10", .solutionKeys = {ofTensile}}.text());
    EXPECT_EQ(logic.problemType().output, config::DataType::F8);
}

TEST(TensileLogic, KeysMeanWhatTheyDoInAConfig) {
    const Logic logic = readLogic(
        LogicText{.solutionKeys = {std::string(ofTensile) +
                                   ", KernelLanguage: Assembly, VectorWidth: 2, VectorWidthA: 8, DirectToLds: true, "
                                   "DirectToLdsA: false, DirectToLdsB: true, AssertStrideAEqual: {0: 1}"}}
            .text());
    EXPECT_FALSE(logic.refusal(0));
    EXPECT_THAT(logic.warnings, testing::IsEmpty());
    const config::Parameters parameters = parametersOf(logic);
    EXPECT_EQ(parameters.vectorWidthA, 2);
    EXPECT_EQ(parameters.directToLds, 3);
    EXPECT_EQ(parameters.splitAlgorithm, config::SplitAlgorithm::SingleBuffer);
    EXPECT_THAT(parameters.unbuilt, testing::IsEmpty());
}

TEST(TensileLogic, ASourceKernelIsUnsupported) {
    const Logic logic =
        readLogic(LogicText{.solutionKeys = {std::string(ofTensile) + ", KernelLanguage: Source"}}.text());
    EXPECT_THAT(parametersOf(logic).unbuilt, testing::ElementsAre(config::UnbuiltSetting{"KernelLanguage", "Source"}));
}

} // namespace
} // namespace kernelpin::library

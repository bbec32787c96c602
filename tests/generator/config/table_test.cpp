#include "generator/config/read_value.hpp"
#include "generator/config/table.hpp"
#include "tests/generator/config/config_text.hpp"

#include <gmock/gmock.h>
#include <set>

namespace kernelpin::config {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using enum DataType;

Parameters parametersFrom(std::string_view fork) {
    return read(configText("DataType: s", fork)).problems[0].groups[0].fork.at(0).parameters;
}

ProblemType typeFrom(std::string_view type, std::string_view arch = "gfx942", const std::string& globals = "") {
    const Config config = read(globals + configText(type, ""));
    return problemType(config, config.problems[0], *target::findTarget(arch));
}

/// "Name=value Name=value".
std::string listed(const std::vector<UnbuiltSetting>& unbuilt) {
    std::string text;
    for (const UnbuiltSetting& setting : unbuilt) {
        text += (text.empty() ? "" : " ") + setting.name + "=" + setting.value;
    }
    return text;
}

TEST(Table, EachRowIsUniqueDescribedAndAllowsItsDefault) {
    for (const Section section : {Section::Solution, Section::ProblemType, Section::Global, Section::LibraryLogic}) {
        for (const Parameter* row : parametersOf(section)) {
            SCOPED_TRACE(row->name);
            EXPECT_EQ(findParameter(section, row->name), row);
            EXPECT_TRUE(row->description.ends_with('.'));
            if (std::holds_alternative<std::monostate>(row->byDefault)) {
                continue;
            }
            const int* number = std::get_if<int>(&row->byDefault);
            const std::string text =
                number != nullptr ? std::to_string(*number) : std::string(std::get<std::string_view>(row->byDefault));
            const std::optional<Value> value = readValue(*parseDocument(text.empty() ? "''" : text), row->domain);
            ASSERT_TRUE(value && isAllowed(*value, row->domain));
            EXPECT_EQ(toString(*value), text);
        }
    }
}

TEST(Table, NoTwoBuiltParametersShareAToken) {
    std::set<std::string> tokens;
    for (const Parameter* row : parametersOf(Section::Solution)) {
        if (!std::holds_alternative<Unbuilt>(row->field) && !tokenOf(*row).empty()) {
            EXPECT_TRUE(tokens.insert(tokenOf(*row)).second) << row->name;
        }
    }
    EXPECT_THAT(tokens, testing::Contains("PGR"));
}

TEST(Table, TheProblemTypeStartsAtTheDefaultsOfItsRows) {
    for (const Parameter* row : parametersOf(Section::ProblemType)) {
        if (const auto* flag = std::get_if<bool ProblemType::*>(&row->field)) {
            EXPECT_EQ(ProblemType().**flag, std::get<int>(row->byDefault) != 0) << row->name;
        }
    }
}

TEST(Parameters, DefaultsWrittenOutChangeNothing) {
    EXPECT_EQ(parametersFrom("DepthU: [16], WorkGroup: [[16, 16, 1]], GlobalSplitU: [1], GlobalReadPerMfma: [1.0], "
                             "MaxOccupancy: [40], LdsPadMetadata: [0], BufferLoad: [1], MatrixInstruction: [[]]"),
              defaultParameters());
    EXPECT_THAT(nameTokens(defaultParameters()), IsEmpty());
}

TEST(Parameters, HintsChangeNothingAndAreListed) {
    std::string hints;
    for (const Parameter* row : parametersOf(Section::Solution)) {
        if (row->isHint()) {
            hints += std::string(row->name) + " ";
            const Value other{row->byDefault == Default(0) ? 1 : 0};
            EXPECT_EQ(toParameters({{std::string(row->name), other}}), defaultParameters()) << row->name;
            EXPECT_NE(std::get<Hint>(row->field).reason, "") << row->name;
        }
    }
    // Before a key joins these, read in TensileLite's source that it picks neither a data path nor an algorithm.
    EXPECT_EQ(hints, "ActivationFuncCall AdaptiveGemm CompactLoopStore ExtraLatencyForLR ExtraMiLatencyLeft "
                     "ForceDisableShadowInit GroupLoadStore HalfPLR InitCIterWmma InterleaveAlpha LDSSegmentBRotate "
                     "LDSSegmentInterleave MbskPrefetchMethod MinGRIncPerMfma OptNoLoadLoop PostLoopStoreInNll "
                     "PrefetchGL2Inc64Bit PrefetchGL2SAddr ScheduleGROverBarrier SuppressNoLoadLoop "
                     "SwInstructionPrefetch TDMFuse TDMLoadWaveSync TDMSplit TailloopInNll Use64bShadowLimit "
                     "Use64bShadowLimitMX UseCustomMainLoopSchedule UseInstOffsetForGRO UsePLRPack "
                     "WaveSeparateGlobalReadMetadata ");
}

TEST(Parameters, OtherKeysOffTheirDefaultsAreUnbuilt) {
    EXPECT_EQ(listed(parametersFrom("Sparse: [1], AssertAILessThanEqual: [0.5], AssertSizeEqual: [{1: 8}]").unbuilt),
              "AssertAILessThanEqual=0.5 AssertSizeEqual=[[1,8]] Sparse=1");
}

TEST(Parameters, WorkGroupGivesThreadsAndTheSplitOfK) {
    const Parameters parameters = parametersFrom("WorkGroup: [[16, 8, 2]], ThreadTile: [[2, 32]]");
    EXPECT_EQ(parameters.workGroup, (std::array{16, 8}));
    EXPECT_EQ(parameters.localSplitU, 2);
    EXPECT_EQ(parameters.threadTile, (std::array{2, 32}));
}

TEST(Parameters, TokensLeaveOutTheHeadAndLaunchValues) {
    std::vector<std::string> texts;
    for (const NameToken& token : nameTokens(parametersFrom("SourceSwap: [1], 1LDSBuffer: [-1], PrefetchGlobalRead: "
                                                            "[2], DepthU: [64], StaggerU: [0], LdsPadA: [-1]"))) {
        texts.push_back(token.text);
    }
    EXPECT_THAT(texts, ElementsAre("LDSBn1", "PGR2", "SS1"));
}

TEST(ProblemType, TypesFollowEachOtherAndNarrowAccumulatorsWiden) {
    const auto types = [](std::string_view text) {
        const ProblemType type = typeFrom(text);
        return std::vector{type.input, type.output, type.compute};
    };
    EXPECT_THAT(types("DataType: h"), ElementsAre(F16, F16, F16));
    EXPECT_THAT(types("DataType: h, DestDataType: s"), ElementsAre(F16, F32, F32));
    EXPECT_THAT(types("DataType: b, HighPrecisionAccumulate: true"), ElementsAre(Bf16, Bf16, F32));
    EXPECT_THAT(types("DataType: i8, HighPrecisionAccumulate: true"), ElementsAre(I8, I8, I32));
}

TEST(ProblemType, BiasTypesAreSortedAndDefaultToTheWideTypesOfTheProblem) {
    EXPECT_THAT(typeFrom("DataType: h, UseBias: 1, BiasDataTypeList: [b, s, B]").biasTypes, ElementsAre(F32, Bf16));
    EXPECT_THAT(typeFrom("DataType: f8, DestDataType: h, ComputeDataType: s, UseBias: 1").biasTypes,
                ElementsAre(F32, F16));
    EXPECT_THAT(typeFrom("DataType: h, BiasDataTypeList: [s]").biasTypes, IsEmpty());
}

TEST(ProblemType, AnActivationNeedsBothKeys) {
    EXPECT_EQ(typeFrom("DataType: s, Activation: true").activation, ActivationSet::None);
    EXPECT_EQ(typeFrom("DataType: s, ActivationType: all").activation, ActivationSet::None);
    EXPECT_EQ(typeFrom("DataType: s, Activation: false, ActivationType: all").activation, ActivationSet::All);
    EXPECT_EQ(typeFrom("DataType: s, Activation: true, ActivationType: hipblaslt_all").activation,
              ActivationSet::HipblasltAll);
}

TEST(ProblemType, ENeedsAnActivationAndHasTheTypeOfDByDefault) {
    const std::string type = "DataType: h, ComputeDataType: s, UseE: true";
    const std::string activated = type + ", Activation: true, ActivationType: all";
    EXPECT_EQ(typeFrom(type).auxiliary, std::nullopt);
    EXPECT_EQ(typeFrom(activated).auxiliary, F16);
    EXPECT_EQ(typeFrom(activated + ", DataTypeE: s").auxiliary, F32);
}

TEST(ProblemType, ATypeInMemoryIsKeptOnlyWhereItDiffers) {
    const ProblemType mixed = typeFrom("DataType: h, DataTypeA: f8, DataTypeB: h");
    EXPECT_EQ(mixed.storedA, F8);
    EXPECT_EQ(mixed.storedB, std::nullopt);
    EXPECT_EQ(typeFrom("DataType: f8b8, DataTypeA: f8, DataTypeB: b8"), typeFrom("DataType: f8b8"));
}

TEST(ProblemType, MacDataTypesMixNarrowFloats) {
    EXPECT_EQ(typeFrom("DataType: f8, MacDataTypeB: b8, DestDataType: s"), typeFrom("DataType: f8b8, DestDataType: s"));
    EXPECT_EQ(inputTypes(typeFrom("DataType: f8, MacDataTypeA: f4")), (std::array{F4, F8}));
    EXPECT_EQ(typeFrom("DataType: f8, MacDataTypeA: f4, DataTypeA: f4").storedA, std::nullopt);
    EXPECT_EQ(listed(typeFrom("DataType: h, MacDataTypeB: f8").unbuilt), "MacDataTypeB=F8");
}

TEST(ProblemType, AScaleTypeCountsOnlyBesideItsBlock) {
    const ProblemType problem = typeFrom("DataType: f4, MXBlockA: 16, DataTypeMXSA: e5m3, DataTypeMXSB: f8");
    EXPECT_EQ(problem.microscaling, (std::array<Microscaling, 2>{{{16, ScaleType::E5M3}, {}}}));
    EXPECT_EQ(listed(typeFrom("DataType: f4, MXBlockA: 64, MXBlockB: 32, DataTypeMXSB: h").unbuilt),
              "MXBlockA=64 DataTypeMXSB=H");
}

TEST(ProblemType, WhatIsNotBuiltIsNamed) {
    const std::string activated = "DataType: h, ComputeDataType: s, Activation: true, ActivationType: all, ";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"DataType: i64", "DataType=I64"},
        {"DataType: h, DataTypeA: f8, DataTypeB: i64", "DataTypeB=I64"},
        {"DataType: f8b8, DataTypeA: f8, DataTypeB: b8", ""},
        {"DataType: s, UseBias: 2, UseScaleAlphaVec: 5", "UseScaleAlphaVec=5"},
        {"DataType: s, UseBias: 1, BiasDataTypeList: [s, x]", "BiasDataTypeList=[S,X]"},
        {"DataType: s, F32XdlMathOp: b, UseScaleAB: ''", "F32XdlMathOp=B"},
        {"DataType: s, UseE: true, BiasSrc: A, NoSuchKey: 1", ""},
        {activated + "UseE: true, DataTypeE: i64", "DataTypeE=I64"},
        {"DataType: h, Sparse: 1, MetadataLayout: 2", "MetadataLayout=2"},
        {"DataType: f8, ComputeDataType: s, Activation: true, ActivationType: all, ActivationComputeDataType: f8",
         "ActivationComputeDataType=F8"},
        {activated + "ActivationComputeDataType: d", ""},
    };
    for (const auto& [type, unbuilt] : cases) {
        EXPECT_EQ(listed(typeFrom(type).unbuilt), unbuilt) << type;
    }
}

TEST(ProblemType, SomeSettingsAreBuiltOnlyOnTheTargetThatTheyDescribe) {
    EXPECT_EQ(typeFrom("DataType: F8N", "gfx942"), typeFrom("DataType: F8", "gfx942"));
    EXPECT_EQ(listed(typeFrom("DataType: F8N", "gfx950").unbuilt), "DataType=F8N");
    const std::string globals = "GlobalParameters: {MaxLDS: 163840, DebugKernel: false, NumWarmups: 5}\n";
    EXPECT_EQ(listed(typeFrom("DataType: s", "gfx950", globals).unbuilt), "");
    EXPECT_EQ(listed(typeFrom("DataType: s", "gfx942", globals).unbuilt), "MaxLDS=163840");
    EXPECT_EQ(listed(typeFrom("DataType: s", "gfx1250", globals).unbuilt), "");
}

} // namespace
} // namespace kernelpin::config

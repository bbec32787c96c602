#include "library/logic/logic.hpp"
#include "library/logic/logic_document.hpp"
#include "library/logic/logic_keys.hpp"
#include "tests/library/logic/logic_text.hpp"

#include <gmock/gmock.h>

namespace kernelpin::library {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tests::LogicText;

/// "LINE: cause".
std::string errorOf(const std::string& text) {
    try {
        readLogic(text);
    } catch (const config::ConfigError& error) {
        return fmt::format("{}: {}", error.position.line, error.what());
    }
    return "";
}

std::string faultsOf(const LogicText& logic) {
    std::string text;
    for (const solution::Diagnostic& each : readLogic(logic.text()).refusal(0).value_or(Outcome()).diagnostics) {
        text += fmt::format("{}:{}={} ", each.code, each.parameter, each.value);
    }
    return text;
}

TEST(Logic, ANullFlagIsOffAndItsKeyStillStands) {
    const config::ProblemType problem =
        readLogic(LogicText{.problemKeys = ", UseBeta: null, Activation: null, ActivationType: all"}.text())
            .problemType();
    EXPECT_FALSE(problem.useBeta);
    EXPECT_EQ(problem.activation, config::ActivationSet::All);
}

TEST(Logic, GivesTheSettingsThatAConfigWould) {
    const Logic logic = readLogic(LogicText{
        .architecture = "{Architecture: gfx942, CUCount: 80}",
        .solutionKeys = {", MIBlock: [4, 4, 4, 16, 8, 2], WorkGroup: [32, 4, 2], ThreadTile: [1, 1], DepthU: 32, "
                         "SourceSwap: 1, PrefetchGlobalRead: 1, LSCA: 8, _DepthU: 32, ISA: [9, 4, 2]"},
        .rows = "[[1, 2, 3, 4, 9, 9, 9, 9], [0, 2.5]]"}
                                      .text());
    EXPECT_EQ(logic.hardware, (Hardware{"gfx942", 80}));
    EXPECT_EQ(toString(logic.solutions.at(0).settings),
              "DepthU=32 MatrixInstruction=[16,16,16,1,8,1,1,1,1] SourceSwap=1 WorkGroup=[16,16,2]");
    EXPECT_EQ(logic.table.rows, (std::vector<Row>{{{1, 2, 3, 4}, 0, 2.5}}));
    EXPECT_FALSE(logic.refusal(0));
}

TEST(Logic, ReadsAnyLineEndingAndAByteOrderMark) {
    const std::string text = LogicText().text();
    for (const std::string_view ending : {"\r\n", "\r"}) {
        std::string variant = "\xEF\xBB\xBF";
        for (const char letter : text) {
            variant += letter == '\n' ? ending : std::string_view(&letter, 1);
        }
        EXPECT_TRUE(isLogic(variant));
        EXPECT_EQ(readLogic(variant), readLogic(text));
    }
    std::string utf16 = "\xFF\xFE";
    for (const char letter : text) {
        utf16 += {letter, '\0'};
    }
    EXPECT_TRUE(isLogic(utf16));
    EXPECT_EQ(readLogic(utf16), readLogic(text));
}

TEST(Logic, IsToldFromAConfig) {
    EXPECT_TRUE(isLogic("# A comment\n---\n" + LogicText().text()));
    EXPECT_TRUE(isLogic("ScheduleName: s\nArchitectureName: gfx942\n"));
    EXPECT_FALSE(
        isLogic("GlobalParameters:\n  MinimumRequiredVersion: 4.33.0\nLibraryLogic:\n  ArchitectureName: gfx942\n"));
    EXPECT_FALSE(isLogic("- 1\n"));
    EXPECT_TRUE(isLogic(R"({"ScheduleName": "s", "ArchitectureName": "gfx942"})"));
    EXPECT_TRUE(isLogic("# caf\xE9\n" + LogicText().text()));
    EXPECT_FALSE(isLogic("# caf\xE9\nGlobalParameters: {MinimumRequiredVersion: 4.33.0}\n"));
}

TEST(Logic, IgnoresNoKeyInSilence) {
    EXPECT_EQ(faultsOf({.solutionKeys = {", PersistentKernel: 2"}}), "unsupported:PersistentKernel=2 ");
    EXPECT_EQ(faultsOf({.solutionKeys = {", PersistentKernel: false"}}), "");
    EXPECT_EQ(faultsOf({.solutionKeys = {", StaggerU: 3"}}), "out-of-range:StaggerU=3 ");
    EXPECT_EQ(faultsOf({.solutionKeys = {", ProblemType: {DataType: 7, Batched: true}"}}),
              "problem-mismatch:ProblemType=DataType=B ");
    EXPECT_EQ(faultsOf({.problemKeys = ", UseBais: 1"}), "unsupported:UseBais=1 ");
    EXPECT_EQ(faultsOf({.problemKeys = ", MXBlockA: 32"}), "");
    EXPECT_EQ(faultsOf({.architecture = "gfx908"}), "unsupported:Architecture=gfx908 ");
    EXPECT_EQ(faultsOf({.architecture = "{Architecture: gfx942, IsAPU: 1}"}), "unsupported:IsAPU=1 ");
    EXPECT_EQ(faultsOf({.matching = "true"}), "unsupported:Fp16AltImpl=1 ");
}

TEST(Logic, KeepsTheSolutionsOfAModelThatItCannotKeep) {
    const Logic logic =
        readLogic(LogicText{.solutionKeys = {"", ""}, .rows = "{tree: [1]}", .matching = "DecisionTree"}.text());
    EXPECT_FALSE(logic.refusal(1));
    EXPECT_EQ(logic.table.matching, Matching::Model);
    EXPECT_EQ(logic.table.rows.size(), 2);
    EXPECT_THAT(logic.warnings.at(0).message, testing::HasSubstr("cannot hold a DecisionTree table"));
}

TEST(Logic, WarnsOnceOfUnknownKeysThatCannotChangeTheResult) {
    const Logic logic = readLogic(
        LogicText{.problemKeys = ", UseNovelty: false", .solutionKeys = {"", ", Zeta: 1, Alpha: [2]", ", Zeta: 3"}}
            .text());
    EXPECT_FALSE(logic.refusal(1));
    EXPECT_EQ(logic.solutions.at(1).settings, logic.solutions.at(0).settings);
    EXPECT_THAT(logic.warnings,
                ElementsAre(LogicWarning{5, "ignored, as unknown to this generator: Alpha, UseNovelty, Zeta"}));
    EXPECT_THAT(readLogic(LogicText().text()).warnings, ElementsAre());
}

TEST(Logic, TellsAGeneratedKernelsDescriptionFromAHandWrittenOnes) {
    const auto isBuilt = [](const std::string& description) {
        const Logic logic = readLogic(LogicText{.solutionKeys = {", CustomKernel: " + description}}.text());
        return config::toParameters(logic.solutions.at(0).settings).unbuilt.empty();
    };
    EXPECT_TRUE(isBuilt("{generated: true, name: k}"));
    EXPECT_TRUE(isBuilt("{name: ''}"));
    EXPECT_FALSE(isBuilt("{generated: false, name: k}"));
    EXPECT_FALSE(isBuilt("{name: k}"));
    EXPECT_FALSE(isBuilt("k"));
}

TEST(Logic, TakesTheOldNumbersOfFloat8AsGfx12sOwn) {
    const auto problemOf = [](const std::string& architecture, const std::string& type, const std::string& version) {
        const std::string keys =
            fmt::format(", DataType: {0}, DestDataType: 4, UseBias: 1, BiasDataTypeList: [0, {0}]", type);
        return readLogic(LogicText{.architecture = architecture, .problemKeys = keys, .version = version}.text())
            .problemType();
    };
    for (const auto& [number, letters] : {std::pair("11", "F8"), {"12", "B8"}, {"13", "F8B8"}, {"14", "B8F8"}}) {
        EXPECT_EQ(problemOf("gfx1200", number, "4.33.0"), problemOf("gfx1200", letters, "4.33.0"));
    }
    EXPECT_TRUE(problemOf("gfx1201", "11", "4.33.0").unbuilt.empty());
    EXPECT_FALSE(problemOf("gfx1201", "11", "5.0.0").unbuilt.empty());
    EXPECT_FALSE(problemOf("gfx1201", "F8N", "4.33.0").unbuilt.empty());
    EXPECT_FALSE(problemOf("gfx950", "11", "4.33.0").unbuilt.empty());
}

TEST(Logic, TakesValuesThatOnlyDerivationGives) {
    EXPECT_EQ(faultsOf({.solutionKeys = {", VectorWidthA: 16, StoreVectorWidth: 16, StaggerUStride: 192"}}), "");
    const Logic logic = readLogic(LogicText{.solutionKeys = {", WorkGroupMappingXCC: 304"}}.text());
    EXPECT_EQ(config::toParameters(logic.solutions.at(0).settings).workGroupMappingXcc, 16);
    EXPECT_THAT(logic.warnings.at(0).message, HasSubstr("304 is taken as 16"));
    EXPECT_EQ(faultsOf({.solutionKeys = {", WorkGroupMappingXCC: 0"}}), "out-of-range:WorkGroupMappingXCC=0 ");
}

TEST(Logic, HasTheDefaultsOfItsVersion) {
    const auto depths = [](const std::string& version) {
        const Logic logic =
            readLogic(LogicText{.solutionKeys = {"", ", DepthU: 16", ", DepthU: -1"}, .version = version}.text());
        std::vector<int> all;
        all.reserve(logic.solutions.size());
        for (const LogicSolution& solution : logic.solutions) {
            all.push_back(config::toParameters(solution.settings, logic.release).depthU);
        }
        return all;
    };
    EXPECT_THAT(depths("4.33.0"), ElementsAre(16, 16, -1));
    EXPECT_THAT(depths("5.0.0"), ElementsAre(-1, 16, -1));
}

TEST(Logic, ReadsRangesAndMetrics) {
    const LogicText ranges{
        .rows = "[[1, 4, -1, 9, 2, 3, 8, -1], [0, 0]]", .matching = "Range", .metric = "CUEfficiency"};
    const Logic logic = readLogic(ranges.text());
    EXPECT_FALSE(logic.refusal(0));
    EXPECT_EQ(logic.table.keyText(logic.table.rows.at(0)), "1..4,..9,2..3,8..");
    EXPECT_EQ(logic.metric, "CUEfficiency");
    EXPECT_THAT(errorOf(LogicText{.matching = "Range"}.text()), HasSubstr("8: a range is"));
    EXPECT_THAT(errorOf(LogicText{.rows = "[[1, 4, -2, 9, 2, 3, 8, 9], [0, 0]]", .matching = "Range"}.text()),
                HasSubstr("8: a range is"));
    EXPECT_THAT(errorOf(LogicText{.metric = "../x"}.text()), HasSubstr("11: a performance metric is a name"));
}

TEST(Logic, SaysThatATargetWasDropped) {
    EXPECT_THAT(readLogic(LogicText{.architecture = "gfx941"}.text()).faults.at(0).message,
                HasSubstr("LLVM and TensileLite have dropped it"));
}

TEST(Logic, TakesEveryParameterThatChangesCodeFromTheOneTable) {
    for (const config::Parameter* row : config::parametersOf(config::Section::Solution)) {
        const bool isBuilt = !std::holds_alternative<config::Unbuilt>(row->field) && !row->isHint();
        const bool isOfScales = row->name.find("MXS") != std::string_view::npos;
        if (isBuilt && !isOfScales) {
            EXPECT_EQ(classifyKey(config::Section::Solution, row->name).parameter, row) << row->name;
        }
    }
}

TEST(Logic, SaysWhereItCannotBeRead) {
    EXPECT_THAT(errorOf(LogicText{.solutionKeys = {"", ", DepthU: deep"}}.text()),
                HasSubstr("7: DepthU cannot have this value"));
    EXPECT_THAT(errorOf(LogicText{.solutionKeys = {", MIWaveTile: [0, 1]"}}.text()),
                HasSubstr("6: beside a MatrixInstruction"));
    EXPECT_THAT(errorOf(LogicText{.rows = "[[64, 64, 1, 64], [1, 1.0]]"}.text()),
                HasSubstr("8: there is no solution 1"));
    EXPECT_THAT(errorOf(LogicText{.rows = "[[64, -1, 1, 64], [0, 1.0]]"}.text()),
                HasSubstr("8: a size is a whole number"));
    EXPECT_THAT(errorOf(LogicText{.rows = "[64, 0]"}.text()), HasSubstr("8: a row is"));
    EXPECT_THAT(errorOf(LogicText{.rows = "*elsewhere"}.text()), HasSubstr("8: no anchor"));
    EXPECT_THAT(errorOf(LogicText{.rows = std::string(100, '[')}.text()), HasSubstr("nested more than"));
    EXPECT_THAT(errorOf(LogicText{.matching = "\xFF"}.text()), HasSubstr("12: this is not YAML"));
    EXPECT_THAT(errorOf(LogicText().text().substr(0, 200)), HasSubstr("this is not YAML"));
    EXPECT_THAT(errorOf("- {MinimumRequiredVersion: 4.33.0}\n- s\n- gfx942\n"), HasSubstr("a list of 9 to 14 items"));
    EXPECT_THAT(errorOf("BenchmarkProblems: []\n"), HasSubstr("a logic file is a list"));
    EXPECT_THAT(errorOf(""), HasSubstr("the file is empty"));
}

} // namespace
} // namespace kernelpin::library

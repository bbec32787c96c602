#include "generator/library/logic.hpp"
#include "generator/library/logic_document.hpp"
#include "generator/library/logic_keys.hpp"
#include "tests/generator/library/logic_text.hpp"

#include <gmock/gmock.h>

namespace kernelpin::library {
namespace {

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
}

TEST(Logic, IsToldFromAConfig) {
    EXPECT_TRUE(isLogic("# A comment\n---\n" + LogicText().text()));
    EXPECT_TRUE(isLogic("ScheduleName: s\nArchitectureName: gfx942\n"));
    EXPECT_FALSE(
        isLogic("GlobalParameters:\n  MinimumRequiredVersion: 4.33.0\nLibraryLogic:\n  ArchitectureName: gfx942\n"));
    EXPECT_FALSE(isLogic("- 1\n"));
}

TEST(Logic, IgnoresNoKeyInSilence) {
    EXPECT_EQ(faultsOf({.solutionKeys = {", DepthV: 32"}}), "unsupported:DepthV=32 ");
    EXPECT_EQ(faultsOf({.solutionKeys = {", PersistentKernel: 2"}}), "unsupported:PersistentKernel=2 ");
    EXPECT_EQ(faultsOf({.solutionKeys = {", PersistentKernel: false"}}), "");
    EXPECT_EQ(faultsOf({.solutionKeys = {", StaggerU: 3"}}), "out-of-range:StaggerU=3 ");
    EXPECT_EQ(faultsOf({.solutionKeys = {", ProblemType: {DataType: 7, Batched: true}"}}),
              "problem-mismatch:ProblemType=DataType=B ");
    EXPECT_EQ(faultsOf({.problemKeys = ", UseBais: 1"}), "unsupported:UseBais=1 ");
    EXPECT_EQ(faultsOf({.problemKeys = ", MXBlockA: 32"}), "unsupported:MXBlockA=32 ");
    EXPECT_EQ(faultsOf({.architecture = "gfx908"}), "unsupported:Architecture=gfx908 ");
    EXPECT_EQ(faultsOf({.architecture = "{Architecture: gfx942, IsAPU: 1}"}), "unsupported:IsAPU=1 ");
    EXPECT_EQ(faultsOf({.matching = "Prediction"}), "unsupported:LibraryType=Prediction ");
    EXPECT_EQ(faultsOf({.matching = "true"}), "unsupported:Fp16AltImpl=1 ");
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

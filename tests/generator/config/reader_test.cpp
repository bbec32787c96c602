#include "tests/generator/config/config_text.hpp"

#include <gmock/gmock.h>

namespace kernelpin::config {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Fork forkOf(std::string_view fork, std::string_view group = "") {
    return read(configText("DataType: s", fork, group)).problems[0].groups[0].fork;
}

std::vector<std::string> keysOf(const Fork& fork) {
    std::vector<std::string> keys;
    keys.reserve(fork.size());
    for (std::uint64_t index = 0; index < fork.size(); ++index) {
        keys.push_back(fork.at(index).key);
    }
    return keys;
}

std::string sizesText(std::string_view type, std::string_view sizes) {
    return configText(type, "", fmt::format("BenchmarkFinalParameters: [ProblemSizes: [{}]]", sizes));
}

std::vector<ProblemSize> sizesOf(std::string_view sizes) {
    return read(sizesText("DataType: s, Batched: true", sizes)).problems[0].groups[0].sizes;
}

TEST(Fork, TheFirstParameterVariesFastestAndOnlyVaryingOnesMakeTheKey) {
    EXPECT_THAT(keysOf(forkOf("SourceSwap: [0, 1], LdsPadA: [4], DepthU: [32, 64]")),
                ElementsAre("DepthU=32 SourceSwap=0", "DepthU=32 SourceSwap=1", "DepthU=64 SourceSwap=0",
                            "DepthU=64 SourceSwap=1"));
    EXPECT_THAT(keysOf(forkOf("DepthU: [32]")), ElementsAre("only"));
}

TEST(Fork, TheLaterOfARepeatedParameterWins) {
    EXPECT_EQ(forkOf("DepthU: [8, 16], DepthU: [64]"), forkOf("DepthU: [64]"));
    EXPECT_EQ(forkOf("{DepthU: [8], DepthU: [64]}"), forkOf("DepthU: [64]"));
    EXPECT_EQ(forkOf("DepthU: [64]", "BenchmarkCommonParameters: [DepthU: [8], LdsPadA: [4]]"),
              forkOf("DepthU: [64], LdsPadA: [4]"));
}

TEST(Fork, GroupsComeLastOverrideAndExpandTheirLists) {
    const Fork fork = forkOf("Groups: [[{DepthU: 8}, {LdsPadA: [1, 2]}]], DepthU: [32, 64]");
    EXPECT_THAT(keysOf(fork), ElementsAre("DepthU=8", "DepthU=8", "DepthU=32 LdsPadA=1", "DepthU=64 LdsPadA=1",
                                          "DepthU=32 LdsPadA=2", "DepthU=64 LdsPadA=2"));
    EXPECT_THAT(forkOf("Groups: [[{MatrixInstruction: [16, 16, 4, 1]}]]").at(0).parameters.matrixInstruction,
                ElementsAre(16, 16, 4, 1));
}

TEST(Fork, AHugeProductIsIndexedWithoutBeingExpanded) {
    std::string values = "2";
    for (int value = 3; value <= 1001; ++value) {
        values += fmt::format(",{}", value);
    }
    const std::string axes = fmt::format("DepthU: &v [{}], WorkGroupMapping: *v, GlobalSplitU: *v", values);
    const Fork fork = forkOf(axes);
    EXPECT_EQ(fork.size(), 1'000'000'000);
    EXPECT_EQ(fork.at(999'000'001).key, "DepthU=3 GlobalSplitU=1001 WorkGroupMapping=2");
    const std::string tooMany = axes + ", WorkGroupMappingXCCGroup: *v, AssertAILessThanEqual: *v, SFCWGM: *v";
    EXPECT_THAT(faultIn(configText("DataType: s", tooMany)), HasSubstr("more than 1000000000000000 candidates"));
}

TEST(Fork, EachCustomKernelIsAnUnbuiltCandidate) {
    EXPECT_THAT(keysOf(forkOf("DepthU: [8]", "CustomKernels: [Mine]")), ElementsAre("only", "CustomKernelName=Mine"));
    const Fork alone = forkOf("", "CustomKernels: [Mine]");
    ASSERT_EQ(alone.size(), 1);
    EXPECT_THAT(alone.at(0).parameters.unbuilt, ElementsAre(UnbuiltSetting{"CustomKernelName", "Mine"}));
}

TEST(Reader, SpellingsOfAValueAreEqual) {
    const Fork plain = forkOf("SourceSwap: [true], DepthU: [32], PrefetchGlobalRead: [1], KernelLanguage: [Assembly]");
    for (const char* other :
         {"SourceSwap: [1], DepthU: ['32'], PrefetchGlobalRead: [True], KernelLanguage: [assembly]",
          "SourceSwap: yes, DepthU: [0x20], PrefetchGlobalRead: 1.0, KernelLanguage: \"Assembly\""}) {
        EXPECT_EQ(forkOf(other), plain) << other;
    }
    for (const char* other : {"DataType: H", "DataType: half", "DataType: 4", "DataType: s, DataType: 'h'"}) {
        EXPECT_EQ(read(configText(other, "")), read(configText("DataType: h", ""))) << other;
    }
}

TEST(Reader, ByteOrderMarksAndCarriageReturnsChangeNothing) {
    const std::string text = configText("DataType: h", "DepthU: [32]", "CustomKernels:\n    - Mine # a comment");
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : text) {
        windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    EXPECT_EQ(read(windows), read(text));
    std::erase(windows, '\n');
    EXPECT_EQ(read(windows), read(text));
}

TEST(Reader, OwnKeysWinOverMergedOnesAndEarlierMergesOverLater) {
    const std::string shared = "a: &a {DataType: h, UseBias: 1}\nb: &b {DataType: d, UseBias: 0, Batched: true}\n";
    EXPECT_EQ(read(shared + configText("DataType: s, <<: [*a, *b]", "")),
              read(configText("DataType: s, UseBias: 1, Batched: true", "")));
}

TEST(Reader, RejectionIsDeclaredForAFileOrAGroupAndForSomeTargets) {
    const auto targets = [](const std::string& file, const char* group) {
        return read(file + configText("DataType: s", "", group)).problems[0].groups[0].rejectingTargets;
    };
    EXPECT_THAT(targets("", ""), ElementsAre());
    EXPECT_THAT(targets("", "ExpectRejection: [gfx90a]"), ElementsAre("gfx90a"));
    EXPECT_EQ(targets("TestParameters: {ExpectRejection: true}\n", "").size(), target::allTargets().size());
    EXPECT_THAT(targets("TestParameters: {ExpectRejection: true}\n", "ExpectRejection: false"), ElementsAre());
}

TEST(Sizes, ExactSizesMayListStrides) {
    const ProblemSize size{1, 2, 3, 4};
    EXPECT_THAT(sizesOf("Exact: [1, 2, 3, 4], Exact: [1, 2, 3, 4, 9, 9, 9, 9], Exact: {sizes: [1, 2, 3, 4]}"),
                ElementsAre(size, size, size));
    EXPECT_THAT(read(sizesText("DataType: s", "Exact: [1, 2, 4]")).problems[0].groups[0].sizes,
                ElementsAre(ProblemSize{1, 2, 1, 4}));
}

TEST(Sizes, RangesStepGrowAndCopy) {
    EXPECT_THAT(sizesOf("Range: [[8, 16], 0, [1]]"), ElementsAre(ProblemSize{8, 8, 1, 8}, ProblemSize{16, 16, 1, 16}));
    EXPECT_THAT(sizesOf("Range: [[1], [2], [3], [10, 1, 2, 15]]"),
                ElementsAre(ProblemSize{1, 2, 3, 10}, ProblemSize{1, 2, 3, 11}, ProblemSize{1, 2, 3, 14}));
}

TEST(Reader, FaultsHaveAPositionAndACause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "1:1: the file is empty"},
        {"- 1", "1:1: a config is a map"},
        {"a: [1\nb: 2", "2:2: this is not YAML"},
        {"a: 1\n---\nb: 2", "3:1: a config is one YAML document"},
        {"a: &a [*a]", "1:8: this alias is inside"},
        {"a: {<<: 1}", "1:5: << must name a map"},
        {"GlobalParameters: {}", "has no BenchmarkProblems"},
        {"BenchmarkProblems: [{DataType: s}]", "1:21: a problem is a list"},
        {configText("Batched: true", ""), "2:5: the problem type has no DataType"},
        {configText("DataType: q", ""), "2:16: DataType cannot"},
        {configText("DataType: s", "Depth: [8]"), "3:22: Depth is not a solution parameter"},
        {configText("DataType: s", "DepthU: [8, 1]"), "3:34: DepthU cannot"},
        {configText("DataType: s", "DepthU: [4294967328]"), "DepthU cannot"},
        {configText("DataType: s", "DepthU: [8.5]"), "DepthU cannot"},
        {configText("DataType: s", "{DepthU: }"), "3:23: DepthU cannot"},
        {configText("DataType: s", "SourceSwap: [2]"), "SourceSwap cannot"},
        {configText("DataType: s", "MatrixInstruction: [[16, 16, 4]]"), "MatrixInstruction cannot"},
        {configText("DataType: s", "", "JoinParameters: [1]"), "no longer has the step JoinParameters"},
        {sizesText("DataType: s", "Exact: [1, 2, 3, 4]"), "is [M, N, K]"},
        {sizesText("DataType: s", "Exact: [1, -2, 3]"), "cannot be negative"},
        {sizesText("DataType: s", "Range: [[1, 0, 8]]"), "must step upwards"},
        {sizesText("DataType: s", "Range: [1, [8]]"), "only copy an earlier index"},
    };
    for (const auto& [text, fault] : faults) {
        EXPECT_THAT(faultIn(text), HasSubstr(fault)) << text;
    }
}

TEST(Reader, InputPastALimitIsRefused) {
    EXPECT_THAT(faultIn(std::string(100, '[') + std::string(100, ']')), HasSubstr("nested more than 32 deep"));
    std::string doubling = "a0: &a0 [x, x]\n";
    for (int level = 1; level < 28; ++level) {
        doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
    }
    EXPECT_THAT(faultIn(doubling), HasSubstr("with its aliases written out"));
    EXPECT_THAT(faultIn(sizesText("DataType: s", "Range: [[1, 9999], [1, 9999], [1, 9999]]")),
                HasSubstr("more than 1000000 problem sizes"));
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string result;
    while (count-- > 0) {
        result += text;
    }
    return result;
}

TEST(Reader, FlatInputPastALimitIsRefused) {
    EXPECT_THAT(faultIn(repeated("[", maxFileBytes)), HasSubstr("1:33: values are nested more than 32 deep"));
    EXPECT_THAT(faultIn("[" + repeated("1,", 1'000'000) + "]"), HasSubstr("the file has over 1000000 values"));
    EXPECT_THAT(faultIn(repeated("a: 1\n", 10'001)), HasSubstr("10001:1: a map has over 10000 keys"));
    EXPECT_THAT(faultIn(fmt::format("[&a {}{}]", repeated("x", 1 << 20), repeated(", *a", 100))),
                HasSubstr("with its aliases written out"));
    EXPECT_THAT(faultIn("BenchmarkProblems: [[{DataType: s}" + repeated(", {}", 10'001) + "]]"),
                HasSubstr("more than 10000 size groups"));
}

std::string asUtf16(std::string_view ascii) {
    std::string wide = "\xFF\xFE";
    for (const char letter : ascii) {
        wide += {letter, '\0'};
    }
    return wide;
}

TEST(Reader, WhatLibyamlReadsIsRead) {
    const std::string text = configText("DataType: h", "DepthU: [32]") + '\n';
    EXPECT_EQ(read(asUtf16(text)), read(text));
    EXPECT_EQ(read(text + "# caf\u00E9\t\u00A0\nNote: [a,\tb]\t\n"), read(text));
    EXPECT_EQ((*parseDocument("a: 'b # \u00E9'"))["a"].text, "b # \u00E9");
    EXPECT_EQ((*parseDocument("# \u2028a: 1"))["a"].position, (Position{2, 4}));
}

TEST(Reader, WhatLibyamlRefusesHasItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"a: 1\n# caf\xE9 noir\n", "2:6: this is not YAML: invalid trailing UTF-8 octet; save the file as UTF-8"},
        {"\xEF\xBB\xBF"
         "a: 1\r\n\r\nb: \u00E9\x92\r\n",
         "3:5: this is not YAML: invalid leading UTF-8 octet"},
        {"a: 1\rb: 2\u0085c: 3\u2029\x1A", "4:1: this is not YAML: control characters are not allowed"},
        {asUtf16("a: 1\r\nb: 2\r\n# \f"), "3:3: this is not YAML: control characters are not allowed"},
        {asUtf16("a: 1\n").substr(2), "1:2: this is not YAML: control characters are not allowed"},
        {repeated("- abc\r\n", 9'000) + "- \xFF", "9001:3: this is not YAML"},
        {"a: " + repeated("b", 40'000) + '\0', "1:40004: this is not YAML"},
        {"a: [1]\n\t\nb: 2",
         "2:1: this is not YAML: found character that cannot start any token; use spaces, not a tab"},
        {"a:\n\tb: 1", "2:1: this is not YAML"},
    };
    for (const auto& [text, fault] : faults) {
        EXPECT_THAT(faultIn(text), HasSubstr(fault));
    }
}

} // namespace
} // namespace kernelpin::config

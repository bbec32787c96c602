#include "harness/gemm/contract/fields.hpp"
#include "harness/gemm/data/arguments.hpp"
#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/gemm/plan/hosts_calls.hpp"
#include "harness/run/leaders.hpp"
#include "harness/verify/verify.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstring>
#include <set>

namespace kernelpin::gemm {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Names = std::vector<std::string>;

Names headerOf(int words) {
    Names names{"Gemm info", words == 2 ? "kernel info" : "kernel info0", "kernel info1", "numWG"};
    names.resize(words);
    return names;
}

Names joined(Names first, const Names& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

const Names ofPlainGemm{"SizesFree0", "SizesFree1", "SizesFree2", "SizesSum0", "D",        "C",
                        "A",          "B",          "strideD0",   "strideD1",  "strideC0", "strideC1",
                        "strideA0",   "strideA1",   "strideB0",   "strideB1",  "alpha",    "beta"};

std::vector<toolchain::Argument> argumentsNamed(const Names& names) {
    std::vector<toolchain::Argument> arguments;
    std::uint32_t offset = 0;
    for (const std::string& name : names) {
        const bool isPointer = name.size() == 1 || name.starts_with("Address") || name.starts_with("batchOffset");
        arguments.push_back({.name = name, .offset = offset, .size = isPointer ? 8U : 4U, .valueKind = "by_value"});
        offset += arguments.back().size;
    }
    return arguments;
}

KernelResult verifyHosted(int header, const std::string& fault = "NO_FAULT", const Names& more = {}) {
    const auto compiled = toolchain::Llvm().run("clang", {"-O2", "-S", "--target=amdgcn-amd-amdhsa", "-nogpulib",
                                                          "-mcpu=gfx942", "-o", "-", fmt::format("-DHEADER={}", header),
                                                          "-DFAULT=" + fault, "tests/harness/gemm/hosted_gemm.c"});
    EXPECT_EQ(compiled.err, "");
    std::string listed = ".args:\n";
    const Names names = joined(joined(headerOf(header), ofPlainGemm), header == 0 ? Names{"internalArgs"} : more);
    for (const toolchain::Argument& argument : argumentsNamed(names)) {
        listed += fmt::format("      - {{.name: {}, .offset: {}, .size: {}, .value_kind: by_value}}\n", argument.name,
                              argument.offset, argument.size);
    }
    std::string text = compiled.out;
    const std::size_t from = text.find(".args:");
    text.replace(from, text.find("    .group_segment_fixed_size:", from) - from, listed);
    return verify::verifySources(std::vector<toolchain::Source>{{"gemm.s", text}}, {.stopAtFirstFinding = true})
        .at(0)
        .kernels.at(0);
}

TEST(Conventions, EachRunsARightKernel) {
    for (const int header : {0, 2, 3, 4}) {
        const KernelResult result = verifyHosted(header);
        EXPECT_EQ(result.verdict, Verdict::Passed) << header << verify::describe("gemm.s", result, {});
    }
}

TEST(Conventions, AFaultOnAnyPathThatShipsIsFound) {
    struct Fault {
        int header;
        std::string name;
        std::string launch;
    };
    for (const Fault& fault : std::vector<Fault>{{4, "GROUPS_END", "group"},
                                                 {3, "GROUPS_END", "group"},
                                                 {2, "SEARCH_IS_OFF", "group"},
                                                 {4, "USERS_BETA", "user-group"},
                                                 {4, "SPARES_RUN", "user-group"},
                                                 {4, "NO_XCC", "xcc-groups"},
                                                 {4, "NO_MAPPING", "ragged"},
                                                 {4, "NARROW_COLUMN", "most-columns"}}) {
        const KernelResult result = verifyHosted(fault.header, fault.name);
        ASSERT_EQ(result.verdict, Verdict::Failed) << fault.name << result.reason;
        EXPECT_EQ(result.findings[0].launch, fault.launch) << fault.name;
    }
}

TEST(Conventions, AnUnknownLayoutIsNotExecuted) {
    for (const Names& more : {Names{"gateType"}, Names{"AddressScaleAlphaVec"}}) {
        const KernelResult result = verifyHosted(4, "NO_FAULT", more);
        EXPECT_EQ(result.verdict, Verdict::NotExecuted);
        EXPECT_THAT(result.reason, HasSubstr("at offset 104"));
    }
}

Contract contractOfKernel(const std::string& name, const Names& arguments, const Names& code = {},
                          const std::string& target = "gfx942") {
    toolchain::Kernel kernel{.name = name, .target = target};
    kernel.metadata = {.arguments = argumentsNamed(arguments), .maxWorkgroupSize = 64, .json = "{}"};
    for (const std::string& text : code) {
        kernel.listing.push_back({.text = text});
    }
    return contractOf(kernel, {});
}

const std::string plainName = "Cijk_Ailk_Bljk_SB_UserArgs_MT8x8x4_SN_GSUAMB";

std::vector<std::uint32_t> wordsOf(std::span<const std::byte> bytes) {
    std::vector<std::uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

TEST(Conventions, LaterStreamKHasSixWordsAfterBeta) {
    Names names = joined(headerOf(4), ofPlainGemm);
    names.insert(names.begin() + 12, {"AddressWS", "AddressFlags"});
    names = joined(names, {"ItersPerTile", "MagicNumberItersPerTile", "MagicShiftItersPerTile", "SKItersPerWG",
                           "skGrid", "skTiles", "AddressScaleAlphaVec", "batchOffsetD"});
    const Contract contract = contractOfKernel("Cijk_Ailk_Bljk_SB_SAV_MT8x8x4_SN_SK3", names);
    const auto words = wordsOf(
        packArguments(contract, {.size = {24, 8, 1, 28}, .streamKGrid = 4}, {}, {.scaleAlphaVec = {.base = 77}}).bytes);
    // Three tiles of 7 iterations over 4 workgroups. The magic number of 7 has 33 bits.
    EXPECT_THAT(std::span(words).subspan(30), ElementsAre(7, 0x24924925, 0x80000003, 5, 4, 3, 77, 0, 0, 0));
}

TEST(Conventions, EarlyMetadataListsTheHeaderAfterTheSizes) {
    Names names = ofPlainGemm;
    names.insert(names.begin() + 4, {"Gemm info", "kernel info"});
    const auto words = wordsOf(
        packArguments(contractOfKernel(plainName, names), {.size = {5, 6, 7, 8}, .ordering = {3}}, {}, {}).bytes);
    EXPECT_THAT(std::span(words).first(6), ElementsAre(1, 0x301, 5, 6, 7, 8));
}

TEST(Conventions, OnGfx12TheGridIsFlatIfTheKernelDividesItUp) {
    const Names arguments = joined(headerOf(4), ofPlainGemm);
    const std::string pointer = "s_load_b64 s[0:1], s[0:1], 0x10";
    const Contract later =
        contractOfKernel(plainName, arguments, {pointer, "s_mov_b32 s2, ttmp9", "s_endpgm"}, "gfx1201");
    EXPECT_TRUE(later.hasFlatGrid);
    EXPECT_THAT(groupedPassings(later, false), ElementsAre(Passing::BehindPointer, Passing::UserArguments));
    const Contract earlier =
        contractOfKernel(plainName, arguments, {pointer, "s_endpgm", "s_mov_b32 s2, ttmp9"}, "gfx1201");
    EXPECT_FALSE(earlier.hasFlatGrid);
    EXPECT_THAT(groupedPassings(earlier, false), ElementsAre());
}

TEST(Conventions, AGroupWithoutAHeaderHasBothPointers) {
    Contract contract = contractOfKernel(plainName, joined(ofPlainGemm, {"internalArgs"}));
    Launch first{.size = {9, 8, 1, 4}, .ordering = {5}, .passing = Passing::BehindPointer};
    first.laterMembers = {{.size = {8, 24, 1, 4}}};
    const Operands operands;
    const Placement placement{.followUpArguments = 0x100};
    const GroupArguments packed = packGroup(
        contract, std::vector<Member>{{first, operands, placement}, {first.laterMembers[0], operands, placement}});
    const auto kernel = wordsOf(packed.kernel);
    EXPECT_THAT(std::span(kernel).first(7), ElementsAre(2, 0, 0, 0x100, 0, 5, 0x501));
    const auto members = wordsOf(packed.members);
    ASSERT_EQ(members.size(), 2 + 2 * 22);
    EXPECT_THAT(std::span(members).first(4), ElementsAre(0, 2, 9, 8));
    EXPECT_THAT(std::span(members).subspan(24, 2), ElementsAre(8, 24));
}

TEST(Conventions, TheUsersStructIsTheSameForEveryType) {
    for (const char* const name : {"Cijk_Ailk_Bljk_SB_UserArgs_MT8x8x4", "Cijk_Ailk_Bljk_DB_UserArgs_MT8x8x4"}) {
        const Launch launch{.size = {9, 8, 1, 4}, .passing = Passing::UserArguments};
        const Operands operands{.beta = 2};
        const auto words =
            wordsOf(packGroup(contractFromName(name, "gfx942"), std::vector<Member>{{launch, operands, {}}}).members);
        ASSERT_EQ(words.size(), 49);
        EXPECT_EQ(words[24] | words[25], 0x4000'0000);
    }
}

TEST(HostsCalls, GiveStreamKAZeroAlphaWhereKIsZero) {
    const Contract contract = contractFromName("Cijk_Ailk_Bljk_SB_MT8x8x4_SN_SK3", "gfx942");
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        EXPECT_TRUE(launch.size.k != 0 || makeOperands(contract, launch).alpha == 0) << launch.name;
    }
}

TEST(HostsCalls, HaveOnlyTheValuesThatTheHostCanPass) {
    Contract contract = contractOfKernel(plainName, joined(headerOf(4), ofPlainGemm));
    contract.orderings = {{.workGroupMapping = 6, .staggerU = 8, .staggerShift = 1, .split = 4}};
    contract.host->isShipped = true;
    const auto valuesOf = [&](auto Ordering::* field) {
        std::set<std::int64_t> values;
        for (const Launch& launch : planLaunches(contract, std::nullopt)) {
            values.insert(launch.ordering.*field);
            EXPECT_TRUE(launch.ordering.split == 1 || launch.size.k >= 32 * launch.ordering.split) << launch.name;
        }
        return values;
    };
    EXPECT_THAT(valuesOf(&Ordering::staggerU), ElementsAre(8));
    EXPECT_THAT(valuesOf(&Ordering::split), testing::IsSupersetOf({1, 2, 4}));
    EXPECT_THAT(valuesOf(&Ordering::workGroupMapping), Contains(-3));
    contract.host->takesUsersSplit = contract.host->takesUsersMapping = contract.split->runsUnsplit = false;
    EXPECT_THAT(valuesOf(&Ordering::split), ElementsAre(4));
    EXPECT_THAT(valuesOf(&Ordering::workGroupMapping), ElementsAre(6));
}

TEST(HostsCalls, EachLaunchHasItsOwnNameAndFollowsAnEarlierOne) {
    const Contract contract =
        contractOfKernel("Cijk_Ailk_Bjlk_SB_UserArgs_MT32x16x4_SN_GRVWA4_GRVWB4_GSUAMB",
                         joined(headerOf(4), ofPlainGemm), {"s_load_dwordx2 s[0:1], s[0:1], 0x10"});
    std::set<std::string> names;
    std::set<std::uint32_t> edges;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        EXPECT_TRUE(launch.follows.empty() || names.contains(launch.follows)) << launch.name;
        EXPECT_TRUE(names.insert(launch.name).second) << launch.name;
        if (launch.name.starts_with("shift-m")) {
            edges.insert(launch.size.m % 32);
        }
    }
    EXPECT_EQ(edges.size(), 24);
    EXPECT_THAT(names, Contains(StartsWith("split-group")));
}

class ListedLauncher : public run::Launcher {
public:
    ListedLauncher() : run::Launcher({}) {}
    Names launchNames() const override { return {"first", "second", "after-first", "after-second"}; }
    std::string leaderOf(std::size_t launch) const override { return launch < 2 ? "" : launchNames()[launch - 2]; }
    LaunchOutcome run(std::size_t /*launch*/, bool /*stopAtFirstFinding*/) const override { return {}; }
};

TEST(Leaders, ALaunchIsLeftOutOnlyIfItsLeaderReachedNothingNew) {
    run::Leaders leaders{ListedLauncher()};
    EXPECT_FALSE(leaders.makeNeedless(3));
    leaders.record(1, {1, 0, 0});
    leaders.record(0, {1, 1, 0});
    EXPECT_FALSE(leaders.makeNeedless(2));
    EXPECT_TRUE(leaders.makeNeedless(3));
    leaders.record(1, {1, 0, 1});
    EXPECT_FALSE(leaders.makeNeedless(3));
}

} // namespace
} // namespace kernelpin::gemm

// The names, grids and arguments of the host's helper kernels. The expected ones are worked out from its source.
#include "harness/gemm/data/device_call.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/gemm/oracle/reference.hpp"
#include "tests/harness/gemm/contracts.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <gmock/gmock.h>
#include <set>

namespace kernelpin::gemm {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::SizeIs;

const std::string buffers = R"("global_split_u": {"algorithm": "multiple_buffer"}, "helpers": [])";
const std::string oneBuffer = R"("global_split_u": {"algorithm": "single_buffer"}, "helpers": [])";
const std::string biasMember = R"(, "bias": 1, "bias_types": ["f32", "f16"])";
const std::string gradient = R"("helpers": [], "gradient": true)" + biasMember;
const std::string today = R"(, "runtime": "5.0")";

Launch splitLaunch(const Size& size, std::uint32_t factor = 3) {
    return {.size = size, .ordering = {.split = factor}, .biasType = NumberType::F16};
}

std::vector<std::string> namesFor(const std::string& members, const Launch& launch) {
    std::vector<std::string> names;
    for (const HelperCall& call : helperCallsOf(contractWith(members), launch)) {
        names.push_back(call.name);
    }
    return names;
}

std::set<std::string> plannedNames(const std::string& members) {
    const Contract contract = contractWith(members);
    std::set<std::string> names;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        for (const HelperCall& call : helperCallsOf(contract, launch)) {
            if (launch.scope == Scope::Whole || launch.onlyReduces) {
                names.insert(call.name);
            }
        }
    }
    return names;
}

std::uint32_t offsetOf(const std::string& members, Recipient recipient, Field field) {
    const std::vector<Slot> slots = slotsOf(contractWith(members), recipient);
    const auto found = std::ranges::find(slots, field, &Slot::field);
    return found == slots.end() ? UINT32_MAX : found->offset;
}

TEST(Helpers, HaveTheHostsNames) {
    const Launch launch = splitLaunch({64, 33, 1, 64});
    const std::vector<std::pair<std::string, std::string>> rows{
        {buffers, "Cijk_SS_PostGSU4_VW4"},
        {buffers + biasMember + R"(, "type_d": "f16", "activation": "hipblaslt_all", "scale_alpha_vec": 1,
                             "scale_ab": "scalar", "scale_cd": true, "type_e": "bf16")",
         "Cijk_SH_BiasH_AuxB_HAS_ScaleAB_ScaleCD_ScaleAlphaVec_PostGSU4_VW4"},
        {buffers + R"(, "type_a": "i8", "type_d": "i8", "activation": "relu", "scale_alpha_vec": 3)",
         "Cijk_II8_FDMNRELUS_ScaleAlphaVec_PostGSU4_VW4"},
        {buffers + R"(, "type_a": "f64", "type_d": "f64", "type_compute": "f64", "pointer_arrays": true)",
         "Cijk_DD_GB_PostGSU4_VW2"},
        {buffers + R"(, "type_d": "fp8_fnuz", "grouped": true)", "Cijk_SF8_GG_PostGSU4_VW4"},
        {buffers + today + R"(, "type_d": "fp8_fnuz", "batched": false)", "Cij_SF8N_PostGSU4_VW4"},
        {buffers + biasMember + R"(, "gradient": true, "bias_source": "b")", "Cijk_SS_DBiasH_BiasSrcB_PostGSU4_VW4"},
        {oneBuffer + biasMember + R"(, "bias": 2)", "Cijk_S_BiasH_FDN"},
        {gradient, "Dijk_HS_MT8x32_VW1_Reduction"}};
    for (const auto& [members, name] : rows) {
        EXPECT_THAT(namesFor(members, launch), ElementsAre(name));
    }
    EXPECT_THAT(namesFor(oneBuffer + R"(, "type_d": "f16", "helpers": ["Cijk_H_GA"])", launch),
                ElementsAre("Cijk_H_GA", "Cijk_SH_PostGSU1_VW4"));
    EXPECT_THAT(namesFor(buffers + R"(, "helpers": ["Cijk_SS_PostGSU2_VW1"])", splitLaunch({64, 32, 1, 64})),
                ElementsAre("Cijk_SS_PostGSU2_VW1"));
    EXPECT_THAT(namesFor(buffers, splitLaunch({64, 33, 1, 64}, 1)), SizeIs(0));
}

TEST(Helpers, HaveTheHostsGrids) {
    const auto callFor = [](const std::string& members, const Launch& launch) {
        return helperCallsOf(contractWith(members), launch).back();
    };
    EXPECT_EQ(callFor(buffers, splitLaunch({50, 21, 2, 1})).workgroups, 5);
    Launch pointers = splitLaunch({50, 21, 2, 1});
    pointers.passing = Passing::PointerArrays;
    EXPECT_EQ(callFor(buffers + today, pointers).workgroups, 6);
    EXPECT_EQ(callFor(buffers + today, pointers).paddingOf(pointers.size), 3 * 512 - 1050);
    EXPECT_THAT(callFor(gradient, splitLaunch({85, 7, 1, 1}, 1)),
                FieldsAre(Recipient::Reduction, "Dijk_HS_MT42x6_VW1_Reduction", 256, 42, false, 3));
    EXPECT_THAT(callFor(gradient, splitLaunch({129, 8192, 1, 1}, 1)),
                FieldsAre(Recipient::Reduction, "Dijk_HS_MT32x32_VW4_Reduction", 1024, 128, false, 2));
    EXPECT_EQ(callFor(gradient + today, splitLaunch({85, 7, 1, 1}, 1)).name, "Dijk_HS_MT256x1_VW1_Reduction");
}

TEST(Helpers, HaveTheHostsArguments) {
    using enum Field;
    const std::string scaled = buffers + biasMember + R"(, "scale_alpha_vec": 1)";
    EXPECT_EQ(offsetOf(scaled, Recipient::Conversion, Alpha), 40);
    EXPECT_EQ(offsetOf(scaled, Recipient::Conversion, BiasStride), 72);
    EXPECT_EQ(offsetOf(scaled, Recipient::Conversion, FactorDim), 92);
    EXPECT_EQ(offsetOf(scaled + today, Recipient::Conversion, BatchMode), 92);
    EXPECT_EQ(offsetOf(scaled + today, Recipient::Conversion, BatchOffsetD), 104);
    EXPECT_EQ(offsetOf(oneBuffer + biasMember, Recipient::BetaOnly, Beta), 56);

    const Contract contract = contractWith(oneBuffer);
    const Launch column = splitLaunch({5, 1, 1, 1});
    const ArgumentBlock block = packArguments(contract, column, {}, place(contract, column, {}), Recipient::BetaOnly);
    std::array<std::uint32_t, 7> words{};
    std::memcpy(words.data(), &block.bytes.at(16), sizeof words);
    EXPECT_THAT(words, ElementsAre(0, 0, 0, 0, 5, 1, 1));
}

TEST(Helpers, GetOnlyTheBytesThatTheirMetadataLists) {
    const Contract contract = contractWith(oneBuffer);
    const Launch launch = splitLaunch({5, 2, 1, 1});
    const DeviceCall call(contract, launch);
    emulator::DeviceMemory memory = call.upload();
    call.uploadForHelper(memory, Recipient::BetaOnly,
                         {.arguments = {{.offset = 0, .size = 8}, {.offset = 44, .size = 8}}, .kernargBytes = 52});
    const std::uint64_t address = call.first().placement().argumentsOf(Recipient::BetaOnly);
    EXPECT_TRUE(memory.isDefined(address, 8) && memory.isDefined(address + 44, 4));
    EXPECT_FALSE(memory.isDefined(address + 8, 1) || memory.isDefined(address + 48, 1));
}

TEST(Helpers, AreEachReachedByALaunchThatComparesThem) {
    EXPECT_THAT(plannedNames(buffers + biasMember), SizeIs(2 * 4 * 3));
    EXPECT_THAT(plannedNames(buffers + R"(, "size_multiples": [4, 1, 1], "helpers": ["Cijk_SS_PostGSU2_VW1"])"),
                ElementsAre("Cijk_SS_PostGSU2_VW1", "Cijk_SS_PostGSU2_VW4"));
    EXPECT_THAT(plannedNames(oneBuffer + biasMember), ElementsAre("Cijk_S_BiasH", "Cijk_S_BiasS"));
    EXPECT_THAT(plannedNames(gradient), SizeIs(2 * 18));
    EXPECT_THAT(plannedNames(gradient + today), SizeIs(2 * 3));
    EXPECT_THAT(plannedNames(gradient + ',' + buffers), Contains("Cijk_SS_PostGSU16_VW2"));
}

TEST(Helpers, ThatAreNamedForACallWithNoBiasAreLaunchedWithNone) {
    const std::string members = buffers + R"(, "bias": 1, "bias_types": ["f16"], "helpers": )";
    EXPECT_THAT(plannedNames(members + R"(["Cijk_SS_BiasH_PostGSU2_VW1"])"), SizeIs(3));
    const std::string withF32 = members + R"(["Cijk_SS_BiasH_PostGSU2_VW1", "Cijk_SS_BiasS_PostGSU2_VW1"])";
    EXPECT_THAT(plannedNames(withF32), SizeIs(2 * 3));
    for (const Launch& launch : planLaunches(contractWith(withF32), std::nullopt)) {
        EXPECT_TRUE(launch.biasType == NumberType::F16 || launch.nullBias) << launch.name;
    }
}

TEST(Helpers, OfAGradientHaveTheirCornersTriedWithNoBiasToo) {
    const Contract contract = contractWith(gradient + ',' + buffers);
    std::set<std::string> names;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        if (launch.name.starts_with("conversion-4") && launch.values == Values::Subnormal) {
            names.insert(helperCallsOf(contract, launch).front().name);
        }
    }
    EXPECT_THAT(names, ElementsAre("Cijk_SS_DBiasS_BiasSrcD_PostGSU2_VW4", "Cijk_SS_PostGSU2_VW4"));
}

TEST(Helpers, CrossIntoAColumnThatIsFarAway) {
    std::set<std::string> names;
    const Contract contract = contractWith(buffers);
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        if (launch.name.ends_with("-wrapping")) {
            EXPECT_GT(launch.size.m * sizeof(float), 1U << 24);
            const std::vector<ElementRun> runs = elementsOfHelpers(contract, launch, excerptOf(contract, launch));
            EXPECT_TRUE(
                std::ranges::any_of(runs, [](const ElementRun& run) { return run.column == 1 && run.row == 0; }));
            names.insert(helperCallsOf(contract, launch).back().name);
        }
    }
    EXPECT_THAT(names, ElementsAre("Cijk_SS_PostGSU2_VW1", "Cijk_SS_PostGSU2_VW2", "Cijk_SS_PostGSU2_VW4"));
}

TEST(Helpers, MeetABatchThatEndsOneVectorBeforeAWaveDoes) {
    const Contract contract = contractWith(buffers);
    std::set<std::uint32_t> widths;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        for (const HelperCall& call : helperCallsOf(contract, launch)) {
            const std::uint32_t width = call.share / call.threads;
            if (launch.scope == Scope::Whole && launch.size.batch > 1 &&
                (launch.size.m * launch.size.n + width) % (64 * width) == 0) {
                widths.insert(width);
            }
        }
    }
    EXPECT_THAT(widths, ElementsAre(1, 2, 4));
}

TEST(Helpers, MeetOver65536BatchesWithGapsBetweenThem) {
    const Contract contract = contractWith(buffers + R"(, "flat_grid": true)");
    std::set<std::string> names;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        if (launch.size.batch > 1U << 16 && launch.spacing == Spacing::Padded) {
            names.insert(helperCallsOf(contract, launch).back().name);
        }
    }
    EXPECT_THAT(names, ElementsAre("Cijk_SS_PostGSU2_VW1", "Cijk_SS_PostGSU2_VW2", "Cijk_SS_PostGSU2_VW4"));
}

TEST(Helpers, ThatTheHostWouldAskForMustBeListed) {
    const Contract contract = contractWith(buffers + R"(, "helpers": ["Cijk_SS_PostGSU2_VW1"])");
    EXPECT_THAT(stepsOf(contract, splitLaunch({4, 4, 1, 1})), SizeIs(2));
    EXPECT_THAT([&] { stepsOf(contract, splitLaunch({64, 64, 1, 1})); },
                testing::ThrowsMessage<BadMetadata>(HasSubstr("asks for Cijk_SS_PostGSU2_VW4")));
}

TEST(Helpers, OfAnExcerptCoverItsTiles) {
    const Contract contract = contractWith(buffers);
    Launch launch = splitLaunch({1001, 700, 3, 1}, 2);
    launch.scope = Scope::LastTiles;
    const Excerpt excerpt = excerptOf(contract, launch);
    const std::vector<ElementRun> runs = elementsOfHelpers(contract, launch, excerpt);
    for (const std::uint32_t column : {688U, 699U}) {
        EXPECT_TRUE(std::ranges::any_of(runs, [&](const ElementRun& run) {
            return run.batch == 2 && run.column == column && run.row + run.length == 1001;
        }));
    }
    EXPECT_LT(runs.size(), 200);
}

TEST(BiasOfA, IsNotLaunchedAtAnotherSizeThanTheUserChose) {
    const Contract contract = contractWith(gradient + R"(, "bias_source": "a", )" + buffers);
    EXPECT_THAT(planLaunches(contract, Size{16, 16, 1, 64}), SizeIs(2));
    EXPECT_THROW(planLaunches(contract, Size{16, 16, 3, 64}), NotExecutable);
}

TEST(BiasReduction, IsLaunchedAtTheLargestSizeThatAWorkspaceHolds) {
    const Contract contract = contractWith(gradient + R"(, "limits": {"sizes": [4294967295, 4294967295, 1, 64],
                                                                       "workgroups": 4294967295})");
    int reductions = 0;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        reductions += launch.onlyReduces ? 1 : 0;
        EXPECT_TRUE(!launch.onlyReduces || helperCallsOf(contract, launch).size() == 1) << launch.name;
    }
    EXPECT_GT(reductions, 2);
}

TEST(BiasReduction, IsExactWhereEveryOrderIs) {
    const Contract contract = contractWith(gradient);
    const Launch launch;
    const Operands operands;
    const Reference reference(contract, launch, operands);
    EXPECT_THAT(reference.biasGradient(std::vector{3.0, -0.25, 0.0}), FieldsAre(2.75, 2.75, false, false));
    const Expected rounded = reference.biasGradient(std::vector{1.0, 0x1p-24, 0x1p-24});
    EXPECT_TRUE(rounded.admits(1) && rounded.admits(1 + 0x1p-23));
    EXPECT_FALSE(rounded.admits(1 + 0x1p-21));
    EXPECT_FALSE(reference.biasGradient(std::vector<double>{1, NAN}).admits(1));
}

TEST(Runtime50, HasItsOwnOrderOfArguments) {
    using enum Field;
    const std::string streams = R"("stream_k": {"mode": 3}, "stochastic_rounding": true, "scale_cd": true)" + today;
    EXPECT_EQ(offsetOf(streams, Recipient::MainKernel, TileIterations), 120);
    EXPECT_EQ(offsetOf(streams, Recipient::MainKernel, ScaleC), 144);
    EXPECT_EQ(offsetOf(streams, Recipient::MainKernel, BatchOffsetD), 160);
    EXPECT_EQ(offsetOf(streams, Recipient::MainKernel, Seed), 192);
    EXPECT_EQ(offsetOf(R"("stream_k": {"mode": 1})" + today, Recipient::MainKernel, BatchOffsetD), 136);
    EXPECT_EQ(offsetOf(R"("stream_k": {"mode": 3, "whole_tiles": true})" + today, Recipient::MainKernel, LeadingD), 64);
    EXPECT_EQ(offsetOf(R"("grouped": true)" + today, Recipient::MainKernel, BatchOffsetD), UINT32_MAX);
}

TEST(Runtime50, HasMoreActivationsAndOtherSelectors) {
    using enum Activation;
    const std::string hipblaslt = R"("activation": "hipblaslt_all")";
    EXPECT_THAT(activationsOf(contractWith(hipblaslt)), ElementsAre(Gelu, Relu));
    EXPECT_THAT(activationsOf(contractWith(hipblaslt + today)), ElementsAre(Gelu, Relu, Sigmoid, Silu, Clamp));
    EXPECT_THAT(slopesOf(contractWith(hipblaslt + today + R"(, "gradient": true, "type_e": "f32")")),
                ElementsAre(DGelu, DRelu));
    EXPECT_EQ(selectorOf(contractWith(hipblaslt), Silu), 10);
    EXPECT_EQ(selectorOf(contractWith(hipblaslt + today), Silu), 11);
    EXPECT_EQ(contractWith(R"("activation": "clippedrelu")" + today).features.onlyActivation, CappedRelu);
    EXPECT_THROW(contractWith(R"("activation": "clamp")"), BadMetadata);
    EXPECT_EQ(activate(ClippedRelu, -9, {-4, -2}).value, 0);
    EXPECT_EQ(activate(CappedRelu, -9, {-4, -2}).value, -2);
    EXPECT_EQ(activate(Clamp, -9, {-4, 2}).value, -4);
    EXPECT_NEAR(activate(Swish, 2, {0.5, 0}).value, 1.462117, 1e-6);
}

TEST(Runtime50, SlicesStreamKForAKernelThatListsAConversion) {
    const std::string streams = R"("stream_k": {"mode": 3}, "helpers": ["Cijk_SS_PostGSU2_VW1"])";
    EXPECT_THROW(contractWith(streams), BadMetadata);
    EXPECT_THAT(plannedNames(streams + today), SizeIs(3));
    EXPECT_THAT(plannedNames(streams + today + R"(, "helpers": [])"), SizeIs(0));

    const Contract contract = contractWith(streams + today);
    Launch launch = splitLaunch({20, 5, 1, 7 * 64});
    launch.streamKGrid = 6;
    EXPECT_THAT(sharesOf(contract, launch), FieldsAre(6, 2, 7, 3, 2, 0));
    EXPECT_EQ(flagBytes(contract, launch), 0);
    EXPECT_EQ(workspaceBytes(contract, launch), 3 * 20 * 5 * 4);
}

TEST(Runtime50, PassesPointerArraysUnlessABetaOnlyKernelRuns) {
    const auto countFor = [](const std::string& members) {
        return std::ranges::count(planLaunches(contractWith(members), std::nullopt), Passing::PointerArrays,
                                  &Launch::passing);
    };
    EXPECT_EQ(countFor(today.substr(1)), 6);
    EXPECT_EQ(countFor(buffers + today), 9);
    EXPECT_EQ(countFor(oneBuffer + today), 0);
    EXPECT_EQ(countFor(buffers), 0);
}

} // namespace
} // namespace kernelpin::gemm

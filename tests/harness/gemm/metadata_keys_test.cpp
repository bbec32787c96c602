// The optional keys of the .kernelpin map, and what follows from them for arguments, operands and sizes.
#include "harness/gemm/contract/fields.hpp"
#include "harness/gemm/data/arguments.hpp"
#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/data/device_call.hpp"
#include "harness/gemm/oracle/reference.hpp"
#include "tests/harness/gemm/contracts.hpp"

#include <gmock/gmock.h>
#include <set>

namespace kernelpin::gemm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(MetadataKeys, ContradictionsAreNamed) {
    const std::string launch = R"("launches": [{"work_group_mapping": 1, "stagger_u": 0, "stagger_shift": 0,
                                                "stagger_mapping": 0, )";
    const std::vector<std::pair<std::string, std::string>> rows{
        {R"("type_a": "fp6")", "whole bytes"},
        {R"("mx_a": {"block": 32, "type": "e8", "layout": "plain"})", "whole MX blocks"},
        {R"("scale_ab": 1)", "one of none, scalar, vector"},
        {R"("global_split_u": {"algorithm": "multiple_buffer"})", "follow-up after"},
        {R"("stream_k": {"mode": 3, "atomic": true})", "follow-up before"},
        {R"("stream_k": {"mode": 4})", "from 1 to 3"},
        {R"("k_ring_shift": {"line_bytes": 128, "read_widths": [8, 8]})", "interleave_b"},
        {R"("limits": {"sizes": [1, 1, 1]})", "a list of 4 numbers"},
        {R"("limits": {"sizes": [1, 1, 1, 4294967296]})", "from 1 to 4294967295"},
        {R"("limits": {"tile_span": [1, 0, 1]})", "from 1 to 4294967296"},
        {R"("limits": {"workgroups": 18446744073709551615})", "from 1 to 4294967295"},
        {R"("limits": {"iterations": 9})", "needs stream_k"},
        {R"("sparse": "a")", "multiples of 8"},
        {R"("sparse_metadata": "across_k")", "needs sparse"},
        {R"("pointer_arrays": true, "batched": false)", "needs batched"},
        {R"("activation": "swish")", "the name of an activation"},
        {R"("activation": "dgelu")", "dgelu needs gradient"},
        {R"("activation": "gelu", "type_d": "bf16", "type_activation": "bf16")", "f32 or f16"},
        {R"("activation": "all", "type_activation": "f16")", "type_d or type_compute"},
        {R"("type_activation": "f32")", "needs an activation"},
        {R"("gradient": true)", "a bias or an activation"},
        {R"("gradient": true, "activation": "all")", "or neither"},
        {R"("gradient": true, "activation": "relu", "type_e": "f32")", "is dgelu"},
        {R"("bias_source": "a")", "needs gradient"},
        {R"("activation_guard": false)", "needs gradient"},
        {R"("type_amax": "f32", "stream_k": {"mode": 3})", "type_amax excludes"},
        {R"("user_arguments": true)", "needs grouped"},
        {R"("grouped": true, "user_arguments": true, "type_amax": "f32")", "no place for amax"},
        {R"("grouped": true, "stream_k": {"mode": 3})", "grouped excludes"},
        {R"("grouped": true, "stochastic_rounding": true)", "no seed"},
        {R"("runtime": "6.0")", "one of 4.33, 5.0"},
        {R"("helpers": ["a", "a"])", "different names"},
        {R"("helpers": [], "follow_ups": [{"kernel": "a", "when": "after"}])", "exclude each other"},
        {R"("helpers": ["Cijk_S_GA"], "global_split_u": {"algorithm": "single_buffer"})", "not the workspace"},
        {R"("helpers": [], "global_split_u": {"algorithm": "multiple_buffer", "workspace": "tiles"})", "not allot"},
        {R"("pointer_arrays": true, "global_split_u": {"algorithm": "single_kernel"})", "excludes single_kernel"},
        {launch + R"("split": 2}])", "no global_split_u"},
        {launch + R"("xcc": 2}])", "no xcc_mapping"},
        {launch + R"("xcc": 4, "xcc_group": 6}], "xcc_mapping": true)", "divides xcc_group"},
    };
    for (const auto& row : rows) {
        EXPECT_THAT([&] { contractWith(row.first); }, testing::ThrowsMessage<BadMetadata>(HasSubstr(row.second)));
    }
    EXPECT_THROW(contractWith(R"("stream_k": {"mode": 3, "dynamic": true})"), NotExecutable);
    EXPECT_THROW(contractWith(R"("limits": {"waves": 3})"), NotExecutable);
    EXPECT_THROW(contractWith(R"("type_d": "fp4")"), NotExecutable);
}

TEST(MetadataKeys, PutTheirArgumentsWhereTensileLiteDoes) {
    const Contract contract = contractWith(mx("fp8", "plain") + R"(, "type_e": "f16", "stream_k": {"mode": 2})");
    const ArgumentBlock block = packArguments(contract, {.size = {1, 1, 1, 1}, .streamKGrid = 1}, {}, {});
    std::vector<std::uint32_t> offsets;
    for (const char* name : {"A", "the block scales of A", "B", "the block scales of B", "the workspace", "the flags",
                             "alpha", "E", "a magic number", "the extra iterations"}) {
        offsets.push_back(
            std::ranges::find(block.slots, name, [](const Slot& slot) { return nameOf(slot.field); })->offset);
    }
    EXPECT_THAT(offsets, ElementsAre(48, 56, 64, 72, 80, 88, 144, 152, 168, 212));
}

TEST(MetadataKeys, GiveANarrowActivationsArgumentsTheHostsSize) {
    const auto sizeFor = [](const std::string& type) {
        const Contract contract =
            contractWith(R"("activation": "all", "type_d": ")" + type + R"(", "type_activation": ")" + type + '"');
        return bytesOf(contract, Field::ActivationAlpha);
    };
    EXPECT_EQ(sizeFor("f16"), 2);
    EXPECT_EQ(sizeFor("bf16"), 4);
}

TEST(MetadataKeys, HaveAKernelLaunchedInEachWayThatItClaims) {
    const auto passingsOf = [](const std::string& members) {
        std::set<Passing> passings;
        for (const Launch& launch : planLaunches(contractWith(members), std::nullopt)) {
            passings.insert(launch.passing);
        }
        return passings;
    };
    EXPECT_THAT(passingsOf(""), ElementsAre(Passing::Inline));
    EXPECT_THAT(passingsOf(R"("grouped": true)"), ElementsAre(Passing::Inline, Passing::BehindPointer));
    EXPECT_THAT(passingsOf(R"("grouped": true, "user_arguments": true)"),
                ElementsAre(Passing::Inline, Passing::BehindPointer, Passing::UserArguments));
}

TEST(MetadataKeys, KeepTheLargestSizesForEachFeature) {
    const std::string bias = R"("bias": 1, "bias_types": ["f32"], "gradient": true)";
    for (const std::string& members :
         {std::string(R"("sparse": "a", "size_multiples": [1, 1, 8], "transpose_a": false)"), bias,
          bias + R"(, "bias_source": "b")", std::string(R"("type_amax": "f32")"),
          std::string(R"("pointer_arrays": true)"), std::string(R"("grouped": true)")}) {
        const std::vector<Launch> launches = planLaunches(contractWith(members), std::nullopt);
        for (const char* name : {"far-rows", "far-columns", "most-rows", "most-batches", "deepest", "negative-zero"}) {
            EXPECT_EQ(std::ranges::count(launches, name, &Launch::name), 1) << members << ' ' << name;
        }
    }
}

TEST(BlockScales, LieWhereTheirSwizzlePutsThem) {
    const auto layoutFor = [](const std::string& order) {
        return place(contractWith(mx("fp8", order)), {.size = {40, 1, 1, 9 * 32}, .spacing = Spacing::Dense}, {})
            .blockScalesA;
    };
    EXPECT_EQ(layoutFor("plain").offsetOf(35, 6), 35 * 9 + 6);
    EXPECT_EQ(layoutFor("in_memory_swizzle").offsetOf(35, 6), 40 * 4 + 35 * 4 + 2);
    EXPECT_EQ(layoutFor("in_memory_swizzle").bytes, 40 * 12);
    const ScaleLayout byHost = layoutFor("host_pre_swizzle");
    EXPECT_EQ(byHost.offsetOf(35, 6), 2 * 256 + 2 * 64 + 3 * 4 + 2);
    EXPECT_EQ(byHost.offsetOf(17, 8), 256 + 4 + 1);
    EXPECT_EQ(byHost.bytes, 64 * 16);
}

TEST(Operands, OfSixBitsAreAStreamOfBits) {
    const Contract contract = contractWith(mx("fp6", "plain"));
    const Launch launch{.size = {1, 1, 1, 32}};
    const DeviceCall call(contract, launch);
    const DeviceProblem& problem = call.first();
    std::uint32_t threeBytes = 0;
    call.upload().read(problem.placement().a.base + 3, std::as_writable_bytes(std::span(&threeBytes, 1)).first(3));
    for (std::size_t index = 0; index < 4; ++index) {
        EXPECT_EQ(formatOf(NumberType::Fp6).decode(threeBytes >> 6 * index), problem.operands().a.values[4 + index]);
    }
}

TEST(Operands, OfEveryKindAreRepresentableAndGiveExactResults) {
    const std::string narrowed = R"("type_a": "f16", "type_mac_a": "bf8", "type_mac_b": "fp8", "scale_ab": )";
    for (const std::string& members : {mx("fp6", "plain"), mx("bf6", "plain"), mx("fp8", "plain"),
                                       narrowed + R"("scalar")", narrowed + R"("vector", "scale_cd": true)"}) {
        const Contract contract = contractWith(members + R"(, "macro_tile": [4, 2], "depth_u": 32)");
        for (const Launch& launch : planLaunches(contract, std::nullopt)) {
            if (launch.scope != Scope::Whole || launch.values == Values::Special) {
                continue;
            }
            SCOPED_TRACE(members + ' ' + launch.name);
            const Operands operands = makeOperands(contract, launch);
            const auto holdsAll = [](NumberType type, std::span<const double> values) {
                return std::ranges::all_of(values,
                                           [&](double x) { return Expected{x, x}.admits(formatOf(type).round(x)); });
            };
            ASSERT_TRUE(holdsAll(contract.typeA, operands.a.values) && holdsAll(contract.typeB, operands.b.values));
            ASSERT_TRUE(holdsAll(NumberType::F32, Reference(contract, launch, operands).linearColumn(0, 0)));
        }
    }
}

TEST(Reference, ScalesAnInputBeforeItIsNarrowed) {
    const Contract contract = contractWith(R"("type_mac_a": "fp8", "scale_ab": "scalar")");
    const auto single = [](double value) {
        Matrix matrix(1, 1, 1);
        matrix.values[0] = value;
        return matrix;
    };
    const Operands operands{.rows = 1, .a = single(7), .b = single(1), .scaleA = single(3), .scaleB = single(5)};
    const Launch launch{.size = {1, 1, 1, 1}, .beta = Beta::ZeroNoC};
    // 21 ties between 20 and 22.
    EXPECT_THAT(Reference(contract, launch, operands).linearColumn(0, 0), ElementsAre(20 * 5));
}

TEST(Predicates, RefuseARaggedNAndAShortTail) {
    const Contract contract = contractWith(ringShift + R"(, "macro_tile": [128, 192], "depth_u": 128)");
    EXPECT_THAT(brokenPredicates(contract, {6144, 931, 1, 5120}, 5120),
                ElementsAre(HasSubstr("AssertFree1DivByMT1LowbitGT1"), HasSubstr("AssertKRingShiftTailWrapOnly")));
    EXPECT_THAT(brokenPredicates(contract, {6144, 576, 1, 5120}, 5120), testing::SizeIs(2));
    EXPECT_THAT(brokenPredicates(contract, {6144, 768, 1, 5120}, 5120), testing::IsEmpty());
    EXPECT_EQ(tileOfColumn(contract, 931, 930), 4);
    // Column 3 starts 24 elements before a line.
    EXPECT_THAT(brokenPredicates(contract, {6144, 768, 1, 5144}, 5176), testing::IsEmpty());
    EXPECT_THAT(brokenPredicates(contract, {6144, 768, 1, 5143}, 5176), ElementsAre(HasSubstr("longer K tail")));
}

TEST(Predicates, HoldInEveryPlannedLaunchWhileShiftsAndGroupsVary) {
    const Contract contract = contractWith(ringShift);
    std::set<std::uint32_t> shifts;
    std::set<std::uint32_t> groups;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        const Layout b = place(contract, launch, {}).b;
        EXPECT_THAT(brokenPredicates(contract, launch.size, b.leading), testing::IsEmpty()) << launch.name;
        EXPECT_EQ(b.addressOfRun(0, launch.size.batch - 1) % 128, 0) << launch.name;
        shifts.insert(ringShiftOf(contract, launch.size.n, b.leading, 1));
        groups.insert(interleavedTiles(contract, launch.size.n));
    }
    EXPECT_THAT(shifts, ElementsAre(0, 8, 16, 24, 32, 40, 48, 56));
    EXPECT_THAT(groups, ElementsAre(2, 4, 8));
}

} // namespace
} // namespace kernelpin::gemm

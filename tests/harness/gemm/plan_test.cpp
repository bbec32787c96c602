// Launches that are each aimed at one kind of fault, and what each must reach to show it.
#include "harness/gemm/data/placement.hpp"
#include "harness/gemm/grid/excerpt.hpp"
#include "tests/harness/gemm/contracts.hpp"

#include <cmath>
#include <gmock/gmock.h>
#include <set>

namespace kernelpin::gemm {
namespace {

using testing::Contains;

constexpr std::uint64_t word = std::uint64_t{1} << 32;
const std::string widestSpans = R"("limits": {"tile_span": [4294967296, 4294967296, 4294967296]})";
const std::string slices = R"("global_split_u": {"algorithm": "single_kernel"})";

Launch launchOf(const Contract& contract, std::string_view name) {
    const std::vector<Launch> launches = planLaunches(contract, std::nullopt);
    return launches.at(std::ranges::find(launches, name, &Launch::name) - launches.begin());
}

/// Whether some tile that runs has a first row that carries its offset in D past a multiple of 2^32 elements.
bool hasCarryingRow(const Contract& contract, const Launch& launch) {
    const Layout d = place(contract, launch, {}).d;
    return std::ranges::any_of(excerptOf(contract, launch).finishedTiles, [&](std::uint64_t serial) {
        const Tile tile = tilesOf(contract, launch.size).tileAt(serial);
        const std::uint64_t column = std::uint64_t{tile.n} * contract.n.tile;
        return (column * d.leading + std::uint64_t{tile.batch} * d.batchStride) % word + tile.m * contract.m.tile >=
               word;
    });
}

TEST(Plan, ARowCarriesTheOffsetOfABatchOrOfAColumn) {
    const Contract unbatched = contractWith(widestSpans + R"(, "batched": false)");
    EXPECT_TRUE(hasCarryingRow(unbatched, launchOf(unbatched, "far-column-rows")));
    const Contract biased = contractWith(R"("bias": 3, "bias_types": ["f32"])");
    EXPECT_TRUE(hasCarryingRow(biased, launchOf(biased, "far-batch-rows")));
    EXPECT_FALSE(launchOf(biased, "far-batch-rows").vectorsAlongN);
    EXPECT_TRUE(launchOf(biased, "far-batch-rows-along-n").vectorsAlongN);
}

TEST(Plan, FewOfStreamKsTilesRunForACarryingRow) {
    const Contract contract = contractWith(widestSpans + R"(, "batched": false, "stream_k": {"mode": 3})");
    EXPECT_LE(excerptOf(contract, launchOf(contract, "far-column-rows")).touchedTiles.size(), 3);
}

TEST(Plan, AFarTailAndAStepOverSlicesEachSpanMoreThan32Bits) {
    const Contract contract = contractWith(widestSpans + ", " + slices + R"(, "transpose_a": false)");
    const auto lineBytes = [&](const Launch& launch) { return 2ULL * place(contract, launch, {}).a.leading; };
    const Launch tail = launchOf(contract, "far-tail-a");
    EXPECT_GT((tail.size.k - 1) * lineBytes(tail), word);
    const Launch sliced = launchOf(contract, "far-slices-a");
    EXPECT_FALSE(sliced.ordering.splitCoalesced);
    EXPECT_GT(lineBytes(sliced) * sliced.ordering.split * contract.k.tile, word);
}

TEST(Plan, SlicesComeInThousandsAndHaveMoreTripsThanStarts) {
    const Contract contract = contractWith(slices);
    EXPECT_GT(launchOf(contract, "deep-slices-strided").ordering.split, 1000);
    EXPECT_TRUE(launchOf(contract, "deep-slices-coalesced").ordering.splitCoalesced);
    const Launch staggered = launchOf(contract, "short-stagger");
    EXPECT_GT(staggered.size.k / contract.k.tile / staggered.ordering.split, staggered.ordering.staggerU);
}

TEST(Plan, ADeepLaunchOfWholeTilesBeginsABusyWorkgroup) {
    const Contract contract = contractWith(R"("stream_k": {"mode": 3, "whole_tiles": true})");
    EXPECT_FALSE(excerptOf(contract, launchOf(contract, "deep")).rows.empty());
}

TEST(Plan, OneBandHoldsMoreThan24BitsOfTiles) {
    const Contract contract = contractWith(widestSpans);
    const Launch launch = launchOf(contract, "thickest-band");
    const Tile tiles = tilesOf(contract, launch.size);
    EXPECT_GE(launch.ordering.workGroupMapping, tiles.n);
    EXPECT_GT(tiles.count(), 1U << 24);
}

TEST(Plan, AWholeTripEndsHalfWayThroughALoad) {
    const Contract contract = contractWith(R"("type_a": "fp8", "type_b": "fp8", "transpose_a": false)");
    for (const std::uint32_t rows : {2U, 4U, 8U}) {
        const Size size = launchOf(contract, "last-load-" + std::to_string(rows)).size;
        EXPECT_EQ(size.m, rows);
        EXPECT_EQ(size.k, contract.k.tile);
    }
}

TEST(Plan, RemaindersOfNAreSweptToo) {
    std::set<std::uint32_t> columns;
    for (const Launch& launch : planLaunches(contractWith(""), std::nullopt)) {
        if (launch.name.starts_with("remainder-")) {
            columns.insert(launch.size.n);
        }
    }
    EXPECT_EQ(columns.size(), 15);
}

TEST(Plan, ADenseVectorHasALowWordOfZero) {
    const Contract contract = contractWith(R"("scale_cd": true)");
    const Launch launch = launchOf(contract, "tail-only");
    const std::uint64_t pointer = place(contract, launch, makeOperands(contract, launch)).scaleD.base;
    EXPECT_NE(pointer, 0);
    EXPECT_EQ(pointer % word, 0);
}

TEST(Plan, EachRowOfANarrowedInputHasOneNanOrSaturates) {
    const Contract contract = contractWith(R"("type_a": "f16", "type_mac_a": "fp8", "type_b": "fp8")");
    const Launch launch = launchOf(contract, "narrowed-a");
    const Matrix a = makeOperands(contract, launch).a;
    std::set<std::size_t> depthsOfNan;
    for (std::size_t row = 0; row < launch.size.m; ++row) {
        std::uint32_t nans = 0;
        std::uint32_t huge = 0;
        for (std::size_t k = 0; k < launch.size.k; ++k) {
            const double value = a.column(k, 0)[row];
            huge += std::abs(value) > 448 ? 1 : 0;
            if (std::isnan(value)) {
                ++nans;
                depthsOfNan.insert(k);
            }
        }
        EXPECT_TRUE(nans == 1 || huge == launch.size.k) << row;
    }
    EXPECT_GT(depthsOfNan.size(), launch.size.k / 2);
}

TEST(Plan, ANanShowsTheLeastScalarsInANarrowOutput) {
    const Contract contract = contractWith(R"("type_d": "f16")");
    const Operands least = makeOperands(contract, launchOf(contract, "near-0"));
    EXPECT_THAT(least.a.values, Contains(testing::IsNan()));
    EXPECT_THAT(least.c.values, Contains(testing::IsNan()));
    EXPECT_EQ(makeOperands(contract, launchOf(contract, "top-bit")).beta, 2);
}

TEST(Plan, SubnormalTermsReachANormalResultWhereAtomicsFlush) {
    Contract contract = contractWith(R"("bias": 1, "bias_types": ["f32"], "scale_alpha_vec": 1)");
    contract.streamK.emplace().atomic = true;
    contract.streamK->mode = 1;
    contract.flushing.f32Atomics = true;
    const Operands operands = makeOperands(contract, launchOf(contract, "tiny-terms"));
    const NumberFormat& f32 = formatOf(NumberType::F32);
    EXPECT_TRUE(f32.isSubnormal(operands.alpha));
    EXPECT_FALSE(f32.isSubnormal(operands.alpha * operands.scaleAlphaVec.values.front()));
    EXPECT_FALSE(f32.isSubnormal(operands.beta + operands.bias.values.front()));
}

} // namespace
} // namespace kernelpin::gemm

// Emulation costs by the workgroup, so each launch serves several ends: its shape reaches an edge case of M and N, its
// depth a path through the K pipeline, and its arguments a path through the epilogue.
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/plan/planner.hpp"

#include <algorithm>
#include <bit>
#include <fmt/core.h>
#include <set>

namespace kernelpin::gemm {
namespace {

using enum Rest;

/// The most trips spent on letting a declared stagger move its start.
constexpr std::uint32_t maxStaggerShift = 6;

/// A nearly full edge tile has every register in use, and a nearly empty one has every mask at work. Six trips
/// take a loop that is two deep and unrolled twice round its back edge and out of either exit.
void addEdgesAndTrips(Planner& planner) {
    planner.add({{1}, {1}, {5, Most}}, {.name = "one-tile", .crossingTrip = 1});
    planner.add({{0, Most}, {0, Most}, {6}}, {.name = "short-tile", .beta = Beta::Zero, .crossingTrip = 4});
    planner.add({{0, Least}, {0, Least}, {0, Least}, 2},
                {.name = "one-element", .sharedBias = true, .nullScale = NullScale::Second});
    planner.add({{1, Most}, {1, Most}, {2, Some}}, {.name = "ragged",
                                                    .values = Values::FineFactors,
                                                    .ordering = {0, 32, 0, 3},
                                                    .crossingTrip = 2,
                                                    .nullScale = NullScale::First});
    planner.add({{1, Least}, {1, Least}, {4, Least}},
                {.name = "slivers", .beta = Beta::Zero, .ordering = {1, 4, 0, 4}, .crossingTrip = 3, .flatGrid = true});
    planner.add({{0, Some}, {0, Some}, {0, Some}, 2},
                {.name = "tail-only", .beta = Beta::Zero, .spacing = Spacing::Dense});
    planner.add({{1, Some}, {0, Some}, {1, Some}},
                {.name = "in-place", .beta = Beta::InPlace, .spacing = Spacing::Dense, .nullScales = true});
    planner.add({{0, Least}, {0, Least}, {3}}, {.name = "one-element-beta-0", .beta = Beta::Zero, .crossingTrip = 2});
}

/// Arguments for which a kernel may skip work, or must.
void addShortCuts(Planner& planner) {
    const Contract& contract = planner.contract();
    planner.add({{1}, {1}, {1}}, {.name = "plain",
                                  .alpha = Alpha::One,
                                  .beta = Beta::ZeroNoC,
                                  .spacing = Spacing::Dense,
                                  .nullBias = true,
                                  .nullScales = true});
    planner.add({{1}, {1}, {2}, 2}, {.name = "alpha-1", .alpha = Alpha::One, .beta = Beta::Zero, .crossingTrip = 1});
    planner.add({{1}, {1}, {2, Some}}, {.name = "alpha-0", .alpha = Alpha::Zero, .nullBias = true});
    planner.add({{0, Most}, {0, Some}, {0}}, {.name = "k-0"});
    planner.add(
        {{1}, {1}, {0}},
        {.name = "k-0-beta-0", .alpha = Alpha::Huge, .beta = Beta::ZeroNoC, .nullBias = true, .nullScales = true});
    if (contract.promises.specialValues) {
        planner.add({{0, Some}, {0, Some}, {1}},
                    {.name = "negative-zero", .alpha = Alpha::Zero, .beta = Beta::ZeroNoC, .negativeZero = true});
    }
}

/// With the launches above, alpha and beta are each 0, 1 and general in every pairing.
void addOtherScalars(Planner& planner) {
    const Contract& contract = planner.contract();
    planner.add({{0, Some}, {0, Some}, {0, Some}},
                {.name = "alpha-0-beta-0", .alpha = Alpha::Zero, .beta = Beta::Zero});
    if (contract.useBeta) {
        planner.add({{1, Some}, {1}, {0, Some}}, {.name = "beta-1", .beta = Beta::One});
        planner.add({{1}, {1}, {1}}, {.name = "alpha-1-beta-1", .alpha = Alpha::One, .beta = Beta::One});
        planner.add({{0, Some}, {0, Some}, {0, Some}},
                    {.name = "alpha-0-beta-1", .alpha = Alpha::Zero, .beta = Beta::One});
        planner.add({{0, Some}, {0, Some}, {0, Some}}, {.name = "alpha-1-beta-general", .alpha = Alpha::One});
    }
    if (contract.scaleAB == InputScale::Scalar || contract.scaleCD) {
        planner.add({{0, Some}, {0, Some}, {0, Some}}, {.name = "zero-scales", .values = Values::ZeroScales});
    }
}

/// Batch strides of 0, and smaller than a matrix. Sliding moves elements along K, so all of them have few bits.
void addBatchLayouts(Planner& planner) {
    using enum Batching;
    const Contract& contract = planner.contract();
    const auto add = [&](std::string name, Batchings batching) {
        // A ring shift needs each batch of B to start on a cache line.
        batching.b = contract.ringShift && batching.b != Shared ? Apart : batching.b;
        planner.add({{0, Some}, {0, Some}, {1, Least}, 2},
                    {.name = std::move(name), .batching = batching, .values = Values::FineFactors});
    };
    if (contract.batched) {
        add("shared-a", {.a = Shared, .b = Sliding, .c = Shared, .outputs = Interleaved});
        add("shared-b", {.a = Sliding, .b = Shared, .c = Sliding});
    }
}

/// The lengths at which a partial tile may end on the edge of a matrix instruction or of a wave's tile, and the whole.
std::vector<std::uint32_t> alignedLengths(const Extent& extent) {
    constexpr std::uint32_t instructionRows = 16;
    constexpr std::uint32_t mostLengths = 32;
    std::uint32_t step = std::min(std::bit_floor(std::max(extent.tile / 4, 1U)), instructionRows);
    step = std::max(step, std::bit_ceil(extent.tile / mostLengths));
    std::vector<std::uint32_t> lengths;
    for (std::uint32_t length = step; length < extent.tile; length += step) {
        if (length % extent.multiple == 0) {
            lengths.push_back(length);
        }
    }
    lengths.push_back(extent.tile);
    return lengths;
}

/// A kernel may take a path of its own where no vector and no wave is cut. M climbs while N falls, so that each also
/// meets a whole tile of the other.
void addAlignedEdges(Planner& planner) {
    const Contract& contract = planner.contract();
    const std::vector<std::uint32_t> rows = alignedLengths(contract.m);
    const std::vector<std::uint32_t> columns = alignedLengths(planner.n());
    const auto add = [&](std::uint32_t m, std::uint32_t n, bool readsC, const Span& k) {
        planner.add({.name = fmt::format("aligned-{}x{}", m, n),
                     .size = {m, n, 1, planner.sizeOf({.k = k}).k},
                     .beta = readsC ? Beta::General : Beta::Zero});
    };
    std::set<std::pair<std::uint32_t, std::uint32_t>> tried{{contract.m.tile, contract.n.tile}};
    for (std::size_t index = 0; index < std::max(rows.size(), columns.size()); ++index) {
        const std::uint32_t m = rows[index % rows.size()];
        const std::uint32_t n = columns[columns.size() - 1 - index % columns.size()];
        // The multiples of each power of 2 meet both kinds of beta, and a whole trip as well as a tail.
        if (tried.emplace(m, n).second) {
            add(m, n, std::popcount(index + 1) % 2 == 1, index % 3 == 1 ? Span{0, Some} : Span{1});
        }
    }
    for (const auto& [m, n] : {std::pair(rows[(rows.size() - 1) / 2], contract.n.tile),
                               {contract.m.tile, columns[(columns.size() - 1) / 2]}}) {
        if (tried.emplace(m, n).second) {
            add(m, n, m == contract.m.tile, {1, Some});
        }
    }
}

/// A mask that is off by one shows only when the edge falls on its row, or the tail ends on its k. Small tiles
/// get every remainder, and large ones as many as a fixed number of elements buys.
void addRemainders(Planner& planner) {
    const Contract& contract = planner.contract();
    constexpr std::uint32_t elementBudget = 1U << 18;
    constexpr std::uint32_t fewest = 4;
    constexpr std::uint32_t most = 128;
    constexpr std::uint32_t run = 8;
    const auto remainders = [](const Extent& extent) { return std::max(extent.tile / extent.multiple, 1U); };
    const std::uint32_t affordable = std::clamp(elementBudget / (contract.m.tile * contract.n.tile), fewest, most);
    const std::uint32_t count = std::min(std::max(remainders(contract.m), remainders(contract.k)), affordable);
    // In a dense D that is also C, the row after the last is another workgroup's, so even a load of it races.
    const bool inPlace =
        contract.promises.unusualArguments && contract.useBeta && 2 * contract.m.tile <= contract.limits.m;
    for (std::uint32_t index = 0; index < count; ++index) {
        // An odd step meets every position within a vector.
        const auto swept = [&](const Extent& extent, std::uint32_t place) {
            const std::uint32_t step = remainders(extent) / count | 1U;
            return fitted((place * step % remainders(extent) + 1) * extent.multiple, extent);
        };
        Launch launch{.name = fmt::format("remainder-{}", index),
                      .size = {swept(contract.m, index), contract.n.tile, 1, swept(contract.k, index)}};
        if (count >= remainders(contract.n)) {
            // A load that is too wide shows only at a tensor's last element. N turns against M and K in each run.
            const std::uint32_t turned = index / run * run + (index + index / run) % run;
            launch.size.n = std::max(swept(contract.n, turned), 2U);
        }
        if (inPlace && index < remainders(contract.m)) {
            launch.size.m = launch.leading[3] = fitted(contract.m.tile + launch.size.m, contract.m);
            launch.beta = Beta::InPlace;
            launch.streamKGrid = contract.streamK ? 2 : 0;
        }
        planner.add(std::move(launch));
    }
}

/// Where only the order of work can go wrong: keys that depend on every term, and fields with high bits set.
void addOrderings(Planner& planner) {
    // Each slice, and each Stream-K workgroup, has a trip for every start.
    const std::uint32_t slices = planner.splits() ? 2 : 1;
    const bool streams = planner.contract().streamK.has_value();
    planner.add({{3}, {2}, {8 * slices}, 2}, {.name = "serial-stagger",
                                              .ordering = {-300, 8, 0, 3, slices},
                                              .streamKGrid = streams ? 12U : 0U,
                                              .scope = Scope::LastTiles});
    if (streams || planner.splits()) {
        planner.add({{1}, {1}, {4 * slices}},
                    {.name = "short-stagger", .ordering = {1, 2, 0, 4, slices}, .streamKGrid = streams ? 1U : 0U});
    }
    planner.add({{1}, {1}, {35}}, {.name = "long-stagger", .ordering = {1, 128, 2, 4}, .crossingTrip = 29});
}

/// The last group is short, and some workgroups are left over. Tiles lie along M, which on gfx12 is all of x.
void addXccMappings(Planner& planner) {
    const Contract& contract = planner.contract();
    if (contract.mapsXcc) {
        planner.add(
            {{14, Least}, {0, Least}, {1}},
            {.name = "xcc-groups", .ordering = {.xcc = 2, .xccGroup = 8}, .streamKGrid = contract.streamK ? 15U : 0U});
        planner.add({{8, Least}, {0, Least}, {1}}, {.name = "xcc-ungrouped",
                                                    .ordering = {.xcc = 4, .xccGroup = 0},
                                                    .streamKGrid = contract.streamK ? 9U : 0U});
    }
    if (contract.mapsXcc && contract.takesFlatGrid) {
        planner.add({{2, Least}, {2, Least}, {1}},
                    {.name = "xcc-flat", .ordering = {.xcc = 2, .xccGroup = 4}, .flatGrid = true});
    }
}

/// The other launches have pairs of tiles. The last one here has more than the kernel lets share their columns.
void addInterleavedTiles(Planner& planner) {
    const Contract& contract = planner.contract();
    constexpr std::uint32_t mostWholeTiles = 16;
    const std::uint32_t mostTiles = contract.promises.workOrder ? 4 * mostWholeTiles : mostWholeTiles;
    for (std::uint32_t tiles = 4; tiles <= std::min(2 * contract.interleaveB, mostTiles); tiles *= 2) {
        planner.add({{0, Least}, {tiles}, {tiles == 4 ? 2U : 0U, Most}},
                    {.name = fmt::format("interleave-{}", tiles),
                     .scope = tiles > mostWholeTiles ? Scope::LastTiles : Scope::Whole});
    }
}

void addStreamKGrids(Planner& planner) {
    const Contract& contract = planner.contract();
    if (!contract.streamK) {
        return;
    }
    planner.add({{2, Least}, {1, Least}, {2, Some}}, {.name = "small-grid", .ordering = {2}, .streamKGrid = 4});
    planner.add({{6, Least}, {0, Least}, {1, Least}},
                {.name = "small-grid-two-tile", .streamKGrid = 2, .fullTiles = 1});
    planner.add({{1, Least}, {1, Least}, {2}}, {.name = "dividing-grid", .beta = Beta::Zero, .streamKGrid = 2});
    // Three launches in a row have each interleaving of workgroups.
    for (const std::uint32_t grid : {5U, 7U, 9U}) {
        planner.add({{1, Most}, {1}, {5, Some}}, {.name = fmt::format("large-grid-{}", grid), .streamKGrid = grid});
    }
    planner.add({{1}, {1}, {3, Least}}, {.name = "idle-workgroups", .streamKGrid = 11});
}

/// The spacings that set the lines of A or B far apart, for each whose lines run across K.
std::vector<std::pair<char, Spacing>> spacingsAcrossK(const Contract& contract) {
    std::vector<std::pair<char, Spacing>> spacings;
    if (!contract.transposeA) {
        spacings.emplace_back('a', Spacing::FarAlongM);
    }
    if (contract.transposeB) {
        spacings.emplace_back('b', Spacing::FarAlongN);
    }
    return spacings;
}

/// Slices with different numbers of trips, and enough of them for a stagger to show, in each layout.
void addSlices(Planner& planner) {
    const Contract& contract = planner.contract();
    planner.dropPrefix();
    planner.add({{0, Some}, {1, Least}, {11, Some}},
                {.name = "slices-strided", .ordering = {1, 4, 0, 4, 3, false, true}, .crossingTrip = 7});
    planner.add({{0, Some}, {1, Least}, {11, Some}},
                {.name = "slices-coalesced", .ordering = {1, 4, 0, 4, 3, true, false}, .crossingTrip = 5});
    planner.add({{1}, {1}, {3, Least}}, {.name = "idle-slices", .ordering = {.split = 5}});
    // Where lines run across K, a step over the other slice's trip passes 4 GiB.
    for (const auto& [name, spacing] : spacingsAcrossK(contract)) {
        planner.add({{1}, {1}, {4}},
                    {.name = fmt::format("far-slices-{}", name), .spacing = spacing, .ordering = {.split = 2}});
    }
}

void addActivations(Planner& planner) {
    const Contract& contract = planner.contract();
    for (const Activation activation : activationsOf(contract)) {
        planner.add({{1}, {1}, {0, Some}}, {.name = std::string(nameOf(activation)), .activation = activation});
    }
}

void addSpecialResults(Planner& planner) {
    const Contract& contract = planner.contract();
    const NumberFormat& output = formatOf(contract.typeD);
    const NumberFormat& compute = formatOf(contract.typeCompute);
    if (!compute.isInteger() && output.bytes > 1 && output.largest < compute.largest / 2) {
        planner.add({{1}, {1}, {0, Some}}, {.name = "overflow", .values = Values::Overflowing});
    }
    const auto isNarrowedToByte = [](NumberType stored, const std::optional<NumberType>& converted) {
        return converted && formatOf(*converted).bytes == 1 && formatOf(stored).bytes > 1;
    };
    if (contract.promises.narrowing && (isNarrowedToByte(contract.typeA, contract.convertedA) ||
                                        isNarrowedToByte(contract.typeB, contract.convertedB))) {
        planner.add({{1}, {1}, {1, Some}}, {.name = "saturating-inputs",
                                            .alpha = Alpha::One,
                                            .beta = Beta::Zero,
                                            .values = Values::Saturating,
                                            .nullBias = true,
                                            .nullScales = true});
    }
    if (compute.isInteger() || output.isInteger() || (contract.typeE && formatOf(*contract.typeE).isInteger())) {
        return;
    }
    if (output.minExponent > compute.minExponent || !contract.losesSubnormalResults()) {
        planner.add({{1}, {1}, {0, Some}}, {.name = "subnormal", .values = Values::Subnormal});
    }
    planner.add({{0, Most}, {1}, {1, Some}},
                {.name = "some-nan", .spacing = Spacing::Dense, .values = Values::SomeNan, .crossingTrip = 1});
    if (output.type != NumberType::F16 && output.bytes < compute.bytes) {
        planner.add({{1, Most}, {1}, {0, Least}}, {.name = "all-nan", .alpha = Alpha::NotANumber});
        planner.add({{1}, {1, Most}, {0, Least}},
                    {.name = "all-nan-beta-0", .alpha = Alpha::NotANumber, .beta = Beta::Zero});
    } else {
        planner.add({{0, Some}, {0, Least}, {0, Least}}, {.name = "all-nan", .alpha = Alpha::NotANumber});
    }
    if (contract.useBeta) {
        planner.add({{0, Some}, {0, Least}, {0}}, {.name = "beta-nan", .beta = Beta::NotANumber});
    }
}

/// Five tiles are one whole block of a mapping of 3 and a partial one, and take the last tile past 4 GiB.
void addFarTensors(Planner& planner) {
    const Contract& contract = planner.contract();
    if (contract.batched) {
        planner.add({{1, Least}, {1, Least}, {4, Some}, contract.promises.workOrder ? 6U : 3U},
                    {.name = "far-batches",
                     .spacing = Spacing::FarBatches,
                     .ordering = {2, 4, 0, 2},
                     .crossingTrip = 4,
                     .flatGrid = true,
                     .scope = contract.promises.workOrder ? Scope::LastTiles : Scope::Whole});
    }
    planner.add({{1, Least}, {4, Least}, {4, Some}},
                {.name = "far-columns", .spacing = Spacing::FarAlongN, .ordering = {3, 4, 0, 1}, .crossingTrip = 2});
    planner.add({{4, Least}, {1, Least}, {4, Least}}, {.name = "far-rows",
                                                       .beta = Beta::Zero,
                                                       .spacing = Spacing::FarAlongM,
                                                       .ordering = {-3, 32, 0, 0},
                                                       .crossingTrip = 3});
}

/// What switches a whole vector off must lie beyond even the widest tile.
void addFarAlignedEdge(Planner& planner) {
    const std::vector<std::uint32_t> rows = alignedLengths(planner.contract().m);
    Size size = planner.sizeOf({.n = {1}, .k = {1, Least}});
    size.m = rows[(rows.size() - 1) / 2];
    planner.add({.name = "far-aligned", .size = size, .spacing = Spacing::FarAlongN});
}

/// A tile that ends inside a load may leave a whole trip to the tail. With two more lines, they span over 4 GiB.
void addFarTails(Planner& planner) {
    const Contract& contract = planner.contract();
    for (const auto& [name, spacing] : spacingsAcrossK(contract)) {
        Size size = planner.sizeOf({{0, Least}, {0, Least}});
        size.k = contract.k.tile + 2;
        planner.add({.name = fmt::format("far-tail-{}", name), .size = size, .spacing = spacing});
    }
}

/// With no K tail, a whole trip loads the last line of the tensor. It ends half-way through a load of each width.
void addLastLoads(Planner& planner) {
    constexpr std::uint32_t widestLoadBits = 128;
    const Contract& contract = planner.contract();
    const auto endsInLoad = [](std::uint32_t length, const Extent& extent, NumberType type) {
        return length % extent.multiple == 0 && length * formatOf(type).bits < widestLoadBits;
    };
    for (std::uint32_t length = 2; length < widestLoadBits; length *= 2) {
        if ((!contract.transposeA && endsInLoad(length, contract.m, contract.typeA)) ||
            (contract.transposeB && endsInLoad(length, contract.n, contract.typeB))) {
            planner.add({.name = fmt::format("last-load-{}", length), .size = {length, length, 1, contract.k.tile}});
        }
    }
}

/// The offset of a batch or a column falls just short of 2^32 elements, and the tile's first row carries it over.
void addCarryingRows(Planner& planner) {
    const Contract& contract = planner.contract();
    if (contract.batched) {
        // One of the tiles that run is the last of the first column.
        const std::uint32_t rows = contract.interleaveB != 0 || contract.bias != Along::Nothing ? 2 : 1;
        const Span columns{contract.bias == Along::Nothing ? 0U : 1U, Least};
        planner.addForEachVectorDimension(
            {{rows, Least}, columns, {0, Least}, 2},
            {.name = "far-batch-rows", .spacing = Spacing::FarBatches, .scope = Scope::LastTiles});
        return;
    }
    // A tile of columns spans nearly 2^32 bytes, so as many tiles as an element has bytes span nearly 2^32 elements.
    // The rows make up for what C's and E's strides are short of D's.
    constexpr std::uint32_t rowsPerColumn = 128;
    const auto tiles = static_cast<std::uint32_t>(
        std::max(formatOf(contract.typeD).bytes, formatOf(contract.typeE.value_or(contract.typeD)).bytes));
    Size size = planner.sizeOf({.n = {tiles, Least}, .k = {0, Least}});
    size.m = rowsPerColumn * contract.n.tile * contract.m.multiple + 1;
    // On a small Stream-K grid, the workgroups of a few tiles would have all the others too.
    const auto grid = static_cast<std::uint32_t>(contract.streamK ? tilesOf(contract, size).count() : 0);
    planner.add({.name = "far-column-rows",
                 .size = size,
                 .spacing = Spacing::FarAlongN,
                 .streamKGrid = grid,
                 .scope = Scope::LastTiles});
}

/// A stagger moves the start only if the loop has at least two of its strides.
void addDeclaredOrderings(Planner& planner) {
    const Contract& contract = planner.contract();
    for (std::size_t index = 0; index < contract.orderings.size(); ++index) {
        const Ordering& ordering = contract.orderings[index];
        const bool staggers = ordering.staggerU > 1;
        const std::uint32_t trips = staggers ? 2U << std::min(ordering.staggerShift, maxStaggerShift) : 1;
        const std::uint32_t batch = staggers && ordering.staggerMapping == 2 ? 2 : 1;
        planner.add({{1, Least}, {1, Least}, {trips, Some}, batch},
                    {.name = fmt::format("declared-{}", index), .ordering = ordering, .crossingTrip = trips - 1});
    }
}

/// What a kernel that may run split or unsplit needs both ways.
void addCommon(Planner& planner) {
    addEdgesAndTrips(planner);
    addShortCuts(planner);
    addActivations(planner);
    addSpecialResults(planner);
    addFarTensors(planner);
    addOtherScalars(planner);
    addBatchLayouts(planner);
}

void addAutomatic(Planner& planner) {
    const Contract& contract = planner.contract();
    const bool runsSplit = contract.split.has_value();
    const bool runsBothWays = runsSplit && contract.split->runsUnsplit;
    if (runsSplit && !runsBothWays) {
        planner.splitFromNowOn("");
    }
    addCommon(planner);
    addDeclaredOrderings(planner);
    addEntries(planner);
    if (contract.promises.workOrder) {
        addOrderings(planner);
        addCarryingRows(planner);
    }
    addXccMappings(planner);
    addInterleavedTiles(planner);
    addStreamKGrids(planner);
    addLargestSizes(planner);
    addSpecialOperands(planner);
    addFeatureLaunches(planner);
    addAlignedEdges(planner);
    addFarAlignedEdge(planner);
    addFarTails(planner);
    addLastLoads(planner);
    addRemainders(planner);
    addCopiesOfEpilogue(planner);
    addShiftedEdges(planner);
    addReductions(planner);
    if (runsBothWays) {
        planner.splitFromNowOn("split-");
        addCommon(planner);
        addEntries(planner);
        addCopiesOfEpilogue(planner);
        addLargestSizes(planner);
    }
    if (runsSplit) {
        addSlices(planner);
    }
    addHelpersOfSplit(planner);
}

void addOfSize(Planner& planner, const Size& size) {
    const Contract& contract = planner.contract();
    const auto& orderings = contract.orderings;
    const auto addHosts = [&](std::string name, const Ordering& ordering, Spacing spacing, Beta beta) {
        Launch launch = hostLaunch(contract, size, ordering, defaultComputeUnits);
        launch.name = std::move(name);
        launch.beta = beta;
        if (spacing != Spacing::Dense) {
            launch.spacing = spacing;
            launch.leading = {};
        }
        planner.addAsItIs(std::move(launch));
    };
    const Ordering first = orderings.empty() ? Ordering{.split = contract.split ? 2U : 1U} : orderings.front();
    addHosts("dense", first, Spacing::Dense, Beta::General);
    addHosts("padded", first, Spacing::Padded, Beta::Zero);
    for (std::size_t index = 1; index < orderings.size(); ++index) {
        addHosts(fmt::format("declared-{}", index), orderings[index], Spacing::Padded, Beta::General);
    }
}

} // namespace

std::vector<Launch> planLaunches(const Contract& contract, const std::optional<Size>& size) {
    Planner planner(contract);
    if (size) {
        addOfSize(planner, *size);
    } else {
        addAutomatic(planner);
    }
    std::vector<Launch> launches = planner.take();
    if (launches.empty()) {
        throw NotExecutable(size ? "a host cannot launch it at that size"
                                 : "its limits leave no size to launch it with");
    }
    return launches;
}

} // namespace kernelpin::gemm

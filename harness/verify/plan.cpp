// Emulation costs by the workgroup, so each launch serves several ends: its shape reaches an edge case of M and N, its
// depth a path through the K pipeline, and its arguments a path through the epilogue.
#include "harness/verify/launch.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

namespace kernelpin::verify {
namespace {

/// How much there is after the whole tiles or trips.
enum class Rest { None, Least, Some, Most };

struct Span {
    std::uint32_t whole = 0;
    Rest rest = Rest::None;
};

struct Shape {
    Span m;
    Span n;
    Span k;
    std::uint32_t batch = 1;
};

/// The most trips spent on letting a declared stagger move its start.
constexpr std::uint32_t maxStaggerShift = 6;

/// The least size from `size` up that the kernel claims to handle.
std::uint32_t fitted(std::uint32_t size, const Extent& extent) {
    return (std::max(size, extent.minimum) + extent.multiple - 1) / extent.multiple * extent.multiple;
}

/// `turn` varies a middling rest from launch to launch.
std::uint32_t sizeOf(const Span& span, const Extent& extent, std::uint32_t turn) {
    constexpr std::uint32_t scatter = 7;
    std::uint32_t rest = 0;
    switch (span.rest) {
    case Rest::None: break;
    case Rest::Least: rest = 1; break;
    case Rest::Some: rest = extent.tile / 8 + 1 + turn * scatter % (extent.tile * 3 / 4 + 1); break;
    case Rest::Most: rest = extent.tile > extent.multiple ? extent.tile - extent.multiple : 1; break;
    }
    const std::uint32_t size = span.whole * extent.tile + rest;
    return size == 0 ? 0 : fitted(size, extent);
}

/// BAddrInterleave needs pairs of whole tiles along N.
Extent claimedN(const Contract& contract) {
    Extent extent = contract.n;
    extent.multiple = contract.interleaveB != 0 ? std::lcm(extent.multiple, 2 * extent.tile) : extent.multiple;
    return extent;
}

class Planner {
public:
    explicit Planner(const Contract& contract) : contract_(contract), n_(claimedN(contract)) {}

    std::vector<Launch> automatic() {
        const bool runsBothWays = contract_.split && contract_.split->runsUnsplit;
        splits_ = contract_.split && !runsBothWays;
        addCommon();
        addDeclaredOrderings();
        if (contract_.strict) {
            addOrderings();
        }
        addXccMappings();
        addInterleavedTiles();
        addStreamKGrids();
        addRemainders();
        if (runsBothWays) {
            splits_ = true;
            prefix_ = "split-";
            addCommon();
        }
        addSlices();
        return std::move(launches_);
    }

    std::vector<Launch> ofSize(const Size& size) {
        const auto& orderings = contract_.orderings;
        const auto addHosts = [&](std::string name, const Ordering& ordering, Spacing spacing, Beta beta) {
            Launch launch = hostLaunch(contract_, size, ordering, defaultComputeUnits);
            launch.name = std::move(name);
            launch.beta = beta;
            if (spacing != Spacing::Dense) {
                launch.spacing = spacing;
                launch.leading = {};
            }
            add(std::move(launch));
        };
        const Ordering first = orderings.empty() ? Ordering{.split = contract_.split ? 2U : 1U} : orderings.front();
        addHosts("dense", first, Spacing::Dense, Beta::General);
        addHosts("padded", first, Spacing::Padded, Beta::Zero);
        for (std::size_t index = 1; index < orderings.size(); ++index) {
            addHosts(fmt::format("declared-{}", index), orderings[index], Spacing::Padded, Beta::General);
        }
        return std::move(launches_);
    }

private:
    using enum Rest;

    /// Fills in what varies in turn, and takes out what the kernel does not offer.
    void add(Launch launch) {
        const std::size_t turn = launches_.size();
        launch.name = prefix_ + launch.name;
        launch.firmwarePreloads = turn % 2 == 0;
        if (!contract_.biasTypes.empty()) {
            launch.biasType = contract_.biasTypes[turn % contract_.biasTypes.size()];
        }
        const bool alwaysAlongN = contract_.bias == Along::N || contract_.scaleAlphaVec == Along::N;
        launch.vectorsAlongN = contract_.choosesVectorDimension() ? turn / 2 % 2 == 1 : alwaysAlongN;
        const bool holdsNan = !formatOf(contract_.typeD).isInteger();
        if (!contract_.useBeta || (launch.beta == Beta::Zero && !holdsNan)) {
            launch.beta = Beta::ZeroNoC;
        }
        if (contract_.isTensileLites && contract_.streamK && launch.size.k == 0) {
            launch.alpha = Alpha::Zero; // Only this makes it skip a tile's one empty iteration.
        }
        launch.nullScale = contract_.strict ? launch.nullScale : NullScale::Neither;
        launch.ordering = launched(contract_, launch.ordering, defaultComputeUnits);
        divideDepth(launch, turn);
        if (contract_.isTensileLites && launch.ordering.split > 1 && !fitTensileLitesSplit(launch)) {
            return;
        }
        launches_.push_back(std::move(launch));
    }

    /// The periods differ, so that the values meet in many combinations.
    void divideDepth(Launch& launch, std::size_t turn) const {
        using enum emulator::Interleaving;
        constexpr std::array<std::uint32_t, 5> factors{2, 3, 2, 3, 2};
        constexpr std::array<std::uint32_t, 5> grids{3, 2, 1, 5, 4};
        constexpr std::array interleavings{InOrder, Reversed, Alternating};
        if (splits_ && launch.ordering.split == 1) {
            launch.ordering.split = factors[turn % factors.size()];
            launch.ordering.splitCoalesced = turn % 2 == 1;
            launch.ordering.splitRoundRobin = turn / 2 % 2 == 1;
        }
        if (contract_.streamK && launch.streamKGrid == 0) {
            launch.streamKGrid = grids[turn % grids.size()];
            launch.fullTiles = turn % 2;
        }
        if (contract_.streamK || launch.ordering.split > 1) {
            launch.interleaving = interleavings[turn % interleavings.size()];
        }
    }

    /// Narrows a split launch to what TensileLite's own can do, and says whether anything is left of it.
    bool fitTensileLitesSplit(Launch& launch) const {
        if (launch.spacing != Spacing::Dense && launch.spacing != Spacing::Padded) {
            return false; // It steps over the other slices' trips with a 32-bit stride.
        }
        if (contract_.splitsBy(SplitAlgorithm::SingleKernel)) {
            launch.spacing = Spacing::Dense; // The workspace's strides are the only ones for C and D.
        } else if (contract_.splitsBy(SplitAlgorithm::SingleBuffer)) {
            launch.nullBias = launch.nullScales = true; // These are for its HIP kernels to apply.
            return launch.activation == Activation::None;
        }
        return true;
    }

    void add(const Shape& shape, Launch launch) {
        const auto turn = static_cast<std::uint32_t>(launches_.size());
        launch.size = {.m = sizeOf(shape.m, contract_.m, turn),
                       .n = sizeOf(shape.n, n_, turn + 1),
                       .batch = contract_.batched ? shape.batch : 1,
                       .k = sizeOf(shape.k, contract_.k, turn)};
        add(std::move(launch));
    }

    /// What a kernel that may run split or unsplit needs both ways.
    void addCommon() {
        addEdgesAndTrips();
        addShortCuts();
        addActivations();
        addSpecialValues();
        addFarTensors();
    }

    /// A nearly full edge tile has every register in use, and a nearly empty one has every mask at work. Six trips
    /// take a loop that is two deep and unrolled twice round its back edge and out of either exit.
    void addEdgesAndTrips() {
        add({{1}, {1}, {5, Most}}, {.name = "one-tile", .crossingTrip = 1});
        add({{0, Most}, {0, Most}, {6}}, {.name = "short-tile", .beta = Beta::Zero, .crossingTrip = 4});
        add({{0, Least}, {0, Least}, {0, Least}, 2},
            {.name = "one-element", .sharedBias = true, .nullScale = NullScale::Second});
        add({{1, Most}, {1, Most}, {2, Some}}, {.name = "ragged",
                                                .values = Values::FineFactors,
                                                .ordering = {0, 32, 0, 3},
                                                .crossingTrip = 2,
                                                .nullScale = NullScale::First});
        add({{1, Least}, {1, Least}, {4, Least}},
            {.name = "slivers", .beta = Beta::Zero, .ordering = {1, 4, 0, 4}, .crossingTrip = 3});
        add({{0, Some}, {0, Some}, {0, Some}, 2}, {.name = "tail-only", .beta = Beta::Zero, .spacing = Spacing::Dense});
        add({{0, Some}, {0, Some}, {1, Some}},
            {.name = "in-place", .beta = Beta::InPlace, .spacing = Spacing::Dense, .nullScales = true});
        add({{0, Least}, {0, Least}, {3}}, {.name = "one-element-beta-0", .beta = Beta::Zero, .crossingTrip = 2});
    }

    /// Arguments for which a kernel may skip work, or must.
    void addShortCuts() {
        add({{1}, {1}, {1}}, {.name = "plain",
                              .alpha = Alpha::One,
                              .beta = Beta::ZeroNoC,
                              .spacing = Spacing::Dense,
                              .nullBias = true,
                              .nullScales = true});
        add({{1}, {1}, {2}, 2}, {.name = "alpha-1", .alpha = Alpha::One, .beta = Beta::Zero, .crossingTrip = 1});
        add({{1}, {1}, {2, Some}}, {.name = "alpha-0", .alpha = Alpha::Zero, .nullBias = true});
        add({{0, Most}, {0, Some}, {0}}, {.name = "k-0"});
        add({{1}, {1}, {0}},
            {.name = "k-0-beta-0", .alpha = Alpha::Huge, .beta = Beta::ZeroNoC, .nullBias = true, .nullScales = true});
        if (contract_.strict) {
            add({{0, Some}, {0, Some}, {1}},
                {.name = "negative-zero", .alpha = Alpha::Zero, .beta = Beta::ZeroNoC, .negativeZero = true});
        }
    }

    /// A mask that is off by one shows only when the edge falls on its row, or the tail ends on its k. Small tiles
    /// get every remainder, and large ones as many as a fixed number of elements buys.
    void addRemainders() {
        constexpr std::uint32_t elementBudget = 1U << 18;
        constexpr std::uint32_t fewest = 4;
        constexpr std::uint32_t most = 128;
        const auto remainders = [](const Extent& extent) { return std::max(extent.tile / extent.multiple, 1U); };
        const std::uint32_t affordable =
            std::clamp(elementBudget / (contract_.m.tile * contract_.n.tile), fewest, most);
        const std::uint32_t count = std::min(std::max(remainders(contract_.m), remainders(contract_.k)), affordable);
        for (std::uint32_t index = 0; index < count; ++index) {
            // An odd step meets every position within a vector.
            const auto swept = [&](const Extent& extent) {
                const std::uint32_t step = remainders(extent) / count | 1U;
                return fitted((index * step % remainders(extent) + 1) * extent.multiple, extent);
            };
            add({.name = fmt::format("remainder-{}", index),
                 .size = {swept(contract_.m), fitted(contract_.n.tile, n_), 1, swept(contract_.k)}});
        }
    }

    /// Where only the order of work can go wrong: keys that depend on every term, and fields with high bits set.
    void addOrderings() {
        add({{2, Least}, {1, Least}, {4}, 2}, {.name = "serial-stagger", .ordering = {-300, 4, 0, 3}});
        add({{1}, {1}, {35}}, {.name = "long-stagger", .ordering = {1, 128, 2, 4}, .crossingTrip = 29});
    }

    /// The last group is short, and some workgroups are left over. Tiles lie along M, which on gfx12 is all of x.
    void addXccMappings() {
        if (contract_.mapsXcc) {
            add({{14, Least}, {0, Least}, {1}},
                {.name = "xcc-groups", .ordering = {.xcc = 2, .xccGroup = 8}, .streamKGrid = streamKGridOf(15)});
            add({{8, Least}, {0, Least}, {1}},
                {.name = "xcc-ungrouped", .ordering = {.xcc = 4, .xccGroup = 0}, .streamKGrid = streamKGridOf(9)});
        }
    }

    std::uint32_t streamKGridOf(std::uint32_t workgroups) const { return contract_.streamK ? workgroups : 0; }

    /// The other launches have pairs of tiles. The last one here has more than the kernel lets share their columns.
    void addInterleavedTiles() {
        constexpr std::uint32_t mostTiles = 16;
        for (std::uint32_t tiles = 4; tiles <= std::min(2 * contract_.interleaveB, mostTiles); tiles *= 2) {
            add({{0, Least}, {tiles}, {tiles == 4 ? 2U : 0U, Most}}, {.name = fmt::format("interleave-{}", tiles)});
        }
    }

    void addStreamKGrids() {
        if (!contract_.streamK) {
            return;
        }
        add({{2, Least}, {1, Least}, {2, Some}}, {.name = "small-grid", .ordering = {2}, .streamKGrid = 4});
        add({{6, Least}, {0, Least}, {1, Least}}, {.name = "small-grid-two-tile", .streamKGrid = 2, .fullTiles = 1});
        add({{1, Least}, {1, Least}, {2}}, {.name = "dividing-grid", .beta = Beta::Zero, .streamKGrid = 2});
        // Three launches in a row have each interleaving of workgroups.
        for (const std::uint32_t grid : {5U, 7U, 9U}) {
            add({{1, Most}, {1}, {5, Some}}, {.name = fmt::format("large-grid-{}", grid), .streamKGrid = grid});
        }
        add({{1}, {1}, {3, Least}}, {.name = "idle-workgroups", .streamKGrid = 11});
    }

    /// Slices with different numbers of trips, and enough of them for a stagger to show, in each layout.
    void addSlices() {
        if (!contract_.split) {
            return;
        }
        prefix_.clear();
        add({{0, Some}, {1, Least}, {11, Some}},
            {.name = "slices-strided", .ordering = {1, 4, 0, 4, 3, false, true}, .crossingTrip = 7});
        add({{0, Some}, {1, Least}, {11, Some}},
            {.name = "slices-coalesced", .ordering = {1, 4, 0, 4, 3, true, false}, .crossingTrip = 5});
        add({{1}, {1}, {3, Least}}, {.name = "idle-slices", .ordering = {.split = 5}});
    }

    void addActivations() {
        for (const Activation activation : activationsIn(contract_.activations, contract_.typeCompute)) {
            add({{1}, {1}, {0, Some}}, {.name = std::string(nameOf(activation)), .activation = activation});
        }
    }

    void addSpecialValues() {
        const NumberFormat& output = formatOf(contract_.typeD);
        const NumberFormat& compute = formatOf(contract_.typeCompute);
        if (!compute.isInteger() && output.bytes > 1 && output.largest < compute.largest / 2) {
            add({{1}, {1}, {0, Some}}, {.name = "overflow", .values = Values::Overflowing});
        }
        const auto isNarrowedToByte = [](NumberType stored, const std::optional<NumberType>& converted) {
            return converted && formatOf(*converted).bytes == 1 && formatOf(stored).bytes > 1;
        };
        if (contract_.strict && (isNarrowedToByte(contract_.typeA, contract_.convertedA) ||
                                 isNarrowedToByte(contract_.typeB, contract_.convertedB))) {
            add({{1}, {1}, {1, Some}}, {.name = "saturating-inputs",
                                        .alpha = Alpha::One,
                                        .beta = Beta::Zero,
                                        .values = Values::Saturating,
                                        .nullBias = true,
                                        .nullScales = true});
        }
        if (compute.isInteger() || output.isInteger() || (contract_.typeE && formatOf(*contract_.typeE).isInteger())) {
            return;
        }
        if (output.minExponent > compute.minExponent) {
            add({{1}, {1}, {0, Some}}, {.name = "subnormal", .values = Values::Subnormal});
        }
        add({{0, Most}, {1}, {1, Some}},
            {.name = "some-nan", .spacing = Spacing::Dense, .values = Values::SomeNan, .crossingTrip = 1});
        if (output.type != NumberType::F16 && output.bytes < compute.bytes) {
            add({{1, Most}, {1}, {0, Least}}, {.name = "all-nan", .alpha = Alpha::NotANumber});
            add({{1}, {1, Most}, {0, Least}},
                {.name = "all-nan-beta-0", .alpha = Alpha::NotANumber, .beta = Beta::Zero});
        }
    }

    /// Five tiles are one whole block of a mapping of 3 and a partial one, and take the last tile past 4 GiB.
    void addFarTensors() {
        if (contract_.batched) {
            add({{1, Least}, {1, Least}, {4, Some}, 3},
                {.name = "far-batches", .spacing = Spacing::FarBatches, .ordering = {2, 4, 0, 2}, .crossingTrip = 4});
        }
        add({{1, Least}, {4, Least}, {4, Some}},
            {.name = "far-columns", .spacing = Spacing::FarAlongN, .ordering = {3, 4, 0, 1}, .crossingTrip = 2});
        add({{4, Least}, {1, Least}, {4}}, {.name = "far-rows",
                                            .beta = Beta::Zero,
                                            .spacing = Spacing::FarAlongM,
                                            .ordering = {-3, 32, 0, 0},
                                            .crossingTrip = 3});
    }

    /// A stagger moves the start only if the loop has at least two of its strides.
    void addDeclaredOrderings() {
        for (std::size_t index = 0; index < contract_.orderings.size(); ++index) {
            const Ordering& ordering = contract_.orderings[index];
            const bool staggers = ordering.staggerU > 1;
            const std::uint32_t trips = staggers ? 2U << std::min(ordering.staggerShift, maxStaggerShift) : 1;
            const std::uint32_t batch = staggers && ordering.staggerMapping == 2 ? 2 : 1;
            add({{1, Least}, {1, Least}, {trips, Some}, batch},
                {.name = fmt::format("declared-{}", index), .ordering = ordering, .crossingTrip = trips - 1});
        }
    }

    const Contract& contract_;
    Extent n_;
    bool splits_ = false; ///< Launches that have no GlobalSplitU of their own are given one.
    std::string prefix_;
    std::vector<Launch> launches_;
};

} // namespace

std::vector<Launch> planLaunches(const Contract& contract, const std::optional<Size>& size) {
    return size ? Planner(contract).ofSize(*size) : Planner(contract).automatic();
}

} // namespace kernelpin::verify

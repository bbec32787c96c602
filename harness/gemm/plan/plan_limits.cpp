// The launches just inside a kernel's limits. Each grows until some limit stops it, and only a few workgroups run.
#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/data/sparse.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/plan/planner.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace kernelpin::gemm {
namespace {

using enum Rest;

/// No device has more memory than this, so no host can ask for more.
constexpr double largestTensor = 0x1p40;

/// The share of the largest size that a second launch takes, for another pattern of bits.
constexpr double goldenSection = 0.618;

class LimitPlanner {
public:
    LimitPlanner(Planner& planner, const Limits& limits) : planner_(planner), contract_(planner.contract()) {
        contract_.limits = limits;
    }

    void addAll() {
        addLongDimensions();
        addRoundSizes();
        addWideGrids();
        addDeepSums();
    }

    /// The longest of each dimension again, under other names.
    void addExtremes() {
        addLongest(start("extreme-rows", {{}, {0, Least}, {1, Least}}, {}, false), &Size::m, contract_.m.multiple);
        addLongest(start("extreme-columns", {{0, Least}, {}, {1, Least}}, {}, false), &Size::n, planner_.n().multiple);
        if (contract_.batched) {
            addLongest(start("extreme-batches", {{0, Least}, {0, Least}, {1, Least}}, {}, false), &Size::batch, 1);
        }
    }

    void addGrown(const Launch& launch, std::uint32_t Size::* dimension, std::uint32_t step) {
        const std::uint32_t least = launch.size.*dimension;
        const Growth grow = [=](Size& size, std::uint32_t steps) { size.*dimension = least + (steps - 1) * step; };
        addAt(launch, largest(launch, (UINT32_MAX - least) / step, grow), grow);
    }

private:
    /// Gives a launch the size that stands for a number.
    using Growth = std::function<void(Size&, std::uint32_t)>;

    Launch start(std::string name, const Shape& shape, Ordering ordering, bool flatGrid) const {
        ordering.split = planner_.splits() ? std::max(ordering.split, 2U) : 1;
        ordering.xcc = contract_.mapsXcc ? ordering.xcc : 1;
        return {.name = std::move(name),
                .size = planner_.sizeOf(shape),
                .spacing = Spacing::Dense,
                .ordering = ordering,
                .flatGrid = flatGrid && contract_.takesFlatGrid,
                .scope = Scope::LastTiles};
    }

    /// Each workgroup gets a tile and a half, so that few of them wait for one another.
    void chooseStreamKGrid(Launch& launch) const {
        constexpr std::uint64_t gridForDeepSums = 7;
        if (contract_.streamK) {
            const std::uint64_t tiles = tilesOf(contract_, launch.size).count();
            // Only the last workgroup of a deep launch runs, so it must not be idle.
            const std::uint64_t deepGrid =
                contract_.streamK->keepsTilesWhole ? std::min(gridForDeepSums, tiles) : gridForDeepSums;
            launch.streamKGrid = launch.scope == Scope::Beginning ? deepGrid : (2 * tiles + 2) / 3;
        }
    }

    bool isModerate() const { return contract_.limits.spanOutputs < planner_.contract().limits.spanOutputs; }

    bool fits(Launch& launch) const {
        const Size& size = launch.size;
        const std::uint64_t forRing =
            contract_.ringShift ? contract_.ringShift->lineElements * contract_.k.multiple : 0;
        const std::uint64_t leadingA = contract_.transposeA ? storedDepth(contract_, Side::A, size.k) : size.m;
        const std::uint64_t leadingB =
            (contract_.transposeB ? size.n : storedDepth(contract_, Side::B, size.k)) + forRing;
        if (!excessesOf(contract_, launch, {leadingA, leadingB, size.m}).empty()) {
            return false;
        }
        const auto isStorable = [&](double elements, NumberType type) {
            return (size.batch == 1 || elements <= INT32_MAX) &&
                   elements * size.batch * formatOf(type).bits / 8 <= largestTensor;
        };
        // TensileLite finds a batch's bias by an offset of 32 bits, as it does a tile's lines.
        const double biasBytes = (std::max(size.m, size.n) + biasPadding) * size.batch * sizeof(float);
        if (isModerate() && contract_.bias != Along::Nothing && biasBytes >= contract_.limits.spanOutputs) {
            return false;
        }
        chooseStreamKGrid(launch);
        return isStorable(1.0 * size.m * size.k, contract_.typeA) &&
               isStorable(1.0 * size.n * (size.k + forRing), contract_.typeB) &&
               isStorable(1.0 * size.m * size.n, contract_.typeD) &&
               isStorable(1.0 * size.m * size.n, contract_.typeE.value_or(contract_.typeD)) &&
               isStorable(std::max(size.m, size.n) + biasPadding, contract_.typeCompute) && scalesFit(size) &&
               1.0 * launch.streamKGrid * contract_.workgroupSize <= UINT32_MAX &&
               workspaceBytes(contract_, launch) <= largestWorkspace &&
               (!launch.onlyReduces || hasRoomForTerms(contract_, size)) &&
               (!contract_.streamK || launch.scope != Scope::Beginning ||
                tilesOf(contract_, size).count() <= mostDeepTiles);
    }

    /// A swizzle pads the scales of a small matrix to a few hundred bytes.
    bool scalesFit(const Size& size) const {
        constexpr double padding = 32;
        const auto fit = [&](const std::optional<BlockScaling>& scaling, double rows) {
            return !scaling ||
                   (rows + padding) * (scaling->blocksOver(size.k) + padding / 4) * size.batch <= largestTensor;
        };
        return fit(contract_.blockScalingA, size.m) && fit(contract_.blockScalingB, size.n);
    }

    /// The largest number up to `most` whose size fits, or 0.
    std::uint32_t largest(Launch launch, std::uint32_t most, const Growth& grow) const {
        std::uint64_t fitting = 0;
        for (std::uint64_t beyond = std::uint64_t{most} + 1; fitting + 1 < beyond;) {
            const std::uint64_t middle = (fitting + beyond) / 2;
            grow(launch.size, middle);
            (fits(launch) ? fitting : beyond) = middle;
        }
        return fitting;
    }

    void addAt(Launch launch, std::uint32_t number, const Growth& grow) {
        grow(launch.size, number);
        if (number != 0 && fits(launch)) {
            launch.fullTiles = added_++ % 2;
            planner_.add(std::move(launch));
        }
    }

    /// One dimension is as long as it may be, in steps of `step`.
    void addLongest(const Launch& launch, std::uint32_t Size::* dimension, std::uint32_t step) {
        const Growth grow = [=](Size& size, std::uint32_t steps) { size.*dimension = steps * step; };
        addAt(launch, largest(launch, UINT32_MAX / step, grow), grow);
    }

    /// It is well short of that, unless a grid of three dimensions stops it sooner than a flat one would.
    void addLong(const Launch& launch, std::uint32_t Size::* dimension, std::uint32_t step) {
        const Growth grow = [=](Size& size, std::uint32_t steps) { size.*dimension = steps * step; };
        Launch flat = launch;
        flat.flatGrid = contract_.takesFlatGrid;
        const auto section = static_cast<std::uint32_t>(goldenSection * largest(flat, UINT32_MAX / step, grow));
        addAt(launch, largest(launch, section, grow), grow);
    }

    /// The second launch of each pair has whole tiles, which is where a count that is rounded up by a reciprocal goes
    /// wrong first.
    void addLongDimensions() {
        const Extent& n = planner_.n();
        addLongest(start("most-rows", {{}, {0, Least}, {1, Least}}, {5}, true), &Size::m, contract_.m.multiple);
        addLong(
            start("many-rows", {{}, {1, Least}, {0, Some}}, {.workGroupMapping = -1, .splitRoundRobin = true}, false),
            &Size::m, std::lcm(contract_.m.tile, contract_.m.multiple));
        addLongest(start("most-columns", {{0, Least}, {}, {1, Least}}, {3}, true), &Size::n, n.multiple);
        addLong(start("many-columns", {{1, Least}, {}, {0, Some}}, {.workGroupMapping = 0, .split = 3}, false),
                &Size::n, std::lcm(n.tile, n.multiple));
        if (contract_.batched) {
            addLongest(start("most-batches", {{0, Least}, {0, Least}, {1, Least}}, {}, true), &Size::batch, 1);
            addLong(start("many-batches", {{2, Least}, {0, Least}, {0, Some}}, {.xcc = 8, .xccGroup = 0}, false),
                    &Size::batch, 1);
        }
    }

    /// One tile more than a power of 2, on lines a power of 2 apart, so that a product which wraps comes to 0.
    void addRound(Launch launch, std::uint32_t Size::* dimension, const Extent& extent) {
        const Growth grow = [&](Size& size, std::uint32_t tiles) {
            size.*dimension = fitted(tiles * extent.tile + 1, extent);
        };
        const std::uint32_t tiles = std::bit_floor(largest(launch, UINT32_MAX / 2 / extent.tile, grow));
        const double lines = 1.0 * tiles * extent.tile;
        const auto leadingFor = [&](std::uint32_t length, const Extent& along) -> std::uint32_t {
            const int zeros = std::countr_zero(tiles) + std::countr_zero(extent.tile);
            const std::uint32_t leading = std::max(1U << std::clamp(32 - zeros, 0, 16), std::bit_ceil(length));
            return leading % along.multiple == 0 && lines * leading * sizeof(double) <= largestTensor ? leading : 0;
        };
        if (dimension == &Size::m) {
            launch.leading[0] = contract_.transposeA ? leadingFor(launch.size.k, contract_.k) : 0;
        } else {
            launch.leading[1] =
                contract_.transposeB || contract_.ringShift ? 0 : leadingFor(launch.size.k, contract_.k);
            launch.leading[2] = launch.leading[3] = leadingFor(launch.size.m, contract_.m);
        }
        addAt(std::move(launch), tiles, grow);
    }

    /// Each has one long band.
    void addRoundSizes() {
        const int thick = contract_.limits.coverEveryMapping ? -INT16_MIN : 4;
        addRound(start("round-rows", {{}, {0, Least}, {1, Least}}, {thick / 2}, true), &Size::m, contract_.m);
        addRound(start("round-columns", {{0, Least}, {}, {1, Least}},
                       {.workGroupMapping = -thick, .splitRoundRobin = true}, true),
                 &Size::n, planner_.n());
    }

    /// Every factor of the number of workgroups is large, and none is a power of 2.
    void addWideGrids() {
        const auto withTiles = [](const Extent& extent, std::uint32_t tiles) {
            return fitted((tiles - 1) * extent.tile + 1, extent);
        };
        const Growth square = [&](Size& size, std::uint32_t half) {
            size.m = withTiles(contract_.m, 2 * half + 1);
            size.n = withTiles(planner_.n(), 2 * half + 3);
        };
        Launch tiles = start("most-tiles", {.k = {1, Least}}, {.workGroupMapping = -1021, .xcc = 4}, false);
        tiles.beta = Beta::ZeroNoC;
        addAt(tiles, largest(tiles, mostAlongYOrZ / 2, square), square);
        if (contract_.limits.coverEveryMapping) {
            tiles = start("thickest-band", {.k = {0, Least}}, {.workGroupMapping = INT16_MAX}, false);
            tiles.beta = Beta::ZeroNoC;
            addAt(tiles, largest(tiles, mostAlongYOrZ / 2, square), square);
        }
        if (contract_.batched) {
            Launch batches = start("most-workgroups", {{18, Least}, {22, Least}, {planner_.splits() ? 8U : 4U}},
                                   {.workGroupMapping = 7, .staggerU = 4, .staggerMapping = 3}, true);
            batches.beta = Beta::ZeroNoC;
            addLongest(batches, &Size::batch, 1);
            if (contract_.takesFlatGrid) {
                // The batch comes from z, and times the tiles along N it passes 2^24.
                batches = start("tallest-grid", {{0, Least}, {300, Least}, {0, Least}}, {}, false);
                batches.beta = Beta::ZeroNoC;
                addLongest(batches, &Size::batch, 1);
            }
        }
    }

    /// The stagger starts far into K: half-way, or an eighth where StaggerU allows fewer starts than K does. One K is
    /// just past a power of 2, so that next to nothing is left of it if its high bits are lost.
    void addDeepSums() {
        const std::uint32_t step = contract_.k.multiple;
        const Growth deepen = [=](Size& size, std::uint32_t steps) { size.k = steps * step; };
        Launch launch =
            start("deepest", {{1}, {1}}, {.staggerU = 2, .staggerMapping = 4, .splitCoalesced = true}, true);
        launch.beta = Beta::ZeroNoC;
        launch.scope = Scope::Beginning;
        const std::uint32_t most = largest(launch, UINT32_MAX / step, deepen) * step;
        const auto addWith = [&](std::uint32_t k, std::uint32_t strides) {
            launch.size.k = k;
            const std::uint32_t trips = k / contract_.k.tile / launch.ordering.split;
            launch.ordering.staggerShift = std::bit_width(trips / (2 * strides));
            if (contract_.streamK && k == most) {
                addLongest(launch, &Size::m, std::lcm(contract_.m.tile, contract_.m.multiple));
            } else {
                addAt(launch, k / step, deepen);
            }
        };
        if (most > 2 * step) {
            addWith(most, 2);
            launch.name = "deep";
            launch.ordering.splitCoalesced = false;
            addWith(fitted(std::bit_floor(most - step) + 1, contract_.k), 8);
            addManySlices(launch, most, deepen);
        }
    }

    /// A factor of thousands, in each layout. Each slice keeps trips enough to stay in its loop.
    void addManySlices(Launch launch, std::uint32_t k, const Growth& deepen) {
        constexpr std::uint32_t mostSlices = 5003;
        constexpr std::uint32_t leastTrips = 128;
        const std::uint32_t trips = k / contract_.k.tile;
        launch.ordering.split = std::min(mostSlices, trips / leastTrips);
        if (!planner_.splits() || launch.ordering.split < 2) {
            return;
        }
        launch.ordering.staggerShift = std::bit_width(trips / launch.ordering.split / 4);
        for (const bool coalesced : {false, true}) {
            launch.name = coalesced ? "deep-slices-coalesced" : "deep-slices-strided";
            launch.ordering.splitCoalesced = coalesced;
            addAt(launch, k / contract_.k.multiple, deepen);
        }
    }

    static constexpr double biasPadding = 3;
    /// Of a Stream-K launch that is only begun: its workgroup's tiles are still listed.
    static constexpr std::uint64_t mostDeepTiles = 1U << 14;

    Planner& planner_;
    Contract contract_;
    std::uint32_t added_ = 0;
};

} // namespace

void addGrown(Planner& planner, Launch launch, std::uint32_t Size::* dimension, std::uint32_t step) {
    if (planner.contract().promises.workOrder) {
        launch.scope = Scope::LastTiles;
        launch.ordering.split = planner.splits() ? 2 : 1;
        LimitPlanner(planner, planner.contract().limits).addGrown(launch, dimension, step);
    }
}

void addLargestSizes(Planner& planner) {
    const Contract& contract = planner.contract();
    // Which workgroup has which tile is known only where the order is promised.
    if (!contract.promises.workOrder) {
        return;
    }
    if (!contract.host) {
        LimitPlanner(planner, contract.limits).addAll();
        return;
    }
    // TensileLite divides in f32 and steps through K with signed numbers, and its host does not refuse what breaks
    // that. A launch that is wrong already shows no further fault, so most stay where those two hold.
    constexpr std::uint32_t mostSlices = 3;
    constexpr std::uint32_t exactInF32 = 1U << 23;
    Limits limits = contract.limits;
    for (std::uint32_t* const most : {&limits.m, &limits.n, &limits.batch, &limits.k, &limits.workgroups}) {
        *most = std::min(*most, exactInF32);
    }
    for (std::uint64_t* const span : {&limits.spanA, &limits.spanB, &limits.spanOutputs}) {
        // A slice's step passes over the trips of the others.
        *span = std::min(*span, contract.allowances.tileSpan.value_or(*span) / (planner.splits() ? mostSlices : 1));
    }
    LimitPlanner(planner, limits).addAll();
    if (!planner.splits()) {
        LimitPlanner(planner, contract.limits).addExtremes();
    }
}

} // namespace kernelpin::gemm

#include "harness/gemm/grid/excerpt.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace kernelpin::gemm {
namespace {

constexpr double affordableProducts = 0x1p31;
/// Of tiles that one Stream-K workgroup has.
constexpr std::uint64_t mostSegments = 1U << 20;

using Serials = std::set<std::uint64_t>;

/// The last tile comes first, since it is ragged both ways.
std::vector<Tile> edgeTiles(const Tile& tiles) {
    const std::uint32_t m = tiles.m - 1;
    const std::uint32_t n = tiles.n - 1;
    const std::uint32_t batch = tiles.batch - 1;
    return {{m, n, batch},     {0, 0, 0},     {m, 0, 0},     {0, n, batch},
            {m / 2, n, batch}, {m, n / 2, 0}, {m / 2, 0, 0}, {0, n / 2, batch}};
}

/// A division that errs upwards goes wrong first just below a multiple of its divisor, and one that errs downwards
/// at the multiple. Those two places hardly depend on the mapping, so a third lies within.
std::vector<Tile> lastTiles(const Contract& contract, const Ordering& ordering, const Tile& tiles) {
    const Tile last{tiles.m - 1, tiles.n - 1, tiles.batch - 1};
    std::vector chosen{last, tiles.batch > 1 ? Tile{.batch = last.batch} : bandStartOf(ordering, last)};
    if (tiles.m > 1 && tiles.n > 1) {
        chosen.push_back(tiles.m > tiles.n ? Tile{last.m - last.m / 3, 0, last.batch}
                                           : Tile{0, last.n - last.n / 3, last.batch});
    } else if (contract.streamK) {
        chosen.push_back(tiles.tileAt(tiles.count() / 5 * 2)); // The last tiles may all be dealt out whole.
    }
    return chosen;
}

/// Workgroups to run, and the products of their trips.
struct Choice {
    Serials workgroups;
    double products = 0;
};

/// Adds the workgroups of a tile, and those that they wait for in other tiles. Gives up past `mostProducts`.
bool addWorkgroupsOf(const Contract& contract, const Launch& launch, const Tile& first, double mostProducts,
                     Choice& choice) {
    const double productsOfTrip = 1.0 * contract.m.tile * contract.n.tile * contract.k.tile;
    for (std::vector tiles{first}; !tiles.empty();) {
        const Tile tile = tiles.back();
        tiles.pop_back();
        for (const std::uint32_t workgroup : workgroupsOf(contract, launch, tile)) {
            if (!choice.workgroups.insert(workgroup).second) {
                continue;
            }
            for (const Segment& segment : segmentsOf(contract, launch, workgroup)) {
                choice.products += (segment.wholeTrips + 1.0) * productsOfTrip;
                if (contract.exchangesPartialTiles() && segment.firstTrip == 0) {
                    tiles.push_back(segment.tile);
                }
            }
            if (choice.products > mostProducts) {
                return false;
            }
        }
    }
    return true;
}

[[noreturn]] void refuseAsTooLarge() {
    throw NotExecutable("even the workgroups of its last tile have too much to compute at this size");
}

Serials workgroupsFor(const Contract& contract, const Launch& launch) {
    const Tile tiles = tilesOf(contract, launch.size);
    if (contract.streamK && tiles.count() / launch.streamKGrid > mostSegments) {
        refuseAsTooLarge();
    }
    if (launch.scope == Scope::Beginning) {
        const Grid grid = mainGrid(contract, launch);
        return {std::uint64_t{grid[0]} * grid[1] * grid[2] - 1};
    }
    Choice chosen;
    for (const Tile& tile :
         launch.scope == Scope::Edges ? edgeTiles(tiles) : lastTiles(contract, launch.ordering, tiles)) {
        const bool isFirst = chosen.workgroups.empty();
        Choice more = chosen;
        if (addWorkgroupsOf(contract, launch, tile, isFirst ? std::exp2(maxProductsLog2) : affordableProducts, more)) {
            chosen = std::move(more);
        } else if (isFirst) {
            refuseAsTooLarge();
        }
    }
    return chosen.workgroups;
}

/// The indices that the tiles cover, where so many neighbouring tiles share them out in turn.
Indices indicesOf(const Serials& tiles, const Extent& extent, std::uint32_t length, std::uint32_t sharers = 1) {
    Indices indices;
    for (const std::uint64_t tile : tiles) {
        std::uint64_t index = tile / sharers * sharers * extent.tile + tile % sharers;
        for (std::uint32_t step = 0; step < extent.tile && index < length; ++step, index += sharers) {
            indices.push_back(index);
        }
    }
    std::ranges::sort(indices);
    return indices;
}

Excerpt excerptFor(const Contract& contract, const Launch& launch, const Serials& workgroups) {
    const Size& size = launch.size;
    const Tile tiles = tilesOf(contract, size);
    const bool hasResult = launch.scope != Scope::Beginning;
    Serials touched;
    Serials alongM;
    Serials alongN;
    Serials batches;
    for (const std::uint64_t workgroup : workgroups) {
        for (const Segment& segment : segmentsOf(contract, launch, workgroup)) {
            touched.insert(tiles.serialOf(segment.tile));
            alongM.insert(segment.tile.m);
            alongN.insert(segment.tile.n);
            batches.insert(segment.tile.batch);
            if (!hasResult) {
                break;
            }
        }
    }
    Excerpt excerpt{.rows = indicesOf(alongM, contract.m, size.m),
                    .columns = indicesOf(alongN, contract.n, size.n, interleavedTiles(contract, size.n)),
                    .batches = {batches.begin(), batches.end()},
                    .depth = hasResult ? size.k : 0,
                    .workgroups = {workgroups.begin(), workgroups.end()},
                    .touchedTiles = {touched.begin(), touched.end()}};
    std::ranges::copy_if(touched, std::back_inserter(excerpt.finishedTiles), [&](std::uint64_t tile) {
        return hasResult && std::ranges::all_of(workgroupsOf(contract, launch, tiles.tileAt(tile)),
                                                [&](std::uint32_t sharer) { return workgroups.contains(sharer); });
    });
    return excerpt;
}

/// Of a bias reduction that runs alone, the first workgroup and the last two.
Excerpt excerptOfReduction(const Contract& contract, const Launch& launch) {
    const HelperCall call = helperCallsOf(contract, launch).back();
    const Serials workgroups{0, std::max<std::uint64_t>(call.workgroups, 2) - 2, call.workgroups - 1};
    return {.rows = indicesOf(workgroups, {.tile = call.share}, launch.size.m),
            .columns = indicesBelow(launch.size.n),
            .batches = {0},
            .workgroups = {workgroups.begin(), workgroups.end()}};
}

} // namespace

Indices indicesBelow(std::size_t count) {
    Indices indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

Excerpt excerptOf(const Contract& contract, const Launch& launch) {
    const Size& size = launch.size;
    if (launch.scope == Scope::Whole) {
        return {.rows = indicesBelow(size.m),
                .columns = indicesBelow(size.n),
                .batches = indicesBelow(size.batch),
                .depth = size.k};
    }
    if (launch.onlyReduces) {
        return excerptOfReduction(contract, launch);
    }
    if (!contract.promises.workOrder) {
        throw NotExecutable("it promises no order of tiles, so the workgroups of the edges are not known");
    }
    Excerpt excerpt = excerptFor(contract, launch, workgroupsFor(contract, launch));
    if (!isWithinLimits({.m = static_cast<std::uint32_t>(excerpt.rows.size()),
                         .n = static_cast<std::uint32_t>(excerpt.columns.size()),
                         .batch = static_cast<std::uint32_t>(excerpt.batches.size()),
                         .k = excerpt.depth})) {
        refuseAsTooLarge();
    }
    return excerpt;
}

std::vector<std::uint64_t> workgroupsOf(const HelperCall& call, const Contract& contract, const Launch& launch,
                                        const Excerpt& excerpt) {
    const Size& size = launch.size;
    const std::uint64_t batchItems = std::uint64_t{size.m} * size.n + call.paddingOf(size);
    Serials workgroups;
    for (const std::uint64_t serial : call.role == Recipient::BetaOnly ? excerpt.touchedTiles : excerpt.finishedTiles) {
        const Tile tile = tilesOf(contract, size).tileAt(serial);
        const std::uint64_t top = std::uint64_t{tile.m} * contract.m.tile;
        const std::uint64_t last = std::min<std::uint64_t>(top + contract.m.tile, size.m) - 1;
        for (const std::uint64_t column : indicesOf({tile.n}, contract.n, size.n, interleavedTiles(contract, size.n))) {
            const std::uint64_t start = tile.batch * batchItems + column * size.m;
            for (std::uint64_t each = (start + top) / call.share; each <= (start + last) / call.share; ++each) {
                workgroups.insert(each);
            }
        }
    }
    return {workgroups.begin(), workgroups.end()};
}

std::vector<ElementRun> elementsOfHelpers(const Contract& contract, const Launch& launch, const Excerpt& excerpt) {
    const Size& size = launch.size;
    const std::uint64_t batchElements = std::uint64_t{size.m} * size.n;
    std::vector<ElementRun> runs;
    for (const HelperCall& call : excerpt.isWhole() ? std::vector<HelperCall>() : helperCallsOf(contract, launch)) {
        if (call.role == Recipient::Reduction) {
            continue;
        }
        const std::uint64_t batchItems = batchElements + call.paddingOf(size);
        for (const std::uint64_t workgroup : workgroupsOf(call, contract, launch, excerpt)) {
            const std::uint64_t end = std::min((workgroup + 1) * call.share, batchItems * size.batch);
            for (std::uint64_t item = workgroup * call.share; item < end && item % batchItems < batchElements;) {
                ElementRun run{.row = static_cast<std::uint32_t>(item % batchItems % size.m),
                               .column = static_cast<std::uint32_t>(item % batchItems / size.m),
                               .batch = static_cast<std::uint32_t>(item / batchItems)};
                run.length = std::min<std::uint64_t>(size.m - run.row, end - item);
                item += run.length;
                runs.push_back(run);
            }
        }
    }
    return runs;
}

} // namespace kernelpin::gemm

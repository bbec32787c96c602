#include "harness/verify/work_order.hpp"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace kernelpin::verify {
namespace {

enum StaggerMapping : std::uint32_t { ByTileM, ByTileN, ByBatch, BySerial };

/// An element of a matrix in memory.
struct Position {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    std::uint32_t batch = 0;
};

std::optional<Position> positionOf(const Layout& layout, std::uint64_t address) {
    if (layout.base == 0 || address - layout.base >= layout.bytes) {
        return std::nullopt;
    }
    std::uint64_t element = (address - layout.base) / formatOf(layout.type).bytes;
    const std::uint64_t batch = layout.batchStride == 0 ? 0 : element / layout.batchStride;
    element -= batch * layout.batchStride;
    const auto along = static_cast<std::uint32_t>(element % layout.leading);
    const auto across = static_cast<std::uint32_t>(element / layout.leading);
    return Position{layout.transposed ? across : along, layout.transposed ? along : across,
                    static_cast<std::uint32_t>(batch)};
}

/// A tile whose contiguous rows end inside a dword may leave whole trips to the tail, which loads with more care.
bool runsEveryTripInLoop(const Contract& contract, const Size& size, const Tile& tile) {
    const auto endsOnDword = [](NumberType type, std::uint32_t length, const Extent& extent, std::uint32_t index) {
        return std::min(length - index * extent.tile, extent.tile) * formatOf(type).bytes % 4 == 0;
    };
    return (contract.transposeA || endsOnDword(contract.typeA, size.m, contract.m, tile.m)) &&
           (!contract.transposeB || endsOnDword(contract.typeB, size.n, contract.n, tile.n));
}

std::string nameOf(const Tile& tile) {
    return fmt::format("tile ({}, {}) of batch {}", tile.m, tile.n, tile.batch);
}

} // namespace

Tile mappedTile(const Ordering& ordering, const Tile& grid, std::uint32_t workgroup) {
    // Tiles are walked in bands, across the band first. A positive mapping cuts bands from N, a negative one from M.
    const bool bandsOfN = ordering.workGroupMapping >= 0;
    const std::uint32_t cut = bandsOfN ? grid.n : grid.m;
    const std::uint32_t other = bandsOfN ? grid.m : grid.n;
    const std::uint32_t width = std::max(std::abs(ordering.workGroupMapping), 1);
    const std::uint32_t serial = workgroup % (cut * other);
    const std::uint32_t bandStart = serial / other / width * width;
    const std::uint32_t inBand = serial - bandStart * other;
    const std::uint32_t bandWidth = std::min(width, cut - bandStart);
    const std::uint32_t along = inBand / bandWidth;
    const std::uint32_t across = bandStart + inBand % bandWidth;
    return {bandsOfN ? along : across, bandsOfN ? across : along, workgroup / (cut * other)};
}

std::uint32_t firstTrip(const Ordering& ordering, const Tile& grid, const Tile& tile, std::uint32_t trips) {
    const std::uint32_t starts =
        std::bit_floor(std::max(std::min(ordering.staggerU, trips >> ordering.staggerShift), 1U));
    std::uint32_t key = ~0U;
    switch (ordering.staggerMapping) {
    case ByTileM: key = tile.m; break;
    case ByTileN: key = tile.n; break;
    case ByBatch: key = tile.batch; break;
    case BySerial: key = tile.m + grid.m * (tile.n + grid.n * tile.batch); break;
    default: break;
    }
    return key % starts << ordering.staggerShift;
}

std::optional<Finding> checkWorkOrder(const Contract& contract, const Launch& launch, const Placement& placement,
                                      const emulator::Outcome& outcome) {
    const Size& size = launch.size;
    const Tile grid{contract.m.tilesOver(size.m), contract.n.tilesOver(size.n), size.batch};
    for (const auto& access : outcome.firstAccesses) {
        const auto workgroup = static_cast<std::uint32_t>(access.workgroup);
        const Tile tile = mappedTile(launch.ordering, grid, workgroup);
        std::string message;
        if (const auto stored = positionOf(placement.d, access.address)) {
            const Tile found{stored->row / contract.m.tile, stored->column / contract.n.tile, stored->batch};
            if (found != tile) {
                message = fmt::format("a workgroup computes {}, but WorkGroupMapping gives it {}", nameOf(found),
                                      nameOf(tile));
            }
        } else if (const auto loaded = positionOf(placement.a, access.address);
                   loaded && runsEveryTripInLoop(contract, size, tile)) {
            const std::uint32_t found = loaded->column / contract.k.tile;
            const std::uint32_t trip = firstTrip(launch.ordering, grid, tile, size.k / contract.k.tile);
            if (found != trip) {
                message = fmt::format("the workgroup of {} starts with trip {}, but StaggerU gives it trip {}",
                                      nameOf(tile), found, trip);
            }
        }
        if (!message.empty()) {
            return Finding{.kind = std::string(wrongOrder), .message = message, .workgroup = {{workgroup, 0, 0}}};
        }
    }
    return std::nullopt;
}

} // namespace kernelpin::verify

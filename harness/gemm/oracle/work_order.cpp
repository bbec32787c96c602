#include "harness/gemm/oracle/work_order.hpp"

#include "harness/gemm/data/sparse.hpp"
#include "harness/gemm/data/swizzle.hpp"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace kernelpin::gemm {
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
    std::uint64_t element = (address - layout.base) * 8 / formatOf(layout.type).bits;
    const std::uint64_t batch = layout.batchStride == 0 ? 0 : element / layout.batchStride;
    element -= batch * layout.batchStride;
    const LineAndDepth place = layout.swizzledDepth ? unswizzle(layout, element)
                                                    : LineAndDepth{element / layout.leading, element % layout.leading};
    const auto along = static_cast<std::uint32_t>(place.k);
    const auto across = static_cast<std::uint32_t>(place.line);
    return Position{layout.transposed ? across : along, layout.transposed ? along : across,
                    static_cast<std::uint32_t>(layout.placeOfBatch(batch))};
}

/// A tile whose contiguous rows end inside a load may leave whole trips to the tail, which loads with more care.
bool runsEveryTripInLoop(const Contract& contract, const Size& size, const Tile& tile) {
    const auto endsOnLoad = [&](NumberType type, std::uint32_t length, const Extent& extent, std::uint32_t index) {
        return formatOf(type).bytesOf(std::min(length - index * extent.tile, extent.tile)) %
                   contract.clippedLoadBytes ==
               0;
    };
    return (contract.transposeA || endsOnLoad(contract.typeA, size.m, contract.m, tile.m)) &&
           (!contract.transposeB || endsOnLoad(contract.typeB, size.n, contract.n, tile.n));
}

std::string nameOf(const Tile& tile) {
    return fmt::format("tile ({}, {}) of batch {}", tile.m, tile.n, tile.batch);
}

/// Each check gives what is wrong with one access, or nothing.
class OrderChecker {
public:
    OrderChecker(const Contract& contract, const Launch& launch, const Placement& placement)
        : contract_(contract), launch_(launch), placement_(placement) {}

    std::string check(const emulator::FirstAccess& access) const {
        const auto stored = positionOf(placement_.d, access.address);
        const auto inA = positionOf(placement_.a, access.address);
        const auto inB = positionOf(placement_.b, access.address);
        if (!stored && (!contract_.promises.tripOrder || (!inA && !inB))) {
            return {};
        }
        const std::vector<Segment> segments = segmentsOf(contract_, launch_, access.workgroup);
        if (segments.empty()) {
            return "a workgroup that Stream-K gives no iterations uses A, B or D";
        }
        const Segment& first = segments.front();
        if (stored) {
            const Tile found{stored->row / contract_.m.tile, tileOf(stored->column), stored->batch};
            return std::ranges::count(segments, found, &Segment::tile) != 0 ? "" : wrongTile(found, first.tile);
        }
        // Where a workgroup need not store to D, its loads show its tile.
        const Tile found = inA ? Tile{inA->row / contract_.m.tile, first.tile.n, inA->batch}
                               : Tile{first.tile.m, tileOf(inB->column), inB->batch};
        if (dividesDepth() && found != first.tile) {
            return wrongTile(found, first.tile);
        }
        const std::uint32_t depth = inA ? inA->column : inB->row;
        const bool isSparse = contract_.features.sparse == (inA ? Side::A : Side::B);
        return checkDepth(first, isSparse ? depth / keptOfGroup * sparseGroup : depth, !inA);
    }

private:
    bool dividesDepth() const { return contract_.streamK || launch_.ordering.split > 1; }
    std::uint32_t tileOf(std::uint32_t column) const { return tileOfColumn(contract_, launch_.size.n, column); }

    std::string wrongTile(const Tile& found, const Tile& given) const {
        return fmt::format("a workgroup computes {}, but {} it {}", nameOf(found),
                           dividesDepth() || launch_.ordering.xcc > 1 ? "the launch values give"
                                                                      : "WorkGroupMapping gives",
                           nameOf(given));
    }

    std::string checkDepth(const Segment& segment, std::uint32_t k, bool isInB) const {
        const Size& size = launch_.size;
        const Tile& tile = segment.tile;
        // Without a whole trip there is only the K tail, which any slice may take and a ring shift wraps round.
        const bool isFree = segment.wholeTrips == 0 && (launch_.ordering.split > 1 || contract_.ringShift);
        if (isFree || !runsEveryTripInLoop(contract_, size, tile)) {
            return {};
        }
        const std::uint32_t depth = contract_.k.tile;
        const std::uint32_t shift = ringShiftOf(contract_, size.n, placement_.b.leading, tile.n);
        if (shift > size.k % depth) {
            return {}; // The predicate looks only at the first columns, so a later tile may have to do without.
        }
        if (contract_.ringShift && (k < shift || (isInB && (k - shift) % depth != 0))) {
            return fmt::format("the workgroup of {} starts at k={}, but KRingShift shifts its trips by {}",
                               nameOf(tile), k, shift);
        }
        const std::uint32_t found = (k - shift) / depth;
        const std::uint32_t given =
            segment.firstTrip +
            segment.tripStep * firstTrip(launch_.ordering, tilesOf(contract_, size), tile, segment.wholeTrips);
        return found == given
                   ? ""
                   : fmt::format("the workgroup of {} starts with trip {}, but {} it trip {}", nameOf(tile), found,
                                 dividesDepth() ? "its share of K and StaggerU give" : "StaggerU gives", given);
    }

    const Contract& contract_;
    const Launch& launch_;
    const Placement& placement_;
};

} // namespace

std::uint32_t firstTrip(const Ordering& ordering, const Tile& grid, const Tile& tile, std::uint32_t trips) {
    const std::uint32_t starts =
        std::bit_floor(std::max(std::min(ordering.staggerU, trips >> ordering.staggerShift), 1U));
    std::uint32_t key = ~0U;
    switch (ordering.staggerMapping) {
    case ByTileM: key = tile.m; break;
    case ByTileN: key = tile.n; break;
    case ByBatch: key = tile.batch; break;
    case BySerial: key = grid.serialOf(tile); break;
    default: break;
    }
    return key % starts << ordering.staggerShift;
}

std::optional<Finding> checkWorkOrder(const Contract& contract, const Launch& launch, const Placement& placement,
                                      const emulator::Outcome& outcome) {
    if (launch.batching != Batchings()) {
        return std::nullopt; // An address does not tell its batch.
    }
    const OrderChecker checker(contract, launch, placement);
    const Grid grid = mainGrid(contract, launch);
    for (const emulator::FirstAccess& access : outcome.firstAccesses) {
        if (const std::string message = checker.check(access); !message.empty()) {
            const auto serial = static_cast<std::uint32_t>(access.workgroup);
            return Finding{.kind = std::string(wrongOrder),
                           .message = message,
                           .workgroup = {{serial % grid[0], serial / grid[0] % grid[1], serial / grid[0] / grid[1]}}};
        }
    }
    return std::nullopt;
}

} // namespace kernelpin::gemm

#pragma once

#include "generator/kernel/loop/lds_addresses.hpp"

namespace kernelpin::kernel {

/// A place in a tile as global memory has it, or the distance between two. A line is contiguous.
template <typename Number>
struct LinePoint {
    Number line;
    Number position;

    static LinePoint of(const InputTile& tile, const TilePoint<Number>& point) {
        return tile.kContiguous ? LinePoint{point.row, point.depth} : LinePoint{point.depth, point.row};
    }
    TilePoint<Number> in(const InputTile& tile) const {
        return tile.kContiguous ? TilePoint<Number>{line, position} : TilePoint<Number>{position, line};
    }
};

/// Who loads what: each thread loads a vector at each of these distances from a point of its own.
struct LoadPlan {
    LinePoint<ThreadMap> ofThread;
    std::vector<LinePoint<int>> vectors;
};

/// Where a point of the tile lies in memory. That is another place only for a swizzled tile, and the parts of a point
/// that share no bit then contribute separately.
LinePoint<int> placeInMemory(const InputTile& tile, LinePoint<int> point);
LinePoint<ThreadMap> placeInMemory(const Solution& solution, const InputTile& tile, const LinePoint<ThreadMap>& point);

/// The workgroup loads the tile once. Neighbouring threads load neighbouring vectors of a line.
LoadPlan planSharedLoads(const Solution& solution, const InputTile& tile);

} // namespace kernelpin::kernel

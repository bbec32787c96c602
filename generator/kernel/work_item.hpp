#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// Where a workgroup's tile lies along one side of D. All are scalar registers.
struct TileSpan {
    Reg tiles; ///< In the whole problem.
    Reg index;
    Reg first;
    Reg rows;                  ///< Fewer than the macro tile at the edge.
    std::optional<Reg> stride; ///< Along N only: column j of the tile is `first + stride * j`.
};

/// The tile of D that a workgroup computes.
struct WorkItem {
    std::array<TileSpan, 2> spans;
    std::optional<Reg> batch;

    const TileSpan& along(Side side) const { return spans[static_cast<int>(side)]; }
};

/// Turns the flat workgroup id into a tile, in the order that WorkGroupMapping asks for.
WorkItem locateWork(Builder& b, const Solution& solution, const Entry& entry);

/// The trip, below `trips`, at which this workgroup starts its walk along K.
Reg staggeredStart(Builder& b, const Entry& entry, const WorkItem& work, Reg trips);

} // namespace kernelpin::kernel

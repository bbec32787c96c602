#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// Where a workgroup's tile lies along one side of D. All are scalar registers.
struct TileSpan {
    Reg tiles; ///< In the whole problem.
    Reg index;
    Reg first;
    Reg rows; ///< Fewer than the macro tile at the edge. Elsewhere the macro tile, or more if that does no harm.
    std::optional<Reg> stride; ///< Along N only: column j of the tile is `first + stride * j`.
};

/// The tile of D that a workgroup computes.
struct OutputTile {
    std::array<TileSpan, 2> spans;
    std::optional<Reg> batch;
    std::optional<Reg> slice; ///< Of K, under GlobalSplitU.

    const TileSpan& along(Side side) const { return spans[static_cast<int>(side)]; }
};

/// Turns the workgroup's place in the grid into a tile, in WorkGroupMapping's order.
OutputTile locateOwnTile(Builder& b, const Solution& solution, const Entry& entry);

/// The tile that workgroup number `serial` would have in a flat grid of one workgroup a tile.
OutputTile locateTile(Builder& b, const Solution& solution, const Entry& entry, Reg serial);

/// Of an M x N matrix, which may be empty.
Reg tilesOfMatrix(Builder& b, const Solution& solution, Reg m, Reg n);

/// Counts along M, then along N, then through the batches.
Reg tileNumber(Builder& b, const OutputTile& outputTile);

/// The trip, below `trips`, at which this workgroup starts its walk along K.
Reg staggeredStart(Builder& b, const Entry& entry, const OutputTile& outputTile, Reg trips);

} // namespace kernelpin::kernel

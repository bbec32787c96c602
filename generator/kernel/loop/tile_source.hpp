#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// Where a workgroup finds a tile in global memory. All are scalar.
struct TileSource {
    Reg origin; ///< The address of its first element where K is 0, in a new pair.
    Reg leadingBytes;
    Operand tripBytes;
    Reg rows; ///< Those that exist: fewer than the tile's at the edge.
};

/// `tile` has elements of whole bytes: see solution/byte_tile.hpp.
TileSource locateTile(const LoopContext& context, const InputTile& tile);

/// `grain.of(count)`, at run time.
Reg countIn(Builder& b, solution::Grain grain, Reg count);

} // namespace kernelpin::kernel

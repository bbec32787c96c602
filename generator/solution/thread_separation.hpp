// Under Tensile's ThreadSeparateGlobalRead, a line is cut in parts, and each part of a wave loads one part of all the
// wave's lines. Loads straight to LDS then leave the tile in that order, which spreads its rows over the banks.
#pragma once

#include "generator/solution/solution.hpp"

namespace kernelpin::solution {

/// The parts of each line: 1, 2, 4 or 8.
int linePartsOf(const Solution& solution, const InputTile& tile);

/// Where a byte of the tile lies in LDS, given where it would lie with whole lines. This only permutes bits, so it can
/// be applied to each of two terms that share none.
int separatedOffset(const Solution& solution, const InputTile& tile, int offset);

} // namespace kernelpin::solution

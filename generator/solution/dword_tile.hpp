#pragma once

#include "generator/solution/solution.hpp"

namespace kernelpin::solution {

/// A load straight to LDS takes a dword from each lane, so Tensile has several lanes share a wider element. This gives
/// such a tile with its lines counted in dwords, and any other as it is.
InputTile asDirectLoads(const Solution& solution, InputTile tile);

} // namespace kernelpin::solution

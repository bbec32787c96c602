#pragma once

#include "generator/kernel/thread_map.hpp"

// Which thread holds which element of a macro tile. Along each side, from the fastest index to the slowest, a row is:
// place in a lane's vector, row of the instruction (blocks included), wave, and vector of the wave tile.
namespace kernelpin::kernel {

/// An element's row is its thread's part plus its register's part.
ThreadMap inputRowOfThread(const Solution& solution, const InputTile& tile);
int inputRowOfFragment(const Solution& solution, const InputTile& tile, int fragment);
/// The first K element of a thread's run within a group of local reads.
ThreadMap inputDepthOfThread(const Solution& solution, int run);

/// The same for accumulators: a row of D for side A, a column for side B.
ThreadMap resultRowOfThread(const Solution& solution, const InputTile& tile);
int resultRowOfElement(const Solution& solution, const InputTile& tile, int fragment, int element);

} // namespace kernelpin::kernel

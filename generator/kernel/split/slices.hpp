#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/loop/k_loop.hpp"
#include "generator/kernel/output_tile.hpp"

// GlobalSplitU: a fixed number of workgroups for each tile, each with a slice of K.
namespace kernelpin::kernel {

/// The part of K in this workgroup's slice.
DepthShare shareOfSlice(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile);

/// Stores the accumulators in the tile's slice of the workspace.
void storeSlice(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                Accumulators& accumulators);

/// Does with a slice's sums what GlobalSplitUAlgorithm asks for, up to and including any epilogue.
void deliverSlice(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Accumulators& accumulators);

} // namespace kernelpin::kernel

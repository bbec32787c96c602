#pragma once

#include "generator/kernel/output_tile.hpp"
#include "generator/kernel/store_plan.hpp"
#include "generator/solution/helpers.hpp"

#include <functional>
#include <utility>

namespace kernelpin::kernel {

/// The host's grid has a vector of D for each thread, counting along M, then N, then the batches. A buffer descriptor
/// covers only one batch, so a wave goes through its vectors in runs that end with a batch. A run's tile is all of M,
/// from the run's first column on.
class HelperGrid {
public:
    /// Gets the arguments for the tile's batch, the tile, and the thread's place in it.
    using Body = std::function<void(const Entry&, const OutputTile&, BatchOrigin)>;

    /// `workgroup` counts from the first of this GEMM.
    HelperGrid(Builder& b, const solution::HelperPlan& plan, const Entry& entry, Reg workgroup);

    Reg workgroups();
    void forEachTile(const Body& body);

private:
    std::pair<OutputTile, BatchOrigin> locate(const Entry& entry, Reg position, Reg count);

    Builder& b_;
    const solution::HelperPlan& plan_;
    const Entry& entry_;
    Reg workgroup_;
    Reg batchElements_;
    Reg batchItems_; ///< With any padding that the host adds to the grid.
};

/// For a grouped conversion kernel: the arguments of this workgroup's GEMM, and its number among that GEMM's.
std::pair<Entry, Reg> findInTable(Builder& b, const solution::HelperPlan& plan, const Entry& launch);

} // namespace kernelpin::kernel

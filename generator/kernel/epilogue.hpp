#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/amax.hpp"
#include "generator/kernel/output_window.hpp"

#include <functional>
#include <span>

namespace kernelpin::kernel {

/// With StorePriorityOpt, lets the K loop that follows outrank the epilogues of other workgroups.
void raisePriorityForLoop(Builder& b, const Solution& solution);

/// Writes D, and E if there is one, as `ProblemType` defines them. `amax` takes in the results.
void emitEpilogue(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Accumulators& accumulators, Amax* amax = nullptr);

/// A batch of sums that are not in accumulators. It starts as zeros.
struct SumBatch {
    const StorePlan& plan;
    const BatchPlace& place;
    std::span<const Reg> vectors;
};
using AddSums = std::function<void(const SumBatch&)>;

/// The epilogue of a tile whose sums come from `addSums`.
void emitEpilogueOfSums(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                        const AddSums& addSums);

/// The same for a thread with one vector of StoreVectorWidth sums, at `origin` in the tile.
void emitEpilogueOfVector(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                          BatchOrigin origin, const AddSums& addSums);

} // namespace kernelpin::kernel

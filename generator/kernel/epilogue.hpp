#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/amax.hpp"

namespace kernelpin::kernel {

/// With StorePriorityOpt, lets the K loop that follows outrank the epilogues of other workgroups.
void raisePriorityForLoop(Builder& b, const Solution& solution);

/// Writes D, and E if there is one, as `ProblemType` defines them. `amax` takes in the results.
void emitEpilogue(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Accumulators& accumulators, Amax* amax = nullptr);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/epilogue.hpp"

#include <optional>

// GlobalSplitU's workspace, as the host sizes it: a dense M x N x batches tensor of sums for each slice.
namespace kernelpin::kernel {

/// The size of so many slices, as a pair of registers.
Reg bytesOfSlices(Builder& b, const Solution& solution, const Entry& entry, Operand slices);

/// The arguments with a slice, by default the first, in place of D.
Entry withSliceAsD(Builder& b, const Solution& solution, const Entry& entry, std::optional<Reg> slice = {});

/// Adds so many slices to a batch. They are added in order, so every launch rounds alike.
void addSlices(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile, Reg slices,
               const SumBatch& batch);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/epilogue.hpp"

#include <optional>

// GlobalSplitU's workspace, as the host sizes it: a dense M x N x batches tensor of sums for each slice. The limits
// keep all of it within 2 GiB.
namespace kernelpin::kernel {

Reg sliceBytes(Builder& b, const Solution& solution, const Entry& entry);

/// The arguments with a slice, by default the first, in place of D.
Entry withSliceAsD(Builder& b, const Solution& solution, const Entry& entry, std::optional<Reg> slice = {});

/// Adds so many slices to a batch. They are added in order, so every launch rounds alike.
void addSlices(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile, Reg slices,
               const SumBatch& batch);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/accumulators.hpp"

// LocalSplitU: the waves of a workgroup form several splits, each with the whole tile and its own part of every trip.
namespace kernelpin::kernel {

/// Adds every split's accumulators to those of the first, through LDS. All waves take part.
void reduceSplits(Builder& b, const Solution& solution, Reg threadId, Accumulators& accumulators);

/// Sends the waves that hold no result to `target`. Without LocalSplitU it emits nothing.
void skipLaterSplits(Builder& b, const Solution& solution, Reg threadId, Label target);

} // namespace kernelpin::kernel

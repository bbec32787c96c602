#pragma once

#include "generator/kernel/accumulators.hpp"

// LocalSplitU: the threads of a workgroup form several splits, each with the whole tile and its own part of every trip.
namespace kernelpin::kernel {

/// Adds every split's accumulators to those of the first, through LDS. All waves take part.
void reduceSplits(Builder& b, const Solution& solution, Reg threadId, Accumulators& accumulators);

/// Lanes of later splits that share the first one's wave run the epilogue too. This gives them a row beyond the tile's
/// `rows` in place of their own, so that they access nothing.
Reg rowOfFirstSplit(Builder& b, const Solution& solution, Reg threadId, Reg row, Reg rows);

/// Sends the waves that hold no result to `target`. Without LocalSplitU it emits nothing.
void skipLaterSplits(Builder& b, const Solution& solution, Reg threadId, Label target);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/loop/feed.hpp"

// Readers whose fragments land whole, with no shuffle to follow.
namespace kernelpin::kernel {

/// For 4-bit and 6-bit elements, with K contiguous.
std::shared_ptr<FragmentReader> makePackedReader(const LoopContext& context, const InputTile& tile);

/// LDSTrInst: for elements of up to 16 bits, with rows contiguous.
std::shared_ptr<FragmentReader> makeTransposingReader(const LoopContext& context, const InputTile& tile);

} // namespace kernelpin::kernel

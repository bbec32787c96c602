#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// The body of a Stream-K kernel: a loop over the workgroup's segments, each with a K loop and an ending of its own.
void emitStreamK(Builder& b, const Solution& solution, const Entry& entry);

} // namespace kernelpin::kernel

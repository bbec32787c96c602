#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/work_item.hpp"

namespace kernelpin::kernel {

/// Sums A x B over all of K into the accumulators: pipelined whole trips of DepthU, then the tail.
void emitKLoop(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work,
               Accumulators& accumulators);

} // namespace kernelpin::kernel

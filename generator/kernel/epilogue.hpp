#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/work_item.hpp"

namespace kernelpin::kernel {

/// Writes D = activation(alpha * scaleAlphaVec * accumulators + beta * C + bias).
void emitEpilogue(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work,
                  Accumulators& accumulators);

} // namespace kernelpin::kernel

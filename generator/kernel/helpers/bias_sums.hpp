#pragma once

#include "generator/kernel/entry.hpp"
#include "generator/solution/helpers.hpp"

// The gradient of the bias is a sum of lines that the main kernel leaves in the workspace.
namespace kernelpin::kernel {

/// The body of the bias reduction, whose lines are the columns of D's first batch.
void emitBiasReduction(Builder& b, const solution::HelperPlan& plan, const Entry& entry);

/// For a conversion kernel with so many `workgroups`: each slice has a line of its sums of A or B.
void addSlicesOfBias(Builder& b, const Solution& solution, const Entry& entry, Reg workgroup, Reg workgroups);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/entry.hpp"

// The hardware deals workgroups to a GPU's dies (XCCs) in turn, and each die has an L2 cache of its own. These renumber
// the workgroups so that those of one die have consecutive numbers, and so neighbouring tiles.
namespace kernelpin::kernel {

/// The workgroup's position along x, after WorkGroupMappingXCC.
Reg positionOnDies(Builder& b, const Solution& solution, const Entry& entry);

/// The same, and then after StreamKXCCMapping.
Reg streamPositionOnDies(Builder& b, const Solution& solution, const Entry& entry);

} // namespace kernelpin::kernel

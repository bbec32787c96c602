#pragma once

#include "generator/kernel/argument_layout.hpp"

#include <optional>

// A user may keep a group's arguments in device memory, as an array of hipBLASLt's UserArguments. The struct has one
// layout for all kernels.
namespace kernelpin::kernel {

constexpr int userArgumentBytes = 196;

/// Where the struct has an argument, in bytes.
std::optional<int> userOffsetOf(Argument argument);

/// Whether the kernel is asked to take such structs, and they can say all that it needs.
bool takesUserArguments(const solution::Solution& solution);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// Applies, in place, the activation that the arguments select. A selector outside the problem's set changes nothing.
void emitActivation(Builder& b, const Solution& solution, const Entry& entry, std::span<const Reg> values);

} // namespace kernelpin::kernel

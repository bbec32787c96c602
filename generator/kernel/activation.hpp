#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// Applies, in place, the activation that the arguments select. A selector outside the problem's set changes nothing.
void emitActivation(Builder& b, const Solution& solution, const Entry& entry, std::span<const Reg> values);

/// The same for a gradient: each f32 value becomes the activation's slope there. Another selector leads to `otherwise`.
void emitSlope(Builder& b, const Solution& solution, const Entry& entry, std::span<const Reg> values, Label otherwise);

/// Branches if the selector is that of no activation.
void skipWithoutActivation(Builder& b, const Entry& entry, Label target);

} // namespace kernelpin::kernel

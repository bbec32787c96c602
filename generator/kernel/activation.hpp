#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// Applies, in place, the activation that the arguments select. A selector outside the problem's set changes nothing.
void emitActivation(Builder& b, const Solution& solution, const Entry& entry, std::span<const Reg> values);

/// Of a gradient's selectors, only that of dgelu changes anything.
void skipUnlessDgelu(Builder& b, const Entry& entry, Label target);

/// Multiplies each f32 value by the slope of gelu at its element of `e`.
void multiplyByDgelu(Builder& b, const config::ProblemType& problem, std::span<const Reg> values,
                     std::span<const Reg> e);

} // namespace kernelpin::kernel

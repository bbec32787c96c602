#pragma once

#include "generator/kernel/output_window.hpp"

namespace kernelpin::kernel {

/// Multiplies a batch by the slope of the activation at E, if the selector names one. `e` is E's window.
void applyActivationGradient(Builder& b, const Solution& solution, const Entry& entry, const StorePlan& plan,
                             const BatchPlace& place, OutputWindow& e, std::span<const Reg> values);

} // namespace kernelpin::kernel

#pragma once

#include "harness/run/number_format.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace kernelpin::gemm {

using namespace run;

/// The values are those of the kernel's selector argument.
enum class Activation : std::uint32_t {
    None = 0,
    Abs = 1,
    ClippedRelu = 2,
    Gelu = 3,
    LeakyRelu = 4,
    Relu = 5,
    Sigmoid = 6,
    Tanh = 7,
    GeluScaling = 9,
    Silu = 10,
};

enum class ActivationSet { None, All, HipblasltAll };

std::string_view nameOf(Activation activation);
bool isTranscendental(Activation activation);

/// What a kernel with this set must offer, apart from `None`.
std::vector<Activation> activationsIn(ActivationSet set, NumberType compute);

/// A true value, and how far from it a kernel's may lie.
struct Estimate {
    double value = 0;
    double tolerance = 0;
    bool orNan = false; ///< Right ways to write the formula differ on this.
};

Estimate activate(Activation activation, double x, const std::array<double, 2>& arguments);

} // namespace kernelpin::gemm

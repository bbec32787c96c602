#pragma once

#include "harness/run/number_format.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace kernelpin::gemm {

using namespace run;

enum class Activation : std::uint32_t {
    None,
    Abs,
    ClippedRelu,
    Gelu,
    LeakyRelu,
    Relu,
    Sigmoid,
    Tanh,
    DGelu, ///< The slope of gelu at E, which a gradient kernel multiplies its result by.
    GeluScaling,
    Silu,
    // Only later hosts have these.
    DRelu,
    Swish,
    Clamp,
    CappedRelu, ///< Their clippedrelu, whose zero is held to the upper bound too.
};

enum class ActivationSet { None, All, HipblasltAll };

std::string_view nameOf(Activation activation);
bool isTranscendental(Activation activation);
bool isSlope(Activation activation);
/// For a kernel that has only this one.
int argumentCountOf(Activation activation);

/// What a kernel with this set must offer the host of hipBLASLt 7d9fb683, apart from `None`.
std::vector<Activation> activationsIn(ActivationSet set, NumberType compute);

struct Contract;

/// The type that the activation computes in.
NumberType activationTypeOf(const Contract& contract);
/// The value of the kernel's selector argument.
std::uint32_t selectorOf(const Contract& contract, Activation activation);
/// Among all that the kernel's host knows, slopes included, but not `None`.
std::optional<Activation> activationNamed(const Contract& contract, std::string_view name);
/// Those that a gradient kernel offers. It applies one of them in every call.
std::vector<Activation> slopesOf(const Contract& contract);
/// The activation that a kernel applies unless a call asks for another: its only one, or a gradient's first slope.
std::optional<Activation> forcedActivation(const Contract& contract);
/// Those that a kernel applies to its results, apart from `None`.
std::vector<Activation> activationsOf(const Contract& contract);

/// A true value, and how far from it a kernel's may lie.
struct Estimate {
    double value = 0;
    double tolerance = 0;
    bool orNan = false; ///< Right ways to write the formula differ on this.
};

/// The tolerance is that of a kernel that computes in `type`.
Estimate activate(Activation activation, double x, const std::array<double, 2>& arguments,
                  NumberType type = NumberType::F32);

} // namespace kernelpin::gemm

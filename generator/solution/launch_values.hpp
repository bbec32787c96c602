#pragma once

#include <compare>

namespace kernelpin::solution {

/// Settings that reach a kernel as arguments. Solutions that differ only here share their code.
struct LaunchValues {
    int workGroupMapping = 0;
    int staggerU = 0;
    int staggerShift = 0; ///< log2 of the loop trips in one stagger step.
    int staggerMapping = 0;

    auto operator<=>(const LaunchValues&) const = default;
};

} // namespace kernelpin::solution

#pragma once

#include "generator/solution/solution.hpp"

#include <string>
#include <vector>

// The kernels that TensileLite's host launches before and after a main kernel. It finds them by names that it makes
// from the problem, so all solutions of a problem share them.
namespace kernelpin::solution {

enum class HelperKind {
    BetaOnly,      ///< Writes beta x C, for atomics to add to.
    Conversion,    ///< Adds the slices of the workspace, and runs the epilogue.
    BiasReduction, ///< Sums each row of D's dense copy into the gradient of the bias.
};

/// Of a workgroup of the beta-only and conversion kernels.
constexpr int helperThreads = 256;
/// The most columns that a workgroup of the bias reduction reads at a time.
constexpr int reductionColumns = 32;

struct HelperPlan {
    HelperKind kind;
    std::string name;
    Solution solution; ///< The problem, with one bias type and nothing of the main kernel's tile or K loop.
    int elements = 0;  ///< The host launches a workgroup for so many elements of D, or rows in a bias reduction.
    int columns = 1;   ///< Of a bias reduction: how many of them its threads share out.
};

/// Every helper that the host can ask for with this solution.
std::vector<HelperPlan> helpersOf(const Solution& solution);

} // namespace kernelpin::solution

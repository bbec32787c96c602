// A grouped launch and arrays of pointers each leave out something that an ordinary launch has.
#include "generator/solution/steps.hpp"

namespace kernelpin::solution {

Refusal checkGroup(Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    if (!problem.groupedGemm) {
        return {};
    }
    const auto lacks = [](std::string_view cause) {
        return reject(Rejection::GroupLacksArgument, "GroupedGemm", 1, cause);
    };
    if (solution.split.streams()) {
        return lacks("a group has no arguments for Stream-K");
    }
    if (solution.split.hasSlices && solution.parameters.splitAlgorithm == config::SplitAlgorithm::SingleBuffer) {
        return lacks("no kernel runs before a group to start the sums that SingleBuffer adds to");
    }
    if (problem.stochasticRounding) {
        return lacks("a group has no seed for StochasticRounding");
    }
    if (problem.sumsOfD()) {
        return lacks("no kernel runs after a group to sum D into the gradient of the bias");
    }
    return {};
}

Refusal checkPointerArrays(Solution& solution) {
    if (solution.problem.stridedBatched) {
        return {};
    }
    const auto refuse = [](std::string_view cause) {
        return reject(Rejection::PointerArraysConflict, "StridedBatched", 0, cause);
    };
    if (!solution.problem.batched) {
        return refuse("an array has a pointer for each batch, and Batched is off");
    }
    if (solution.isMicroscaled()) {
        return refuse("the host then passes no block scales");
    }
    if (solution.split.reduction == Reduction::LastArrival) {
        return refuse("the host gives MultipleBufferSingleKernel no arrays for C and D");
    }
    if (solution.problem.sumsOfD() || (solution.problem.sumsInput() && solution.split.hasSlices)) {
        return unsupported("StridedBatched", "0");
    }
    return {};
}

} // namespace kernelpin::solution

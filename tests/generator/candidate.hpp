#pragma once

#include "generator/generate.hpp"

namespace kernelpin::tests {

/// A valid candidate for tests to vary: f16, TN, a 64 x 64 x 32 tile on four waves.
struct Candidate {
    Candidate() {
        problem.input = problem.output = config::DataType::F16;
        problem.highPrecisionAccumulate = problem.transposeA = problem.batched = true;
        problem.transposeB = false;
        parameters.matrixInstruction = {16, 16, 16, 1, 1, 2, 2, 2, 2};
        parameters.depthU = 32;
    }

    Outcome generate() const { return kernelpin::generate(problem, parameters, *target); }

    config::ProblemType problem;
    config::Parameters parameters = config::defaultParameters();
    const target::Target* target = target::findTarget("gfx942");
};

} // namespace kernelpin::tests

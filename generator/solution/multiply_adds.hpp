// Kernels of f16 and i8 that have no matrix instruction.
#pragma once

#include "generator/solution/steps.hpp"

namespace kernelpin::solution {

/// Whether products are summed in f16, and alpha and beta arrive in it. A solution's compute type is then still f32,
/// in which its epilogue works.
inline bool sumsInHalves(const config::ProblemType& problem) {
    return problem.input == config::DataType::F16 && !problem.highPrecisionAccumulate;
}

/// For a problem whose compute type is f16. It is built only as a plain GEMM, whose sums stay in one workgroup.
Refusal adoptHalfSums(Solution& solution);

/// Null if the inputs have none.
const target::MatrixInstruction* packedMultiplyAddOf(const Solution& solution);

} // namespace kernelpin::solution

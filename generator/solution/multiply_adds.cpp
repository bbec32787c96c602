#include "generator/solution/multiply_adds.hpp"

#include "generator/target/multiply_add.hpp"

namespace kernelpin::solution {

Refusal adoptHalfSums(Solution& solution) {
    config::ProblemType& problem = solution.problem;
    const config::Parameters& parameters = solution.parameters;
    const config::ProblemType plain{.input = problem.input,
                                    .output = problem.output,
                                    .compute = problem.compute,
                                    .transposeA = problem.transposeA,
                                    .transposeB = problem.transposeB,
                                    .batched = problem.batched,
                                    .useBeta = problem.useBeta,
                                    .supportUserArgs = problem.supportUserArgs,
                                    .stridedBatched = problem.stridedBatched};
    if (problem != plain || (parameters.globalSplitU != 0 && parameters.globalSplitU != 1) || parameters.streamK != 0 ||
        parameters.tileStrategy != config::TileStrategy::None) {
        return unsupported("HighPrecisionAccumulate", "false");
    }
    problem.compute = config::DataType::F32;
    return {};
}

const target::MatrixInstruction* packedMultiplyAddOf(const Solution& solution) {
    using enum target::Product;
    const config::ProblemType& problem = solution.problem;
    if (problem.gradient || solution.sparseSide() || problem.swizzleA || problem.swizzleB) {
        return nullptr;
    }
    if (problem.input == config::DataType::I8) {
        return findPackedMultiplyAdd(*solution.target, DotI8);
    }
    const target::Product widening = solution.parameters.localDotLayout > 1 ? DotF16 : MixedF16;
    return problem.input == config::DataType::F16
               ? findPackedMultiplyAdd(*solution.target, sumsInHalves(problem) ? PackedF16 : widening)
               : nullptr;
}

} // namespace kernelpin::solution

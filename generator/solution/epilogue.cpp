// The rules of amax, gradients and narrow activations.
#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

using config::lettersOf;
using enum config::DataType;

Refusal checkAmaxTypes(const config::ProblemType& problem) {
    if (problem.compute != F32) {
        return reject(Rejection::TypeCombination, "OutputAmaxD", "true", "it needs ComputeDataType S");
    }
    if (*problem.amax != F32 && *problem.amax != F16 && *problem.amax != Bf16) {
        return reject(Rejection::TypeCombination, "DataTypeAmaxD", lettersOf(*problem.amax), "it must be S, H or B");
    }
    return {};
}

Refusal checkGradient(const Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    if (problem.compute != F32 || problem.activationType) {
        return reject(Rejection::TypeCombination, "Gradient", "true",
                      "it needs ComputeDataType S, and an activation in that type");
    }
    if (!problem.sumsInput()) {
        return {};
    }
    // As in TensileLite, this holds whatever the factor, so it comes before a factor of 1 resets the algorithm.
    if (solution.parameters.splitAlgorithm == config::SplitAlgorithm::MultipleBufferSingleKernel) {
        return reject(Rejection::ReductionConflict, "GlobalSplitUAlgorithm", "MultipleBufferSingleKernel",
                      "the slices' sums of A or B are added up by a second kernel");
    }
    const InputTile& tile = solution.summedInput();
    if (tile.type == I8 || tile.isPacked() || solution.isMicroscaled()) {
        return reject(Rejection::TypeCombination, "BiasSrc", lettersOf(problem.biasSource),
                      "only floats of 8 to 32 bits with no block scales are summed");
    }
    // The sum is of the input as it is stored, and the K loop has only what conversion has left of it.
    const bool losesBits =
        tile.memoryType != tile.type && config::bytesOf(tile.memoryType) >= config::bytesOf(tile.type);
    return losesBits ? Refusal(unsupported("BiasSrc", lettersOf(problem.biasSource))) : std::nullopt;
}

/// The host has one workspace, and none of its kernels takes a maximum.
Refusal checkAmaxWorkspace(const Solution& solution) {
    if (solution.problem.sumsOfD()) {
        return reject(Rejection::ReductionConflict, "BiasSrc", "D",
                      "the host gives its terms and OutputAmaxD the same workspace");
    }
    if (solution.split.streams()) {
        return reject(Rejection::ReductionConflict, "StreamK", solution.parameters.streamK,
                      "the host's workspace then has no room for OutputAmaxD");
    }
    if (solution.parameters.globalSplitU > 1) {
        return reject(Rejection::ReductionConflict, "GlobalSplitU", solution.parameters.globalSplitU,
                      "OutputAmaxD needs all of K in one workgroup");
    }
    return {};
}

Refusal checkBiasGradientSplit(const Solution& solution) {
    const config::Parameters& parameters = solution.parameters;
    if (solution.split.streams()) {
        return reject(Rejection::ReductionConflict, "StreamK", parameters.streamK,
                      "the host's workspace then has no room for the gradient of the bias");
    }
    if (parameters.globalSplitU == 1 && parameters.storeRemapVectorWidth > 0) {
        return reject(Rejection::ReductionConflict, "StoreRemapVectorWidth", parameters.storeRemapVectorWidth,
                      "the gradient of a bias allows it only with GlobalSplitU");
    }
    if (parameters.globalSplitU > 1 && parameters.splitAlgorithm == config::SplitAlgorithm::SingleBuffer) {
        return reject(Rejection::ReductionConflict, "GlobalSplitUAlgorithm", "SingleBuffer",
                      "the gradient of a bias needs a buffer for each slice");
    }
    return {};
}

} // namespace

Refusal checkEpilogueTypes(Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    if (Refusal refusal = problem.amax ? checkAmaxTypes(problem) : std::nullopt) {
        return refusal;
    }
    return problem.gradient ? checkGradient(solution) : std::nullopt;
}

Refusal reserveGatherLds(Solution& solution) {
    constexpr int sumBytes = 4;
    constexpr int offsetReach = 1 << 16;
    int& bytes = solution.stores.gatherBytes;
    bytes = solution.problem.amax ? solution.threads * sumBytes : 0;
    if (solution.problem.sumsInput()) {
        const int parts = solution.matrix->depthLanes() * solution.parameters.localSplitU;
        bytes = std::max(bytes, parts * solution.summedInput().rows * sumBytes);
    }
    if (bytes > offsetReach) {
        return reject(Rejection::LdsOverflow, "BiasSrc", lettersOf(solution.problem.biasSource),
                      fmt::format("its sums meet in {} bytes of LDS, and an access reaches {}", bytes, offsetReach));
    }
    return {};
}

Refusal checkReductions(Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    if (Refusal refusal = problem.amax ? checkAmaxWorkspace(solution) : std::nullopt) {
        return refusal;
    }
    return problem.useBias && problem.gradient ? checkBiasGradientSplit(solution) : std::nullopt;
}

} // namespace kernelpin::solution

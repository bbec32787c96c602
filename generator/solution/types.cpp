#include "generator/solution/multiply_adds.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

using config::DataType;
using config::lettersOf;
using enum config::DataType;

bool isOneOf(DataType type, std::initializer_list<DataType> types) {
    return std::ranges::find(types, type) != types.end();
}

bool isFloat8(DataType type) {
    return isOneOf(type, {F8, B8, F8B8, B8F8});
}

bool formsGemm(const config::ProblemType& problem) {
    const auto is = [&](DataType compute, std::initializer_list<DataType> outputs) {
        return problem.compute == compute && isOneOf(problem.output, outputs);
    };
    switch (problem.input) {
    case F32: return is(F32, {F32});
    case F64:
    case C32:
    case C64: return is(problem.input, {problem.input});
    case F16: return is(F32, {F16, F32, F8}) || is(F16, {F16});
    case Bf16: return is(F32, {Bf16, F32, F16});
    case I8: return is(I32, {I32, I8}) || is(F32, {I32, I8, F16, Bf16});
    default: return config::isNarrowFloat(problem.input) && is(F32, {F32, F16, Bf16, F8, B8});
    }
}

Refusal checkOnTarget(const Solution& solution, std::string_view parameter, DataType type) {
    if (isFloat8(type) && solution.target->float8 == target::Float8Format::None) {
        return reject(Rejection::TypeNotOnTarget, parameter, lettersOf(type),
                      fmt::format("{} has no 8-bit floats", solution.target->name));
    }
    return {};
}

/// Floats of up to 32 bits convert to one another on their way from memory.
Refusal chooseMemoryType(const Solution& solution, InputTile& tile) {
    const bool isA = tile.side == Side::A;
    const std::string_view name = isA ? "DataTypeA" : "DataTypeB";
    tile.memoryType = (isA ? solution.problem.storedA : solution.problem.storedB).value_or(tile.type);
    const auto converts = [](DataType type) { return isOneOf(type, {F32, F16, Bf16, F8, B8}); };
    if (tile.memoryType != tile.type && !(converts(tile.memoryType) && converts(tile.type))) {
        return reject(Rejection::TypeCombination, name, lettersOf(tile.memoryType),
                      fmt::format("it does not convert to DataType {}", lettersOf(tile.type)));
    }
    return checkOnTarget(solution, name, tile.memoryType);
}

/// Complex GEMM is built as BLAS has it: with alpha and beta, and nothing more.
Refusal checkPlainlyComplex(const config::ProblemType& problem) {
    const auto features = std::to_array<std::pair<bool, std::string_view>>({
        {problem.useBias, "UseBias"},
        {problem.useScaleAlphaVec, "UseScaleAlphaVec"},
        {problem.scaleAB != config::InputScales::None, "UseScaleAB"},
        {problem.useScaleCD, "UseScaleCD"},
        {problem.activation != config::ActivationSet::None, "Activation"},
        {problem.sparse != config::SparseInput::None, "Sparse"},
        {problem.swizzleA, "SwizzleTensorA"},
        {problem.swizzleB, "SwizzleTensorB"},
    });
    const auto* const used = std::ranges::find(features, true, &std::pair<bool, std::string_view>::first);
    if (used == features.end()) {
        return {};
    }
    return unsupported(used->second, fmt::format("with DataType {}", lettersOf(problem.input)));
}

} // namespace

std::vector<DataType> storableBiasTypes(const config::ProblemType& problem) {
    std::vector<DataType> types = problem.biasTypes;
    std::erase_if(types, [](DataType type) { return isOneOf(type, {F8B8, B8F8}); });
    return types;
}

Refusal checkTypes(Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    if (Refusal refusal = solution.isComplex() ? checkPlainlyComplex(problem) : Refusal{}) {
        return refusal;
    }
    if (!formsGemm(problem)) {
        return reject(Rejection::TypeCombination, "DataType", lettersOf(problem.input),
                      fmt::format("there is no such GEMM with DestDataType {} and ComputeDataType {}",
                                  lettersOf(problem.output), lettersOf(problem.compute)));
    }
    if (problem.compute == F16 && solution.parameters.matrixInstruction.empty()) {
        if (Refusal refusal = adoptHalfSums(solution)) {
            return refusal;
        }
    } else if (config::bytesOf(problem.input) < 4 && !problem.highPrecisionAccumulate) {
        if (solution.target->family != target::Family::Gfx9) {
            return unsupported("HighPrecisionAccumulate", "false"); // WMMA can accumulate in 16 bits.
        }
        return reject(Rejection::AccumulateTooNarrow, "HighPrecisionAccumulate", "false",
                      fmt::format("matrix instructions accumulate {} inputs in 32 bits", lettersOf(problem.input)));
    }
    solution.inputs[0].type = config::inputTypes(problem)[0];
    solution.inputs[1].type = config::inputTypes(problem)[1];
    const Refusal input = checkOnTarget(solution, "DataType", problem.input);
    return input ? input : checkOnTarget(solution, "DestDataType", problem.output);
}

Refusal chooseMemoryTypes(Solution& solution) {
    const Refusal refusal = chooseMemoryType(solution, solution.inputs[0]);
    return refusal ? refusal : chooseMemoryType(solution, solution.inputs[1]);
}

Refusal checkBiasTypes(Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    const std::vector<DataType> types = storableBiasTypes(problem);
    if (problem.useBias && types.empty()) {
        return reject(Rejection::TypeCombination, "BiasDataTypeList", "[]", "a bias needs a type");
    }
    for (const DataType type : types) {
        if (problem.compute == F32 ? isOneOf(type, {F64, F6, B6, F4, C32, C64}) : type != problem.compute) {
            return reject(Rejection::TypeCombination, "BiasDataTypeList", lettersOf(type),
                          fmt::format("it does not convert to ComputeDataType {}", lettersOf(problem.compute)));
        }
        if (Refusal refusal = checkOnTarget(solution, "BiasDataTypeList", type)) {
            return refusal;
        }
    }
    return {};
}

Refusal checkAuxiliaryType(Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    const DataType type = problem.auxiliary.value_or(problem.output);
    const bool converts =
        problem.compute == F32 ? isOneOf(type, {F16, Bf16, F8, B8, I32, I8}) : problem.compute == I32 && type == I8;
    if (type != problem.compute && type != problem.output && !converts) {
        return reject(Rejection::TypeCombination, "DataTypeE", lettersOf(type),
                      fmt::format("ComputeDataType {} does not convert to it", lettersOf(problem.compute)));
    }
    return checkOnTarget(solution, "DataTypeE", type);
}

Refusal checkVectorDirections(Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    if (problem.useScaleAlphaVec && problem.scaleAlphaVecDirection != problem.vectorDirection()) {
        return reject(Rejection::VectorDirectionsDiffer, "UseScaleAlphaVec",
                      static_cast<int>(problem.scaleAlphaVecDirection),
                      fmt::format("UseBias is {}, and one name and argument serve both",
                                  static_cast<int>(problem.biasDirection)));
    }
    return {};
}

} // namespace kernelpin::solution

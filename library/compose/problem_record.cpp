#include "library/compose/problem_record.hpp"

#include "generator/config/data_type.hpp"
#include "generator/solution/solution.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

using config::DataType;

/// An 8-bit float gets its plain name, which stands for the target's own encoding.
std::string nameOf(DataType type) {
    return std::string(config::findDataType(config::lettersOf(type))->name);
}

std::string_view lettersOf(const std::string& type) {
    const config::DataTypeName* row = config::findDataType(type);
    return row != nullptr ? row->letters : std::string_view(type);
}

std::string_view ifSet(bool isSet, std::string_view text) {
    return isSet ? text : "";
}

} // namespace

std::string ProblemRecord::operation() const {
    return fmt::format("Contraction_l_A{}k_B{}k_Cijk_Dijk", transA ? "li" : "il", transB ? "jl" : "lj");
}

std::string ProblemRecord::summary() const {
    const std::string_view activation = activationType == "All" ? "_A" : ifSet(activationType != "None", "_HA");
    const std::string_view scales = useScaleAB == "Vector" ? "_SABV" : ifSet(!useScaleAB.empty(), "_SAB");
    return fmt::format("{0}{1}_{2}{3}{4}{5}{6}{7}{8}{9}{10}_UA_Type_{0}{2}{11}", lettersOf(aType), lettersOf(bType),
                       lettersOf(cType), lettersOf(computeInputType), activation, ifSet(useBias != 0, "_Bias"),
                       ifSet(useE, "_Aux"), scales, ifSet(useScaleCD, "_SCD"), ifSet(useScaleAlphaVec != 0, "_SAV"),
                       ifSet(f32XdlMathOp != "Float", "_MX"), ifSet(highPrecisionAccumulate, "_HPA"));
}

ProblemRecord recordOf(const config::ProblemType& problem) {
    const auto direction = [](bool isUsed, config::Direction along) { return isUsed ? static_cast<int>(along) : 0; };
    const auto [inputA, inputB] = config::inputTypes(problem);
    constexpr std::array<std::string_view, 3> scaleNames{"", "Scalar", "Vector"};
    constexpr std::array<std::string_view, 3> activationNames{"None", "All", "Hipblaslt_all"};
    ProblemRecord record{.transA = problem.transposeA,
                         .transB = problem.transposeB,
                         .aType = nameOf(problem.storedA.value_or(inputA)),
                         .bType = nameOf(problem.storedB.value_or(inputB)),
                         .cType = nameOf(problem.output),
                         .dType = nameOf(problem.output),
                         .eType = nameOf(problem.auxiliary.value_or(problem.output)),
                         .computeInputType = nameOf(problem.input),
                         .computeType = nameOf(problem.compute),
                         .f32XdlMathOp = problem.xf32 ? "XFloat32" : "Float",
                         .highPrecisionAccumulate = problem.highPrecisionAccumulate,
                         .useBeta = problem.useBeta,
                         .useBias = direction(problem.useBias, problem.biasDirection),
                         .useE = problem.auxiliary.has_value(),
                         .useScaleAB = std::string(scaleNames.at(static_cast<std::size_t>(problem.scaleAB))),
                         .useScaleCD = problem.useScaleCD,
                         .useScaleAlphaVec = direction(problem.useScaleAlphaVec, problem.scaleAlphaVecDirection),
                         .activationType =
                             std::string(activationNames.at(static_cast<std::size_t>(problem.activation))),
                         .activationComputeDataType = nameOf(problem.compute)};
    std::ranges::transform(solution::storableBiasTypes(problem), std::back_inserter(record.biasDataTypeWhiteList),
                           nameOf);
    return record;
}

int bytesOf(const std::string& type) {
    const config::DataTypeName* row = config::findDataType(type);
    return config::bytesOf(row != nullptr ? row->built.value_or(DataType::F32) : DataType::F32);
}

} // namespace kernelpin::library

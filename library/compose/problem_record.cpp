#include "library/compose/problem_record.hpp"

#include "generator/config/data_type.hpp"
#include "generator/solution/solution.hpp"

#include <array>
#include <fmt/format.h>

namespace kernelpin::library {
namespace {

using config::DataType;

/// An 8-bit float gets its plain name, which stands for the target's own encoding.
std::string nameOf(DataType type) {
    return std::string(config::findDataType(config::lettersOf(type))->name);
}

std::string nameOf(config::ScaleType type) {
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

void ProblemRecord::setInputTypes(const std::string& a, const std::string& b) {
    computeInputType = a == b ? a : a + b;
    computeInputTypeA = a;
    computeInputTypeB = b;
}

std::string ProblemRecord::operation() const {
    return fmt::format("Contraction_l_A{}k{}_B{}k{}_Cijk_Dijk", transA ? "li" : "il", ifSet(conjugateA, "C"),
                       transB ? "jl" : "lj", ifSet(conjugateB, "C"));
}

std::string ProblemRecord::summary() const {
    const std::string_view activation = activationType == "All" ? "_A" : ifSet(activationType != "None", "_HA");
    const std::string_view scales = useScaleAB == "Vector" ? "_SABV" : ifSet(!useScaleAB.empty(), "_SAB");
    const std::array features{activation,
                              ifSet(useBias != 0, "_Bias"),
                              ifSet(biasSrcWhiteList == std::vector{tensorA}, "SrcA"),
                              ifSet(biasSrcWhiteList == std::vector{tensorB}, "SrcB"),
                              useGradient ? ifSet(useE, "_Grad") : ifSet(useE, "_Aux"),
                              ifSet(groupedGemm, "_GG"),
                              ifSet(!stridedBatched, "_GB"),
                              scales,
                              ifSet(useScaleCD, "_SCD"),
                              ifSet(useScaleAlphaVec != 0, "_SAV"),
                              ifSet(outputAmaxD, "_AmaxD"),
                              ifSet(sparse == 1, "_SPA"),
                              ifSet(sparse == 2, "_SPB"),
                              ifSet(swizzleTensorA, "_STA"),
                              ifSet(swizzleTensorB, "_STB"),
                              ifSet(mxBlockA != 0, "_MXA"),
                              ifSet(mxBlockB != 0, "_MXB"),
                              ifSet(f32XdlMathOp != "Float", "_MX"),
                              ifSet(supportDeviceUserArguments || !groupedGemm, "_UA")};
    return fmt::format("{0}{1}_{2}{3}{4}_Type_{0}{2}{5}", lettersOf(aType), lettersOf(bType), lettersOf(cType),
                       lettersOf(computeInputType), fmt::join(features, ""), ifSet(highPrecisionAccumulate, "_HPA"));
}

ProblemRecord recordOf(const config::ProblemType& problem) {
    const auto direction = [](bool isUsed, config::Direction along) { return isUsed ? static_cast<int>(along) : 0; };
    const auto [inputA, inputB] = config::inputTypes(problem);
    constexpr std::array<std::string_view, 3> scaleNames{"", "Scalar", "Vector"};
    constexpr std::array<std::string_view, 3> activationNames{"None", "All", "Hipblaslt_all"};
    constexpr std::array sources{tensorD, tensorA, tensorB};
    const auto [scalesA, scalesB] = problem.microscaling;
    ProblemRecord record{.transA = problem.transposeA,
                         .transB = problem.transposeB,
                         .aType = nameOf(problem.storedA.value_or(inputA)),
                         .bType = nameOf(problem.storedB.value_or(inputB)),
                         .cType = nameOf(problem.output),
                         .dType = nameOf(problem.output),
                         .eType = nameOf(problem.auxiliary.value_or(problem.output)),
                         .computeType = nameOf(problem.compute),
                         .f32XdlMathOp = problem.xf32 ? "XFloat32" : "Float",
                         .highPrecisionAccumulate = problem.highPrecisionAccumulate,
                         .useBeta = problem.useBeta,
                         .useBias = direction(problem.useBias, problem.biasDirection),
                         .biasSrcWhiteList = {sources.at(static_cast<std::size_t>(problem.biasSource))},
                         .useE = problem.auxiliary.has_value(),
                         .useScaleAB = std::string(scaleNames.at(static_cast<std::size_t>(problem.scaleAB))),
                         .useScaleCD = problem.useScaleCD,
                         .useScaleAlphaVec = direction(problem.useScaleAlphaVec, problem.scaleAlphaVecDirection),
                         .activationType =
                             std::string(activationNames.at(static_cast<std::size_t>(problem.activation))),
                         .activationComputeDataType = nameOf(problem.activationType.value_or(problem.compute)),
                         .activationNoGuard = problem.activationNoGuard,
                         .useGradient = problem.gradient,
                         .outputAmaxD = problem.amax.has_value(),
                         .stridedBatched = problem.stridedBatched,
                         .groupedGemm = problem.groupedGemm,
                         .supportDeviceUserArguments = problem.groupedGemm && problem.supportUserArgs,
                         .sparse = static_cast<int>(problem.sparse),
                         .metadataLayout = problem.metadataAcrossK ? 1 : 0,
                         .swizzleTensorA = problem.swizzleA,
                         .swizzleTensorB = problem.swizzleB,
                         .mxBlockA = scalesA.block,
                         .mxBlockB = scalesB.block,
                         .mxTypeA = nameOf(scalesA.type),
                         .mxTypeB = nameOf(scalesB.type),
                         .conjugateA = problem.conjugateA,
                         .conjugateB = problem.conjugateB};
    record.setInputTypes(nameOf(inputA), nameOf(inputB));
    for (const DataType type : solution::storableBiasTypes(problem)) {
        record.biasDataTypeWhiteList.push_back(nameOf(type));
    }
    return record;
}

int bytesOf(const std::string& type) {
    const config::DataTypeName* row = config::findDataType(type);
    return config::bytesOf(row != nullptr ? row->built.value_or(DataType::F32) : DataType::F32);
}

} // namespace kernelpin::library

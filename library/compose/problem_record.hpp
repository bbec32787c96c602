#pragma once

#include "generator/config/problem_type.hpp"

#include <string>
#include <vector>

namespace kernelpin::library {

/// A problem type as a master library records it. Fields and values have the runtime's names, such as "BFloat16".
struct ProblemRecord {
    bool transA = false;
    bool transB = false;
    std::string aType;
    std::string bType;
    std::string cType;
    std::string dType;
    std::string eType;
    std::string computeInputType;
    std::string computeType;
    std::string f32XdlMathOp = "Float";
    bool highPrecisionAccumulate = false;
    bool useBeta = false;
    int useBias = 0;
    std::vector<std::string> biasDataTypeWhiteList;
    bool useE = false;
    std::string useScaleAB;
    bool useScaleCD = false;
    int useScaleAlphaVec = 0;
    std::string activationType = "None";
    std::string activationComputeDataType;
    bool useGradient = false;
    bool outputAmaxD = false;
    bool stridedBatched = true;
    bool groupedGemm = false;

    bool operator==(const ProblemRecord&) const = default;

    /// "Contraction_l_Alik_Bljk_Cijk_Dijk".
    std::string operation() const;
    /// The types and features, as TensileLite spells them in the name of a lazily loaded file.
    std::string summary() const;
};

ProblemRecord recordOf(const config::ProblemType& problem);

/// The bytes of an element, for a type name of a record.
int bytesOf(const std::string& type);

} // namespace kernelpin::library

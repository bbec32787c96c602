#pragma once

#include "generator/config/problem_type.hpp"

#include <string>
#include <vector>

namespace kernelpin::library {

/// The runtime's numbers for tensors.
constexpr int tensorA = 0;
constexpr int tensorB = 1;
constexpr int tensorD = 3;

/// A problem type as a master library records it. Fields and values have the runtime's names, such as "BFloat16".
/// "Float8" and its like are the target's own encoding.
struct ProblemRecord {
    bool transA = false;
    bool transB = false;
    std::string aType;
    std::string bType;
    std::string cType;
    std::string dType;
    std::string eType;
    std::string computeInputType; ///< Of a pair, the next two joined.
    std::string computeInputTypeA;
    std::string computeInputTypeB;
    std::string computeType;
    std::string f32XdlMathOp = "Float";
    bool highPrecisionAccumulate = false;
    bool useBeta = false;
    int useBias = 0;
    std::vector<std::string> biasDataTypeWhiteList;
    std::vector<int> biasSrcWhiteList{tensorD}; ///< The tensor whose sums are a gradient's bias.
    bool useE = false;
    std::string useScaleAB;
    bool useScaleCD = false;
    int useScaleAlphaVec = 0;
    std::string activationType = "None";
    std::string activationComputeDataType;
    bool activationNoGuard = false;
    bool useGradient = false;
    bool outputAmaxD = false;
    bool stridedBatched = true;
    bool groupedGemm = false;
    bool supportDeviceUserArguments = false; ///< Only in a grouped GEMM.
    int sparse = 0;
    int metadataLayout = 0;
    bool swizzleTensorA = false;
    bool swizzleTensorB = false;
    int mxBlockA = 0;
    int mxBlockB = 0;
    std::string mxTypeA = "E8";
    std::string mxTypeB = "E8";
    int mxScaleFormat = 0;
    bool conjugateA = false; ///< These two are recorded in the operation.
    bool conjugateB = false;

    bool operator==(const ProblemRecord&) const = default;

    void setInputTypes(const std::string& a, const std::string& b);
    /// "Contraction_l_Alik_Bljk_Cijk_Dijk".
    std::string operation() const;
    /// The types and features, as TensileLite spells them in the name of a lazily loaded file.
    std::string summary() const;
};

ProblemRecord recordOf(const config::ProblemType& problem);

/// The bytes of an element, for a type name of a record.
int bytesOf(const std::string& type);

} // namespace kernelpin::library

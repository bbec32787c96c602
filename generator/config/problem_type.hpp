#pragma once

#include "generator/config/data_type.hpp"
#include "generator/config/unbuilt.hpp"

#include <vector>

namespace kernelpin::config {

/// The activations that a kernel can choose from at run time.
enum class ActivationSet { None, All, HipblasltAll };

/// What to compute: D = activation(alpha * scaleAlphaVec * A * B + beta * C + bias). Defaults are already applied.
struct ProblemType {
    DataType input = DataType::F32;
    DataType output = DataType::F32;
    DataType compute = DataType::F32;
    std::optional<DataType> storedA; ///< A's type in memory, where that is not the type it is multiplied in.
    std::optional<DataType> storedB;
    bool highPrecisionAccumulate = false;
    bool transposeA = false;
    bool transposeB = true;
    bool batched = false;
    bool useBeta = true;
    bool useBias = false;            ///< One value for each row of D.
    std::vector<DataType> biasTypes; ///< Sorted and distinct; empty without a bias.
    bool useScaleAlphaVec = false;   ///< One factor for each row of D.
    ActivationSet activation = ActivationSet::None;
    std::vector<UnbuiltSetting> unbuilt;

    bool operator==(const ProblemType&) const = default;
};

/// The bias types of a problem that lists none.
std::vector<DataType> defaultBiasTypes(const ProblemType& problem);

} // namespace kernelpin::config

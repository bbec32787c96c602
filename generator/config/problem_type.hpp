#pragma once

#include "generator/config/data_type.hpp"
#include "generator/config/unbuilt.hpp"

#include <vector>

namespace kernelpin::config {

/// The activations that a kernel can choose from at run time.
enum class ActivationSet { None, All, HipblasltAll };

/// The side of D that a vector runs along. The values are TensileLite's; with `Either`, an argument says which.
enum class Direction { M = 1, N, Either };

/// What scales A and B: a number each, or a vector along M for A and one along N for B.
enum class InputScales { None, Scalar, Vector };

/// What to compute, with defaults already applied:
///
///     E = alpha * scaleA * scaleB * scaleAlphaVec * A * B + beta * scaleC * C + bias
///     D = scaleD * activation(E)
struct ProblemType {
    DataType input = DataType::F32;
    DataType output = DataType::F32;
    DataType compute = DataType::F32;
    bool highPrecisionAccumulate = false;
    bool transposeA = false;
    bool transposeB = true;
    bool batched = false;
    bool useBeta = true;
    bool useBias = false;
    std::vector<DataType> biasTypes; ///< Sorted and distinct; empty without a bias.
    bool useScaleAlphaVec = false;
    ActivationSet activation = ActivationSet::None;
    std::vector<UnbuiltSetting> unbuilt;
    bool xf32 = false; ///< The multiplier sees only the first 10 bits of an f32 input's fraction.
    Direction biasDirection = Direction::M;
    Direction scaleAlphaVecDirection = Direction::M;
    InputScales scaleAB = InputScales::None;
    bool useScaleCD = false;
    std::optional<DataType> auxiliary; ///< The type of E, if it is stored.
    std::optional<DataType> storedA;   ///< A's type in memory, where that is not the type it is multiplied in.
    std::optional<DataType> storedB;

    /// Of the bias and the factors of alpha, which must agree.
    Direction vectorDirection() const { return useBias ? biasDirection : scaleAlphaVecDirection; }

    bool operator==(const ProblemType&) const = default;
};

/// The bias types of a problem that lists none.
std::vector<DataType> defaultBiasTypes(const ProblemType& problem);

} // namespace kernelpin::config

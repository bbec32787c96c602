#pragma once

#include "generator/config/data_type.hpp"
#include "generator/config/unbuilt.hpp"

#include <array>
#include <vector>

namespace kernelpin::config {

/// The activations that a kernel can choose from at run time.
enum class ActivationSet { None, All, HipblasltAll };

/// Unsigned bytes: a bare exponent, or floats with 5 or 4 bits of exponent.
enum class ScaleType { E8, E5M3, E4M3 };

/// "E8", "E5M3" or "F8", as in configs and kernel names.
std::string_view lettersOf(ScaleType type);

/// A microscaled (MX) input has one scale for each row and `block` elements of K.
struct Microscaling {
    int block = 0; ///< 0 for an input with no scales.
    ScaleType type = ScaleType::E8;

    bool operator==(const Microscaling&) const = default;
};

/// The side of D that a vector runs along. The values are TensileLite's; with `Either`, an argument says which.
enum class Direction { M = 1, N, Either };

/// What scales A and B: a number each, or a vector along M for A and one along N for B.
enum class InputScales { None, Scalar, Vector };

/// The input that is stored 2:4, with an index of the places that it keeps. The values are TensileLite's.
enum class SparseInput { None, A, B };

/// The tensor whose sums are the gradient of the bias.
enum class BiasSource { D, A, B };

std::string_view lettersOf(BiasSource source);

/// What to compute, with defaults already applied:
///
///     E = alpha * scaleA * scaleB * scaleAlphaVec * A * B + beta * scaleC * C + bias
///     D = scaleD * activation(E)
///
/// A gradient has no bias in the first line, and multiplies its result by the activation's slope at a given E.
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
    std::optional<DataType> inputB; ///< Where B is another narrow float than A, and no pair type names the two.
    std::array<Microscaling, 2> microscaling{}; ///< Of A and B.
    bool supportUserArgs = true; ///< Only grouped launches pass user arguments, so only the name shows this.
    bool groupedGemm = false;
    bool stridedBatched = true; ///< Otherwise each tensor is an array with a pointer for each batch.
    SparseInput sparse = SparseInput::None;
    bool metadataAcrossK = false; ///< The sparse index is contiguous along M or N.
    bool swizzleA = false;
    bool swizzleB = false;
    bool xf32ByBf16 = false; ///< The target has no xf32, so each product is made of three in bf16.
    bool conjugateA = false;
    bool conjugateB = false;
    bool gradient = false; ///< The bias is then an output, and E an input.
    BiasSource biasSource = BiasSource::D;
    bool activationNoGuard = false;
    std::optional<DataType> activationType; ///< What the activation works in, where that is not the compute type.
    std::optional<DataType> amax;           ///< The type of D's largest magnitude, if it is stored.
    bool stochasticRounding = false;

    bool addsBias() const { return useBias && !gradient; }
    /// The gradient of the bias is the sum of each row of D, whose terms the kernel leaves to a reduction.
    bool sumsOfD() const { return useBias && gradient && biasSource == BiasSource::D; }
    /// It is the sum of A or B along K.
    bool sumsInput() const { return useBias && gradient && biasSource != BiasSource::D; }
    bool operator==(const ProblemType&) const = default;
};

/// The types in which A and B are multiplied.
std::array<DataType, 2> inputTypes(const ProblemType& problem);

/// The bias types of a problem that lists none.
std::vector<DataType> defaultBiasTypes(const ProblemType& problem);

} // namespace kernelpin::config

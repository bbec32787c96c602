#pragma once

#include "harness/verify/activation.hpp"
#include "harness/verify/number_format.hpp"

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace kernelpin::verify {

/// The run-time arguments that order the work without changing its result.
struct Ordering {
    int workGroupMapping = 1;
    std::uint32_t staggerU = 0;
    std::uint32_t staggerShift = 0;
    std::uint32_t staggerMapping = 0;
};

/// The dimension of D that an epilogue vector runs along. The values are those of TensileLite's UseBias.
enum class Along { Nothing = 0, M = 1, N = 2, Either = 3 };

enum class InputScale { None, Scalar, Vector };

/// What a kernel claims along one of M, N and K.
struct Extent {
    std::uint32_t tile = 1; ///< The macro tile, or DepthU.
    std::uint32_t multiple = 1;
    std::uint32_t minimum = 1;

    std::uint32_t tilesOver(std::uint32_t length) const { return (length + tile - 1) / tile; }
};

/// What a kernel claims to compute, and for which sizes.
struct Contract {
    NumberType typeA = NumberType::F32;
    NumberType typeB = NumberType::F32;
    NumberType typeD = NumberType::F32; ///< Of C too.
    NumberType typeCompute = NumberType::F32;
    /// The significant bits that reach the multiplier, where a kernel narrows its inputs.
    std::optional<int> multiplierPrecision;
    bool transposeA = false;
    bool transposeB = false;
    bool batched = false;
    bool useBeta = false;

    Along bias = Along::Nothing;
    std::vector<NumberType> biasTypes;
    Along scaleAlphaVec = Along::Nothing;
    InputScale scaleAB = InputScale::None;
    bool scaleCD = false;
    ActivationSet activations = ActivationSet::None;

    Extent m;
    Extent n;
    Extent k;
    std::vector<Ordering> orderings;
    /// It also promises the order of work that an Ordering asks for, aligned LDS accesses, a bias stride of any size,
    /// and that an alpha or beta of -0 is zero.
    bool strict = false;

    bool choosesVectorDimension() const { return bias == Along::Either || scaleAlphaVec == Along::Either; }
};

/// The kernel asks for something that the launcher or the reference lacks.
class NotExecutable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The kernel's description of itself is wrong.
class BadMetadata : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// From the `.kernelpin` map of a kernel's metadata, if it has one. Throws either of the above.
std::optional<Contract> contractFromMetadata(std::string_view metadataJson);

/// From a name in TensileLite's scheme. Throws NotExecutable.
Contract contractFromName(std::string_view name, std::string_view target);

/// The most that a macro tile, DepthU or size multiple may be.
constexpr std::uint32_t maxExtent = 4096;

} // namespace kernelpin::verify

#pragma once

#include "harness/gemm/contract/activation.hpp"
#include "harness/gemm/contract/features.hpp"
#include "harness/gemm/contract/host.hpp"
#include "harness/gemm/contract/policies.hpp"
#include "harness/run/number_format.hpp"
#include "harness/run/result.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::gemm {

/// The run-time arguments that order the work without changing its result.
struct Ordering {
    int workGroupMapping = 1;
    std::uint32_t staggerU = 0;
    std::uint32_t staggerShift = 0;
    std::uint32_t staggerMapping = 0;
    std::uint32_t split = 1; ///< GlobalSplitU.
    bool splitCoalesced = false;
    bool splitRoundRobin = false;
    std::uint32_t xcc = 1; ///< WorkGroupMappingXCC.
    int xccGroup = -1;     ///< For a launch, the host turns -1 into its compute units.

    auto operator<=>(const Ordering&) const = default;
};

/// The dimension of D that an epilogue vector runs along. The values are those of TensileLite's UseBias.
enum class Along { Nothing = 0, M = 1, N = 2, Either = 3 };

enum class InputScale { None, Scalar, Vector };

/// What a kernel claims along one of M, N and K.
struct Extent {
    std::uint32_t tile = 1; ///< The macro tile, or DepthU.
    std::uint32_t multiple = 1;
    std::uint32_t minimum = 1;

    std::uint32_t tilesOver(std::uint32_t length) const { return (std::uint64_t{length} + tile - 1) / tile; }
};

enum class ScaleOrder { Plain, HostPreSwizzle, InMemorySwizzle };

/// An MX operand has a scale for each block of K.
struct BlockScaling {
    std::uint32_t block = 32;
    NumberType type = NumberType::E8;
    ScaleOrder order = ScaleOrder::Plain;

    std::uint32_t blocksOver(std::uint32_t depth) const { return Extent{.tile = block}.tilesOver(depth); }
};

enum class SplitAlgorithm { MultipleBuffer, SingleBuffer, SingleKernel };

/// GlobalSplitU, whose factor is a launch value.
struct Split {
    SplitAlgorithm algorithm = SplitAlgorithm::MultipleBuffer;
    bool runsUnsplit = false;     ///< A factor of 1 works too.
    bool keepsWholeTiles = false; ///< In the workspace, so that it is larger at ragged sizes.
    std::uint32_t countersPerTile = 1;
    std::uint32_t leastDepth = 0;           ///< The host splits K only into slices of at least so many elements.
    std::optional<std::uint64_t> mostTiles; ///< With batches. The host has counters for no more.
};

struct StreamK {
    int mode = 1;
    bool atomic = false;
    std::uint32_t xccMapping = 0;
    bool keepsTilesWhole = false; ///< Data-parallel, on a persistent grid.
    bool omitsFixUp = false;
    bool omitsPartialWrites = false;

    bool splitsLast() const { return mode == 3; }
    /// From the value of DebugStreamK.
    void setDebug(std::uint32_t bits) {
        omitsFixUp = (bits & 1) != 0;
        omitsPartialWrites = (bits & 2) != 0;
    }
};

enum class When { Before, After };

/// A kernel that is launched before or after the main one.
struct FollowUp {
    std::string kernel;
    When when = When::After;

    bool runsOnHost() const { return kernel.empty(); }
};

/// The kernels that TensileLite's host launches before and after a GEMM. It finds them by names that it computes.
struct Helpers {
    std::vector<std::string> names;
    /// globalSplitUPGR: the conversion kernel that is named for this factor serves all greater ones too.
    std::uint32_t greatestFactor = 16;
    bool addsIntoWorkspace = false; ///< A single buffer is the workspace, and not D.
    /// The host may give each workgroup of Stream-K one slice of one tile, for the conversion kernel to add up. Such
    /// a launch has the number of slices as its split.
    bool addSlicesOfStreamK = false;
};

/// KRingShift.
struct RingShift {
    std::uint32_t lineElements = 1; ///< Of B in a cache line.
    std::array<std::uint32_t, 2> readWidths{1, 1};

    std::uint32_t toNextLine(std::uint64_t element) const {
        return (lineElements - element % lineElements) % lineElements;
    }
};

/// The largest problem that a kernel claims. The defaults are what is asked of one that declares nothing.
struct Limits {
    std::uint32_t m = 1U << 26;
    std::uint32_t n = 1U << 26;
    std::uint32_t batch = 1U << 26;
    std::uint32_t k = 1U << 26;
    std::uint32_t workgroups = 1U << 26;  ///< Tiles x batches x GlobalSplitU.
    std::uint32_t iterations = INT32_MAX; ///< Of Stream-K.
    // A leading dimension times the lines of a tile is less than so many bytes.
    std::uint64_t spanA = 1U << 31;
    std::uint64_t spanB = 1U << 31;
    std::uint64_t spanOutputs = 1U << 31;
    bool coverEveryMapping = false; ///< Declared ones do.
};

/// Where a target may turn subnormals into zeros, whatever the kernel asks for.
struct Flushing {
    bool f16Factors = false;
    bool bf16Factors = false; ///< With either of these, their f32 sums too.
    bool f32Atomics = false;

    bool hitsFactorsOf(NumberType type) const {
        return (type == NumberType::F16 && f16Factors) || (type == NumberType::Bf16 && bf16Factors);
    }
};

/// What a kernel claims to compute, and for which sizes.
struct Contract {
    NumberType typeA = NumberType::F32;
    NumberType typeB = NumberType::F32;
    NumberType typeD = NumberType::F32; ///< Of C too.
    NumberType typeCompute = NumberType::F32;
    std::optional<NumberType> typeE;
    /// What the multiplier takes, where A or B is stored as something else.
    std::optional<NumberType> convertedA;
    std::optional<NumberType> convertedB;
    bool xf32 = false;
    std::optional<BlockScaling> blockScalingA;
    std::optional<BlockScaling> blockScalingB;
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
    Features features;

    Extent m;
    Extent n;
    Extent k;
    std::uint32_t interleaveB = 0; ///< With BAddrInterleave, the most tiles that share their columns.
    std::optional<RingShift> ringShift;
    Limits limits;

    std::optional<Split> split;
    std::optional<StreamK> streamK;
    std::vector<FollowUp> followUps;
    std::optional<Helpers> helpers; ///< In place of follow-ups.

    Calls calls;
    Convention convention;
    std::vector<Ordering> orderings;
    std::uint32_t workgroupSize = 64;
    std::uint32_t kernargBytes = 0; ///< A loader allots so many, whatever the host fills.
    bool hasFlatGrid = true;        ///< From gfx12 on the grid keeps its three dimensions,
    bool takesFlatGrid = false;     ///< but the kernel may work with a flat one too.
    Flushing flushing;
    std::uint32_t clippedLoadBytes =
        4; ///< A load that crosses the end of its buffer loses up to so many bytes before it.
    bool staggers = true;
    bool mapsXcc = false;
    std::optional<Host> host;       ///< Of a kernel that TensileLite made.
    std::vector<std::string> notes; ///< What the user should know of where this description came from.
    Promises promises;
    Allowances allowances;
    emulator::Policy policy = gemmPolicy;

    bool choosesVectorDimension() const { return bias == Along::Either || scaleAlphaVec == Along::Either; }
    bool isComplex() const { return formatOf(typeCompute).isComplex(); }
    bool readsE() const { return typeE && features.gradient; }
    bool addsBias() const { return bias != Along::Nothing && !features.gradient; }
    /// The operand whose sums along K are the bias gradient.
    std::optional<Side> summedOperand() const {
        const bool hasOne = bias != Along::Nothing && features.gradient && features.biasSource != BiasSource::D;
        return hasOne ? std::optional(features.biasSource == BiasSource::A ? Side::A : Side::B) : std::nullopt;
    }
    /// Whether the bias gradient is the sum of each row of D.
    bool sumsD() const { return bias != Along::Nothing && features.gradient && features.biasSource == BiasSource::D; }
    /// Stochastic rounding is a conversion to an 8-bit float, of an input or of D.
    bool dithers(NumberType to) const {
        return features.stochasticRounding && formatOf(to).bits == 8 && !formatOf(to).isInteger();
    }
    bool splitsBy(SplitAlgorithm algorithm) const { return split && split->algorithm == algorithm; }
    bool exchangesPartialTiles() const { return streamK && !streamK->atomic; }
    bool addsAtomically() const { return splitsBy(SplitAlgorithm::SingleBuffer) || (streamK && streamK->atomic); }
    bool losesSubnormalResults() const {
        return flushing.f32Atomics && addsAtomically() && formatOf(typeCompute).part().type == NumberType::F32;
    }
    bool hasFollowUp(When when) const { return std::ranges::count(followUps, when, &FollowUp::when) != 0; }
    /// Whether a helper makes D from the workspace after a split.
    bool hasConversionKernel() const {
        return helpers &&
               (splitsBy(SplitAlgorithm::MultipleBuffer) || helpers->addsIntoWorkspace || helpers->addSlicesOfStreamK);
    }
    /// A scalar scale is applied to an operand before it is narrowed, and is then no factor of alpha.
    bool scalesFirst(NumberType stored, const std::optional<NumberType>& converted) const {
        return scaleAB == InputScale::Scalar && converted && formatOf(*converted).bits < formatOf(stored).bits;
    }
};

/// From the `.kernelpin` map of a kernel's metadata, if it has one. Throws NotExecutable or BadMetadata.
std::optional<Contract> contractFromMetadata(std::string_view metadataJson);

/// The other kernels that a `.kernelpin` map names. What is malformed is left out.
struct Links {
    std::string follows; ///< For a follow-up kernel, its main kernel.
    bool isHelper = false;
    std::vector<std::string> followUps;
    std::vector<std::string> helpers;
};

Links linksOf(std::string_view metadataJson);

/// From a name in TensileLite's scheme. Throws NotExecutable.
Contract contractFromName(std::string_view name, std::string_view target);

/// The most that a macro tile, DepthU or size multiple may be.
constexpr std::uint32_t maxExtent = 4096;

} // namespace kernelpin::gemm

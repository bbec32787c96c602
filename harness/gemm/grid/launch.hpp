#pragma once

#include "harness/emulator/emulator.hpp"
#include "harness/gemm/contract/contract.hpp"
#include "harness/gemm/contract/size.hpp"
#include "harness/toolchain/kernel.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::gemm {

enum class Alpha {
    General,
    One,
    Zero,       ///< A and B are null.
    ZeroWithAB, ///< They are there, for their sums.
    Huge,       ///< With K = 0 it magnifies whatever the accumulators start with.
    NotANumber, ///< With every payload bit set, which careless rounding carries into the sign.
};

enum class Beta {
    General,
    InPlace, ///< General, and C is D.
    Zero,    ///< C is full of NaN, or of noise if it holds integers.
    ZeroNoC, ///< C is null.
    One,
    NotANumber,
};

/// How tensors lie in memory.
enum class Spacing {
    Dense,
    Padded,     ///< Poison lies between columns and between batches.
    FarAlongM,  ///< Padded, and A spans more than 4 GiB.
    FarAlongN,  ///< Padded, and B, C and D do.
    FarBatches, ///< Padded, and batches are nearly 2^32 elements apart.
};

/// How the batches of one tensor lie.
enum class Batching {
    Apart,
    Shared,      ///< A stride of 0.
    Sliding,     ///< A stride of one line, so that they overlap.
    Interleaved, ///< Each line of a batch is followed by the same line of the next.
};

struct Batchings {
    Batching a = Batching::Apart;
    Batching b = Batching::Apart;
    Batching c = Batching::Apart;
    Batching outputs = Batching::Apart;

    bool operator==(const Batchings&) const = default;
};

enum class Values {
    General,
    FineFactors,      ///< The significant bits go to alpha and beta instead of the tensors.
    Overflowing,      ///< Many results are beyond the output's range.
    Subnormal,        ///< Many results are below the output's normal range.
    SomeNan,          ///< One element each of A, B and C is NaN.
    NanVectors,       ///< Every element of the bias and of scaleAlphaVec is NaN.
    Saturating,       ///< One element each of A and B is beyond the range of the 8-bit type that it is converted to.
    ZeroScales,       ///< The scalars scaleB and scaleC are zero.
    NegativeScaleC,   ///< Even where beta is 0, so that their product is -0.
    ImaginaryScalars, ///< Complex alpha and beta have a real part of 0 or 1, and an imaginary part too.
    Special,          ///< As `Launch::special` says.
};

/// The operand that holds the values at the edges of its type, while the others only let them through.
struct Special {
    enum class Kind {
        Factor,        ///< A or B. A type with a wide range takes two parts: its low end, then its high end.
        Narrowed,      ///< A or B, with NaN and the largest values in every place where the kernel narrows it.
        BlockScales,   ///< Every code.
        ExtremeScales, ///< The least and greatest block scales, which cancel, and NaN.
        Addend,        ///< C, over its whole range.
        Bias,
        ScaleAlphaVec,
        ScaleVector,    ///< scaleA or scaleB.
        Scalars,        ///< Alpha and beta. The parts are the least step, one step above 1, two equal words, and 2.
        TinyTerms,      ///< Subnormal products that a vector of scales or a bias makes normal again.
        Products,       ///< alpha * A * B covers one part of the compute type's range.
        Peak,           ///< One result is the largest. The part is its place in D.
        DitheredInput,  ///< A or B lies between the values that it is rounded to stochastically.
        DitheredOutput, ///< The results do.
        Slopes,         ///< A gradient's E, over its whole range.
    };

    Kind kind = Kind::Factor;
    Side side = Side::A;
    int part = 0;
    bool isImaginary = false; ///< Of complex scalars: they are off 0 or 1 along the imaginary axis.
};

/// Which of a launch's workgroups run. See excerptOf.
enum class Scope {
    Whole,
    Edges,     ///< Those of the tiles at the corners and the middles of the edges.
    LastTiles, ///< Those of the last tile, of the first in the last batch or band, and of one between.
    Beginning, ///< The last one, for its first few trips. A and B are poison, and there is no result.
};

/// Which of each pair of scales, A's and B's or C's and D's, is null.
enum class NullScale { Neither, First, Second };

/// Where a kernel finds the arguments of its GEMM.
enum class Passing {
    Inline,
    BehindPointer, ///< The host packs those of each GEMM of a group, after a table of their first workgroups.
    UserArguments, ///< The user fills a struct for each.
    PointerArrays, ///< Inline, but A, B, C and D are arrays with a pointer for each batch.
};

/// The place of a GEMM in a grouped call, whose members share one workspace and one array of counters.
struct Membership {
    std::uint32_t index = 0;
    std::uint64_t workspaceOffset = 0;
};
constexpr std::uint32_t mostMembers = 8;

/// Of the device that `verify` stands for where a launch depends on it.
constexpr std::uint32_t defaultComputeUnits = 304;

/// One run of a kernel. Its numbers and addresses follow from these fields alone.
struct Launch {
    std::string name;
    Size size;
    Alpha alpha = Alpha::General;
    Beta beta = Beta::General;
    Spacing spacing = Spacing::Padded;
    Batchings batching;
    Values values = Values::General;
    Special special;
    Ordering ordering;
    /// A descriptor that moves along K crosses a 4 GiB line on moving to this trip.
    std::uint32_t crossingTrip = 0;
    Activation activation = Activation::None;
    NumberType biasType = NumberType::F32;
    bool keepsBiasType = false; ///< Otherwise the kernel's types take turns.
    bool negativeZero = false;  ///< An alpha or beta of zero has its sign bit set.
    bool sharedBias = false;    ///< One bias vector serves all batches.
    bool nullBias = false;
    bool nullScales = false;
    NullScale nullScale = NullScale::Neither;
    bool vectorsAlongN = false;
    bool firmwarePreloads = true;
    std::uint32_t streamKGrid = 0;
    std::uint32_t fullTiles = 0; ///< See predictFullTiles.
    emulator::Interleaving interleaving = emulator::Interleaving::InOrder;
    std::array<std::uint32_t, 4> leading{}; ///< Of A, B, C and D, where they are not to follow from `spacing`.
    bool flatGrid = false;                  ///< For a kernel that takes either kind.
    Scope scope = Scope::Whole;
    Passing passing = Passing::Inline;
    Membership member;
    std::vector<Launch> laterMembers; ///< Of a grouped call, of which this is the first GEMM.
    /// Beyond the last tile. A host sizes the grid before the user's kernel has written the sizes.
    std::uint32_t spareWorkgroups = 0;
    /// The bias reduction runs alone, on terms that the host has put in the workspace.
    bool onlyReduces = false;
    bool showsCompiledXcc = false; ///< Its order of tiles is held to `Host::compiledXccs`.
    /// If this names an earlier launch, it is run only if that one reached code that none before it did.
    std::string follows;

    bool isGrouped() const { return passing == Passing::BehindPointer || passing == Passing::UserArguments; }
    bool isSpecial(Special::Kind kind) const { return values == Values::Special && special.kind == kind; }
    bool isDithered() const {
        return isSpecial(Special::Kind::DitheredInput) || isSpecial(Special::Kind::DitheredOutput);
    }
    bool readsAB() const { return alpha != Alpha::Zero && size.k != 0; }
    bool readsC() const { return beta != Beta::Zero && beta != Beta::ZeroNoC; }
};

/// The launches that verify a kernel, those likeliest to show a fault cheaply first. With `size`, all have that size.
std::vector<Launch> planLaunches(const Contract& contract, const std::optional<Size>& size);

/// Drops the stagger of a kernel that has none, and resolves the XCC group as a host does.
Ordering launched(const Contract& contract, Ordering ordering, std::uint32_t computeUnits);

/// The dense launch that a host library would make. Throws InputError for a size that the arguments cannot describe.
Launch hostLaunch(const Contract& contract, const Size& size, const Ordering& ordering, std::uint32_t computeUnits);

/// Whether a problem is small enough to be run whole.
bool isWithinLimits(const Size& size);
constexpr int maxElementsLog2 = 26;
constexpr int maxProductsLog2 = 36;

} // namespace kernelpin::gemm

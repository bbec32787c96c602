#pragma once

#include "generator/config/parameters.hpp"
#include "generator/config/problem_type.hpp"
#include "generator/solution/launch_values.hpp"
#include "generator/solution/split.hpp"
#include "generator/target/matrix_instruction.hpp"
#include "generator/target/transposing_read.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace kernelpin::solution {

/// The widest buffer or LDS access, in bytes.
constexpr int widestAccess = 16;

constexpr bool isPowerOfTwo(int value) {
    return std::has_single_bit(static_cast<unsigned>(value));
}

constexpr int roundUp(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// A spans the rows of D (M), and B its columns (N).
enum class Side { A, B };

/// After every `blockBytes` of a tile come `padBytes` unused ones, which move the next block to other banks.
struct LdsPadding {
    int padBytes = 0;
    int blockBytes = 1;

    int apply(int offset) const { return offset + offset / blockBytes * padBytes; }
    /// The widest access that stays aligned.
    int alignment() const { return padBytes == 0 ? widestAccess : std::min(widestAccess, padBytes & -padBytes); }
};

/// An input's way from global memory to the matrix instructions.
enum class Route {
    Staged,       ///< To registers, and from there through LDS.
    DirectToLds,  ///< Buffer loads write LDS themselves.
    DirectToVgpr, ///< Each lane loads its own fragments.
    TensorMover,  ///< The tensor data mover writes LDS.
};

/// The values of WaveSeparateGlobalRead: how the lines of a tile are dealt to the waves that load it.
enum class WaveSeparation {
    None,   ///< Each load of the workgroup covers neighbouring lines.
    Blocks, ///< Each wave has one run of neighbouring lines.
    Turns,  ///< The waves take a line each, in turn.
};

/// Each group of so many `elements` of the problem, even the last that it does not fill, is so many `units` of a tile.
struct Grain {
    int elements = 1;
    int units = 1;

    int of(int count) const { return roundUp(count, elements) / elements * units; }
};

/// A wave's part in the tensor data mover's load of a tile.
struct TensorMove {
    int lines = 0;
    bool repeats = false; ///< TDMIterateMode: it moves one pad block at a time, and steps over the pad.
};

/// One input's share of a workgroup: `rows` x DepthU elements. B's "rows" are columns of D.
struct InputTile {
    Side side = Side::A;
    config::DataType type = config::DataType::F32;       ///< As it is multiplied.
    config::DataType memoryType = config::DataType::F32; ///< As it lies in global memory.
    int rows = 0;                                        ///< The macro tile.
    int blocks = 0;                                      ///< Blocks of one matrix instruction that lie along this side.
    int waveTile = 0;                                    ///< Matrix instructions that a wave issues along this side.
    int waves = 0;                                       ///< Waves along this side.
    int vectorWidth = 0;                                 ///< Neighbouring rows that one lane holds.
    int loadWidth = 0;                                   ///< Elements in one global load.
    int rowMultiple = 1;                                 ///< What the problem's M or N is asserted to be a multiple of.
    bool kContiguous = false;
    bool kContiguousInLds = false;                    ///< Under DirectToVgpr: in the registers that are loaded.
    config::DataType ldsType = config::DataType::F32; ///< As it lies there.
    Route route = Route::Staged;
    int depth = 0;        ///< Elements of a row in one loop trip. A sparse input has half of DepthU.
    int lanesPerLine = 0; ///< Neighbouring threads that load from one line.
    WaveSeparation waveSeparation = WaveSeparation::None;
    int cacheHints = 0; ///< NonTemporal bits.
    int readWidth = 0;  ///< Elements of K in one LDS read.
    LdsPadding padding;
    int ldsOffset = 0;
    /// Where the matrix instruction fixes the order of K: the consecutive elements that a lane holds. Otherwise 0.
    int depthRun = 0;
    const target::TransposingRead* transposingRead = nullptr;
    TensorMove move;
    bool holdsScales = false;
    bool holdsIndex = false; ///< Of a sparse input, in bytes.
    bool isSwizzled = false; ///< See swizzle.hpp.
    // For tiles that are sparse, swizzled or counted in bytes: see byte_tile.hpp.
    Grain rowGrain;
    Grain depthGrain;

    /// Several elements share a byte.
    bool isPacked() const { return config::bitsOf(type) < 8; }
    int globalBytes() const { return config::bytesOf(memoryType); }
    int ldsBytes() const { return config::bytesOf(ldsType); }
    bool isNarrowed() const { return globalBytes() > config::bytesOf(type); }
    /// Elements that are adjacent in global memory.
    int lineLength() const { return kContiguous ? depth : rows; }
    int lineCount() const { return kContiguous ? rows : depth; }
};

/// How the epilogue takes its turns, and the LDS that it uses.
struct StoreSetup {
    /// Of a wave's area of LDS: lanes that write a column each then fall on different banks.
    static constexpr LdsPadding remapPadding{16, 128};

    int batchValues = 0;    ///< The most results that a lane has in hand.
    bool wavesMeet = true;  ///< All waves of a workgroup run the epilogue together, so it may hold a barrier.
    bool addsToD = false;   ///< Results are added to D atomically, not stored.
    bool scalesSums = true; ///< By alpha, and the scales that go with it.
    int remapOffset = 0;    ///< Where the waves' areas start. Those that can meet reuse the K loop's LDS.
    int remapWaveBytes = 0;
    int ldsBytes = 0;    ///< Up to the end of the last area.
    int gatherBytes = 0; ///< Where the waves gather amax or the sums of an input. It lies over the tiles.
};

/// A valid candidate with every choice made. Emitters only read it.
struct Solution {
    config::ProblemType problem;
    config::Parameters parameters; ///< With automatic values resolved.
    const target::Target* target = nullptr;
    const target::MatrixInstruction* matrix = nullptr;
    std::array<InputTile, 2> inputs;
    std::array<std::optional<InputTile>, 2> scales; ///< Of the inputs that are microscaled.
    std::optional<InputTile> index;                 ///< Of the input that is sparse.
    int threads = 0;
    int readRun = 0;         ///< Consecutive K elements that a lane fetches.
    int runsPerGroup = 0;    ///< Such runs in one group of local reads.
    int readGroups = 0;      ///< Groups of local reads in one loop trip.
    bool readsAtUse = false; ///< To save registers, each fragment is read just before its first product.
    int ldsBuffers = 0;
    int ldsBufferBytes = 0;
    int splitLdsBytes = 0;   ///< What LocalSplitU adds up its splits in.
    int claimedLdsBytes = 0; ///< The least that the kernel declares, to limit its occupancy.
    StoreSetup stores;
    LaunchValues launch;
    Split split;

    const InputTile& a() const { return inputs[0]; }
    const InputTile& b() const { return inputs[1]; }
    const InputTile& input(Side side) const { return inputs[static_cast<int>(side)]; }
    /// Where the problem has one: see `ProblemType::sumsInput`.
    const InputTile& summedInput() const { return problem.biasSource == config::BiasSource::A ? a() : b(); }
    const std::optional<InputTile>& scalesOf(Side side) const { return scales[static_cast<int>(side)]; }
    config::Microscaling scalingOf(Side side) const { return problem.microscaling[static_cast<int>(side)]; }
    std::optional<Side> sparseSide() const {
        const Side side = problem.sparse == config::SparseInput::A ? Side::A : Side::B;
        return problem.sparse == config::SparseInput::None ? std::nullopt : std::optional(side);
    }
    int scaleBlock() const { return std::max(scalingOf(Side::A).block, scalingOf(Side::B).block); }
    bool isMicroscaled() const { return scaleBlock() > 0; }
    /// Also for an input with no scales, whose operand is then all ones of this type.
    config::ScaleType scaleTypeOf(Side side) const;
    int waves() const { return std::max(1, threads / target->waveSize); }
    int depth() const { return parameters.depthU; }
    int inputBytes() const { return config::bytesOf(a().type); }
    int ldsBytes() const {
        return std::max(
            {ldsBuffers * ldsBufferBytes, splitLdsBytes, stores.ldsBytes, stores.gatherBytes, claimedLdsBytes});
    }
    /// Matrix instructions along K that one group of local reads feeds.
    int stepsPerGroup() const { return runsPerGroup * readRun / matrix->inputsPerLane(); }
    /// Matrix instructions for each pair of fragments.
    int productsPerPair() const { return isComplex() ? 4 : (problem.xf32ByBf16 ? 3 : 1); }
    /// What a lane gives one matrix instruction, in elements of this tile.
    int inputsOf(const InputTile& tile) const { return tile.depthGrain.of(matrix->inputsPerLane()); }
    int readRunOf(const InputTile& tile) const { return tile.depthGrain.of(readRun); }
    int groupDepth() const { return runsPerGroup * readRun * matrix->depthLanes(); }
    /// Whether some load writes LDS itself, and so has to wait for its buffer.
    bool loadsToLds() const {
        return parameters.tdmInst != 0 || a().route == Route::DirectToLds || b().route == Route::DirectToLds;
    }
    /// What the accumulators hold.
    config::DataType sumType() const {
        return problem.input == config::DataType::I8 ? config::DataType::I32 : problem.compute;
    }
    /// The waves that hold results once the K loop is over.
    int resultWaves() const { return a().waves * b().waves; }
    bool isComplex() const { return config::isComplex(problem.input); }
    /// Of a real result, or of either part of a complex one.
    int registersPerPart() const { return config::bytesOf(config::partOf(problem.compute)) == 8 ? 2 : 1; }
    int registersPerResult() const { return registersPerPart() * (isComplex() ? 2 : 1); }
};

/// Whether the main kernel applies alpha and the scales of A and B, ahead of a conversion kernel. Atomics add to a sum
/// that has beta x C in it, and the K loop scales an input that it narrows.
bool scalesBeforeConversion(const Solution& solution);

/// The solution whose D is the workspace, with sums of this type as they are.
Solution sumsOf(Solution solution, config::DataType type);

/// The solution whose epilogue gives one scaled share of K to D, or to the workspace. The helpers see to the rest.
Solution termOf(Solution solution);

/// The bias types that a kernel can be given at run time. A pair of input types is not one of them.
std::vector<config::DataType> storableBiasTypes(const config::ProblemType& problem);

} // namespace kernelpin::solution

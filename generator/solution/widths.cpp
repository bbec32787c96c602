#include "generator/solution/byte_tile.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>
#include <numeric>

namespace kernelpin::solution {
namespace {

using config::automatic;

/// The global read width that asks for single elements, for a tile one instruction wide.
constexpr int skinny = -2;
/// A buffer instruction's offset field has 12 bits.
constexpr int longestLine = 4096;

Refusal checkFitsOneAccess(std::string_view parameter, int width, int elementBytes) {
    if (width * elementBytes > widestAccess) {
        return reject(
            Rejection::AccessTooWide, parameter, width,
            fmt::format("that is {} bytes, and an access moves at most {}", width * elementBytes, widestAccess));
    }
    return {};
}

SideParameter loadWidthOf(Solution& solution, const InputTile& tile) {
    return pick(tile, "GlobalReadVectorWidth", solution.parameters.globalReadVectorWidthA,
                solution.parameters.globalReadVectorWidthB);
}

bool readsAlongK(const Solution& solution) {
    return solution.a().kContiguousInLds || solution.b().kContiguousInLds;
}

/// The widest read that leaves at least two groups in a trip, so that one can be fetched while another is used.
/// Under DirectToVgpr the reads are loads, and follow their width.
int automaticLocalReadWidth(Solution& solution) {
    const int inputs = solution.matrix->inputsPerLane();
    if (solution.sparseSide()) {
        return inputs;
    }
    for (const InputTile& tile : solution.inputs) {
        if (tile.route == Route::DirectToVgpr && tile.kContiguous && loadWidthOf(solution, tile).value > 0) {
            return std::max(inputs, loadWidthOf(solution, tile).value);
        }
    }
    const int steps = solution.depth() / solution.parameters.localSplitU / solution.matrix->shape.depth;
    int width = readsAlongK(solution) ? std::max(inputs, widestAccess / solution.inputBytes()) : inputs;
    while (width > inputs && (steps <= width / inputs || steps % (width / inputs) != 0)) {
        width /= 2;
    }
    return width;
}

Refusal checkLocalReadWidth(const Solution& solution, const InputTile& tile, std::string_view name, int width) {
    // An input of more than 16 bytes a lane takes several reads, however wide they are asked to be.
    const int inputs = solution.inputsOf(tile);
    const int bytes = solution.inputBytes();
    if (width < inputs && (inputs * bytes <= widestAccess || width * bytes < widestAccess / 2)) {
        return reject(Rejection::LocalReadTooNarrow, name, width,
                      fmt::format("the matrix instruction takes {} elements from each lane", inputs));
    }
    if (width <= solution.matrix->inputsPerLane()) {
        return {};
    }
    if (!readsAlongK(solution)) {
        return reject(Rejection::WideLocalReadNeedsTransposeLds, name, width,
                      "with TransposeLDS 0, K is not contiguous in LDS");
    }
    const Refusal refusal = checkFitsOneAccess(name, width, std::min(solution.a().ldsBytes(), solution.b().ldsBytes()));
    // The indices of several steps would share a register.
    return !refusal && solution.sparseSide() ? unsupported(name, std::to_string(width)) : refusal;
}

/// What one read of a lane covers under DirectToVgpr.
int elementsPerRead(const Solution& solution, const InputTile& tile) {
    return tile.kContiguous ? solution.readRun : tile.vectorWidth;
}

int automaticLoadWidth(const Solution& solution, const InputTile& tile) {
    const int fitting = widestAccess / std::max(tile.globalBytes(), tile.ldsBytes()) * packingOf(tile.type).elements;
    if (tile.route == Route::DirectToVgpr) {
        return std::min(fitting, elementsPerRead(solution, tile));
    }
    const int perThread = std::max(1, tile.rows * tile.depth / solution.threads);
    const int dividing = std::gcd(perThread, tile.lineLength());
    if (tile.route == Route::DirectToLds) {
        const bool takesWidest = solution.target->directToLdsBytes == widestAccess && dividing % fitting == 0;
        return takesWidest ? fitting : std::gcd(dividing, std::max(1, 4 / tile.globalBytes()));
    }
    return std::gcd(dividing, std::min(tile.kContiguousInLds ? solution.readRun : widestAccess, fitting));
}

Refusal checkLoadsDivide(const Solution& solution, const InputTile& tile, std::string_view name, int width) {
    if (tile.route == Route::DirectToVgpr) {
        // Narrow loads would each overwrite the whole of their shared register.
        const int read = elementsPerRead(solution, tile);
        if (read % width != 0 || (width < read && width * tile.globalBytes() < 4)) {
            return reject(Rejection::DirectToVgprLayout, name, width,
                          fmt::format("each lane needs runs of {} elements, in whole registers", read));
        }
    } else if (!isPowerOfTwo(width) || width < packingOf(tile.type).elements || tile.lineLength() % width != 0 ||
               tile.rows * tile.depth % (width * solution.threads) != 0) {
        return reject(Rejection::TileNotDivisibleIntoLoads, name, width,
                      fmt::format("a {} x {} tile does not split evenly among {} threads", tile.rows, tile.depth,
                                  solution.threads));
    }
    return {};
}

Refusal chooseLoadWidth(Solution& solution, InputTile& tile) {
    if (tile.route == Route::TensorMover) {
        tile.loadWidth = 1;
        return {};
    }
    auto [name, width] = loadWidthOf(solution, tile);
    if (width == skinny && (tile.kContiguous || tile.rows != solution.matrix->shape.size)) {
        return reject(Rejection::SkinnyReadOnWideTile, name, width,
                      "the tile is wider than one instruction, or contiguous along K");
    }
    if (width < 0) {
        width = width == skinny ? 1 : automaticLoadWidth(solution, tile);
    }
    // The widest vector of fp4 or fp6 fits its loads. TensileLite lets a vector that becomes 16 bytes of bf16 take two.
    const bool takesTwo = solution.problem.xf32ByBf16 && tile.route == Route::Staged && !tile.isSwizzled &&
                          width * tile.globalBytes() == 2 * widestAccess;
    if (Refusal refusal =
            tile.isPacked() || takesTwo ? Refusal{} : checkFitsOneAccess(name, width, tile.globalBytes())) {
        return refusal;
    }
    if (Refusal refusal = checkLoadsDivide(solution, tile, name, width)) {
        return refusal;
    }
    if (tile.lineLength() * tile.globalBytes() > longestLine) {
        return reject(Rejection::TileLineTooLong, tile.kContiguous ? "DepthU" : "MacroTile", tile.lineLength(),
                      fmt::format("a load's offset reaches {} bytes along a line", longestLine));
    }
    tile.loadWidth = width;
    return {};
}

} // namespace

Refusal chooseVectorWidths(Solution& solution) {
    for (InputTile& tile : solution.inputs) {
        auto [name, width] =
            pick(tile, "VectorWidth", solution.parameters.vectorWidthA, solution.parameters.vectorWidthB);
        if (width == automatic) {
            width = std::gcd(tile.waveTile,
                             std::min(widestAccess / solution.inputBytes(), widestMovedVector(solution, tile)));
        }
        if (tile.waveTile % width != 0) {
            return reject(Rejection::WaveTileNotVectorMultiple, name, width,
                          fmt::format("it does not divide the wave tile of {}", tile.waveTile));
        }
        if (Refusal refusal = checkFitsOneAccess(name, width, std::min(solution.inputBytes(), tile.ldsBytes()))) {
            return refusal;
        }
        tile.vectorWidth = width;
    }
    return {};
}

Refusal chooseLocalReadWidth(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    const int inputs = solution.matrix->inputsPerLane();
    // Multiply-adds that read LDS along M and N follow the vector widths, and TensileLite never looks at this one.
    const bool isMoot = solution.matrix->isMultiplyAdd() && !readsAlongK(solution);
    const int common = parameters.localReadVectorWidth == automatic || isMoot ? automaticLocalReadWidth(solution)
                                                                              : parameters.localReadVectorWidth;
    const auto ownWidth = [&](const InputTile& tile) {
        return pick(tile, "LocalReadVectorWidth", parameters.localReadVectorWidthA, parameters.localReadVectorWidthB);
    };
    // A and B must give each lane the same K. So the wider sets the run, and the other reads it in pieces.
    solution.readRun = inputs;
    for (InputTile& tile : solution.inputs) {
        const auto [name, own] = ownWidth(tile);
        tile.readWidth = own == automatic ? common : own;
        if (Refusal refusal =
                checkLocalReadWidth(solution, tile, own == automatic ? "LocalReadVectorWidth" : name, tile.readWidth)) {
            return refusal;
        }
        solution.readRun = std::max(solution.readRun, tile.readWidth);
    }
    parameters.localReadVectorWidth = solution.readRun;
    for (InputTile& tile : solution.inputs) {
        const int widest = std::min(solution.readRunOf(tile), widestAccess / tile.ldsBytes());
        const bool readsLdsAlongK = tile.kContiguousInLds && tile.route != Route::DirectToVgpr && !tile.isPacked();
        tile.readWidth = readsLdsAlongK ? std::min(tile.readWidth, widest) : widest;
        ownWidth(tile).value = tile.readWidth == widest ? automatic : tile.readWidth;
        // As in TensileLite, whose pads count on it, the lanes of a row take turns at each 16 bytes of f32.
        if (solution.problem.xf32ByBf16 && !parameters.directToVgprA && !parameters.directToVgprB) {
            tile.depthRun = widestAccess / solution.inputBytes();
        }
    }

    // A wide read already serves several steps of an inner unroll.
    solution.runsPerGroup = std::max(1, parameters.innerUnroll * inputs / solution.readRun);
    parameters.innerUnroll = solution.runsPerGroup > 1 ? parameters.innerUnroll : 1;
    const int depth = solution.depth() / parameters.localSplitU;
    if (depth % solution.groupDepth() != 0) {
        const bool unrolls = solution.runsPerGroup > 1;
        return reject(Rejection::DepthNotLocalReadMultiple, unrolls ? "InnerUnroll" : "LocalReadVectorWidth",
                      unrolls ? parameters.innerUnroll : solution.readRun,
                      fmt::format("a wave reads {} elements of K at a time, and {} is {}", solution.groupDepth(),
                                  parameters.localSplitU > 1 ? "its part of DepthU" : "DepthU", depth));
    }
    solution.readGroups = depth / solution.groupDepth();
    return {};
}

Refusal chooseGlobalReadWidths(Solution& solution) {
    const Refusal refusal = chooseLoadWidth(solution, solution.inputs[0]);
    return refusal ? refusal : chooseLoadWidth(solution, solution.inputs[1]);
}

Refusal chooseStoreWidth(Solution& solution) {
    // SourceSwap transposes each instruction's result, so that its run of rows becomes a run of columns.
    const bool swapped = solution.parameters.sourceSwap;
    const int run = solution.a().vectorWidth * (swapped ? 1 : solution.matrix->resultRun());
    int& width = solution.parameters.storeVectorWidth;
    if (width == automatic) {
        const bool fits = run * config::bytesOf(solution.problem.output) <= widestAccess;
        width = swapped || fits ? run : solution.matrix->resultRun();
    }
    if (run % width != 0) {
        return reject(Rejection::StoreWidthNotContiguous, "StoreVectorWidth", width,
                      fmt::format("a lane holds runs of {} rows", run));
    }
    return {};
}

} // namespace kernelpin::solution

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

Refusal checkFitsOneAccess(const Solution& solution, std::string_view parameter, int width) {
    if (width * solution.inputBytes() > widestAccess) {
        return reject(Rejection::AccessTooWide, parameter, width,
                      fmt::format("that is {} bytes, and an access moves at most {}", width * solution.inputBytes(),
                                  widestAccess));
    }
    return {};
}

/// The widest read that leaves at least two groups in a trip, so that one can be fetched while another is used.
int automaticLocalReadWidth(const Solution& solution) {
    const int inputs = solution.matrix->inputsPerLane();
    const int steps = solution.depth() / solution.matrix->shape.depth;
    int width = solution.parameters.transposeLds != 0 ? std::max(inputs, widestAccess / solution.inputBytes()) : inputs;
    while (width > inputs && (steps <= width / inputs || steps % (width / inputs) != 0)) {
        width /= 2;
    }
    return width;
}

int automaticLoadWidth(const Solution& solution, const InputTile& tile) {
    const int widest =
        std::min(tile.kContiguousInLds ? solution.readRun : widestAccess, widestAccess / solution.inputBytes());
    const int perThread = std::max(1, tile.rows * solution.depth() / solution.threads);
    return std::gcd(widest, std::gcd(perThread, solution.lineLength(tile)));
}

Refusal chooseLoadWidth(Solution& solution, InputTile& tile) {
    config::Parameters& parameters = solution.parameters;
    auto [name, width] =
        pick(tile, "GlobalReadVectorWidth", parameters.globalReadVectorWidthA, parameters.globalReadVectorWidthB);
    if (width == skinny && (tile.kContiguous || tile.rows != solution.matrix->shape.size)) {
        return reject(Rejection::SkinnyReadOnWideTile, name, width,
                      "the tile is wider than one instruction, or contiguous along K");
    }
    if (width < 0) {
        width = width == skinny ? 1 : automaticLoadWidth(solution, tile);
    }
    if (Refusal refusal = checkFitsOneAccess(solution, name, width)) {
        return refusal;
    }
    const int line = solution.lineLength(tile);
    if (!isPowerOfTwo(width) || line % width != 0 || tile.rows * solution.depth() % (width * solution.threads) != 0) {
        return reject(Rejection::TileNotDivisibleIntoLoads, name, width,
                      fmt::format("a {} x {} tile does not split evenly among {} threads", tile.rows, solution.depth(),
                                  solution.threads));
    }
    if (line * solution.inputBytes() > longestLine) {
        return reject(Rejection::TileLineTooLong, tile.kContiguous ? "DepthU" : "MacroTile", line,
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
            width = std::gcd(tile.waveTile, widestAccess / solution.inputBytes());
        }
        if (tile.waveTile % width != 0) {
            return reject(Rejection::WaveTileNotVectorMultiple, name, width,
                          fmt::format("it does not divide the wave tile of {}", tile.waveTile));
        }
        if (Refusal refusal = checkFitsOneAccess(solution, name, width)) {
            return refusal;
        }
        tile.vectorWidth = width;
    }
    return {};
}

Refusal chooseLocalReadWidth(Solution& solution) {
    constexpr std::string_view name = "LocalReadVectorWidth";
    int& width = solution.parameters.localReadVectorWidth;
    if (width == automatic) {
        width = automaticLocalReadWidth(solution);
    }
    // An input of more than 16 bytes a lane takes several reads, however wide they are asked to be.
    const int inputs = solution.matrix->inputsPerLane();
    const int narrowest = std::min(inputs, widestAccess / solution.inputBytes());
    if (width < narrowest) {
        return reject(Rejection::LocalReadTooNarrow, name, width,
                      fmt::format("the matrix instruction takes {} elements from each lane", inputs));
    }
    width = std::max(width, inputs);
    if (width > inputs && solution.parameters.transposeLds == 0) {
        return reject(Rejection::WideLocalReadNeedsTransposeLds, name, width,
                      "with TransposeLDS 0, K is not contiguous in LDS");
    }
    if (Refusal refusal = checkFitsOneAccess(solution, name, width > inputs ? width : narrowest)) {
        return refusal;
    }
    const int groupDepth = width * solution.matrix->depthLanes();
    if (solution.depth() % groupDepth != 0) {
        return reject(
            Rejection::DepthNotLocalReadMultiple, name, width,
            fmt::format("a wave reads {} elements of K at a time, and DepthU is {}", groupDepth, solution.depth()));
    }
    solution.readRun = width;
    solution.readGroups = solution.depth() / groupDepth;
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

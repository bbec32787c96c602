// A load straight to LDS puts the lanes of a wave side by side, 4 or 16 bytes each, and changes nothing on the way.
#include "generator/solution/dword_tile.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

/// The values of DirectToLds.
enum Operands { Neither, Both, OnlyA, OnlyB };

bool padSplitsLoad(const Solution& solution, const InputTile& tile) {
    const config::Parameters& parameters = solution.parameters;
    const bool isA = tile.side == Side::A;
    const int pad = isA ? parameters.ldsPadA : parameters.ldsPadB;
    const int block = isA ? parameters.ldsBlockSizePerPadA : parameters.ldsBlockSizePerPadB;
    const int interval = block == 0 ? tile.lineLength() * tile.ldsBytes() : block;
    const bool splitsWave = block != config::automatic && interval % directLoadBytes(solution, tile) != 0;
    return pad > 0 && (splitsWave || pad % tile.loadWidth != 0);
}

/// Empty if there is none.
std::string obstacleTo(const Solution& solution, const InputTile& tile) {
    const int widest = solution.target->directToLdsBytes;
    const int bytes = tile.loadWidth * tile.globalBytes();
    if (widest == 0) {
        return fmt::format("{} has no loads to LDS", solution.target->name);
    }
    if (bytes != 4 && bytes != widest) {
        return fmt::format("{} cannot load {} bytes a lane to LDS", solution.target->name, bytes);
    }
    if (tile.kContiguous != tile.kContiguousInLds || tile.memoryType != tile.ldsType) {
        return "the tile must lie in LDS as it does in memory, neither transposed nor converted";
    }
    const bool linesFollow =
        tile.lanesPerLine * tile.loadWidth == tile.lineLength() && tile.waveSeparation != WaveSeparation::Turns;
    if ((tile.lanesPerLine < solution.target->waveSize && !linesFollow) || padSplitsLoad(solution, tile)) {
        return fmt::format("the {} bytes that a wave loads must be adjacent in LDS", directLoadBytes(solution, tile));
    }
    return "";
}

/// Whether TensileLite stages a tile that cannot go straight to LDS, and does not reject the candidate.
bool isStagedInstead(const Solution& solution, const InputTile& tile) {
    if (solution.parameters.release == config::Release::Five && solution.target->directToLdsBytes != 0 &&
        (tile.kContiguous != tile.kContiguousInLds || tile.loadWidth * tile.globalBytes() == 8)) {
        return true;
    }
    return solution.parameters.release != config::Release::Tensile && !tile.kContiguous && tile.globalBytes() < 4;
}

} // namespace

bool asksDirectToLds(const Solution& solution, const InputTile& tile) {
    const int operands = solution.parameters.directToLds;
    return operands == Both || operands == (tile.side == Side::A ? OnlyA : OnlyB);
}

int directLoadBytes(const Solution& solution, const InputTile& tile) {
    return solution.target->waveSize * tile.loadWidth * tile.globalBytes();
}

Refusal settleDirectToLds(Solution& solution) {
    int& operands = solution.parameters.directToLds;
    for (InputTile& tile : solution.inputs) {
        const std::string obstacle =
            tile.route == Route::DirectToLds ? obstacleTo(solution, asDirectLoads(solution, tile)) : "";
        if (obstacle.empty()) {
            continue;
        }
        if (!isStagedInstead(solution, tile)) {
            return reject(Rejection::DirectToLdsLayout, "DirectToLds", operands, obstacle);
        }
        tile.route = Route::Staged;
    }
    const bool a = solution.a().route == Route::DirectToLds;
    const bool b = solution.b().route == Route::DirectToLds;
    operands = a ? (b ? Both : OnlyA) : (b ? OnlyB : Neither);
    return {};
}

} // namespace kernelpin::solution

// Whether gfx1250's tensor data mover loads the tiles, and how each is cut into the waves' transfers.
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace kernelpin::solution {
namespace {

using config::automatic;
using config::MxLoadInst;

/// TDMInst and TDMIterateMode have a bit for A and one for B.
constexpr int bothSides = 3;
constexpr int mostRepetitions = 256;

int bitOf(const InputTile& tile) {
    return 1 << static_cast<int>(tile.side);
}

SideParameter blockOf(Solution& solution, const InputTile& tile) {
    return pick(tile, "LdsBlockSizePerPad", solution.parameters.ldsBlockSizePerPadA,
                solution.parameters.ldsBlockSizePerPadB);
}

/// Whether the mover may have to put a pad after some rows of the tile.
bool padsRows(const Solution& solution, const InputTile& tile) {
    const int pad = tile.side == Side::A ? solution.parameters.ldsPadA : solution.parameters.ldsPadB;
    return tile.route == Route::TensorMover && tile.kContiguous && pad != 0 && config::bitsOf(tile.ldsType) != 6;
}

Refusal checkOtherLoadSettings(const Solution& solution) {
    const config::Parameters& parameters = solution.parameters;
    if (parameters.directToLds != 0 || parameters.directToVgprA || parameters.directToVgprB) {
        return reject(Rejection::LoadInstructionConflict, "TDMInst", parameters.tdmInst,
                      "DirectToLds and DirectToVgpr ask for buffer loads");
    }
    if (parameters.bAddrInterleave) {
        return unsupported("BAddrInterleave", "1");
    }
    for (const InputTile& tile : solution.inputs) {
        if (tile.kContiguous != tile.kContiguousInLds) {
            return reject(Rejection::TdmLayout, "TransposeLDS", parameters.transposeLds,
                          "the mover copies lines as they are, and cannot transpose them");
        }
    }
    return {};
}

/// The mover has no lanes, vectors or offsets to arrange.
void dropBufferLoadSettings(config::Parameters& parameters) {
    const config::Parameters defaults = config::defaultParameters();
    for (int config::Parameters::* setting :
         {&config::Parameters::globalReadVectorWidthA, &config::Parameters::globalReadVectorWidthB,
          &config::Parameters::numLoadsCoalescedA, &config::Parameters::numLoadsCoalescedB,
          &config::Parameters::waveSeparateGlobalReadA, &config::Parameters::waveSeparateGlobalReadB}) {
        parameters.*setting = defaults.*setting;
    }
}

/// The waves that can share the tile take as many lines each. A share starts on a pad block, where the count begins.
void dealLines(InputTile& tile, int waves) {
    const int lines = tile.lineCount();
    int shares = std::gcd(lines, waves);
    while (shares > 1 && lines / shares * lineBytes(tile) % tile.padding.blockBytes != 0) {
        shares /= 2;
    }
    tile.move.lines = lines / shares;
}

/// The mover checks bounds within each repetition only, so the edge of the matrix has to fall between two of them.
Refusal planRepetitions(Solution& solution, InputTile& tile) {
    const auto [name, block] = blockOf(solution, tile);
    const int rows = block / lineBytes(tile);
    if (block % lineBytes(tile) != 0 || !isPowerOfTwo(rows) || tile.move.lines % rows != 0 ||
        tile.move.lines / rows > mostRepetitions) {
        return reject(Rejection::TdmIterateBlock, name, block,
                      fmt::format("it must hold a power of two of the {}-byte rows, and make up a wave's {} in at "
                                  "most {} repetitions",
                                  lineBytes(tile), tile.move.lines, mostRepetitions));
    }
    config::Parameters& parameters = solution.parameters;
    tile.rowMultiple = std::max(tile.rowMultiple, rows);
    (tile.side == Side::A ? parameters.assertFree0ElementMultiple : parameters.assertFree1ElementMultiple) =
        tile.rowMultiple;
    return {};
}

} // namespace

Refusal chooseLoadInstruction(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    // TDMInst says all that MXLoadInst does, so only that goes into the name.
    const MxLoadInst asked = std::exchange(parameters.mxLoadInst, MxLoadInst::Auto);
    if (asked == MxLoadInst::GlobalLoad || (asked == MxLoadInst::BufferLoad && parameters.tdmInst != 0)) {
        return reject(Rejection::LoadInstructionConflict, "MXLoadInst", config::wordOf(asked),
                      asked == MxLoadInst::GlobalLoad ? "the name is reserved, and no load answers to it"
                                                      : "TDMInst asks for the tensor data mover");
    }
    if (parameters.tdmInst == 0 && asked != MxLoadInst::Tdm) {
        parameters.tdmIterateMode = 0;
        return {};
    }
    parameters.tdmInst = parameters.tdmInst == 0 ? bothSides : parameters.tdmInst;
    if (!solution.target->hasTensorMover) {
        return reject(Rejection::FeatureNotOnTarget, "TDMInst", parameters.tdmInst,
                      fmt::format("{} has no tensor data mover", solution.target->name));
    }
    if (parameters.tdmInst != bothSides) {
        return reject(Rejection::LoadInstructionConflict, "TDMInst", parameters.tdmInst,
                      "the mover loads both A and B, or neither");
    }
    dropBufferLoadSettings(parameters);
    parameters.convertAfterDs = true;
    return checkOtherLoadSettings(solution);
}

int widestMovedVector(const Solution& solution, const InputTile& tile) {
    const config::Parameters& parameters = solution.parameters;
    const int block = tile.side == Side::A ? parameters.ldsBlockSizePerPadA : parameters.ldsBlockSizePerPadB;
    // The automatic mode has every bit set.
    const bool mayIterate = (parameters.tdmIterateMode & bitOf(tile)) != 0;
    if (!padsRows(solution, tile) || block != automatic || mayIterate) {
        return widestAccess;
    }
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(1, largestMoverBlock / lineBytes(tile)))));
}

Refusal chooseIterateMode(Solution& solution) {
    int& mode = solution.parameters.tdmIterateMode;
    const int asked = std::exchange(mode, 0);
    for (InputTile& tile : solution.inputs) {
        const int block = blockOf(solution, tile).value;
        const bool overflows = padsRows(solution, tile) &&
                               (block == automatic ? lineBytes(tile) * tile.vectorWidth : block) > largestMoverBlock;
        tile.move.repeats = asked == automatic ? overflows : (asked & bitOf(tile)) != 0;
        if (tile.move.repeats && !tile.kContiguous) {
            return reject(Rejection::TdmLayout, "TDMIterateMode", asked, "only an input with K contiguous can iterate");
        }
        mode |= tile.move.repeats ? bitOf(tile) : 0;
    }
    return {};
}

Refusal planTransfers(Solution& solution) {
    if (solution.parameters.tdmInst == 0) {
        return {};
    }
    const auto wavesFor = [&](bool isPaired) { return std::max(1, solution.waves() / (isPaired ? 2 : 1)); };
    for (std::optional<InputTile>& scales : solution.scales) {
        if (scales) {
            dealLines(*scales, wavesFor(solution.scales[0] && solution.scales[1]));
        }
    }
    for (InputTile& tile : solution.inputs) {
        if (tile.cacheHints != 0) {
            return unsupported(nameFor(tile, "NonTemporal"), std::to_string(tile.cacheHints));
        }
        dealLines(tile, wavesFor(true));
        if (Refusal refusal = tile.move.repeats ? planRepetitions(solution, tile) : Refusal{}) {
            return refusal;
        }
    }
    return {};
}

} // namespace kernelpin::solution

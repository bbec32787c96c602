// How the scales of a microscaled problem lie in memory, and how they get to LDS.
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>
#include <utility>

namespace kernelpin::solution {
namespace {

using ScaleLayout = config::MxScaleFormat;

Diagnostic rejectFormat(const Solution& solution, std::string_view cause) {
    return reject(Rejection::MxScaleFormat, "MXScaleFormat", config::wordOf(solution.parameters.mxScaleFormat), cause);
}

/// A tile has to be whole patches down, and halves of them deep.
Refusal checkPatches(const Solution& solution) {
    const int halfDepth = halfPatchDepth(solution);
    const int splits = solution.parameters.localSplitU;
    const int splitDepth = solution.depth() / splits;
    // A split's place in a patch and a step's must add up with no carry.
    const bool splitsCarry = splits > 1 && splitDepth % (2 * halfDepth) != 0 && !isPowerOfTwo(splitDepth);
    if (solution.depth() % halfDepth != 0 || splitsCarry) {
        return unsupported("DepthU", std::to_string(solution.depth()));
    }
    for (const InputTile& tile : solution.inputs) {
        if (solution.scalingOf(tile.side).block > 0 && tile.rows % swizzlePatchRows != 0) {
            return rejectFormat(solution, fmt::format("a macro tile of {} is not whole patches of {} rows", tile.rows,
                                                      swizzlePatchRows));
        }
    }
    return {};
}

void dealScaleLoads(const Solution& solution, InputTile& scales) {
    if (halvesPatches(solution)) {
        scales.rows = roundUp(scales.rows, solution.waves());
        return;
    }
    const int perThread = std::max(4, scales.rows * scales.depth / solution.threads);
    dealWithSpareLines(solution, scales, perThread);
}

/// Lanes that each read 32 bytes or more would otherwise meet in the same banks.
LdsPadding automaticScalePadding(const Solution& solution, const InputTile& input) {
    constexpr LdsPadding spread{16, 256};
    const bool collides = solution.parameters.mxScaleFormat == ScaleLayout::InMemorySwizzle &&
                          input.vectorWidth * scalesPerInstruction(solution, input.side) >= 32;
    return {collides ? spread.padBytes : 0, spread.blockBytes};
}

} // namespace

Refusal applySubtileRules(Solution& solution) {
    // The loop here serves TensileLite's subtile kernels too, so these values are all that remains of the choice.
    config::Parameters& parameters = solution.parameters;
    if (std::exchange(parameters.useSubtileImpl, false)) {
        parameters.vectorWidthA = parameters.vectorWidthB = 1;
        parameters.sourceSwap = parameters.clusterLocalRead = false;
        parameters.tdmIterateMode = parameters.tdmIterateMode == 0 ? config::automatic : parameters.tdmIterateMode;
    }
    return {};
}

Refusal chooseScaleFormat(Solution& solution) {
    ScaleLayout& format = solution.parameters.mxScaleFormat;
    if (!solution.isMicroscaled()) {
        format = ScaleLayout::Auto;
        return {};
    }
    const bool moves = solution.parameters.tdmInst != 0;
    if (format == ScaleLayout::Auto) {
        const ScaleLayout loaded =
            solution.target->hasTensorMover ? ScaleLayout::NoSwizzle : ScaleLayout::HostPreSwizzle;
        format = moves ? ScaleLayout::InMemorySwizzle : loaded;
    }
    if (format == ScaleLayout::HostPreSwizzle128x4) {
        return unsupported("MXScaleFormat", config::wordOf(format));
    }
    if (solution.target->hasTensorMover && (!moves || format != ScaleLayout::InMemorySwizzle)) {
        return rejectFormat(solution,
                            fmt::format("scales on {} need TDMInst 3 and InMemorySwizzle", solution.target->name));
    }
    if (!moves && format == ScaleLayout::InMemorySwizzle) {
        return rejectFormat(solution, fmt::format("{} has no tensor data mover to load it", solution.target->name));
    }
    return format == ScaleLayout::HostPreSwizzle ? checkPatches(solution) : Refusal{};
}

Refusal checkScaleReads(Solution& solution) {
    if (solution.parameters.mxScaleFormat != ScaleLayout::InMemorySwizzle) {
        return {};
    }
    for (const InputTile& tile : solution.inputs) {
        if (solution.scalingOf(tile.side).block == 0 || tile.kContiguousInLds) {
            continue;
        }
        const int unit = scalesPerInstruction(solution, tile.side);
        if (tile.vectorWidth < unit) {
            return reject(Rejection::MxLocalReadTooNarrow, nameFor(tile, "VectorWidth"), tile.vectorWidth,
                          fmt::format("with rows contiguous, a lane must read one whole block of {} swizzled scales{}",
                                      unit, tile.transposingRead != nullptr ? ", and LDSTrInst allows only 1" : ""));
        }
    }
    return {};
}

Refusal placeScales(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    for (const InputTile& input : solution.inputs) {
        const PadParameters asked{
            pick(input, "LdsPadMXS", parameters.ldsPadMxsA, parameters.ldsPadMxsB),
            pick(input, "LdsBlockSizePerPadMXS", parameters.ldsBlockSizePerPadMxsA, parameters.ldsBlockSizePerPadMxsB)};
        if (solution.scalingOf(input.side).block == 0) {
            asked.pad.value = asked.block.value = config::automatic;
            continue;
        }
        InputTile scales = scaleTileOf(solution, input);
        if (scales.route == Route::Staged) {
            dealScaleLoads(solution, scales);
        }
        if (Refusal refusal = padByteLines(scales, asked, automaticScalePadding(solution, input))) {
            return refusal;
        }
        placeInLds(solution, scales);
        solution.scales.at(static_cast<int>(input.side)) = scales;
    }
    return {};
}

} // namespace kernelpin::solution

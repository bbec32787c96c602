#include "generator/solution/byte_tile.hpp"

#include <numeric>

namespace kernelpin::solution {
namespace {

using config::MxScaleFormat;

InputTile withByteElements(InputTile tile, Grain rowGrain, Grain depthGrain) {
    tile.type = tile.memoryType = tile.ldsType = config::DataType::I8;
    tile.rowGrain = rowGrain;
    tile.depthGrain = depthGrain;
    tile.rows = rowGrain.of(tile.rows);
    tile.depth = depthGrain.of(tile.depth);
    // Only the power of two in it matters, and three bytes of 6-bit elements have none.
    tile.rowMultiple = std::gcd(rowGrain.of(tile.rowMultiple), widestAccess);
    return tile;
}

/// A patch is a dword for each lane of a 16 x 16 x 128 instruction: its scales for two instructions down and two deep.
int offsetInPatch(int row, int block) {
    return block % 4 * 64 + row % 16 * 4 + block / 4 * 2 + row / 16;
}

} // namespace

Grain packingOf(config::DataType type) {
    const int bits = std::min(8, config::bitsOf(type));
    const int elements = 8 / std::gcd(8, bits);
    return {elements, elements * bits / 8};
}

InputTile asBytes(const InputTile& tile) {
    if (!tile.isPacked()) {
        return tile;
    }
    const Grain packing = packingOf(tile.type);
    InputTile bytes = tile.kContiguous ? withByteElements(tile, {}, packing) : withByteElements(tile, packing, {});
    // A vector of 6-bit elements is three loads.
    bytes.loadWidth = std::max(1, tile.loadWidth / packing.elements);
    return bytes;
}

int lineBytes(const InputTile& tile) {
    return asBytes(tile).lineLength() * tile.ldsBytes();
}

void dealWithSpareLines(const Solution& solution, InputTile& bytes, int widest) {
    const int width = std::min<int>(widestAccess, std::bit_floor(static_cast<unsigned>(widest)));
    bytes.loadWidth = std::gcd(width, bytes.kContiguous ? bytes.depth : bytes.rowMultiple);
    bytes.lanesPerLine = std::gcd(bytes.lineLength() / bytes.loadWidth, solution.threads);
    int& lines = bytes.kContiguous ? bytes.rows : bytes.depth;
    lines = roundUp(lines, solution.threads / bytes.lanesPerLine);
}

int scalesPerInstruction(const Solution& solution, Side side) {
    return solution.matrix->shape.depth / solution.scalingOf(side).block;
}

int halfPatchDepth(const Solution& solution) {
    return swizzlePatchBlocks / 2 * solution.scaleBlock();
}

bool halvesPatches(const Solution& solution) {
    return solution.parameters.mxScaleFormat == MxScaleFormat::HostPreSwizzle &&
           solution.depth() % (2 * halfPatchDepth(solution)) != 0;
}

InputTile scaleTileOf(const Solution& solution, const InputTile& input) {
    InputTile tile;
    tile.side = input.side;
    tile.holdsScales = true;
    tile.route = input.route == Route::TensorMover ? Route::TensorMover : Route::Staged;
    tile.rows = input.rows;
    tile.depth = input.depth;
    tile.rowMultiple = input.rowMultiple;
    const auto shaped = [&](bool linesRunAlongK, Grain rowGrain, Grain depthGrain) {
        tile.kContiguous = tile.kContiguousInLds = linesRunAlongK;
        return withByteElements(tile, rowGrain, depthGrain);
    };
    const int block = solution.scalingOf(input.side).block;
    const int together = scalesPerInstruction(solution, input.side);
    switch (solution.parameters.mxScaleFormat) {
    case MxScaleFormat::HostPreSwizzle:
        return shaped(true, {swizzlePatchRows, 1}, {swizzlePatchBlocks * block, swizzlePatchBytes});
    case MxScaleFormat::InMemorySwizzle:
        // The contiguous index is cut into short runs, and each run becomes a line across the other index.
        return input.kContiguous ? shaped(false, {1, together}, {together * block, 1})
                                 : shaped(true, {together, 1}, {block, together});
    default: return shaped(input.kContiguous, {}, {block, 1});
    }
}

int scaleOffset(const Solution& solution, const InputTile& scales, int row, int block) {
    const int line = scales.lineLength();
    const auto [across, along] =
        solution.input(scales.side).kContiguous ? std::pair(row, block) : std::pair(block, row);
    switch (solution.parameters.mxScaleFormat) {
    case MxScaleFormat::HostPreSwizzle:
        return row / swizzlePatchRows * line + block / swizzlePatchBlocks * swizzlePatchBytes +
               offsetInPatch(row % swizzlePatchRows, block % swizzlePatchBlocks);
    case MxScaleFormat::InMemorySwizzle: {
        const int together = scalesPerInstruction(solution, scales.side);
        return along / together * line + across * together + along % together;
    }
    default: return across * line + along;
    }
}

} // namespace kernelpin::solution

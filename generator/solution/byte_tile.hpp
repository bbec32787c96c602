#pragma once

#include "generator/solution/solution.hpp"

// Loaders move lines of whole elements. So packed 4-bit and 6-bit data, and scales in any layout, are described to them
// as tiles of bytes, whose grains say how their rows and depth stand to those of the problem.
namespace kernelpin::solution {

/// The fewest elements of this type that fill whole bytes, and those bytes.
Grain packingOf(config::DataType type);

/// A packed tile with its lines counted in bytes. Any other tile is returned as it is.
InputTile asBytes(const InputTile& tile);

/// The bytes of a line, in an LDS tile that has the orientation of memory.
int lineBytes(const InputTile& tile);

/// Deals the loads of a small tile, of up to `widest` bytes. It may have fewer vectors than there are threads, and then
/// gets spare lines, which the range check fills with zeros.
void dealWithSpareLines(const Solution& solution, InputTile& bytes, int widest);

/// Scales of one row that gfx1250's instruction takes from a lane, and so that InMemorySwizzle keeps together.
int scalesPerInstruction(const Solution& solution, Side side);

/// The scales of an input, with no load width or place in LDS yet.
InputTile scaleTileOf(const Solution& solution, const InputTile& input);

/// Where in that tile, unpadded, the scale of a row and a block of K lies. The parts of a row or block that share no
/// bit contribute separately.
int scaleOffset(const Solution& solution, const InputTile& scales, int row, int block);

/// HostPreSwizzle stores scales in patches of this many rows and blocks.
constexpr int swizzlePatchRows = 32;
constexpr int swizzlePatchBlocks = 8;
constexpr int swizzlePatchBytes = swizzlePatchRows * swizzlePatchBlocks;

/// The elements of K that half a patch serves.
int halfPatchDepth(const Solution& solution);
/// Whether a trip may start or end in the middle of a patch.
bool halvesPatches(const Solution& solution);

} // namespace kernelpin::solution

// LDS padding of the tiles that keep the byte order of memory: packed data, scales, and all that the mover loads.
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

using config::automatic;

/// The descriptor holds the block as a power of two, and the pad in up to 128 dwords.
Refusal checkMoverCanPad(const InputTile& tile, const PadParameters& asked) {
    constexpr int largestPad = 512;
    const auto [padBytes, blockBytes] = tile.padding;
    if (tile.move.repeats || tile.route != Route::TensorMover) {
        return {};
    }
    if (!isPowerOfTwo(blockBytes) || blockBytes < 8 || blockBytes > largestMoverBlock || padBytes > largestPad) {
        return reject(Rejection::TdmPadNotEncodable, asked.block.name, asked.block.value,
                      fmt::format("the mover pads after 8 to {} bytes, a power of two, and not after {}{}",
                                  largestMoverBlock, blockBytes, tile.holdsScales ? "" : "; see TDMIterateMode"));
    }
    return {};
}

} // namespace

Refusal padByteLines(InputTile& tile, const PadParameters& asked, LdsPadding preferred) {
    int& pad = asked.pad.value;
    int& block = asked.block.value;
    const int bits = config::bitsOf(tile.ldsType);
    const bool straddles = bits == 6; // Its reads of 12 and 24 bytes do not divide a block.
    if (pad == automatic) {
        const int bytes = block == automatic ? preferred.padBytes : std::max(preferred.padBytes, widestAccess);
        pad = block == 0 || straddles ? 0 : bytes * 8 / bits;
    }
    block = pad == 0 ? 0 : (block == automatic ? preferred.blockBytes : block);
    if (tile.move.repeats && block == 0) {
        return reject(Rejection::TdmIterateNeedsPadBlock, asked.block.name, block,
                      "under TDMIterateMode the mover repeats one padded block, so there has to be one");
    }
    if (pad == 0) {
        return {};
    }
    tile.padding = {pad * bits / 8, block != 0 ? block : lineBytes(tile)};
    if (straddles || pad * bits % 32 != 0 || tile.padding.blockBytes % widestAccess != 0) {
        return reject(
            Rejection::LdsPadMisaligned, asked.pad.name, pad,
            fmt::format("{} bits after every {} bytes misalign the reads", pad * bits, tile.padding.blockBytes));
    }
    return checkMoverCanPad(tile, asked);
}

LdsPadding automaticBytePadding(const InputTile& tile) {
    constexpr int bankRowBytes = 256;
    constexpr int instructionRows = 16;
    // Neighbouring lanes read this far apart, and a gap of one lane's read, or one instruction's, staggers them.
    const int pitch = lineBytes(tile) * (tile.kContiguous ? tile.vectorWidth : 1);
    const int gap = std::max(widestAccess, tile.kContiguous ? 0 : instructionRows * config::bitsOf(tile.ldsType) / 8);
    if (tile.move.repeats) {
        return {gap, pitch};
    }
    // Any other pitch than a power of two staggers them by itself.
    const int block = static_cast<int>(std::bit_floor(static_cast<unsigned>(pitch)));
    return {block == pitch ? gap : 0, std::clamp(block, bankRowBytes, largestMoverBlock)};
}

} // namespace kernelpin::solution

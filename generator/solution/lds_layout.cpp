#include "generator/solution/byte_tile.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

using config::automatic;

/// LDS has 32 banks of 4 bytes.
constexpr int bankRowBytes = 128;

/// With 16 rows to an instruction, lanes that read different K are served in the same cycle.
bool depthLanesShareBanks(const Solution& solution) {
    return solution.matrix->shape.size == 16 && solution.matrix->shape.blocks == 1;
}

/// In elements: enough to move one lane's read just past its neighbour's.
int automaticPad(const Solution& solution, const InputTile& tile) {
    const int bytes = tile.ldsBytes();
    const int run = solution.readRunOf(tile);
    if (tile.kContiguousInLds) {
        const int readBytes = run * bytes;
        const bool doubled = depthLanesShareBanks(solution) && (readBytes == 4 || readBytes == widestAccess);
        return std::max(tile.loadWidth, run * (doubled ? 2 : 1));
    }
    if (!depthLanesShareBanks(solution)) {
        return 0;
    }
    return (solution.matrix->shape.size * tile.vectorWidth + tile.rows * run) * bytes % bankRowBytes / bytes;
}

/// In bytes: the distance between the reads of two neighbouring lanes, or groups of lanes.
int automaticBlock(const Solution& solution, const InputTile& tile) {
    if (tile.kContiguousInLds) {
        return roundUp(tile.depth * tile.ldsBytes() * tile.vectorWidth, bankRowBytes);
    }
    return depthLanesShareBanks(solution) ? tile.rows * tile.ldsBytes() * solution.readRunOf(tile) : 0;
}

Refusal padTile(Solution& solution, InputTile& tile) {
    config::Parameters& parameters = solution.parameters;
    auto [padName, pad] = pick(tile, "LdsPad", parameters.ldsPadA, parameters.ldsPadB);
    auto [blockName, block] =
        pick(tile, "LdsBlockSizePerPad", parameters.ldsBlockSizePerPadA, parameters.ldsBlockSizePerPadB);
    if (tile.isPacked() || tile.route == Route::TensorMover) {
        return padByteLines(tile, {{padName, pad}, {blockName, block}}, automaticBytePadding(tile));
    }
    const bool padIsAutomatic = pad == automatic;
    const bool blockIsAutomatic = block == automatic;
    pad = padIsAutomatic ? automaticPad(solution, tile) : pad;
    block = blockIsAutomatic ? automaticBlock(solution, tile) : block;
    if (tile.route == Route::DirectToLds) {
        // Gaps can only fall between the loads of a wave, where they spread few banks.
        block = blockIsAutomatic ? roundUp(std::max(block, 1), directLoadBytes(solution, tile)) : block;
        pad = padIsAutomatic ? 0 : pad;
    }
    if (pad == 0 || tile.route == Route::DirectToVgpr) {
        pad = block = 0;
        return {};
    }

    const int bytes = tile.ldsBytes();
    const int line = tile.kContiguousInLds ? tile.depth : tile.rows;
    tile.padding = {pad * bytes, block != 0 ? block : line * bytes};
    // A misaligned read is split, but no finer than whole registers.
    const int readBytes = (tile.kContiguousInLds ? solution.readRunOf(tile) : tile.vectorWidth) * bytes;
    if (tile.padding.alignment() < std::min(4, readBytes) || block % widestAccess != 0) {
        return reject(Rejection::LdsPadMisaligned, padName, pad,
                      fmt::format("{} bytes after every {} misalign the {}-byte reads", tile.padding.padBytes,
                                  tile.padding.blockBytes, readBytes));
    }
    return {};
}

/// A second buffer is given up when it would cost occupancy, unless the accumulators already have.
bool prefersOneBuffer(const Solution& solution) {
    constexpr int smallLds = 32 * 1024;
    constexpr int largeAccumulators = 128 * 1024;
    const int doubled = 2 * solution.ldsBufferBytes;
    if (solution.loadsToLds()) {
        return doubled > solution.target->ldsBytes && solution.parameters.prefetchGlobalRead == 1;
    }
    const int accumulatorBytes = solution.a().rows * solution.b().rows * config::bytesOf(solution.problem.compute);
    return doubled > (accumulatorBytes > largeAccumulators ? solution.target->ldsBytes : smallLds);
}

} // namespace

void placeInLds(Solution& solution, InputTile& tile) {
    tile.ldsOffset = solution.ldsBufferBytes;
    const int lastByte = tile.lineCount() * lineBytes(tile) - 1;
    solution.ldsBufferBytes += roundUp(tile.padding.apply(lastByte) + 1, widestAccess);
}

Refusal padLds(Solution& solution) {
    for (InputTile& tile : solution.inputs) {
        if (Refusal refusal = padTile(solution, tile)) {
            return refusal;
        }
        if (tile.route != Route::DirectToVgpr) {
            placeInLds(solution, tile);
        }
    }
    return {};
}

Refusal reserveSplitLds(Solution& solution) {
    // The sums go in several rounds rather than cost occupancy. A round moves 16 bytes or more of each later thread.
    const int splits = solution.parameters.localSplitU;
    if (splits > 1) {
        const int perSplit = solution.threads / splits;
        const int leastBytes =
            (solution.threads - (perSplit < solution.target->waveSize ? 0 : perSplit)) * widestAccess;
        solution.splitLdsBytes = std::max(leastBytes, solution.ldsBufferBytes);
    }
    return {};
}

Refusal chooseLdsBuffers(Solution& solution) {
    int& oneBuffer = solution.parameters.oneLdsBuffer;
    const bool prefetches = solution.parameters.prefetchGlobalRead > 0;
    if (oneBuffer == automatic) {
        oneBuffer = prefetches && prefersOneBuffer(solution) ? 1 : 0;
    } else if (oneBuffer == 1 && !prefetches) {
        return reject(Rejection::OneLdsBufferWithoutPrefetch, "1LDSBuffer", oneBuffer,
                      "PrefetchGlobalRead 0 has only one buffer to begin with");
    }
    if (oneBuffer == 1 && solution.loadsToLds() && solution.parameters.prefetchGlobalRead > 1) {
        return reject(Rejection::OneLdsBufferWithDirectLoads, "1LDSBuffer", oneBuffer,
                      fmt::format("with PrefetchGlobalRead {}, loads to LDS need a buffer while another is read",
                                  solution.parameters.prefetchGlobalRead));
    }
    solution.ldsBuffers = oneBuffer == 0 && solution.ldsBufferBytes > 0 ? buffersForPrefetch(solution) : 1;
    if (solution.ldsBytes() > solution.target->ldsBytes) {
        return reject(Rejection::LdsOverflow, "DepthU", solution.depth(),
                      fmt::format("a {} x {} macro tile then needs {} bytes of LDS, and {} has {}", solution.a().rows,
                                  solution.b().rows, solution.ldsBytes(), solution.target->name,
                                  solution.target->ldsBytes));
    }
    return {};
}

} // namespace kernelpin::solution

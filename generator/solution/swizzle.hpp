#pragma once

#include "generator/solution/solution.hpp"

// SwizzleTensorA and SwizzleTensorB. The host cuts an input into bands of 16 rows, and each row into runs of 16 bytes.
// A band has the first run of each of its rows, then the second, and so on. To a loader, a band is one line.
namespace kernelpin::solution {

constexpr int swizzleBandRows = 16;
constexpr int swizzleRunBytes = 16;
/// The host pads each row to a multiple of this.
constexpr int swizzleRowBytes = 64;

/// Elements in a run.
inline int swizzleRun(const InputTile& tile) {
    return swizzleRunBytes / tile.globalBytes();
}

/// Elements of K that a row is padded to a multiple of.
inline int swizzlePadding(const InputTile& tile) {
    return swizzleRowBytes / tile.globalBytes();
}

} // namespace kernelpin::solution

#pragma once

#include "harness/verify/grid.hpp"

#include <cstdint>
#include <vector>

namespace kernelpin::verify {

/// Ascending places along one dimension.
using Indices = std::vector<std::uint32_t>;

Indices indicesBelow(std::size_t count);

/// The part of a problem that a launch computes. Operands hold only these rows, columns and batches, side by side, and
/// the rest of each tensor is poison on the device.
struct Excerpt {
    Indices rows;
    Indices columns;
    Indices batches;
    // By serial number, ascending. Empty lists stand for all.
    std::vector<std::uint64_t> workgroups;
    std::vector<std::uint64_t> touchedTiles;
    std::vector<std::uint64_t> finishedTiles;

    bool isWhole() const { return workgroups.empty(); }
};

/// The whole problem, or with `Launch::edgesOnly` the tiles at its corners and the middles of its edges, as many as a
/// few seconds buy. Throws NotExecutable if the kernel keeps no known order, or even one tile takes too much.
Excerpt excerptOf(const Contract& contract, const Launch& launch);

} // namespace kernelpin::verify

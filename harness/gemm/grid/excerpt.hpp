#pragma once

#include "harness/gemm/grid/helper_calls.hpp"
#include "harness/gemm/grid/segments.hpp"

#include <cstdint>
#include <vector>

namespace kernelpin::gemm {

/// Ascending places along one dimension.
using Indices = std::vector<std::uint32_t>;

Indices indicesBelow(std::size_t count);

/// The part of a problem that a launch computes. Operands hold only these rows, columns and batches, side by side, and
/// the rest of each tensor is poison on the device.
struct Excerpt {
    Indices rows;
    Indices columns;
    Indices batches;
    std::uint32_t depth = 0; ///< How much of K the operands hold: all or nothing.
    // By serial number, ascending. Empty lists stand for all.
    std::vector<std::uint64_t> workgroups;
    std::vector<std::uint64_t> touchedTiles;
    std::vector<std::uint64_t> finishedTiles;

    bool isWhole() const { return workgroups.empty(); }
};

/// What `Launch::scope` asks for; of the edges, as many tiles as a few seconds buy. It costs no more for a larger grid.
/// Throws NotExecutable if the kernel keeps no known order, or even one tile takes too much.
Excerpt excerptOf(const Contract& contract, const Launch& launch);

/// Of an excerpt that is not whole: the workgroups of a beta-only or conversion kernel that have some of its elements.
std::vector<std::uint64_t> workgroupsOf(const HelperCall& call, const Contract& contract, const Launch& launch,
                                        const Excerpt& excerpt);

/// Consecutive elements of one column of D.
struct ElementRun {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    std::uint32_t batch = 0;
    std::uint32_t length = 0;
};

/// All that those workgroups have, within the excerpt and beyond it.
std::vector<ElementRun> elementsOfHelpers(const Contract& contract, const Launch& launch, const Excerpt& excerpt);

} // namespace kernelpin::gemm

#pragma once

#include "harness/record/listing.hpp"

#include <cstdint>
#include <vector>

namespace kernelpin::record {

/// The instructions with indices from `begin` up to `end`.
struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::uint32_t size() const { return end - begin; }
};

struct Block {
    Range range;
    std::vector<std::uint32_t> predecessors;
    std::vector<std::uint32_t> successors;
};

/// The basic blocks, in the order of the code. A label that no branch names starts none.
struct ControlFlow {
    std::vector<Block> blocks;
    std::vector<std::uint32_t> blockOf; ///< For each instruction.

    explicit ControlFlow(const Listing& listing);
};

/// Of the innermost loops that multiply matrices, the one that does so most often; in a kernel with no such loop, the
/// longest innermost one. It is empty if there is no loop.
Range mainLoop(const Listing& listing, const ControlFlow& flow);

} // namespace kernelpin::record

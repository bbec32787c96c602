#pragma once

#include "harness/gemm/grid/excerpt.hpp"
#include "harness/gemm/grid/helper_calls.hpp"

#include <cstdint>
#include <vector>

namespace kernelpin::gemm {

/// Which workgroup of a strict kernel's beta-only or conversion kernel has which elements of one GEMM. D is cut into
/// tiles with a vector for each thread, as tall as M allows, and the workgroups take those in turn.
class HelperTiles {
public:
    HelperTiles(const HelperCall& call, const Size& size);

    std::uint64_t count() const { return tiles_.count(); }
    std::uint64_t countFor(std::size_t workgroups) const;

    /// Those that have some element that an excerpt needs of this helper. The excerpt is not whole.
    std::vector<std::uint64_t> workgroupsFor(const Contract& contract, const Excerpt& excerpt) const;
    void addElementsOf(std::uint64_t workgroup, std::vector<ElementRun>& runs) const;

private:
    Size size_;
    bool comesFirst_;
    std::uint64_t workgroups_;
    Extent rows_;
    Extent columns_;
    Tile tiles_;
};

/// All the elements that the helpers' workgroups of an excerpt have, within it and beyond. None if it is whole.
std::vector<ElementRun> elementsOfHelpers(const Contract& contract, const Launch& launch, const Excerpt& excerpt);

} // namespace kernelpin::gemm

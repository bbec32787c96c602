#pragma once

#include <compare>

namespace kernelpin::solution {

/// Settings that reach a kernel as arguments. Solutions that differ only here share their code.
struct LaunchValues {
    int workGroupMapping = 0;
    int staggerU = 0;
    int staggerShift = 0; ///< log2 of the loop trips in one stagger step.
    int staggerMapping = 0;
    int split = 1;                ///< GlobalSplitU's factor.
    bool splitCoalesced = false;  ///< A slice of K is one stretch, not every `split`th trip.
    bool splitRoundRobin = false; ///< Neighbouring workgroups share a slice, not a tile.
    int xcc = 1;                  ///< Dies that take workgroups in turn.
    int xccGroup = -1;            ///< Workgroups renumbered together: 0 for all, -1 for one a compute unit.

    auto operator<=>(const LaunchValues&) const = default;
};

} // namespace kernelpin::solution

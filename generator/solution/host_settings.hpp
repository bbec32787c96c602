#pragma once

namespace kernelpin::solution {

struct Solution;

/// What a master library must say of a solution, under the host's names, so that the host allocates and launches what
/// the kernels expect.
struct HostSettings {
    int globalSplitU = 1;
    /// 0: sums meet in D. 1: they meet in one slice of the workspace. 2: each has a slice, and a conversion kernel adds
    /// them. 3: the main kernel adds them. 4: Stream-K's partial tiles.
    int globalAccumulation = 2;
    /// The greatest factor in a conversion kernel's name. Ours take any number of slices, so it only tells them
    /// apart: PostGSU1 is for sums that are scaled already.
    int globalSplitUPGR = 2;
    int workspaceSizePerElemC = 0;
    int workspaceSizePerElemBias = 0;
    int countersPerTile = 0; ///< Words of the host's synchronizer.

    bool operator==(const HostSettings&) const = default;
};

HostSettings hostSettingsOf(const Solution& solution);

} // namespace kernelpin::solution

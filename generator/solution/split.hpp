#pragma once

#include <vector>

namespace kernelpin::solution {

/// How the partial sums of the workgroups that share a tile become one.
enum class Reduction {
    None,
    SecondKernel,       ///< Each stores its own, and a follow-up adds them.
    AtomicsInWorkspace, ///< One follow-up clears a sum that all add to, and another finishes it.
    AtomicsInD,         ///< A follow-up writes beta x C and the bias to D, and all add to that.
    LastArrival,        ///< Each stores its own and counts itself. The last one adds them.
    FixUp,              ///< Stream-K: the workgroup that began the tile waits for the others.
};

/// The values of StreamK.
enum class StreamK { Off, Basic, SplitTilesFirst, SplitTilesLast };

/// The kernels of one solution.
enum class Stage { Main, Before, After };

/// How workgroups share the K of a tile.
struct Split {
    bool hasSlices = false; ///< GlobalSplitU is above 1.
    StreamK streamK = StreamK::Off;
    Reduction reduction = Reduction::None;

    bool streams() const { return streamK != StreamK::Off; }
    /// Whether Stream-K splits only some tiles, and deals out the others whole.
    bool dealsWholeTiles() const { return streams() && streamK != StreamK::Basic; }

    /// In launch order.
    std::vector<Stage> followUps() const {
        switch (reduction) {
        case Reduction::SecondKernel: return {Stage::After};
        case Reduction::AtomicsInWorkspace: return {Stage::Before, Stage::After};
        case Reduction::AtomicsInD: return {Stage::Before};
        default: return {};
        }
    }
};

} // namespace kernelpin::solution

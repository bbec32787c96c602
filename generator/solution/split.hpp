#pragma once

namespace kernelpin::solution {

/// How the partial sums of the workgroups that share a tile become one.
enum class Reduction {
    None,
    SecondKernel,       ///< Each stores its own, and the conversion kernel adds them.
    AtomicsInWorkspace, ///< The beta-only kernel starts a sum that all add to, and the conversion kernel finishes it.
    AtomicsInD,         ///< The beta-only kernel writes beta x C and the bias to D, and all add to that.
    LastArrival,        ///< Each stores its own and counts itself. The last one adds them.
    FixUp,              ///< Stream-K: the workgroup that began the tile waits for the others.
};

/// The values of StreamK.
enum class StreamK { Off, Basic, SplitTilesFirst, SplitTilesLast };

/// How workgroups share the K of a tile.
struct Split {
    bool hasSlices = false;   ///< GlobalSplitU is above 1, or the host chooses it.
    bool runsUnsplit = false; ///< The host chooses, so the factor may be 1.
    StreamK streamK = StreamK::Off;
    Reduction reduction = Reduction::None;
    bool mayBeSliced = false; ///< A launch of Stream-K may ask for slices and the conversion kernel, not the fix-up.

    bool streams() const { return streamK != StreamK::Off; }
    /// Whether Stream-K splits only some tiles, and deals out the others whole.
    bool dealsWholeTiles() const { return streams() && streamK != StreamK::Basic; }
    bool addsAtomically() const {
        return reduction == Reduction::AtomicsInD || reduction == Reduction::AtomicsInWorkspace;
    }
    bool hasConversion() const {
        return mayBeSliced || reduction == Reduction::SecondKernel || reduction == Reduction::AtomicsInWorkspace;
    }
};

} // namespace kernelpin::solution

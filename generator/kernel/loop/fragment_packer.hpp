#pragma once

#include "generator/kernel/conversion.hpp"
#include "generator/kernel/loop/feed.hpp"
#include "generator/kernel/loop/lds_addresses.hpp"

namespace kernelpin::kernel {

/// A thread's own point in a tile, from which its reads count. Under LocalSplitU, each split has its part of DepthU.
TilePoint<ThreadMap> readPointOfThread(const Solution& solution, const InputTile& tile);
/// How far along K from there the element lies that comes at place `slot` among the lane's in a group of reads.
int depthOfSlot(const Solution& solution, const InputTile& tile, int slot);

/// The consecutive elements of K that a lane holds.
int runOf(const Solution& solution, const InputTile& tile);

/// Says what a lane reads for its fragments, from LDS or straight from memory, and makes the fragments of that.
/// Where K is contiguous, a read fetches a run of K for one fragment. Otherwise it fetches one K for a vector of
/// fragments, and shuffles gather each fragment's K.
class FragmentPacker {
public:
    using Landing = FragmentReader::Landing;

    /// Emits the constants of the shuffles.
    FragmentPacker(const LoopContext& context, const InputTile& tile);

    int reads() const { return static_cast<int>(points_.size()); }
    int elementsPerRead() const { return tile_.kContiguousInLds ? solution_.readRunOf(tile_) : tile_.vectorWidth; }
    /// From the thread's own point to element `element` of a read.
    TilePoint<int> pointOf(int index, int group, int element) const;

    Landing newLanding();
    /// Whether a read goes to the high half of a register whose low half an earlier read has filled.
    bool fillsHighHalf(int index) const { return mergesHalves() && index / tile_.waveTile * bytes_ % 4 >= 2; }
    FragmentReader::Fragments fragments(const Landing& landing, const FragmentReader::BeforePack& beforePack);

private:
    /// Reads of whole or half registers that each serve one fragment land side by side, with nothing left to gather.
    bool landsInPlace() const;
    /// Two LDS reads of single narrow elements can share a register, where a d16 read keeps the other half.
    bool mergesHalves() const;
    Landing newLandingInPlace();
    int fragmentRegisters() const { return registersFor(inputs_ * bytes_); }
    /// With rows contiguous: the register that holds the first byte of a fragment's element.
    Reg sourceOf(const Landing& landing, int step, int fragment, int element) const;
    Reg gather(const Landing& landing, int step, int fragment);
    void packNarrow(const Landing& landing, int step, int firstFragment, std::span<Reg> packed);
    Reg packShort(const Landing& landing, int step, int fragment);
    Reg split(const Landing& landing, int step, int fragment, Reg gathered);

    Builder& b_;
    const Solution& solution_;
    const InputTile& tile_;
    int bytes_;
    int inputs_;                         ///< Elements of a fragment.
    std::vector<TilePoint<int>> points_; ///< The row and slot of each read.
    std::array<Reg, 2> joinHalves_;
    std::array<Reg, 2> interleaveBytes_;
    std::optional<Converter> converter_;
};

} // namespace kernelpin::kernel

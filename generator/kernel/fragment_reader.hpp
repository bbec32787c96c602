#pragma once

#include "generator/kernel/lds_addresses.hpp"

#include <functional>

namespace kernelpin::kernel {

/// Moves one input from LDS to the registers that matrix instructions take. A fragment is one instruction's share of
/// the wave tile. A group of reads fetches every fragment for one or more steps along K.
class FragmentReader {
public:
    /// The registers that one group of reads fills, a tuple for each read.
    using Landing = std::vector<Reg>;
    /// For each step of a group, the register of each fragment.
    using Fragments = std::vector<std::vector<Reg>>;

    FragmentReader(Builder& b, const Solution& solution, const InputTile& tile, Reg threadId);

    Landing newLanding();
    int reads() const { return static_cast<int>(points_.size()); }
    void read(const Landing& landing, int index, int group, int buffer);

    /// Where LDS has rows contiguous and elements are narrow, this emits the shuffles that gather each lane's K.
    /// `aboutToPack(step, fragment)` is called before the shuffles of each.
    Fragments fragments(const Landing& landing, const std::function<void(int, int)>& aboutToPack);

    const LdsAddresses& ldsAddresses() const { return *lds_; }

private:
    TilePoint<int> pointOf(int index, int group) const;
    void pack(const Landing& landing, int step, int firstFragment, std::span<Reg> packed);

    Builder& b_;
    const Solution& solution_;
    const InputTile& tile_;
    int bytes_;
    int readBytes_;
    std::vector<TilePoint<int>> points_; ///< Of the reads of group 0.
    std::optional<LdsAddresses> lds_;
    std::array<Reg, 2> joinHalves_;
    std::array<Reg, 2> interleaveBytes_;
};

} // namespace kernelpin::kernel

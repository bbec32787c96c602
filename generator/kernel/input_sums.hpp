#pragma once

#include "generator/kernel/output_tile.hpp"

namespace kernelpin::kernel {

/// The gradient of a bias that is taken from A or B: the sum along K of each of its rows. Each lane adds up the
/// elements that it hands to the matrix instructions.
class InputSums {
public:
    /// Emits their clearing.
    InputSums(Builder& b, const Solution& solution);

    Side side() const { return tile_.side; }
    void add(int fragment, Reg elements);

    /// Every wave of the workgroup must come here. Of the workgroups that have the same rows, the first stores the
    /// sums.
    void deliver(const Entry& entry, const OutputTile& outputTile);

private:
    /// Adds up the lanes' parts through LDS. Thread t gets the sums of rows t, t + threads and so on.
    std::vector<Reg> gather(Reg threadId);
    /// `first` is the tile's first element in the tensor, as a pair of registers.
    void store(const Entry& entry, const TileSpan& span, Argument pointer, Reg first, DataType type,
               std::span<const Reg> totals);

    Builder& b_;
    const Solution& solution_;
    const InputTile& tile_;
    std::vector<Reg> sums_; ///< For each fragment.
};

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/output_tile.hpp"
#include "generator/kernel/store_plan.hpp"
#include "generator/solution/helpers.hpp"

#include <functional>
#include <utility>

namespace kernelpin::kernel {

/// The host sizes a helper's grid by the elements of D. A buffer descriptor needs a rectangle, so D is cut into tiles
/// with a vector for each thread, as tall as M allows. Partial tiles make those more than the workgroups, which take
/// them in turn.
class HelperGrid {
public:
    /// Gets the arguments for the tile's batch, the tile, and the thread's place in it.
    using Body = std::function<void(const Entry&, const OutputTile&, BatchOrigin)>;

    /// `workgroup` counts from the first of this GEMM.
    HelperGrid(Builder& b, const solution::HelperPlan& plan, const Entry& entry, Reg workgroup);

    Reg workgroups() const { return workgroups_; }
    void forEachTile(const Body& body);

private:
    OutputTile locate(const Entry& entry, Reg number);

    Builder& b_;
    const Solution& solution_;
    const Entry& entry_;
    Reg workgroup_;
    Reg workgroups_;
    std::array<Reg, 2> sideBits_; ///< log2 of a tile's rows and columns.
    std::array<Reg, 2> tiles_;    ///< Along M and N.
    BatchOrigin origin_;
};

/// For a grouped conversion kernel: the arguments of this workgroup's GEMM, and its number among that GEMM's.
std::pair<Entry, Reg> findInTable(Builder& b, const solution::HelperPlan& plan, const Entry& launch);

} // namespace kernelpin::kernel

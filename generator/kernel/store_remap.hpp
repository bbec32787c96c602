#pragma once

#include "generator/kernel/entry.hpp"
#include "generator/kernel/store_plan.hpp"

namespace kernelpin::kernel {

/// Deals a batch of results out afresh among the lanes of a wave, so that neighbouring lanes hold neighbouring rows
/// and a store writes long runs of memory. Each wave goes through an area of LDS of its own, which needs no barrier.
class StoreRemap {
public:
    /// Emits the LDS addresses. `held` is how the accumulators hold the results.
    StoreRemap(Builder& b, const Solution& solution, const Entry& entry, const StorePlan& held);

    /// How lanes hold a batch afterwards. Batches lie where they did.
    const StorePlan& plan() const { return dealt_; }

    /// Each is a tuple for each vector of its plan.
    void exchange(std::span<const Reg> held, std::span<const Reg> dealt);

private:
    /// Where LDS has the element at this distance from the first of the wave's batch.
    int ldsOffset(int row, int column) const;
    StorePlan deal() const;
    ThreadMap ldsAddressOfThread(const StorePlan& plan) const;

    Builder& b_;
    const Solution& solution_;
    const StorePlan& held_;
    int bytes_;
    /// The bits of a row, and of a column, that vary within a wave's batch.
    int rowBits_ = 0;
    int columnBits_ = 0;
    StorePlan dealt_;
    Reg writeAddress_;
    Reg readAddress_;
};

} // namespace kernelpin::kernel

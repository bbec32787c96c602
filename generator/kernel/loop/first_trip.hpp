#pragma once

#include "generator/kernel/loop/k_loop.hpp"

#include <vector>

namespace kernelpin::kernel {

/// PrefetchAcrossPersistent: brings a tile's first trip of A and B into the cache, with a load of one byte from each
/// cache line. That needs neither the LDS nor the loaders' registers, which the epilogue may have meanwhile.
class FirstTripPrefetch {
public:
    /// Claims the registers that the loads land in.
    FirstTripPrefetch(Builder& b, const Solution& solution);

    /// Branches to `none` if the K loop will load no whole trip.
    void issue(const Entry& entry, const OutputTile& outputTile, const std::optional<DepthShare>& share, Label none);
    /// Gives the registers back. Doing so any earlier would wait for the loads.
    void finish();

private:
    void touch(const Entry& entry, const OutputTile& outputTile, const InputTile& tile, Reg trip);
    int touchesPerLine(const InputTile& tile) const;

    Builder& b_;
    const Solution& solution_;
    std::array<std::vector<Reg>, 2> landings_;
};

} // namespace kernelpin::kernel

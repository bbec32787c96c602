#pragma once

#include "harness/emulator/emulator.hpp"
#include "harness/verify/placement.hpp"

#include <optional>
#include <span>

namespace kernelpin::verify {

struct Tile {
    std::uint32_t m = 0;
    std::uint32_t n = 0;
    std::uint32_t batch = 0;

    bool operator==(const Tile&) const = default;
};

/// The tile that WorkGroupMapping gives to a workgroup of the flat grid. `grid` counts tiles and batches.
Tile mappedTile(const Ordering& ordering, const Tile& grid, std::uint32_t workgroup);

/// The trip that StaggerU makes a tile start with, in a loop of this many whole trips.
std::uint32_t firstTrip(const Ordering& ordering, const Tile& grid, const Tile& tile, std::uint32_t trips);

/// Any order of tiles and trips gives the right D, so these two are checked from the addresses that workgroups touch
/// first.
std::optional<Finding> checkWorkOrder(const Contract& contract, const Launch& launch, const Placement& placement,
                                      const emulator::Outcome& outcome);

} // namespace kernelpin::verify

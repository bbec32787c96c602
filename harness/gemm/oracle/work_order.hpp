#pragma once

#include "harness/emulator/emulator.hpp"
#include "harness/gemm/data/placement.hpp"
#include "harness/gemm/grid/segments.hpp"

#include <optional>

namespace kernelpin::gemm {

/// The trip that StaggerU makes a tile start with, in a loop of this many whole trips.
std::uint32_t firstTrip(const Ordering& ordering, const Tile& grid, const Tile& tile, std::uint32_t trips);

/// Any order of tiles and trips gives the right D, so these two are checked from the addresses that the main kernel's
/// workgroups touch first.
std::optional<Finding> checkWorkOrder(const Contract& contract, const Launch& launch, const Placement& placement,
                                      const emulator::Outcome& outcome);

} // namespace kernelpin::gemm

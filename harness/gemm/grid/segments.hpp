#pragma once

#include "harness/gemm/grid/grid.hpp"

#include <cstdint>
#include <vector>

// Which workgroup is to compute what, in both directions. Neither walks the grid, which may have billions of places.
namespace kernelpin::gemm {

/// A workgroup's part in one tile: some whole trips, evenly spaced, and perhaps the K tail.
struct Segment {
    Tile tile;
    std::uint32_t firstTrip = 0;
    std::uint32_t tripStep = 1;
    std::uint32_t wholeTrips = 0;
};

/// In the order of work. `workgroup` counts x fastest.
std::vector<Segment> segmentsOf(const Contract& contract, const Launch& launch, std::uint32_t workgroup);

/// Those that have a segment in the tile.
std::vector<std::uint32_t> workgroupsOf(const Contract& contract, const Launch& launch, const Tile& tile);

/// A Stream-K workgroup's place in the order in which iterations are dealt out.
std::uint32_t streamKRankOf(const Contract& contract, const Launch& launch, std::uint32_t workgroup);

/// The tile that WorkGroupMapping gives to a workgroup of the flat grid. `grid` counts tiles and batches.
Tile mappedTile(const Ordering& ordering, const Tile& grid, std::uint32_t workgroup);

/// The first tile of the band that `tile` is in.
Tile bandStartOf(const Ordering& ordering, const Tile& tile);

/// The place that WorkGroupMappingXCC gives to one of `count` workgroups, which the hardware deals to the XCCs in turn.
std::uint32_t xccRemapped(const Ordering& ordering, std::uint32_t count, std::uint32_t workgroup);

} // namespace kernelpin::gemm

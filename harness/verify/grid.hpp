#pragma once

#include "harness/verify/launch.hpp"
#include "harness/verify/stream_k.hpp"

#include <array>
#include <cstdint>
#include <vector>

// The workgroups of a launch, what each of them is to compute, and the scratch memory that they share.
namespace kernelpin::verify {

struct Tile {
    std::uint32_t m = 0;
    std::uint32_t n = 0;
    std::uint32_t batch = 0;

    bool operator==(const Tile&) const = default;

    // With `this` counting the tiles and batches of a problem:
    std::uint64_t count() const { return std::uint64_t{m} * n * batch; }
    std::uint32_t serialOf(const Tile& tile) const { return tile.m + m * (tile.n + n * tile.batch); }
};

using Grid = std::array<std::uint32_t, 3>;

Tile tilesOf(const Contract& contract, const Size& size);
Grid mainGrid(const Contract& contract, const Launch& launch);
Grid followUpGrid(const Contract& contract, const Size& size);
/// For a Stream-K kernel.
StreamKShares sharesOf(const Contract& contract, const Launch& launch);

/// Whether the follow-up kernels run: they do unless GlobalSplitU is 1.
bool runsFollowUps(const Contract& contract, const Launch& launch);
/// Whether the main kernel's D is the workspace.
bool storesToWorkspace(const Contract& contract, const Launch& launch);
std::uint64_t workspaceBytes(const Contract& contract, const Launch& launch);
/// Of Stream-K's flags, or the counters of a single-kernel split.
std::uint64_t flagBytes(const Contract& contract, const Launch& launch);

/// A workgroup's part in one tile: some whole trips, evenly spaced, and perhaps the K tail.
struct Segment {
    Tile tile;
    std::uint32_t firstTrip = 0;
    std::uint32_t tripStep = 1;
    std::uint32_t wholeTrips = 0;
};

/// In the order of work. `workgroup` counts x fastest.
std::vector<Segment> segmentsOf(const Contract& contract, const Launch& launch, std::uint32_t workgroup);

/// The tile that WorkGroupMapping gives to a workgroup of the flat grid. `grid` counts tiles and batches.
Tile mappedTile(const Ordering& ordering, const Tile& grid, std::uint32_t workgroup);

/// The place that WorkGroupMappingXCC gives to one of `count` workgroups, which the hardware deals to the XCCs in turn.
std::uint32_t xccRemapped(const Ordering& ordering, std::uint32_t count, std::uint32_t workgroup);

/// How many neighbouring tiles share their columns: 1 without BAddrInterleave.
std::uint32_t interleavedTiles(const Contract& contract, std::uint32_t n);
std::uint32_t tileOfColumn(const Contract& contract, std::uint32_t n, std::uint32_t column);
/// Where KRingShift starts the K walk of the tiles with this index along N.
std::uint32_t ringShiftOf(const Contract& contract, std::uint32_t n, std::uint64_t leadingB, std::uint32_t tile);

} // namespace kernelpin::verify

#pragma once

#include "harness/gemm/grid/launch.hpp"
#include "harness/gemm/grid/stream_k.hpp"

#include <array>
#include <cstdint>

// The workgroups of a launch and the scratch memory that they share.
namespace kernelpin::gemm {

struct Tile {
    std::uint32_t m = 0;
    std::uint32_t n = 0;
    std::uint32_t batch = 0;

    bool operator==(const Tile&) const = default;

    // With `this` counting the tiles and batches of a problem:
    std::uint64_t count() const { return std::uint64_t{m} * n * batch; }
    std::uint32_t serialOf(const Tile& tile) const { return tile.m + m * (tile.n + n * tile.batch); }
    Tile tileAt(std::uint32_t serial) const { return {serial % m, serial / m % n, serial / m / n}; }
};

using Grid = std::array<std::uint32_t, 3>;

/// From gfx12 on, a workgroup's y and z reach it as the halves of one register.
constexpr std::uint32_t mostAlongYOrZ = 1U << 16;

Tile tilesOf(const Contract& contract, const Size& size);
/// Of one GEMM of a grouped call.
std::uint32_t workgroupsOfMember(const Contract& contract, const Launch& member);
Grid mainGrid(const Contract& contract, const Launch& launch);
Grid followUpGrid(const Contract& contract, const Launch& launch);
/// For a Stream-K kernel.
StreamKShares sharesOf(const Contract& contract, const Launch& launch);

/// Whether the follow-up kernels run: they do unless GlobalSplitU is 1.
bool runsFollowUps(const Contract& contract, const Launch& launch);
/// Whether the main kernel's D is the workspace.
bool storesToWorkspace(const Contract& contract, const Launch& launch);
std::uint64_t workspaceBytes(const Contract& contract, const Launch& launch);
/// Of Stream-K's flags, or the counters of a single-kernel split.
std::uint64_t flagBytes(const Contract& contract, const Launch& launch);
/// In bytes, from the start of the counters that the GEMMs of a group share. For amax each has one.
std::uint64_t counterOffsetOf(const Contract& contract, const Launch& member);

/// How many neighbouring tiles share their columns: 1 without BAddrInterleave.
std::uint32_t interleavedTiles(const Contract& contract, std::uint32_t n);
std::uint32_t tileOfColumn(const Contract& contract, std::uint32_t n, std::uint32_t column);
/// Where KRingShift starts the K walk of the tiles with this index along N.
std::uint32_t ringShiftOf(const Contract& contract, std::uint32_t n, std::uint64_t leadingB, std::uint32_t tile);

} // namespace kernelpin::gemm

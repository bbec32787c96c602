#pragma once

#include "generator/config/parameters.hpp"

#include <span>
#include <string_view>

namespace kernelpin::solution {

/// Runs of arguments that every host keeps together.
enum class ArgumentGroup {
    Problem,      ///< Sizes, pointers, strides, alpha and beta.
    Epilogue,     ///< Scales, the bias, E, the activation and amax.
    Counters,     ///< What a split in one kernel adds.
    RowMagic,     ///< Stream-K: a reciprocal of the tiles along M.
    TileTrips,    ///< Stream-K: the trips of a tile, and their reciprocal.
    BatchMagic,   ///< Stream-K: a reciprocal of the tiles of a batch.
    TotalTrips,   ///< Stream-K: the trips of all tiles.
    Shares,       ///< Stream-K: the trips of a workgroup, the grid and the split tiles.
    ExtraTrips,   ///< Stream-K: the trips that do not divide among the grid.
    BatchOffsets, ///< With these, any launch may say that its tensors are arrays of pointers.
    Seed,         ///< Of stochastic rounding.
};

/// How one release of TensileLite's host launches a kernel.
struct Convention {
    config::Release release;
    std::string_view name;                    ///< As `--runtime` and the metadata spell it.
    std::string_view token;                   ///< In a kernel's name.
    std::span<const ArgumentGroup> arguments; ///< In order. The host does not pass the others.
    bool flatGrid;                            ///< Otherwise gfx12 gets three dimensions.
    bool passesIdleWorkspace;                 ///< Stream-K has a workspace and flags even if it splits no tile.
    int firstStreamK;                         ///< It refuses the modes below this.
    int countersPerGemm;                      ///< The 32-bit counters that each GEMM of a group has to itself.
    bool passesIdleFactorDim;                 ///< A conversion kernel gets it with any factors of alpha.
    bool convertsBatchMode;                   ///< A conversion kernel is told whether C and D are arrays of pointers.
    bool slicesStreamK;      ///< Where tiles are few, it may give Stream-K a slice for each workgroup, and no flags.
    bool choosesFactor;      ///< It knows GlobalSplitU -1.
    bool marksFnuz;          ///< In a helper's name, those 8-bit floats end in N.
    bool namesEachEvenWidth; ///< Below 32 columns, the bias reduction's name follows N.
};

/// One for each release of TensileLite, in order.
std::span<const Convention> conventions();

inline const Convention& conventionOf(config::Release runtime) {
    return conventions()[static_cast<std::size_t>(runtime)];
}

} // namespace kernelpin::solution

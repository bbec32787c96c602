#include "generator/solution/convention.hpp"

#include <array>

namespace kernelpin::solution {
namespace {

using enum ArgumentGroup;

constexpr std::array orderOfFour{Problem,    Epilogue,   Counters, RowMagic,   TileTrips,
                                 BatchMagic, TotalTrips, Shares,   ExtraTrips, Seed};
constexpr std::array orderOfFive{Problem, TileTrips, Shares, Epilogue, Counters, BatchOffsets, Seed};

constexpr auto conventionRows = std::to_array<Convention>({
    {.release = config::Release::Four,
     .name = "4.33",
     .token = "",
     .arguments = orderOfFour,
     .flatGrid = false,
     .passesIdleWorkspace = true,
     .firstStreamK = 1,
     .countersPerGemm = 40'960,
     .passesIdleFactorDim = true,
     .convertsBatchMode = false,
     .slicesStreamK = false,
     .choosesFactor = false,
     .marksFnuz = false,
     .namesEachEvenWidth = true},
    {.release = config::Release::Five,
     .name = "5.0",
     .token = "RT5",
     .arguments = orderOfFive,
     .flatGrid = true,
     .passesIdleWorkspace = false,
     .firstStreamK = 3,
     .countersPerGemm = 409'600,
     .passesIdleFactorDim = false,
     .convertsBatchMode = true,
     .slicesStreamK = true,
     .choosesFactor = true,
     .marksFnuz = true,
     .namesEachEvenWidth = false},
});

} // namespace

std::span<const Convention> conventions() {
    return conventionRows;
}

} // namespace kernelpin::solution

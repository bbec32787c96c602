#include "generator/solution/swizzle.hpp"

#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

Refusal findUnbuiltRoute(const Solution& solution, const InputTile& tile) {
    const config::Parameters& parameters = solution.parameters;
    const int separation =
        tile.side == Side::A ? parameters.waveSeparateGlobalReadA : parameters.waveSeparateGlobalReadB;
    if (tile.isPacked()) {
        return unsupported(nameFor(tile, "SwizzleTensor"), "1");
    }
    if (tile.route == Route::TensorMover) {
        return unsupported("TDMInst", std::to_string(parameters.tdmInst));
    }
    if (tile.route == Route::DirectToLds) {
        return unsupported("DirectToLds", std::to_string(parameters.directToLds));
    }
    // A wave's block of rows may start inside a band.
    if (tile.route == Route::Staged && separation != 0) {
        return unsupported(nameFor(tile, "WaveSeparateGlobalRead"), std::to_string(separation));
    }
    return parameters.bAddrInterleave ? unsupported("BAddrInterleave", "1") : Refusal{};
}

Refusal swizzleTile(Solution& solution, InputTile& tile) {
    config::Parameters& parameters = solution.parameters;
    if (!tile.kContiguous) {
        return reject(Rejection::SwizzleLayout, nameFor(tile, "SwizzleTensor"), 1,
                      "the host swizzles only an input that is contiguous along K");
    }
    if (Refusal refusal = findUnbuiltRoute(solution, tile)) {
        return refusal;
    }
    if (tile.rows % swizzleBandRows != 0) {
        return rejectTile(solution, Rejection::SwizzleLayout,
                          fmt::format("a macro tile of {} is not whole bands of {} rows", tile.rows, swizzleBandRows));
    }
    if (solution.depth() % (swizzleRun(tile) * parameters.localSplitU) != 0) {
        return reject(Rejection::SwizzleLayout, "DepthU", solution.depth(),
                      fmt::format("a wave's part of it must be whole runs of {} elements", swizzleRun(tile)));
    }
    tile.isSwizzled = true;
    tile.rowGrain = {swizzleBandRows, 1};
    // The point of the layout is that each lane loads a whole run, next to its neighbour's.
    int& width = tile.side == Side::A ? parameters.globalReadVectorWidthA : parameters.globalReadVectorWidthB;
    if (width == config::automatic && tile.route == Route::DirectToVgpr) {
        width = swizzleRun(tile);
    }
    return {};
}

} // namespace

Refusal swizzleInputs(Solution& solution) {
    const Refusal refusal = solution.problem.swizzleA ? swizzleTile(solution, solution.inputs[0]) : Refusal{};
    return refusal || !solution.problem.swizzleB ? refusal : swizzleTile(solution, solution.inputs[1]);
}

} // namespace kernelpin::solution

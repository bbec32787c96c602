#include "generator/solution/thread_separation.hpp"

#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {

int linePartsOf(const Solution& solution, const InputTile& tile) {
    const config::Parameters& parameters = solution.parameters;
    return std::max(
        1, 2 * (tile.side == Side::A ? parameters.threadSeparateGlobalReadA : parameters.threadSeparateGlobalReadB));
}

int separatedOffset(const Solution& solution, const InputTile& tile, int offset) {
    const int parts = linePartsOf(solution, tile);
    if (parts == 1 || tile.route != Route::DirectToLds) {
        return offset;
    }
    const int line = tile.lineLength() * tile.ldsBytes();
    const int part = line / parts;
    const int load = directLoadBytes(solution, tile);
    return offset / load * load + offset % line / part * (load / parts) + offset % load / line * part + offset % part;
}

Refusal checkThreadSeparation(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    for (const InputTile& tile : solution.inputs) {
        auto [name, value] = pick(tile, "ThreadSeparateGlobalRead", parameters.threadSeparateGlobalReadA,
                                  parameters.threadSeparateGlobalReadB);
        value = tile.route == Route::DirectToVgpr ? 0 : value;
        const int parts = linePartsOf(solution, tile);
        if (parts == 1) {
            continue;
        }
        if (tile.lanesPerLine < parts || tile.lanesPerLine > solution.target->waveSize) {
            return reject(Rejection::TileNotDivisibleIntoLoads, name, value,
                          fmt::format("the {} lanes that load a line must be in one wave, and make {} parts",
                                      tile.lanesPerLine, parts));
        }
        if (tile.route == Route::DirectToLds && tile.globalBytes() > 4) {
            return reject(Rejection::DirectToLdsLayout, name, value, "several lanes already share each element");
        }
        const bool keepsReadsWhole = tile.kContiguous && tile.lanesPerLine * tile.loadWidth == tile.lineLength() &&
                                     tile.lineLength() / parts >= solution.readRun;
        if (tile.route == Route::DirectToLds && !keepsReadsWhole) {
            return reject(Rejection::DirectToLdsLayout, name, value,
                          fmt::format("one load must take whole lines along K, each of whose {} parts holds a read of "
                                      "{} elements",
                                      parts, solution.readRun));
        }
    }
    return {};
}

} // namespace kernelpin::solution

#include "generator/kernel/loop/load_plan.hpp"

#include "generator/kernel/loop/byte_reader.hpp"
#include "generator/solution/swizzle.hpp"
#include "generator/solution/thread_separation.hpp"

namespace kernelpin::kernel {
namespace {

/// A thread's first line, and the distance to each next one.
struct Lines {
    ThreadMap first;
    int step;
};

Lines dealLines(const Solution& solution, const InputTile& tile) {
    const int waveSize = solution.target->waveSize;
    const int waves = solution.threads / waveSize;
    const int together =
        (tile.waveSeparation == solution::WaveSeparation::None ? solution.threads : waveSize) / tile.lanesPerLine;
    const ThreadMap wave = ThreadMap::field(log2Of(waveSize), waves);
    ThreadMap ofLane = ThreadMap::field(log2Of(tile.lanesPerLine), together);
    if (const int parts = linePartsOf(solution, tile); parts > 1) {
        const int ofWave = waveSize / tile.lanesPerLine;
        ofLane = ThreadMap::field(log2Of(tile.lanesPerLine / parts), ofWave) +
                 ThreadMap::field(log2Of(waveSize), together / ofWave) * ofWave;
    }
    switch (tile.waveSeparation) {
    case solution::WaveSeparation::Blocks: return {ofLane + wave * (tile.lineCount() / waves), together};
    case solution::WaveSeparation::Turns: return {ofLane * waves + wave, together * waves};
    default: return {ofLane, together};
    }
}

} // namespace

LinePoint<int> placeInMemory(const InputTile& tile, LinePoint<int> point) {
    if (!tile.isSwizzled) {
        return point;
    }
    constexpr int band = solution::swizzleBandRows;
    const int run = swizzleRun(tile);
    return {point.line / band, (point.position / run * band + point.line % band) * run + point.position % run};
}

LinePoint<ThreadMap> placeInMemory(const Solution& solution, const InputTile& tile, const LinePoint<ThreadMap>& point) {
    const auto placeOf = [&](int thread) {
        return placeInMemory(tile, {point.line.at(thread), point.position.at(thread)});
    };
    return {mapOfBits(solution, [&](int thread) { return placeOf(thread).line; }),
            mapOfBits(solution, [&](int thread) { return placeOf(thread).position; })};
}

LoadPlan planSharedLoads(const Solution& solution, const InputTile& tile) {
    const Lines lines = dealLines(solution, tile);
    const int parts = linePartsOf(solution, tile);
    const int lanesPerPart = tile.lanesPerLine / parts;
    const ThreadMap part = ThreadMap::field(log2Of(solution.target->waveSize / parts), parts);
    LoadPlan plan{{lines.first, (ThreadMap::field(0, lanesPerPart) + part * lanesPerPart) * tile.loadWidth}};
    for (int index = 0; index < tile.lineCount() * tile.lanesPerLine / solution.threads; ++index) {
        for (int along = 0; along < tile.lineLength(); along += tile.lanesPerLine * tile.loadWidth) {
            plan.vectors.push_back({index * lines.step, along});
        }
    }
    return plan;
}

} // namespace kernelpin::kernel

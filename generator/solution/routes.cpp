// How each input gets from global memory to the matrix instructions, and which thread loads what.
#include "generator/solution/steps.hpp"

#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace kernelpin::solution {
namespace {

using config::automatic;

int vectorsPerLine(const InputTile& tile) {
    return tile.lineLength() / tile.loadWidth;
}

/// The threads that share a line take it in `wanted` loads or more, as far as that leaves every thread a line.
int lanesPerLine(const InputTile& tile, int threads, int lines, int wanted) {
    int lanes = std::gcd(vectorsPerLine(tile), threads);
    while (lanes > 1 && (wanted == automatic || vectorsPerLine(tile) / lanes < wanted) &&
           lines % (2 * threads / lanes) == 0) {
        lanes /= 2;
    }
    return lanes;
}

/// A separation that deals the lines just as a lower one does resolves to that.
WaveSeparation simplestSeparation(const Solution& solution, const InputTile& tile, int unseparatedLanes) {
    const int waveSize = solution.target->waveSize;
    const bool oneLineEach = tile.lineCount() * tile.lanesPerLine == solution.threads;
    const bool waveFillsLine = tile.lanesPerLine == waveSize;
    const WaveSeparation asked = oneLineEach && waveFillsLine ? WaveSeparation::Blocks : tile.waveSeparation;
    const bool isPlain = asked == WaveSeparation::Blocks ? oneLineEach : waveFillsLine;
    return solution.threads <= waveSize || (isPlain && tile.lanesPerLine == unseparatedLanes) ? WaveSeparation::None
                                                                                              : asked;
}

Refusal dealLoads(Solution& solution, InputTile& tile) {
    config::Parameters& parameters = solution.parameters;
    auto [name, separation] =
        pick(tile, "WaveSeparateGlobalRead", parameters.waveSeparateGlobalReadA, parameters.waveSeparateGlobalReadB);
    int& coalesced = tile.side == Side::A ? parameters.numLoadsCoalescedA : parameters.numLoadsCoalescedB;
    if (tile.route == Route::DirectToVgpr) {
        tile.lanesPerLine = std::gcd(vectorsPerLine(tile), solution.threads);
        coalesced = 1;
        return separation == 0 ? Refusal{}
                               : reject(Rejection::DirectToVgprLayout, name, separation,
                                        "under DirectToVgpr each wave loads the rows that it multiplies");
    }
    const int waves = separation == 0 ? 1 : std::max(1, solution.threads / solution.target->waveSize);
    if (tile.lineCount() % waves != 0) {
        return reject(Rejection::TileNotDivisibleIntoLoads, name, separation,
                      fmt::format("{} lines do not split evenly among {} waves", tile.lineCount(), waves));
    }
    const auto lanesFor = [&](int wanted) {
        return lanesPerLine(tile, solution.threads / waves, tile.lineCount() / waves, wanted);
    };
    tile.lanesPerLine = lanesFor(coalesced);
    tile.waveSeparation = static_cast<WaveSeparation>(separation);
    tile.waveSeparation =
        simplestSeparation(solution, tile, lanesPerLine(tile, solution.threads, tile.lineCount(), coalesced));
    separation = static_cast<int>(tile.waveSeparation);
    coalesced = tile.lanesPerLine == lanesFor(1) ? 1 : vectorsPerLine(tile) / tile.lanesPerLine;
    return {};
}

} // namespace

Refusal splitWorkgroup(Solution& solution) {
    const int splits = solution.parameters.localSplitU;
    if (!isPowerOfTwo(splits)) {
        return unsupported("LocalSplitU", std::to_string(splits));
    }
    solution.threads *= splits;
    if (solution.threads > mostThreads || solution.depth() % splits != 0) {
        return reject(Rejection::LocalSplitTooLarge, "LocalSplitU", splits,
                      fmt::format("that takes {} threads, and DepthU is {}", solution.threads, solution.depth()));
    }
    return {};
}

Refusal chooseRoutes(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    bool convertsInLds = false;
    for (InputTile& tile : solution.inputs) {
        const bool isA = tile.side == Side::A;
        if (parameters.tdmInst != 0) {
            tile.route = Route::TensorMover;
        } else if (isA ? parameters.directToVgprA : parameters.directToVgprB) {
            tile.route = Route::DirectToVgpr;
            tile.kContiguousInLds = tile.kContiguous;
        } else if (asksDirectToLds(solution, tile)) {
            tile.route = Route::DirectToLds;
        }
        const bool convertsLate = parameters.convertAfterDs || tile.route == Route::DirectToVgpr;
        tile.ldsType = convertsLate ? tile.memoryType : tile.type;
        tile.depth = tile.depthGrain.of(solution.depth());
        convertsInLds |= tile.route != Route::DirectToVgpr && tile.memoryType != tile.type;
    }
    parameters.convertAfterDs &= convertsInLds;
    return {};
}

Refusal dealLoads(Solution& solution) {
    if (solution.parameters.tdmInst != 0) {
        return {};
    }
    const Refusal refusal = dealLoads(solution, solution.inputs[0]);
    return refusal ? refusal : dealLoads(solution, solution.inputs[1]);
}

Refusal chooseLoadAddressing(Solution& solution) {
    // Scalar registers are used only on request, and only where a thread loads from several lines.
    config::Parameters& parameters = solution.parameters;
    const bool hasDistances = std::ranges::any_of(solution.inputs, [&](const InputTile& tile) {
        return tile.route == Route::DirectToVgpr || tile.lineCount() * tile.lanesPerLine > solution.threads;
    });
    if (parameters.useSgprForGro == 0 || !hasDistances) {
        parameters.useSgprForGro = automatic;
    }
    return {};
}

Refusal chooseInputCacheHints(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (const int common = std::exchange(parameters.nonTemporal, automatic); common != automatic) {
        parameters.nonTemporalA = parameters.nonTemporalB = parameters.nonTemporalC = parameters.nonTemporalD = common;
        parameters.nonTemporalMetadata = common;
    }
    solution.inputs[0].cacheHints = parameters.nonTemporalA &= solution.target->cacheHintBits;
    solution.inputs[1].cacheHints = parameters.nonTemporalB &= solution.target->cacheHintBits;
    return {};
}

Refusal checkRingShift(Solution& solution) {
    const config::Parameters& parameters = solution.parameters;
    const auto& [a, b] = solution.inputs;
    if (parameters.bAddrInterleave && (!b.kContiguous || b.lanesPerLine == 1)) {
        return reject(Rejection::InterleaveLayout, "BAddrInterleave", 1,
                      "B must be contiguous along K, with several lanes on each line");
    }
    if (parameters.kRingShift && !(parameters.bAddrInterleave && a.kContiguous)) {
        return reject(Rejection::RingShiftLayout, "KRingShift", 1, "it needs a TN problem and BAddrInterleave");
    }
    return {};
}

} // namespace kernelpin::solution

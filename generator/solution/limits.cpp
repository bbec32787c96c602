#include "generator/solution/limits.hpp"

#include "generator/solution/byte_tile.hpp"
#include "generator/solution/swizzle.hpp"

namespace kernelpin::solution {
namespace {

/// A leading dimension is no shorter than a line, so a tile's span bounds the axis along which its lines run. That is
/// all that bounds swizzled scales, whose lines are dense. Counting at least two lines keeps each under 2 GiB.
void limitLine(Limits& limits, Limits::Axis axis, Grain grain, int bytes, int lines, std::int64_t span) {
    const std::int64_t units = (span - 1) / (std::max(lines, 2) * bytes);
    limits.sizes.at(axis) = std::min(limits.sizes.at(axis), units / grain.units * grain.elements);
}

/// `loaded` is the input, its scales or its index, as the loader sees them.
void limitLoads(Limits& limits, const Solution& solution, const InputTile& loaded) {
    const InputTile& input = solution.input(loaded.side);
    const std::int64_t span = limits.tileSpans.at(input.side == Side::A ? Limits::A : Limits::B);
    if (loaded.isSwizzled) {
        const int padding = swizzlePadding(loaded);
        limitLine(limits, Limits::K, {padding, padding}, loaded.globalBytes(),
                  std::max(input.rows, 2 * swizzleBandRows), span);
    } else if (loaded.kContiguous) {
        limitLine(limits, Limits::K, loaded.depthGrain, loaded.globalBytes(), loaded.rowGrain.of(input.rows), span);
    } else {
        limitLine(limits, input.side == Side::A ? Limits::M : Limits::N, loaded.rowGrain, loaded.globalBytes(),
                  loaded.depthGrain.of(solution.depth()), span);
    }
}

} // namespace

Limits limitsOf(const Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    const Split& split = solution.split;
    // A window ends near the start of its last line, far short of the out-of-range offset. Under a ring shift, the
    // tail's window takes in all of that line.
    const std::int64_t inputSpan = solution.parameters.kRingShift ? outOfRangeOffset : bufferReach;
    Limits limits{.sizes = {largestArgument, largestArgument, problem.batched ? largestArgument : 1, largestArgument},
                  .workgroups = mostWorkgroups(solution.threads, !split.streams()),
                  .tileSpans = {inputSpan, inputSpan, bufferReach}};
    const int columns = solution.b().rows;
    const int lanes = solution.target->waveSize;
    if (split.hasSlices || split.addsAtomically()) {
        limits.workgroups = std::min(limits.workgroups, mostPartialSums / (solution.a().rows * columns));
    }
    if (split.hasConversion() || split.addsAtomically()) {
        // A helper's wave may have a column for each lane.
        limits.tileSpans[Limits::Outputs] = bufferReach / lanes * std::min(columns, lanes);
    }
    if (split.streams()) {
        limits.iterations = largestArgument;
        // A segment's length is rounded up to whole trips.
        limits.sizes[Limits::K] -= largestArgument % solution.depth();
    }

    for (const InputTile& input : solution.inputs) {
        limitLoads(limits, solution, asBytes(input));
        if (const std::optional<InputTile>& scales = solution.scales.at(static_cast<int>(input.side))) {
            limitLoads(limits, solution, *scales);
        }
    }
    if (solution.index) {
        limitLoads(limits, solution, *solution.index);
    }
    for (const config::DataType type : {problem.output, problem.auxiliary.value_or(problem.output)}) {
        limitLine(limits, Limits::M, {}, config::bytesOf(type), columns, limits.tileSpans[Limits::Outputs]);
    }
    if (split.hasSlices || problem.sumsOfD()) {
        // The workspace has lines of M sums. A helper reads no more of them at a time than a wave has lanes.
        limitLine(limits, Limits::M, {}, config::bytesOf(problem.compute), std::max(columns, lanes), bufferReach);
    }
    return limits;
}

} // namespace kernelpin::solution

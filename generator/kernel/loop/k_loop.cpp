#include "generator/kernel/loop/k_loop.hpp"

#include "generator/kernel/epilogue.hpp"
#include "generator/kernel/line_alignment.hpp"
#include "generator/kernel/local_split.hpp"
#include "generator/kernel/loop/buffer_loader.hpp"
#include "generator/kernel/loop/pipeline.hpp"
#include "generator/kernel/loop/tile_source.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/solution/byte_tile.hpp"

namespace kernelpin::kernel {
namespace {

Reg countTrips(Builder& b, const Solution& solution, const OutputTile& outputTile, Reg depth) {
    const int guard = guardLines(solution);
    std::optional<Reg> rows;
    for (const InputTile& tile : solution.inputs) {
        if (const InputTile loaded = asBytes(tile); raggedUnit(solution, loaded) > 1) {
            Reg own = countIn(b, loaded.rowGrain, outputTile.along(tile.side).rows);
            // With mixed types, the side of the smaller unit is ragged less often.
            if (const int excess = raggedUnit(solution, loaded) - 1; excess < guard) {
                own = b.scalar(Op::SAndB32, {own, excess});
            }
            rows = rows ? b.scalar(Op::SOrB32, {*rows, own}) : own;
        }
    }
    if (rows) {
        Reg kept = b.scalar(Op::SAndB32, {*rows, guard});
        kept = guard > 1 ? b.scalar(Op::SCselectB32, {guard, 0}) : kept;
        depth = b.scalar(Op::SSubU32, {depth, b.scalar(Op::SMinU32, {depth, kept})});
    }
    return divideByConstant(b, depth, solution.depth());
}

/// The tile is padded with zeros, so the products need no masks. Groups that lie wholly beyond K are skipped.
void emitTail(Builder& b, const Solution& solution, DataPath& path, Reg depth, Reg trips, Label done) {
    b.comment("The tail of K");
    const Reg left = guardLines(solution) == 0
                         ? remainderByConstant(b, depth, trips, solution.depth())
                         : b.scalar(Op::SSubU32, {depth, timesConstant(b, trips, solution.depth())});
    b.branchIf(Op::SCmpEqU32, left, 0, done);
    for (TileLoader* loader : path.loaders()) {
        loader->beginTail();
    }
    const bool repeats = tailRepeats(solution);
    const Label again = b.label("tail_again");
    if (repeats) {
        b.place(again);
    }
    if (!path.movesAddresses()) {
        path.barrier();
    }
    // The span of more lines than DepthU may not fit in 32 bits.
    const Reg lines = repeats ? b.scalar(Op::SMinU32, {left, solution.depth()}) : left;
    for (TileLoader* loader : path.loaders()) {
        loader->copyTail(lines);
    }
    path.publish();
    if (repeats) {
        path.advanceLoaders(path.loaders());
    }

    // What is left is a multiple of the least remainder, so some groups are never skipped, and some never reached.
    const int least = leastRemainder(solution);
    const int mostLeft = solution.depth() - (guardLines(solution) == 0 ? least : 0);
    for (int group = 0; group < solution.readGroups && group * solution.groupDepth() < mostLeft; ++group) {
        const int start = group * solution.groupDepth();
        if (group > 0 && start % least < solution.groupDepth()) {
            b.branchIf(Op::SCmpLeI32, left, start, done);
        }
        const DataPath::Landings landings = path.newLandings();
        if (solution.readsAtUse) {
            b.beginRegion();
            b.issueLast();
        }
        path.readGroup(landings, group, 0, [](int, int) {});
        path.multiplyGroup(landings, group, [](int) {});
        if (solution.readsAtUse) {
            b.endRegion();
        }
    }
    if (repeats) {
        for (TileLoader* loader : path.loaders()) {
            loader->cursor().advance();
        }
        b.emit(Op::SSubU32, {left, left, solution.depth()});
        b.branchIf(Op::SCmpGtI32, left, 0, again);
    }
}

/// A loop that sums an input runs whatever alpha is. With alpha zero, a NaN or infinity in it must not reach D.
void dropProductsIfAlphaIsZero(Builder& b, const Entry& entry, Accumulators& accumulators) {
    const Label kept = b.label("products_kept");
    b.branchIf(Op::SCmpLgU32, entry.magnitude(b, Argument::Alpha), 0, kept);
    accumulators.clear();
    b.place(kept);
}

} // namespace

void emitKLoop(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
               Accumulators& accumulators, const std::optional<DepthShare>& share) {
    raisePriorityForLoop(b, solution);
    const Label summed = b.label("summed");
    std::optional<InputSums> sums;
    if (solution.problem.sumsInput()) {
        sums.emplace(b, solution);
    } else {
        b.comment("With alpha zero, A and B need not exist");
        b.branchIf(Op::SCmpEqU32, entry.magnitude(b, Argument::Alpha), 0, summed);
    }

    DepthWalk walk;
    if (share) {
        walk = {divideByConstant(b, share->first, solution.depth()), share->tripStride};
    }
    if (solution.parameters.kRingShift) {
        walk.ringShift = ringShift(b, solution, entry, outputTile);
    }
    DataPath path({b, solution, entry, outputTile, walk, sums ? &*sums : nullptr}, accumulators);
    const bool hasTail =
        solution.parameters.assertSummationElementMultiple % solution.depth() != 0 || guardLines(solution) > 0;
    const Label afterTrips = hasTail ? b.label("tail") : summed;
    const Reg depth = share ? share->length : entry.word(Argument::K);
    b.comment("Whole trips");
    const Reg trips = countTrips(b, solution, outputTile, depth);
    for (TileLoader* loader : path.loaders()) {
        loader->cursor().measure(trips);
    }
    b.branchIf(Op::SCmpEqU32, trips, 0, afterTrips);
    emitPipeline(b, solution, path, trips, staggeredStart(b, entry, outputTile, trips), hasTail, afterTrips);
    if (hasTail) {
        b.place(afterTrips);
        emitTail(b, solution, path, depth, trips, summed);
    }
    b.place(summed);
    if (solution.matrix->product == target::Product::PackedF16) {
        accumulators.joinHalves();
    }
    if (sums) {
        sums->deliver(entry, outputTile);
        dropProductsIfAlphaIsZero(b, entry, accumulators);
    }
    if (solution.parameters.localSplitU > 1) {
        reduceSplits(b, solution, entry.threadId, accumulators);
    }
}

} // namespace kernelpin::kernel

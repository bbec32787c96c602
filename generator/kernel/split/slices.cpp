#include "generator/kernel/split/slices.hpp"

#include "generator/kernel/batch_pointers.hpp"
#include "generator/kernel/launch_words.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/split/signal.hpp"
#include "generator/kernel/split/workspace.hpp"

namespace kernelpin::kernel {
namespace {

using solution::Reduction;

/// Each wave has a counter of its own, so no wave ever waits for another.
void finishIfLast(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile) {
    b.comment("The last wave to arrive finishes this part of the tile");
    const Label done = b.label("not_last");
    const Seat seat(b, solution, entry);
    const Reg slices = readField(b, entry, splitFactor);
    Signal counter(b, entry, seat, multiplyAdd(b, tileNumber(b, outputTile), solution.resultWaves(), seat.wave));
    b.branchIf(Op::SCmpLgU32, b.scalar(Op::SAddU32, {counter.countArrival(), 1}), slices, done);
    counter.consume(slices);
    emitEpilogueOfSums(b, solution, entry, outputTile,
                       [&](const SumBatch& batch) { addSlices(b, solution, entry, outputTile, slices, batch); });
    b.place(done);
}

/// With a factor of 1 the host runs no helper, and passes the real D in place of the workspace.
void endIfUnsplit(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Accumulators& accumulators) {
    const Label isSplit = b.label("is_split");
    b.branchIf(Op::SCmpGtI32, readField(b, entry, splitFactor), 1, isSplit);
    Entry arguments = entry;
    if (!entry.has(Argument::D)) {
        arguments = entry.reloaded(b);
        arguments = arguments.with(Argument::D, arguments.pointer(Argument::Workspace));
        pointAtBatch(b, solution, arguments, outputTile);
    }
    emitEpilogue(b, solution, arguments, outputTile, accumulators);
    b.emit(Op::SEndpgm);
    b.place(isSplit);
}

} // namespace

DepthShare shareOfSlice(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile) {
    b.comment("This slice of K");
    const int depth = solution.depth();
    const Reg slice = *outputTile.slice;
    const Reg slices = readField(b, entry, splitFactor);
    const Reg trips = divideByConstant(b, entry.word(Argument::K), depth);
    const Reg tail = remainderByConstant(b, entry.word(Argument::K), trips, depth);
    const auto [each, extra] = divide(b, trips, slices);
    const Reg stretchStart = evenStart(b, slice, each, extra);
    const Reg ownTrips = evenCount(b, slice, each, extra);
    const Reg lastSlice = b.scalar(Op::SSubU32, {slices, 1});

    // The tail goes to the slice whose next trip it would be.
    testField(b, entry, splitCoalesced);
    const Reg firstTrip = b.scalar(Op::SCselectB32, {stretchStart, slice});
    const Reg stride = b.scalar(Op::SCselectB32, {1, slices});
    const Reg sliceWithTail = b.scalar(Op::SCselectB32, {lastSlice, extra});
    b.emit(Op::SCmpEqU32, {slice, sliceWithTail});
    const Reg ownTail = b.scalar(Op::SCselectB32, {tail, 0});
    return {b.scalar(Op::SMulI32, {firstTrip, depth}), multiplyAdd(b, ownTrips, depth, ownTail), stride};
}

void storeSlice(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                Accumulators& accumulators) {
    b.comment("The partial sums go to the workspace");
    emitEpilogue(b, scalesBeforeConversion(solution) ? termOf(solution) : sumsOf(solution, solution.sumType()),
                 withSliceAsD(b, solution, entry, outputTile.slice), outputTile, accumulators);
}

void deliverSlice(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Accumulators& accumulators) {
    if (solution.split.runsUnsplit) {
        endIfUnsplit(b, solution, entry, outputTile, accumulators);
    }
    if (solution.split.addsAtomically()) {
        const bool addsToD = solution.split.reduction == Reduction::AtomicsInD;
        emitEpilogue(b, termOf(solution), addsToD ? entry : withSliceAsD(b, solution, entry), outputTile, accumulators);
        return;
    }
    storeSlice(b, solution, entry, outputTile, accumulators);
    if (solution.split.reduction == Reduction::LastArrival) {
        finishIfLast(b, solution, entry, outputTile);
    }
}

} // namespace kernelpin::kernel

// Only a workgroup's first split segment can start inside a tile, so each has at most one partial tile to hand over,
// and hands it over before it waits for any. A flag has a bit for each wave, so the hand-over needs no barrier.
#include "generator/kernel/split/stream_k.hpp"

#include "generator/kernel/batch_pointers.hpp"
#include "generator/kernel/epilogue.hpp"
#include "generator/kernel/local_split.hpp"
#include "generator/kernel/loop/first_trip.hpp"
#include "generator/kernel/loop/k_loop.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/scales.hpp"
#include "generator/kernel/split/signal.hpp"
#include "generator/kernel/split/slices.hpp"
#include "generator/kernel/split/stream_schedule.hpp"

namespace kernelpin::kernel {
namespace {

using solution::Reduction;

/// The bits of DebugStreamK.
enum Omission { FixUp = 1, PartialStores = 2 };

class StreamKernel {
public:
    StreamKernel(Builder& b, const Solution& solution, const Entry& entry)
        : b_(b), solution_(solution), entry_(entry), schedule_(b, solution, entry) {}

    void emit() {
        const Label next = b_.label("next_segment");
        const Label delivered = b_.label("delivered");
        const Label finished = b_.label("finished");
        b_.place(next);
        // Arguments that were kept would take their registers for the whole loop. So each half loads its own.
        const Entry summing = entry_.reloaded(b_);
        const Segment segment = schedule_.take(summing, finished);
        const OutputTile outputTile = locateTile(b_, solution_, summing, segment.tile);
        pointAtBatch(b_, solution_, summing, outputTile, Tensors::Inputs);
        Accumulators accumulators(b_, solution_);
        emitKLoop(b_, solution_, summing, outputTile, accumulators, shareOf(summing, segment));

        std::optional<FirstTripPrefetch> prefetch;
        if (solution_.parameters.prefetchAcrossPersistent) {
            prefetchNextSegment(prefetch.emplace(b_, solution_));
        }
        skipLaterSplits(b_, solution_, entry_.threadId, delivered);
        const Entry delivering = entry_.reloaded(b_);
        if (solution_.split.mayBeSliced) {
            endWithSliceIfAsked(delivering, outputTile, accumulators);
        }
        if (solution_.split.reduction == Reduction::FixUp) {
            handOverUnlessFirst(delivering, segment, accumulators, delivered);
            collectFromOthers(delivering, segment, accumulators);
        }
        pointAtBatch(b_, solution_, delivering, outputTile);
        const bool addsToD = solution_.split.reduction == Reduction::AtomicsInD;
        emitEpilogue(b_, addsToD ? termOf(solution_) : solution_, delivering, outputTile, accumulators);

        b_.place(delivered);
        if (prefetch) {
            prefetch->finish();
        }
        if (solution_.split.mayBeSliced && solution_.parameters.localSplitU > 1) {
            endIfSliced(finished);
        }
        // With no prefetch, each trip and the tail have a barrier of their own before they write.
        if (solution_.parameters.prefetchGlobalRead > 0) {
            b_.comment("The next segment writes to LDS that other waves may still be reading");
            b_.emit(solution_.threads > solution_.target->waveSize ? Op::SBarrier : Op::LdsFence);
        }
        b_.emit(Op::SBranch, {next});
        b_.place(finished);
    }

private:
    bool omits(Omission part) const { return (solution_.parameters.debugStreamK & part) != 0; }

    std::optional<DepthShare> shareOf(const Entry& entry, const Segment& segment) {
        if (solution_.split.reduction == Reduction::None) {
            return std::nullopt;
        }
        const Reg first = b_.scalar(Op::SMulI32, {segment.first, solution_.depth()});
        const Reg rest = b_.scalar(Op::SSubU32, {entry.word(Argument::K), first});
        return DepthShare{first,
                          b_.scalar(Op::SMinU32, {b_.scalar(Op::SMulI32, {segment.trips, solution_.depth()}), rest})};
    }

    void endWithSliceIfAsked(const Entry& entry, OutputTile outputTile, Accumulators& accumulators) {
        const Label hasFlags = b_.label("has_flags");
        b_.scalar(Op::SOrB32, {entry.word(Argument::Signals, 0), entry.word(Argument::Signals, 1)});
        b_.emit(Op::SCbranchScc1, {hasFlags});
        outputTile.slice = schedule_.slice(entry);
        storeSlice(b_, solution_, entry, outputTile, accumulators);
        b_.emit(Op::SEndpgm);
        b_.place(hasFlags);
    }

    /// The waves that hold no results end here too, or they would take the same slice again.
    void endIfSliced(Label finished) { branchIfNull(b_, entry_.reloaded(b_), Argument::Signals, finished); }

    void prefetchNextSegment(FirstTripPrefetch& prefetch) {
        const Label prefetched = b_.label("prefetched");
        const Entry entry = entry_.reloaded(b_);
        const Segment segment = schedule_.peek(entry, prefetched);
        const OutputTile outputTile = locateTile(b_, solution_, entry, segment.tile);
        pointAtBatch(b_, solution_, entry, outputTile);
        prefetch.issue(entry, outputTile, shareOf(entry, segment), prefetched);
        b_.place(prefetched);
    }

    Reg bitOf(const Seat& seat) { return b_.scalar(Op::SLshlB32, {1, seat.wave}); }

    void handOverUnlessFirst(const Entry& entry, const Segment& segment, const Accumulators& accumulators,
                             Label delivered) {
        b_.comment("The workgroup that began a tile finishes it");
        const Label began = b_.label("began_tile");
        b_.branchIf(Op::SCmpEqU32, segment.first, 0, began);
        if (!omits(PartialStores)) {
            const Seat seat(b_, solution_, entry);
            PartialSums(b_, solution_, entry, seat, schedule_.workgroup()).store(accumulators);
            Signal flag(b_, entry, seat, schedule_.workgroup());
            flag.raise(bitOf(seat));
        }
        b_.emit(Op::SBranch, {delivered});
        b_.place(began);
    }

    void collectFromOthers(const Entry& entry, const Segment& segment, Accumulators& accumulators) {
        if (omits(FixUp)) {
            return;
        }
        b_.comment("The fix-up: the following workgroups have the rest of the tile");
        const Label next = b_.label("next_part");
        const Label complete = b_.label("tile_complete");
        const Reg missing = b_.scalar(Op::SSubU32, {entry.word(Argument::TripsPerTile), segment.trips});
        b_.branchIf(Op::SCmpEqU32, missing, 0, complete);
        const Seat seat(b_, solution_, entry);
        const Reg other = b_.scalar(Op::SAddU32, {schedule_.workgroup(), 1});

        b_.place(next);
        if (!omits(PartialStores)) {
            Signal flag(b_, entry, seat, other);
            const Reg bit = bitOf(seat);
            flag.await(bit);
            flag.consume(bit);
        }
        PartialSums(b_, solution_, entry, seat, other).addTo(accumulators);
        b_.emit(Op::SSubU32, {missing, missing, schedule_.tripsOf(entry, other)});
        b_.emit(Op::SAddU32, {other, other, 1});
        b_.branchIf(Op::SCmpGtI32, missing, 0, next);
        b_.place(complete);
    }

    Builder& b_;
    const Solution& solution_;
    const Entry& entry_;
    StreamSchedule schedule_;
};

} // namespace

void emitStreamK(Builder& b, const Solution& solution, const Entry& entry) {
    StreamKernel(b, solution, entry).emit();
}

} // namespace kernelpin::kernel

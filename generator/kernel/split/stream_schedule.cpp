#include "generator/kernel/split/stream_schedule.hpp"

#include "generator/kernel/die_mapping.hpp"
#include "generator/kernel/output_tile.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/scales.hpp"

namespace kernelpin::kernel {
namespace {

using solution::StreamK;

// A host may leave out these two arguments, which follow from the others.

Reg totalTrips(Builder& b, const Solution& solution, const Entry& entry) {
    if (entry.has(Argument::TotalTrips)) {
        return entry.word(Argument::TotalTrips);
    }
    Reg tiles = tilesOfMatrix(b, solution, entry.word(Argument::M), entry.word(Argument::N));
    if (solution.problem.batched) {
        tiles = b.scalar(Op::SMulI32, {tiles, entry.word(Argument::Batches)});
    }
    return b.scalar(Op::SMulI32, {tiles, entry.word(Argument::TripsPerTile)});
}

Reg extraTrips(Builder& b, const Entry& entry) {
    if (entry.has(Argument::ExtraTrips)) {
        return entry.word(Argument::ExtraTrips);
    }
    const Reg split = b.scalar(Op::SMulI32, {entry.word(Argument::SplitTiles), entry.word(Argument::TripsPerTile)});
    const Reg even = b.scalar(Op::SMulI32, {entry.word(Argument::TripsPerWorkgroup), entry.word(Argument::Workgroups)});
    return b.scalar(Op::SSubU32, {split, even});
}

} // namespace

StreamSchedule::StreamSchedule(Builder& b, const Solution& solution, const Entry& entry)
    : b_(b), solution_(solution), workgroup_(streamPositionOnDies(b, solution, entry)) {
    b.comment("The trips of this workgroup");
    if (solution.parameters.streamKForceDpOnly) {
        dealWholeTiles(entry, b.scalar(Op::SMovB32, {totalTrips(b_, solution_, entry)}));
    } else if (solution.split.dealsWholeTiles()) {
        dealTwoTiles(entry);
    } else {
        dealEverything(entry);
    }
}

Reg StreamSchedule::tripsOfTiles(const Entry& entry, Reg tiles, Reg end) {
    const Reg perTile = entry.word(Argument::TripsPerTile);
    // The two-tile modes leave a whole tile to every workgroup or to none. So the product fits, or the range is empty.
    return solution_.parameters.streamKForceDpOnly ? productOr(b_, tiles, perTile, end)
                                                   : b_.scalar(Op::SMulI32, {tiles, perTile});
}

void StreamSchedule::dealWholeTiles(const Entry& entry, Reg trips) {
    whole_ = {tripsOfTiles(entry, workgroup_, trips), trips};
}

/// A position that wraps is past the end.
void StreamSchedule::skipWholeTrips(Reg trips) {
    b_.emit(Op::SAddU32, {whole_->next, whole_->next, trips});
    b_.emit(Op::SCselectB32, {whole_->next, whole_->end, whole_->next});
}

void StreamSchedule::dealEverything(const Entry& entry) {
    const Reg each = entry.word(Argument::TripsPerWorkgroup);
    const Reg total = totalTrips(b_, solution_, entry);
    const Reg first = b_.scalar(Op::SMinU32, {productOr(b_, workgroup_, each, total), total});
    const Reg trips = b_.scalar(Op::SMinU32, {each, b_.scalar(Op::SSubU32, {total, first})});
    split_ = {first, b_.scalar(Op::SAddU32, {first, trips})};
}

void StreamSchedule::dealTwoTiles(const Entry& entry) {
    const Reg perTile = entry.word(Argument::TripsPerTile);
    const Reg total = totalTrips(b_, solution_, entry);
    const Reg splitTrips = b_.scalar(Op::SMulI32, {entry.word(Argument::SplitTiles), perTile});
    const Reg first = evenStart(b_, workgroup_, entry.word(Argument::TripsPerWorkgroup), extraTrips(b_, entry));
    dealWholeTiles(entry, b_.scalar(Op::SSubU32, {total, splitTrips}));
    if (solution_.split.streamK == StreamK::SplitTilesFirst) {
        b_.emit(Op::SMovB32, {whole_->end, total});
        skipWholeTrips(splitTrips);
    } else {
        b_.emit(Op::SAddU32, {first, first, whole_->end});
    }
    split_ = {first, b_.scalar(Op::SAddU32, {first, tripsOf(entry, workgroup_)})};
}

void StreamSchedule::testForWholeTile() {
    if (solution_.split.streamK == StreamK::SplitTilesFirst) {
        b_.emit(Op::SCmpEqU32, {split_->next, split_->end});
    } else {
        b_.emit(Op::SCmpLtU32, {whole_->next, whole_->end});
    }
}

/// The host then passes the slices of a tile in place of the split tiles.
Reg StreamSchedule::slice(const Entry& entry) {
    return divide(b_, workgroup_, entry.word(Argument::SplitTiles)).remainder;
}

Segment StreamSchedule::takeSlice(const Entry& entry, Label finished) {
    b_.comment("With no flags, a workgroup has one slice of one tile. The grid may have some to spare");
    const Reg slices = entry.word(Argument::SplitTiles);
    const Reg perTile = entry.word(Argument::TripsPerTile);
    const Reg each = entry.word(Argument::TripsPerWorkgroup);
    const auto [tile, own] = divide(b_, workgroup_, slices);
    const Reg firstTrip = b_.scalar(Op::SMulI32, {tile, perTile});
    b_.branchIf(Op::SCmpLeU32, totalTrips(b_, solution_, entry), firstTrip, finished);
    const Reg extra = b_.scalar(Op::SSubU32, {perTile, b_.scalar(Op::SMulI32, {each, slices})});
    return {tile, evenStart(b_, own, each, extra), evenCount(b_, own, each, extra)};
}

Segment StreamSchedule::take(const Entry& entry, Label finished) {
    if (!solution_.split.mayBeSliced) {
        return takeFromRanges(entry, finished);
    }
    const Label sliced = b_.label("sliced");
    const Label taken = b_.label("segment_taken");
    branchIfNull(b_, entry, Argument::Signals, sliced);
    const Segment segment = takeFromRanges(entry, finished);
    b_.emit(Op::SBranch, {taken});
    b_.place(sliced);
    const Segment other = takeSlice(entry, finished);
    for (const auto member : {&Segment::tile, &Segment::first, &Segment::trips}) {
        b_.emit(Op::SMovB32, {segment.*member, other.*member});
    }
    b_.place(taken);
    return segment;
}

Segment StreamSchedule::peek(const Entry& entry, Label finished) {
    if (solution_.split.mayBeSliced) {
        branchIfNull(b_, entry, Argument::Signals, finished);
    }
    return firstOfRanges(entry, finished);
}

Segment StreamSchedule::firstOfRanges(const Entry& entry, Label finished) {
    b_.comment("The next segment");
    Range range = split_ ? *split_ : *whole_;
    if (split_ && whole_) {
        testForWholeTile();
        range = {b_.scalar(Op::SCselectB32, {whole_->next, split_->next}),
                 b_.scalar(Op::SCselectB32, {whole_->end, split_->end})};
    }
    b_.branchIf(Op::SCmpLeU32, range.end, range.next, finished);

    const Reg perTile = entry.word(Argument::TripsPerTile);
    const auto [tile, first] = divide(b_, range.next, perTile);
    const Reg trips = b_.scalar(
        Op::SMinU32, {b_.scalar(Op::SSubU32, {perTile, first}), b_.scalar(Op::SSubU32, {range.end, range.next})});
    return {tile, first, trips};
}

Segment StreamSchedule::takeFromRanges(const Entry& entry, Label finished) {
    const auto [tile, first, trips] = firstOfRanges(entry, finished);
    if (!whole_) {
        b_.emit(Op::SAddU32, {split_->next, split_->next, trips});
        return {tile, first, trips};
    }
    Reg wholeStep = tripsOfTiles(entry, entry.word(Argument::Workgroups), whole_->end);
    if (split_) {
        testForWholeTile();
        wholeStep = b_.scalar(Op::SCselectB32, {wholeStep, 0});
        b_.emit(Op::SAddU32, {split_->next, split_->next, b_.scalar(Op::SCselectB32, {0, trips})});
    }
    skipWholeTrips(wholeStep);
    return {tile, first, trips};
}

Reg StreamSchedule::tripsOf(const Entry& entry, Reg workgroup) {
    const Reg each = entry.word(Argument::TripsPerWorkgroup);
    return whole_ ? evenCount(b_, workgroup, each, extraTrips(b_, entry)) : each;
}

} // namespace kernelpin::kernel

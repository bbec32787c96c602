#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// Consecutive trips of one tile. All are scalar registers.
struct Segment {
    Reg tile;
    Reg first; ///< Within the tile.
    Reg trips;
};

/// The segments that Stream-K deals to one workgroup. Trips are numbered through all tiles, one tile after another.
/// A workgroup has one stretch of the split tiles' trips, and in the two-tile modes also every gth whole tile.
class StreamSchedule {
public:
    /// Emits the set-up, which is all that stays in registers from one segment to the next.
    StreamSchedule(Builder& b, const Solution& solution, const Entry& entry);

    /// This workgroup's number, after the XCC mappings.
    Reg workgroup() const { return workgroup_; }
    /// Takes the next segment, or branches to `finished`.
    Segment take(const Entry& entry, Label finished);
    /// The same, but the segment is left for `take`.
    Segment peek(const Entry& entry, Label finished);
    /// In a launch with slices, which has no flags: that of this workgroup's only segment.
    Reg slice(const Entry& entry);
    /// How many of the split tiles' trips any workgroup has. Only the last one may have fewer.
    Reg tripsOf(const Entry& entry, Reg workgroup);

private:
    struct Range {
        Reg next;
        Reg end;
    };

    Segment takeSlice(const Entry& entry, Label finished);
    Segment firstOfRanges(const Entry& entry, Label finished);
    Segment takeFromRanges(const Entry& entry, Label finished);
    /// The trips of so many whole tiles, at most one for each workgroup. Any number from `end` up may stand for more.
    Reg tripsOfTiles(const Entry& entry, Reg tiles, Reg end);
    void skipWholeTrips(Reg trips);
    void dealWholeTiles(const Entry& entry, Reg trips);
    void dealEverything(const Entry& entry);
    void dealTwoTiles(const Entry& entry);
    /// Sets SCC if the next segment is a whole tile.
    void testForWholeTile();

    Builder& b_;
    const Solution& solution_;
    Reg workgroup_;
    std::optional<Range> split_;
    std::optional<Range> whole_;
};

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/edge_guard.hpp"
#include "generator/kernel/loop/feed.hpp"
#include "generator/kernel/loop/load_plan.hpp"

namespace kernelpin::kernel {

/// The range check takes or drops a load in units: dwords, or on some targets the whole of it. Where a unit can hold
/// both the last row of a line and bytes beyond it, this is its size in elements; otherwise 1.
int raggedUnit(const Solution& solution, const InputTile& tile);

/// Whole trips load the last row of a line as part of a unit, and so may reach past it. This is how many lines they
/// must then leave to the tail, at most, so as to stay inside the tensor. It counts in elements of K, of which a sparse
/// input has two to a line.
int guardLines(const Solution& solution);

/// What K leaves after its whole trips is a multiple of this.
int leastRemainder(const Solution& solution);

/// A remainder that is short of the guard lines comes with a whole trip, so the tail has to run twice or more.
inline bool tailRepeats(const Solution& solution) {
    return guardLines(solution) > leastRemainder(solution);
}

/// The part of a loader that fetches a tile with buffer loads. Rows beyond the edge read zero or a neighbour's data,
/// and reach only results that are never stored.
class BufferLoader : public TileLoader {
public:
    TripCursor& cursor() override { return *cursor_; }
    void beginTrips(Reg firstTrip, Reg trips) override;
    int loads() const override { return static_cast<int>(plan_.vectors.size()); }
    void beginTail() override;

protected:
    /// Elements of one of the tail's vectors, which start at the low end of `data`.
    struct Piece {
        int vector;
        int first;
        int count;
        Reg data;
    };

    /// Emits what the main loop and the tail share: offsets, and the address of the tile.
    BufferLoader(const LoopContext& context, const InputTile& tile, LoadPlan plan);

    const LoadPlan& plan() const { return plan_; }
    int vectorBytes() const { return tile_.loadWidth * tile_.globalBytes(); }
    /// A tuple for each vector.
    std::vector<Reg> newVectors();
    Reg descriptor() const { return descriptor_; }
    ir::CachePolicy cachePolicy() const { return {static_cast<std::uint8_t>(tile_.cacheHints)}; }
    Address addressOf(int vector);
    void loadVector(int vector, Reg destination);
    /// Loads each vector to its tuple of `data`, and passes it on. Unless `whole`, narrow loads are passed on singly.
    void loadTail(Reg depthLeft, std::span<const Reg> data, bool whole, const std::function<void(const Piece&)>& pass);

    Builder& b_;
    const Solution& solution_;
    const InputTile tile_;

private:
    /// What the tail adds to a load's offset.
    struct TailOffsets {
        Reg position; ///< Of each thread along a line.
        std::optional<EdgeGuard> edge;
        std::map<int, Reg> jumps; ///< Under KRingShift, by a vector's position.
    };

    /// The stretch of a line that an instruction's offset reaches, and the line. Only swizzled lines have several.
    using Stretch = std::pair<int, int>;

    /// With the vector's offset in it.
    std::pair<Stretch, int> stretchOf(int vector) const;
    void emitLineOffsets();
    /// With any scalar distance apart, or added to the lane's offset.
    Address splitAddressOf(int vector) const;
    Address vectorAddressOf(int vector);
    Reg rowsInBytes(int unit);
    int tailWidth() const;
    TailOffsets openTail(Reg depthLeft);
    Reg ringJump(TailOffsets& offsets, int position);
    std::vector<Reg> loadPieces(int vector, Reg data, TailOffsets& offsets);

    LoadPlan plan_;
    Reg threadId_;
    Reg rows_;
    std::optional<Reg> ringShift_;
    Reg leadingBytes_;
    Reg descriptor_;
    std::optional<TripCursor> cursor_;
    std::map<Stretch, Address> lines_;
    Reg ringBytes_; ///< From the start of K to the tail.
};

} // namespace kernelpin::kernel

#include "generator/kernel/loop/first_trip.hpp"

#include "generator/kernel/loop/tile_source.hpp"
#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"
#include "generator/solution/byte_tile.hpp"

namespace kernelpin::kernel {

FirstTripPrefetch::FirstTripPrefetch(Builder& b, const Solution& solution) : b_(b), solution_(solution) {
    for (const int side : {0, 1}) {
        const InputTile tile = asBytes(solution.inputs[side]);
        for (int first = 0; first < tile.lineCount() * touchesPerLine(tile); first += solution.threads) {
            landings_[side].push_back(b.vector(Op::VMovB32, {0}));
        }
    }
}

/// A power of two, so that a shift finds a thread's line.
int FirstTripPrefetch::touchesPerLine(const InputTile& tile) const {
    const int cacheLine = solution_.target->cacheLineBytes;
    const int cacheLines = solution::roundUp(tile.lineLength() * tile.globalBytes(), cacheLine) / cacheLine;
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(cacheLines)));
}

void FirstTripPrefetch::issue(const Entry& entry, const OutputTile& outputTile, const std::optional<DepthShare>& share,
                              Label none) {
    b_.comment("Prefetch its first trip");
    b_.branchIf(Op::SCmpEqU32, entry.magnitude(b_, Argument::Alpha), 0, none);
    const Reg trips = divideByConstant(b_, share ? share->length : entry.word(Argument::K), solution_.depth());
    b_.branchIf(Op::SCmpEqU32, trips, 0, none);
    const Reg trip = staggeredStart(b_, entry, outputTile, trips);
    if (share) {
        b_.emit(Op::SAddU32, {trip, trip, divideByConstant(b_, share->first, solution_.depth())});
    }
    for (const InputTile& input : solution_.inputs) {
        touch(entry, outputTile, asBytes(input), trip);
    }
}

void FirstTripPrefetch::touch(const Entry& entry, const OutputTile& outputTile, const InputTile& tile, Reg trip) {
    const TileSource source = locateTile({b_, solution_, entry, outputTile}, tile);
    const Reg rows = b_.scalar(Op::SMinU32, {source.rows, tile.rows});
    const Reg depth = b_.scalar(Op::SMovB32, {tile.depth});
    const Reg lineBytes = timesPowerOfTwo(b_, tile.kContiguous ? depth : rows, tile.globalBytes());
    const Reg lastLine = b_.scalar(Op::SSubU32, {tile.kContiguous ? rows : depth, 1});
    const Reg lastByte = b_.scalar(Op::SSubU32, {lineBytes, 1});

    const Reg descriptor = newDescriptor(b_);
    const Reg skipped = multiplyWide(b_, trip, source.tripBytes);
    b_.emit(Op::SAddU32, {descriptor[0], source.origin[0], skipped[0]});
    b_.emit(Op::SAddcU32, {descriptor[1], source.origin[1], skipped[1]});
    limitWindow(b_, descriptor, lastLine, source.leadingBytes, lineBytes);

    // Threads beyond the edge touch the last line or byte again.
    const int perLine = touchesPerLine(tile);
    int first = 0;
    for (const Reg landing : landings_[static_cast<int>(tile.side)]) {
        const Reg touch = b_.vector(Op::VAddU32, {first, entry.threadId});
        const Reg line = b_.vector(Op::VMinI32, {lastLine, b_.vector(Op::VLshrrevB32, {log2Of(perLine), touch})});
        const Reg cacheLine = b_.vector(Op::VAndB32, {perLine - 1, touch});
        const Reg start = b_.vector(Op::VLshlrevB32, {log2Of(solution_.target->cacheLineBytes), cacheLine});
        const Reg offset = b_.vector(Op::VAddU32, {b_.vector(Op::VMulLoU32, {source.leadingBytes, line}),
                                                   b_.vector(Op::VMinI32, {lastByte, start})});
        loadBuffer(b_, landing, 1, descriptor, {offset, 0});
        first += solution_.threads;
    }
}

void FirstTripPrefetch::finish() {
    for (const std::vector<Reg>& side : landings_) {
        for (const Reg landing : side) {
            b_.emit(Op::VMovB32, {landing, landing});
        }
    }
}

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/input_sums.hpp"
#include "generator/kernel/loop/trip_cursor.hpp"
#include "generator/kernel/output_tile.hpp"

#include <functional>
#include <memory>

// A feed brings one tensor to the matrix instructions: its loader fetches a tile from global memory, and its reader
// hands out the fragments. The pipeline decides when each step happens, and knows nothing else about them.
//
// A `buffer` is the LDS buffer, counted from where the address registers point: always 0, except under
// ExpandPointerSwap. Otherwise the `BufferRing` moves those registers.
namespace kernelpin::kernel {

/// What every part of the K loop is built from.
struct LoopContext {
    Builder& b;
    const Solution& solution;
    const Entry& entry;
    const OutputTile& outputTile;
    DepthWalk walk;
    InputSums* sums = nullptr; ///< For the gradient of a bias, if it is taken from A or B.
};

class TileLoader {
public:
    /// Where `load` puts its data.
    enum class Destination {
        Staging,   ///< In registers, until `write` moves it to LDS.
        Lds,       ///< In LDS, some time before the barrier that publishes the tile.
        Fragments, ///< In the reader's registers. The loads are in the order of the groups, as many for each.
        Cache      ///< Only in L2, from where another loader takes it in a later trip.
    };

    virtual ~TileLoader() = default;
    virtual Destination destination() const = 0;
    virtual TripCursor& cursor() = 0;

    // Whole trips.
    virtual void beginTrips(Reg firstTrip, Reg trips) = 0;
    virtual int loads() const = 0;
    virtual void load(int index, int buffer) = 0;
    /// Only after a load to staging registers.
    virtual void write(int index, int buffer);
    virtual void subtractFromLdsAddresses(Reg /*distance*/) {}

    // The tail: up to DepthU elements of K, padded with zeros, without reading a byte beyond the tensor.
    virtual void beginTail() = 0;
    /// Into buffer 0.
    virtual void copyTail(Reg depthLeft) = 0;
};

/// A fragment is one matrix instruction's share of the wave tile. A group of reads fetches every fragment for one or
/// more steps along K.
class FragmentReader {
public:
    /// The registers that one group of reads fills, a tuple for each read.
    using Landing = std::vector<Reg>;
    /// For each step of a group, the register of each fragment.
    using Fragments = std::vector<std::vector<Reg>>;
    /// Called with a step and a fragment, before any shuffles that make it.
    using BeforePack = std::function<void(int, int)>;

    virtual ~FragmentReader() = default;
    // A reader whose loader fills its registers has no reads.
    virtual Landing newLanding() { return {}; }
    virtual int reads() const { return 0; }
    virtual void read(const Landing& landing, int index, int group, int buffer);

    virtual Fragments fragments(const Landing& landing, int group, const BeforePack& beforePack) = 0;
    virtual void addToLdsAddresses(Reg /*distance*/) {}
};

/// Which operand of its side a feed gives the matrix instruction.
enum class FeedRole {
    Elements, ///< Of A or B.
    Scales,   ///< Of their blocks, in a microscaled problem.
    Index,    ///< Of the places that a sparse input keeps.
};

/// One object may be loader and reader. The loader is null where there is nothing to load, or another feed's does it.
struct Feed {
    Side side;
    FeedRole role;
    std::shared_ptr<TileLoader> loader;
    std::shared_ptr<FragmentReader> reader;
};

/// Emits their addresses. Their order is that of their loads, and means nothing else.
std::vector<Feed> makeFeeds(const LoopContext& context);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/loop/buffer_ring.hpp"

namespace kernelpin::kernel {

/// Every feed's way from global memory into the accumulators.
/// A tile is written to LDS, published, and then read.
class DataPath {
public:
    /// One for each feed.
    using Landings = std::vector<FragmentReader::Landing>;
    /// Told which matrix instruction of the group first needs what is emitted next.
    using BeforeUse = std::function<void(int)>;

    DataPath(const LoopContext& context, Accumulators& accumulators);

    std::vector<TileLoader*> loaders() const;
    std::vector<TileLoader*> loaders(std::initializer_list<TileLoader::Destination> destinations) const;

    bool movesAddresses() const { return ring_.movesAddresses(); }
    void barrier();
    /// Makes the next tile readable, and takes the readers to its buffer.
    void publish();
    /// Takes these loaders to their next buffer.
    void advanceLoaders(std::span<TileLoader* const> loaders) { ring_.advanceLoaders(loaders); }

    Landings newLandings();
    /// Calls `beforeRead(index, count)` before each read, in the order in which the products need them.
    void readGroup(const Landings& landings, int group, int buffer, const std::function<void(int, int)>& beforeRead);
    void multiplyGroup(const Landings& landings, int group, const BeforeUse& beforePack);

private:
    /// The feed's place in `feeds_`, and in whatever there is one of for each feed.
    std::size_t find(Side side, FeedRole role) const;
    /// One step's matrix instructions for a pair of fragments. `operand` gives their registers.
    void multiplyPair(int indexA, int indexB, const std::function<Reg(Side, FeedRole)>& operand);

    Builder& b_;
    const Solution& solution_;
    Accumulators& accumulators_;
    InputSums* sums_;
    std::vector<Feed> feeds_;
    std::vector<std::unique_ptr<TileLoader>> warmers_;
    BufferRing ring_;
};

} // namespace kernelpin::kernel

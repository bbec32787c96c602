#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// Every feed's way from global memory into the accumulators.
///
/// With two LDS buffers, the read and write addresses always point to different ones. A tile is written, `publish`
/// exchanges them, and then it is read. Under ExpandPointerSwap the registers stay, and callers name the buffer.
class DataPath {
public:
    /// One for each feed.
    using Landings = std::vector<FragmentReader::Landing>;
    /// Told which matrix instruction of the group first needs what is emitted next.
    using BeforeUse = std::function<void(int)>;

    DataPath(const LoopContext& context, Accumulators& accumulators);

    std::vector<TileLoader*> loaders() const;
    std::vector<TileLoader*> loaders(TileLoader::Destination destination) const;

    bool swapsRegisters() const { return solution_.ldsBuffers == 2 && !solution_.parameters.expandPointerSwap; }
    void barrier();
    /// Makes what was written readable. The last time, the write addresses are of no more use and stay behind.
    void publish(bool writesFollow);

    Landings newLandings();
    /// Calls `beforeRead(index, count)` before each read, in the order in which the products need them.
    void readGroup(const Landings& landings, int group, int buffer, const std::function<void(int, int)>& beforeRead);
    void multiplyGroup(const Landings& landings, int group, const BeforeUse& beforePack);

private:
    Builder& b_;
    const Solution& solution_;
    Accumulators& accumulators_;
    std::vector<Feed> feeds_;
    Reg swapDistance_; ///< From the buffer being read to the one being written.
};

} // namespace kernelpin::kernel

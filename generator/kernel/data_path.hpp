#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/fragment_reader.hpp"
#include "generator/kernel/tile_loader.hpp"

namespace kernelpin::kernel {

/// Both inputs' way from global memory, through LDS, into the accumulators.
///
/// With two LDS buffers, the read and write addresses always point to different ones. A tile is written, `publish`
/// exchanges them, and then it is read. Under ExpandPointerSwap the registers stay, and callers name the buffer.
class DataPath {
public:
    using Landings = std::array<FragmentReader::Landing, 2>;
    /// Told which matrix instruction of the group first needs what is emitted next.
    using BeforeUse = std::function<void(int)>;

    DataPath(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work,
             Accumulators& accumulators);

    bool swapsRegisters() const { return solution_.ldsBuffers == 2 && !solution_.parameters.expandPointerSwap; }
    void barrier();
    /// Makes what was written readable. The last time, the write addresses are of no more use and stay behind.
    void publish(bool writesFollow);

    Landings newLandings();
    /// Calls `beforeRead(index, count)` before each read, in the order in which the products need them.
    void readGroup(const Landings& landings, int group, int buffer, const std::function<void(int, int)>& beforeRead);
    void multiplyGroup(const Landings& landings, const BeforeUse& beforePack);

    std::array<TileLoader, 2> loaders;

private:
    Builder& b_;
    const Solution& solution_;
    Accumulators& accumulators_;
    std::array<FragmentReader, 2> readers_;
    Reg swapDistance_; ///< From the buffer being read to the one being written.
};

} // namespace kernelpin::kernel

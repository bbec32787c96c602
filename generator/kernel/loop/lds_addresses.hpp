#pragma once

#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/thread_map.hpp"

namespace kernelpin::kernel {

/// An element of an input tile, or the distance between two.
template <typename Number>
struct TilePoint {
    Number row;
    Number depth;
};

/// The address registers for one pattern of accesses to a tile in LDS: a per-thread point plus constant ones.
///
/// Padding is not additive, since the two parts together may cross a pad that neither crosses alone. Constants for
/// which the same threads cross share a register, as long as a 16-bit offset reaches. Usually one serves them all.
class LdsAddresses {
public:
    /// Emits the registers for these `points`. Unless buffers are swapped by offsets, they start in `startBuffer`.
    LdsAddresses(Builder& b, const Solution& solution, const InputTile& tile, Reg threadId,
                 const TilePoint<ThreadMap>& ofThread, const std::vector<TilePoint<int>>& points, int startBuffer);

    /// The address of a listed point. `buffer` counts from where the registers point.
    Address of(TilePoint<int> point, int buffer) const;

    /// Keeps only the addresses of each wave's first lane, in scalar registers.
    void makeScalar(Builder& b);

    /// These move every register.
    void add(Builder& b, Reg distance) const;
    void subtract(Builder& b, Reg distance) const;

private:
    struct Base {
        Reg reg;
        int crossing;
        int position;
    };

    int unpadded(TilePoint<int> point) const;
    ThreadMap unpadded(const TilePoint<ThreadMap>& point) const;
    int crossingOf(int offset) const;
    int positionOf(int offset, int buffer) const;
    const Base* baseFor(int offset, int buffer) const;
    Reg emitBase(Builder& b, Reg threadId, const ThreadMap& ofThread, int offset, int displacement) const;

    const Solution& solution_;
    InputTile tile_;
    TilePoint<int> strides_;
    std::vector<int> placesInBlock_; ///< Of the threads' own offsets; sorted and distinct.
    std::vector<Base> bases_;
};

} // namespace kernelpin::kernel

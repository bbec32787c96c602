#pragma once

#include "generator/kernel/accumulators.hpp"
#include "generator/kernel/entry.hpp"
#include "generator/kernel/memory_access.hpp"

#include <functional>

namespace kernelpin::kernel {

/// A thread's place in its workgroup. The wave is a scalar.
struct Seat {
    Seat(Builder& b, const Solution& solution, const Entry& entry);

    Reg wave;
    Reg lane;
};

/// One wave's part of a tile of Stream-K's workspace. It holds the accumulators in register order, not in rows and
/// columns: only the same wave of another workgroup ever reads them, so every access is dense and needs no edge test.
class PartialSums {
public:
    /// Emits the descriptor for tile number `tile` of the workspace.
    PartialSums(Builder& b, const Solution& solution, const Entry& entry, const Seat& seat, Reg tile);

    void store(const Accumulators& accumulators);
    /// Adds the workspace to the accumulators.
    void addTo(Accumulators& accumulators);

private:
    void forEachPiece(const Accumulators& accumulators, const std::function<void(Reg, Address)>& access);
    void addPiece(Reg sum, Reg loaded);

    Builder& b_;
    const Solution& solution_;
    ir::CachePolicy cache_;
    Reg lane_;
    Reg descriptor_;
};

} // namespace kernelpin::kernel

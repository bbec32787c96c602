#pragma once

#include "generator/kernel/vocabulary.hpp"

namespace kernelpin::kernel {

/// A wave's part of A x B: a register tuple for each pair of fragments.
class Accumulators {
public:
    /// Emits their clearing. Those that the accumulation registers cannot hold go to ordinary ones.
    Accumulators(Builder& b, const Solution& solution);

    void clear();

    void multiplyAdd(int fragmentA, Reg a, int fragmentB, Reg b);
    /// With the scales of A and B.
    void multiplyAdd(int fragmentA, Reg a, int fragmentB, Reg b, std::array<Reg, 2> scales);
    /// With the index of the one that is sparse.
    void multiplyAddSparse(int fragmentA, Reg a, int fragmentB, Reg b, Reg index);
    void copyOut(Reg destination, int fragmentA, int fragmentB, int element);
    std::span<const Reg> tuples() const { return tuples_; }

private:
    Reg tupleOf(int fragmentA, int fragmentB) const { return tuples_[fragmentB * solution_.a().waveTile + fragmentA]; }

    Builder& b_;
    const Solution& solution_;
    std::vector<Reg> tuples_;
};

} // namespace kernelpin::kernel

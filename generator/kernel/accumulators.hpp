#pragma once

#include "generator/kernel/vocabulary.hpp"

namespace kernelpin::kernel {

/// The parts of a fragment's elements, each as a matrix instruction takes them.
struct ComplexFragment {
    Reg real;
    Reg imaginary;
    Reg minusImaginary; ///< Only A needs it.
};

/// A wave's part of A x B: a register tuple for each pair of fragments. Complex sums have one for their real parts, and
/// another for their imaginary parts.
class Accumulators {
public:
    /// Emits their clearing. Those that the accumulation registers cannot hold go to ordinary ones.
    Accumulators(Builder& b, const Solution& solution);

    void clear();
    /// Packed f16 sums keep even and odd K apart. This adds the two, and leaves an f32.
    void joinHalves();

    void multiplyAdd(int fragmentA, Reg a, int fragmentB, Reg b);
    /// With the scales of A and B.
    void multiplyAdd(int fragmentA, Reg a, int fragmentB, Reg b, std::array<Reg, 2> scales);
    /// With the index of the one that is sparse.
    void multiplyAddSparse(int fragmentA, Reg a, int fragmentB, Reg b, Reg index);
    void multiplyAdd(int fragmentA, const ComplexFragment& a, int fragmentB, const ComplexFragment& b);
    void copyOut(Reg destination, int fragmentA, int fragmentB, int element);
    std::span<const Reg> tuples() const { return tuples_; }

private:
    int parts() const { return solution_.isComplex() ? 2 : 1; }
    Reg tupleOf(int fragmentA, int fragmentB, int part = 0) const {
        return tuples_[(fragmentB * solution_.a().waveTile + fragmentA) * parts() + part];
    }
    void addProduct(Reg sum, Reg a, Reg b);

    Builder& b_;
    const Solution& solution_;
    std::vector<Reg> tuples_;
};

} // namespace kernelpin::kernel

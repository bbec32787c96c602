#pragma once

#include "generator/kernel/accumulators.hpp"

#include <map>

namespace kernelpin::kernel {

/// Takes complex fragments apart for matrix instructions, which multiply only real numbers. The parts of each are made
/// once, so the fragments must not be overwritten while this is in use.
class ComplexFragments {
public:
    ComplexFragments(Builder& b, const Solution& solution) : b_(b), solution_(solution) {}

    /// Of the conjugate, if the problem asks for that. In `fragment`, real and imaginary parts alternate.
    ComplexFragment partsOf(Side side, Reg fragment);

private:
    Reg gather(Reg fragment, int part);
    Reg negated(Reg parts);

    Builder& b_;
    const Solution& solution_;
    std::map<int, ComplexFragment> known_; ///< By the fragment's first register.
};

} // namespace kernelpin::kernel

#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// The type of a matrix instruction's A or B.
enum class Element {
    F64,
    F32,
    F32Flushed, ///< What a factor of F32 is taken as when MODE asks for it.
    Xf32,
    F16,
    Bf16,
    F16Flushed, ///< gfx90a takes 16-bit denormals as zero, and has none in their sums.
    Bf16Flushed,
    Int8,
    Fp8Fnuz,
    Bf8Fnuz,
    Fp8Ocp,
    Bf8Ocp,
};

constexpr unsigned bitsIn(Element element) {
    switch (element) {
    case Element::F64: return 64;
    case Element::F32:
    case Element::F32Flushed:
    case Element::Xf32: return 32;
    case Element::F16:
    case Element::Bf16:
    case Element::F16Flushed:
    case Element::Bf16Flushed: return 16;
    default: return 8;
    }
}

/// D = A * B + C, on `blocks` independent square matrices.
///
/// A is held by rows and B by columns. The lanes form `groups` runs of size * blocks, each with the next stretch of k;
/// within a run, lane `block * size + i` holds row or column i. A row of D lies across `size` neighbouring lanes.
struct MatrixShape {
    unsigned size = 0;
    unsigned depth = 0;
    unsigned blocks = 0;

    unsigned groupLanes() const { return size * blocks; }
    unsigned groups() const { return waveSize / groupLanes(); }
    unsigned factorsPerLane() const { return depth / groups(); }
    unsigned resultsPerLane() const { return size * size * blocks / waveSize; }
};

struct MatrixFactor {
    RegisterRange registers;
    Element element = Element::F32;
    bool negated = false;
    /// For each lane, the lane that it reads. Empty unless cbsz or blgp redirects them.
    std::vector<std::uint8_t> sourceLanes;
};

struct MatrixOperation {
    MatrixShape shape;
    MatrixFactor a;
    MatrixFactor b;
    RegisterRange destination;
    RegisterRange accumulator; ///< Empty for a constant.
    std::uint64_t constant = 0;
    bool negatesAccumulator = false;
};

void setMatrixAction(Decoder& decoder, MatrixOperation operation);

} // namespace kernelpin::emulator

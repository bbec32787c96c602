#pragma once

#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <optional>
#include <vector>

namespace kernelpin::emulator {

/// A matrix of a sparse instruction. A lane's elements lie end to end in its registers.
struct SparseMatrix {
    RegisterRange registers;
    unsigned bits = 32;
    std::optional<SmallFloat> format; ///< None for integers.
    bool isSigned = true;
    unsigned negatedTerms = 0; ///< Bit 0 negates the even terms of the sum, and bit 1 the odd ones.
};

/// Where something of row or column i lies: it is item `slot` of lane `firstLane + i`.
struct LaneSlot {
    std::uint8_t firstLane = 0;
    std::uint8_t slot = 0;
};

/// One product of each sum. The two bits of the index choose among four elements of B, from `b` on.
struct SparseTerm {
    LaneSlot a;
    LaneSlot index;
    LaneSlot b;
};

/// D = A * B + C, where A holds two of each four elements of its rows. C is in the registers of D.
struct SparseOperation {
    SparseMatrix a;
    SparseMatrix b;
    SparseMatrix c;
    SparseMatrix d;
    RegisterRange indices;
    std::vector<SparseTerm> terms;
    std::vector<LaneSlot> rows; ///< Of C and D, which are square.
    /// After each step of this many terms, an integer sum is clamped, and a float is narrowed to D's format. With 0, an
    /// integer wraps and a float is narrowed once.
    unsigned step = 0;
};

void setSparseAction(Decoder& decoder, SparseOperation operation);

} // namespace kernelpin::emulator

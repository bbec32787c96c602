#pragma once

#include "generator/ir/builder.hpp"
#include "generator/solution/solution.hpp"

#include <bit>

// The names that every emitter uses.
namespace kernelpin::kernel {

using config::DataType;
using ir::Builder;
using ir::Label;
using ir::Op;
using ir::Operand;
using ir::Reg;
using solution::InputTile;
using solution::isPowerOfTwo;
using solution::Side;
using solution::Solution;
using solution::widestAccess;

constexpr int wordBytes = 4;

/// Of a power of two.
constexpr int log2Of(int value) {
    return std::countr_zero(static_cast<unsigned>(value));
}

constexpr int registersFor(int bytes) {
    return (bytes + 3) / 4;
}

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/vocabulary.hpp"

#include <span>

// xf32 where the matrix unit has none. Each f32 is the sum of a high bf16 and a low one, to 16 bits. Of the four
// products of two such sums, that of the low parts is too small to count.
namespace kernelpin::kernel {

/// The two operands that a fragment has become. They are the last registers of its tuple.
struct Bfloat16Parts {
    Bfloat16Parts(Reg fragment, int values)
        : high(fragment.slice(fragment.count - values, values / 2)),
          low(fragment.slice(fragment.count - values / 2, values / 2)) {}

    Reg high;
    Reg low;
};

/// Returns a new tuple with the parts of these f32 values. If it `keepsValues`, copies of them come first.
Reg splitIntoBfloat16(Builder& b, std::span<const Reg> values, bool keepsValues);

} // namespace kernelpin::kernel

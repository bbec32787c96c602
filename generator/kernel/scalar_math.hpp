#pragma once

#include "generator/kernel/vocabulary.hpp"

// Arithmetic that the scalar unit has no single instruction for. Wide results are new register pairs.
namespace kernelpin::kernel {

Reg multiplyWide(Builder& b, Operand left, Operand right);
void addWide(Builder& b, Reg sum, Operand low, Operand high);

/// `count` times a power of two.
Reg timesPowerOfTwo(Builder& b, Reg count, int factor);

/// `count` times any positive number.
Reg timesConstant(Builder& b, Reg count, int factor);

/// Rounded down.
Reg divideByConstant(Builder& b, Reg dividend, int divisor);
/// Where the divisor is no power of two, it takes the quotient.
Reg remainderByConstant(Builder& b, Reg dividend, Reg quotient, int divisor);

/// The product, or `otherwise` if it has more than 32 bits.
Reg productOr(Builder& b, Reg left, Reg right, Reg otherwise);

Reg multiplyAdd(Builder& b, Reg left, Operand right, Reg addend);

/// Consecutive items are shared out, `each` to every taker and one more to the first `extra`. These give where the
/// share of taker number `taker` starts, and its size.
Reg evenStart(Builder& b, Reg taker, Reg each, Reg extra);
Reg evenCount(Builder& b, Reg taker, Reg each, Reg extra);

struct Division {
    Reg quotient;
    Reg remainder;
};

Division divide(Builder& b, Reg dividend, Reg divisor);
/// The quotient in a vector register, so each lane may have a dividend of its own.
Reg divideInLanes(Builder& b, Reg dividend, Reg divisor);

} // namespace kernelpin::kernel

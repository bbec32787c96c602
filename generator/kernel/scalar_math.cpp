#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {

Reg multiplyWide(Builder& b, Operand left, Operand right) {
    const Reg product = b.sgpr(2);
    b.emit(Op::SMulI32, {product[0], left, right});
    b.emit(Op::SMulHiU32, {product[1], left, right});
    return product;
}

void addWide(Builder& b, Reg sum, Operand low, Operand high) {
    b.emit(Op::SAddU32, {sum[0], sum[0], low});
    b.emit(Op::SAddcU32, {sum[1], sum[1], high});
}

Reg timesPowerOfTwo(Builder& b, Reg count, int factor) {
    const Op shift = count.count == 2 ? Op::SLshlB64 : Op::SLshlB32;
    return factor == 1 ? count : b.scalar(shift, {count, log2Of(factor)}, count.count);
}

Reg timesConstant(Builder& b, Reg count, int factor) {
    return isPowerOfTwo(factor) ? timesPowerOfTwo(b, count, factor) : b.scalar(Op::SMulI32, {count, factor});
}

Reg divideByConstant(Builder& b, Reg dividend, int divisor) {
    if (isPowerOfTwo(divisor)) {
        return b.scalar(Op::SLshrB32, {dividend, log2Of(divisor)});
    }
    const int shift = log2Of(static_cast<int>(std::bit_floor(static_cast<unsigned>(divisor))));
    const std::uint64_t scale = std::uint64_t{1} << (32 + shift);
    // A reciprocal that is rounded up by at most 2^-32 of itself cannot carry a dividend over.
    if (const std::uint64_t reciprocal = scale / divisor + 1; reciprocal * divisor - scale <= scale >> 32) {
        const Reg product = b.scalar(Op::SMulHiU32, {dividend, static_cast<unsigned>(reciprocal)});
        return b.scalar(Op::SLshrB32, {product, shift});
    }
    // Any other takes a 33rd bit, which adds the dividend. Halving the difference keeps that sum within 32 bits.
    const Reg product = b.scalar(Op::SMulHiU32, {dividend, static_cast<unsigned>(2 * scale / divisor + 1)});
    const Reg half = b.scalar(Op::SLshrB32, {b.scalar(Op::SSubU32, {dividend, product}), 1});
    return b.scalar(Op::SLshrB32, {b.scalar(Op::SAddU32, {half, product}), shift});
}

Reg remainderByConstant(Builder& b, Reg dividend, Reg quotient, int divisor) {
    if (isPowerOfTwo(divisor)) {
        return b.scalar(Op::SAndB32, {dividend, divisor - 1});
    }
    return b.scalar(Op::SSubU32, {dividend, b.scalar(Op::SMulI32, {quotient, divisor})});
}

Reg productOr(Builder& b, Reg left, Reg right, Reg otherwise) {
    b.emit(Op::SCmpEqU32, {b.scalar(Op::SMulHiU32, {left, right}), 0});
    return b.scalar(Op::SCselectB32, {b.scalar(Op::SMulI32, {left, right}), otherwise});
}

Reg multiplyAdd(Builder& b, Reg left, Operand right, Reg addend) {
    return b.scalar(Op::SAddU32, {b.scalar(Op::SMulI32, {left, right}), addend});
}

Reg evenStart(Builder& b, Reg taker, Reg each, Reg extra) {
    return multiplyAdd(b, taker, each, b.scalar(Op::SMinU32, {taker, extra}));
}

Reg evenCount(Builder& b, Reg taker, Reg each, Reg extra) {
    b.emit(Op::SCmpLtI32, {taker, extra});
    return b.scalar(Op::SAddcU32, {each, 0});
}

Reg divideInLanes(Builder& b, Reg dividend, Reg divisor) {
    // (dividend + 1/2) / divisor is never within 2^-33 of a whole number, relative to its size. One Newton step takes
    // v_rcp_f64 well past that, so truncation gives the quotient with no correction.
    const Reg bottom = b.vector(Op::VCvtF64U32, {divisor}, 2);
    const Reg estimate = b.vector(Op::VRcpF64, {bottom}, 2);
    const Reg top = b.vector(Op::VAddF64, {b.vector(Op::VCvtF64U32, {dividend}, 2), 0.5F}, 2);
    const Reg correction = b.vector(Op::VFmaF64, {-bottom, estimate, 2.0F}, 2);
    const Reg ratio = b.vector(Op::VMulF64, {b.vector(Op::VMulF64, {top, estimate}, 2), correction}, 2);
    return b.vector(Op::VCvtU32F64, {ratio});
}

Division divide(Builder& b, Reg dividend, Reg divisor) {
    const Reg quotient = b.scalar(Op::VReadfirstlaneB32, {divideInLanes(b, dividend, divisor)});
    return {quotient, b.scalar(Op::SSubU32, {dividend, b.scalar(Op::SMulI32, {quotient, divisor})})};
}

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/vocabulary.hpp"

namespace kernelpin::kernel {

/// Element `index` of `data`, which holds `stored` values, in the compute type. A value that needs converting goes to
/// `destination`, or to a new register if that is empty.
Reg widen(Builder& b, DataType stored, DataType compute, Reg data, int index, Reg destination = {});

/// Converts values of the compute type to D's type. It rounds to nearest even, but truncates to i32 as TensileLite
/// does; integers and 8-bit floats saturate.
class Narrowing {
public:
    /// Emits the constants that the conversion needs.
    Narrowing(Builder& b, const Solution& solution);

    /// Packs a tuple of values, which is lost, and returns the registers to store.
    Reg pack(Reg values);

private:
    void toInteger(Reg value);
    void toBfloat16(Reg values);
    void clampFloat8(Reg values);
    /// Two values as the low 32 or 16 bits of `destination`.
    void packPair(Reg destination, Reg first, Reg second);

    Builder& b_;
    DataType output_;
    DataType compute_;
    bool convertsToBfloat16_;
    int count_;
    Reg limit_; ///< The greatest value, or for bf16 the rounding bias.
    Reg lowest_;
    Reg notANumber_;
    Reg pairSelector_;
    Reg halvesSelector_;
};

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/dither.hpp"

namespace kernelpin::kernel {

/// Element `index` of `data`, which holds `stored` values, in the compute type. A value that needs converting goes to
/// `destination`, or to a new register if that is empty.
Reg widen(Builder& b, DataType stored, DataType compute, Reg data, int index, Reg destination = {});

/// Converts values of the compute type to a type that is stored. It rounds to nearest even, but truncates to i32 as
/// TensileLite does; integers and 8-bit floats saturate.
class Narrowing {
public:
    /// Emits the constants that the conversion needs, for `count` values at a time. With `dither`, an 8-bit float is
    /// rounded stochastically.
    Narrowing(Builder& b, const target::Target& target, DataType compute, DataType output, int count,
              std::optional<Dither> dither = {});

    /// Packs a tuple of values, which is lost, and returns the registers that hold the result. Results of under 32
    /// bits go to `destination`, if one is given.
    Reg pack(Reg values, Reg destination = {});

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
    std::optional<Dither> dither_;
    Reg limit_; ///< The greatest value, or for bf16 the rounding bias.
    Reg lowest_;
    Reg notANumber_;
    Reg pairSelector_;
    Reg halvesSelector_;
};

/// Converts packed floats among f32, f16, bf16, fp8 and bf8. Where that loses bits, it rounds as `Narrowing` does.
class Converter {
public:
    /// Emits the constants that the conversion needs, for `count` elements at a time. `scale`, an f32 in a scalar
    /// register, multiplies each element first.
    Converter(Builder& b, const target::Target& target, DataType from, DataType to, int count,
              std::optional<Reg> scale = {}, std::optional<Dither> dither = {});

    /// Reads `source` from its element `first`, a multiple of the count, and fills `destination` from its lowest bit.
    /// The two must not overlap. Bits of `destination` beyond the last element are undefined.
    void convert(Reg destination, Reg source, int first = 0);

private:
    void widenInto(Reg values, Reg source, int first);

    Builder& b_;
    DataType from_;
    DataType to_;
    int count_;
    int perRegister_; ///< Elements in one register of the result.
    std::optional<Reg> scale_;
    std::optional<Narrowing> narrowing_; ///< Absent where nothing has to be rounded.
    Reg highHalves_;
};

} // namespace kernelpin::kernel

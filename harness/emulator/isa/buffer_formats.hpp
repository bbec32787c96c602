#pragma once

#include "harness/emulator/code/model.hpp"
#include "harness/emulator/isa/bit_operations.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace kernelpin::emulator {

/// How up to four components lie in an element of a buffer, and what their bits mean.
struct BufferFormat {
    /// In the order of their codes.
    enum class Number : U8 { Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float };

    std::array<U8, 4> widths{}; ///< From the lowest bits. 0 for a component that it lacks.
    Number number = Number::Unorm;

    unsigned bytes() const { return (widths[0] + widths[1] + widths[2] + widths[3]) / 8; }
    bool isInteger() const { return number == Number::Uint || number == Number::Sint; }

    /// A component as a register holds it: an integer or an f32.
    U32 unpack(U32 bits, unsigned width) const;
    /// Nothing if the value does not fit, and no source says what the hardware then stores.
    std::optional<U32> pack(U32 value, unsigned width) const;
};

/// From a descriptor's code. Nothing for one that has no meaning.
std::optional<BufferFormat> bufferFormatOf(Target target, U32 code);
/// From the value of a typed instruction's `format`, which may be empty.
std::optional<BufferFormat> bufferFormatNamed(std::string_view text);

} // namespace kernelpin::emulator

#pragma once

#include <bit>
#include <cstdint>

namespace kernelpin::emulator {

// Short names keep a table of opcodes to a line for each.
using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using I8 = std::int8_t;
using I16 = std::int16_t;
using I32 = std::int32_t;
using I64 = std::int64_t;

/// The low `width` bits as a signed number. A width of 0 gives 0.
constexpr I32 signExtend(U32 bits, unsigned width) {
    return width == 0 ? 0 : static_cast<I32>(bits << (32 - width)) >> (32 - width);
}

constexpr U32 reverseBits(U32 bits) {
    bits = (bits & 0x5555'5555) << 1 | (bits >> 1 & 0x5555'5555);
    bits = (bits & 0x3333'3333) << 2 | (bits >> 2 & 0x3333'3333);
    bits = (bits & 0x0F0F'0F0F) << 4 | (bits >> 4 & 0x0F0F'0F0F);
    return __builtin_bswap32(bits);
}

/// The position of the lowest set bit, or all ones if there is none.
constexpr U32 lowestOne(U64 bits) {
    return bits == 0 ? ~U32{0} : std::countr_zero(bits);
}

/// The zeros above the highest set bit, or all ones if there is none.
template <class Unsigned>
constexpr U32 leadingZeros(Unsigned bits) {
    return bits == 0 ? ~U32{0} : std::countl_zero(bits);
}

} // namespace kernelpin::emulator

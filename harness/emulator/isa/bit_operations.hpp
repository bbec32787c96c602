#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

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

/// The copies of the sign at the top, or all ones if there is nothing else.
template <class Signed>
constexpr U32 leadingSigns(Signed value) {
    return leadingZeros<std::make_unsigned_t<Signed>>(value < 0 ? ~value : value);
}

/// Over the unsigned elements of two dwords. The masked sum leaves out those where the reference is zero.
constexpr U32 sumOfDifferences(U32 elements, U32 reference, unsigned width, bool isMasked = false) {
    U32 sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        const U32 a = elements >> shift & ~U32{0} >> (32 - width);
        const U32 b = reference >> shift & ~U32{0} >> (32 - width);
        sum += isMasked && b == 0 ? 0 : (a > b ? a - b : b - a);
    }
    return sum;
}

} // namespace kernelpin::emulator

// Vector integer arithmetic on elements of 4, 8 and 16 bits: alone, packed, and summed across a dword.

#include "harness/emulator/isa/vector_integer.hpp"

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

// Which factors of a dot product are signed.
constexpr U32 neitherSigned = 0;
constexpr U32 bothSigned = 3;

constexpr I64 elementOf(U32 bits, unsigned shift, unsigned width, bool isSigned) {
    return isSigned ? signExtend(bits >> shift, width) : static_cast<I64>(bits >> shift & lowBits(width));
}

constexpr I64 dot(U32 a, U32 b, unsigned width, U32 signs) {
    I64 sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        sum += elementOf(a, shift, width, (signs & 1) != 0) * elementOf(b, shift, width, (signs & 2) != 0);
    }
    return sum;
}

template <unsigned Width, class Sum>
VectorOpcode dotOpcode(const char* mnemonic, U32 signs) {
    VectorOpcode row =
        saturable(mnemonic, rare([](U32 a, U32 b, U32 c, U32 which) -> U32 { return dot(a, b, Width, which) + c; }),
                  rare([](U32 a, U32 b, Sum c, U32 which) { return saturate<Sum>(dot(a, b, Width, which) + c); }), Dot,
                  carryingIn(2));
    row.variant = signs;
    return row;
}

template <unsigned Width>
void addSignedDots(Emulations& opcodes, const char* plain, const char* accumulating) {
    const LaneKernel kernel = rare([](U32 a, U32 b, U32 c) -> U32 { return dot(a, b, Width, bothSigned) + c; });
    addOnTargets(opcodes, gfx9,
                 {dotOpcode<Width, I32>(plain, bothSigned), {accumulating, kernel, carryingIn(2), Accumulating}});
}

/// Since gfx11, neg_lo tells which factors are signed.
template <unsigned Width>
void addMixedDot(Emulations& opcodes, const char* mnemonic) {
    Emulations bySigns;
    for (U32 signs = neitherSigned; signs <= bothSigned; ++signs) {
        addVectorOpcodes(bySigns, {dotOpcode<Width, I32>(mnemonic, signs)});
    }
    opcodes.push_back({mnemonic, sinceGfx11, [bySigns](Decoder& decoder) {
                           const unsigned signs = decoder.statement().takeBits("neg_lo");
                           if (signs >= bySigns.size()) {
                               decoder.refuse("negation");
                           }
                           bySigns[signs].decode(decoder);
                       }});
}

void addDots(Emulations& opcodes) {
    addSignedDots<16>(opcodes, "v_dot2_i32_i16", "v_dot2c_i32_i16");
    addSignedDots<8>(opcodes, "v_dot4_i32_i8", "v_dot4c_i32_i8");
    addSignedDots<4>(opcodes, "v_dot8_i32_i4", "v_dot8c_i32_i4");
    addMixedDot<8>(opcodes, "v_dot4_i32_iu8");
    addMixedDot<4>(opcodes, "v_dot8_i32_iu4");
    addOnTargets(opcodes, gfx9, {dotOpcode<16, U32>("v_dot2_u32_u16", neitherSigned)});
    addVectorOpcodes(opcodes, {dotOpcode<8, U32>("v_dot4_u32_u8", neitherSigned),
                               dotOpcode<4, U32>("v_dot8_u32_u4", neitherSigned)});
}

template <unsigned Width, bool IsMasked = false, unsigned Shift = 0>
VectorOpcode differencesOpcode(const char* mnemonic) {
    return saturable(mnemonic,
                     rare([](U32 a, U32 b, U32 c) { return (sumOfDifferences(a, b, Width, IsMasked) << Shift) + c; }),
                     rare([](U32 a, U32 b, U32 c) {
                         return saturate<U32>((I64{sumOfDifferences(a, b, Width, IsMasked)} << Shift) + c);
                     }),
                     Plain, carryingIn(2));
}

/// The lowest bit of each byte of `rounding` rounds that byte's mean up.
constexpr U32 averageBytes(U32 a, U32 b, U32 rounding) {
    U32 result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        result |= ((a >> shift & 0xFF) + (b >> shift & 0xFF) + (rounding >> shift & 1)) / 2 << shift;
    }
    return result;
}

template <class Byte>
VectorOpcode shiftAndPackOpcode(const char* mnemonic) {
    const LaneKernel kernel = rare([](I32 a, I32 b, U32 count) -> U16 {
        return U8(saturate<Byte>(a >> count % 32)) | U8(saturate<Byte>(b >> count % 32)) << 8;
    });
    return {mnemonic, kernel, arithmetic.reading(2, 31), KeepsHalf, gfx950 | gfx1250};
}

// clang-format off
void addBytes(Emulations& opcodes) {
    addVectorOpcodes(opcodes, {
        differencesOpcode<8>("v_sad_u8"),
        differencesOpcode<8, false, 16>("v_sad_hi_u8"),
        differencesOpcode<8, true>("v_msad_u8"),
        differencesOpcode<16>("v_sad_u16"),
        differencesOpcode<32>("v_sad_u32"),
        {"v_lerp_u8", rare([](U32 a, U32 b, U32 c) { return averageBytes(a, b, c); }),
         arithmetic.reading(2, 0x0101'0101)},
        {"v_cvt_pk_i16_i32", rare([](I32 a) { return saturate<I16>(a); }), arithmetic, Packing},
        {"v_cvt_pk_u16_u32", rare([](U32 a) { return saturate<U16>(a); }), arithmetic, Packing},
        shiftAndPackOpcode<I8>("v_ashr_pk_i8_i32"),
        shiftAndPackOpcode<U8>("v_ashr_pk_u8_i32"),
    });
}

/// The opcode on one element, and on these targets its packed form.
void addWithPacked(Emulations& opcodes, Targets packedOn, std::initializer_list<VectorOpcode> rows) {
    for (VectorOpcode row : rows) {
        addVectorOpcodes(opcodes, {row});
        row.mnemonic.insert(2, "pk_");
        row.form = Packed;
        addOnTargets(opcodes, packedOn, {row});
    }
}

// On gfx9, those that only VOP3 encodes keep the other half of the register, apart from the legacy ones.
void addSixteenBits(Emulations& opcodes) {
    constexpr PoisonRule shifted = bitwiseIn(1).reading(0, 15);
    const LaneKernel sum = rare([](U16 a, U16 b) -> U16 { return a + b; });
    const LaneKernel difference = rare([](U16 a, U16 b) -> U16 { return a - b; });
    const LaneKernel mad = rare([](U16 a, U16 b, U16 c) -> U16 { return U32{a} * b + c; });
    const LaneKernel unsignedMad = rare([](U16 a, U16 b, U16 c) { return saturate<U16>(I64{a} * b + c); });
    const LaneKernel signedMad = rare([](I16 a, I16 b, I16 c) { return saturate<I16>(a * b + c); });
    addWithPacked(opcodes, everyTarget, {
        saturable("v_add_u16", sum, rare([](U16 a, U16 b) { return saturate<U16>(a + b); })),
        saturable("v_add_i16", sum, rare([](I16 a, I16 b) { return saturate<I16>(a + b); }), KeepsHalf),
        saturable("v_sub_u16", difference, rare([](U16 a, U16 b) { return saturate<U16>(a - b); })),
        saturable("v_sub_i16", difference, rare([](I16 a, I16 b) { return saturate<I16>(a - b); }), KeepsHalf),
        saturable("v_mad_u16", mad, unsignedMad, KeepsHalf),
        saturable("v_mad_i16", mad, signedMad, KeepsHalf),
        {"v_mul_lo_u16", rare([](U16 a, U16 b) -> U16 { return U32{a} * b; }), carrying},
        {"v_min_u16", rare([](U16 a, U16 b) { return std::min(a, b); })},
        {"v_max_u16", rare([](U16 a, U16 b) { return std::max(a, b); })},
        {"v_min_i16", rare([](I16 a, I16 b) { return std::min(a, b); })},
        {"v_max_i16", rare([](I16 a, I16 b) { return std::max(a, b); })},
        {"v_lshlrev_b16", lanes([](U16 count, U16 a) -> U16 { return a << count % 16; }), shifted},
        {"v_lshrrev_b16", rare([](U16 count, U16 a) -> U16 { return a >> count % 16; }), shifted},
        {"v_ashrrev_i16", rare([](U16 count, I16 a) -> I16 { return a >> count % 16; }), shifted},
    });
    addWithPacked(opcodes, gfx1250, {
        {"v_min3_u16", rare([](U16 a, U16 b, U16 c) { return std::min({a, b, c}); }), arithmetic, KeepsHalf},
        {"v_max3_u16", rare([](U16 a, U16 b, U16 c) { return std::max({a, b, c}); }), arithmetic, KeepsHalf},
        {"v_min3_i16", rare([](I16 a, I16 b, I16 c) { return std::min({a, b, c}); }), arithmetic, KeepsHalf},
        {"v_max3_i16", rare([](I16 a, I16 b, I16 c) { return std::max({a, b, c}); }), arithmetic, KeepsHalf},
    });
    addVectorOpcodes(opcodes, {
        {"v_med3_u16", rare([](U16 a, U16 b, U16 c) { return median(a, b, c); }), arithmetic, KeepsHalf},
        {"v_med3_i16", rare([](I16 a, I16 b, I16 c) { return median(a, b, c); }), arithmetic, KeepsHalf},
    });
    addOnTargets(opcodes, gfx9, {
        saturable("v_subrev_u16", rare([](U16 a, U16 b) -> U16 { return b - a; }),
                  rare([](U16 a, U16 b) { return saturate<U16>(b - a); })),
        saturable("v_mad_legacy_u16", mad, unsignedMad),
        saturable("v_mad_legacy_i16", mad, signedMad),
    });
    addOnTargets(opcodes, gfx1250, {
        addThenLimit<I16, true>("v_pk_add_max_i16", Packed),
        addThenLimit<U16, true>("v_pk_add_max_u16", Packed),
        addThenLimit<I16, false>("v_pk_add_min_i16", Packed),
        addThenLimit<U16, false>("v_pk_add_min_u16", Packed),
    });
}
// clang-format on

} // namespace

void addNarrowIntegerOpcodes(Emulations& opcodes) {
    addDots(opcodes);
    addBytes(opcodes);
    addSixteenBits(opcodes);
}

} // namespace kernelpin::emulator

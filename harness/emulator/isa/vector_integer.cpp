// Vector integer arithmetic, logic and moves.

#include "harness/emulator/isa/vector_integer.hpp"

#include "harness/emulator/isa/wide_integer.hpp"

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

constexpr U32 low24(U32 bits) {
    return bits & 0xFF'FFFF;
}

constexpr I64 signed24(U32 bits) {
    return signExtend(bits, 24);
}

constexpr Flagged<U32> add(U32 a, U32 b, bool carry) {
    const U64 sum = U64{a} + b + carry;
    return {static_cast<U32>(sum), sum >> 32 != 0};
}

constexpr Flagged<U32> subtract(U32 a, U32 b, bool borrow) {
    const U64 difference = U64{a} - b - borrow;
    return {static_cast<U32>(difference), difference >> 32 != 0};
}

/// With `clamp`, a sum that carries or borrows stops at its limit.
constexpr Flagged<U32> stopAt(U32 limit, Flagged<U32> sum) {
    return {sum.flag ? limit : sum.value, sum.flag};
}

/// Each byte of the selector picks a byte of high:low (0 to 7), the sign of one of its halves (8 to 11), zero (12) or
/// all ones.
constexpr U32 permuteBytes(U32 high, U32 low, U32 selectors) {
    const auto pick = [=](unsigned position) {
        const U32 selector = selectors >> position & 0xFF;
        const U32 byte = ((selector & 4) != 0 ? high : low) >> 8 * (selector & 3);
        const U32 sign = 0 - (((selector & 2) != 0 ? high : low) >> (16 * (selector & 1) + 15) & 1);
        const U32 constant = selector == 12 ? 0 : 0xFF;
        return ((selector < 8 ? byte : (selector < 12 ? sign : constant)) & 0xFF) << position;
    };
    return pick(0) | pick(8) | pick(16) | pick(24);
}

/// Mostly all lanes have one selector that only picks bytes, which takes a fifth of the work.
void permuteLanes(const LaneArguments& arguments, const LaneTargets& results) {
    constexpr U32 signsAndConstants = 0xF8F8'F8F8;
    const Lanes& high = *arguments.low[0];
    const Lanes& low = *arguments.low[1];
    const Lanes& selectors = *arguments.low[2];
    Lanes& permuted = *results.low;
    const U32 first = selectors[0];
    const std::size_t count = std::max(arguments.lanes, halfWave);
    U32 unusual = first & signsAndConstants;
    for (std::size_t lane = 0; lane < count; ++lane) {
        unusual |= selectors[lane] ^ first;
    }
    if (unusual != 0) {
#pragma omp simd
        for (std::size_t lane = 0; lane < count; ++lane) {
            permuted[lane] = permuteBytes(high[lane], low[lane], selectors[lane]);
        }
        return;
    }
    const auto picker = [&](unsigned position) {
        return [from = (first >> position & 4) != 0 ? high.data() : low.data(), shift = 8 * (first >> position & 3),
                position](std::size_t lane) { return (from[lane] >> shift & 0xFF) << position; };
    };
    const auto a = picker(0);
    const auto b = picker(8);
    const auto c = picker(16);
    const auto d = picker(24);
#pragma omp simd
    for (std::size_t lane = 0; lane < count; ++lane) {
        permuted[lane] = a(lane) | b(lane) | c(lane) | d(lane);
    }
}

LaneKernel bytePermutation() {
    constexpr LaneType dword{32};
    return {vectorised<&permuteLanes>(), {dword, dword, dword}, 3, dword};
}

/// Bit 4a + 2b + c of `table` is the result for the bits a, b and c.
constexpr U32 lookUpBits(U32 a, U32 b, U32 c, U32 table) {
    U32 result = 0;
    for (unsigned row = 0; row < 8; ++row) {
        const U32 matches = ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
        result |= matches & (0 - (table >> row & 1));
    }
    return result;
}

// clang-format off
void addMovesAndLogic(Emulations& opcodes) {
    const LaneKernel move = lanes([](U32 a) { return a; });
    addVectorOpcodes(opcodes, {
        {"v_mov_b32", move, bitwise},
        {"v_accvgpr_read_b32", move, bitwise},
        {"v_accvgpr_write_b32", move, bitwise},
        {"v_accvgpr_mov_b32", move, bitwise},
        {"v_pk_mov_b32", move, bitwise, PackedMove},
        {"v_mov_b64", lanes([](U64 a) { return a; }), bitwise, Plain, sinceGfx942 | gfx1250},
        {"v_pack_b32_f16", lanes([](U16 a) { return a; }), bitwise, Packing},
        {"v_cndmask_b32", lanes([](U32 a, U32 b, bool second) { return second ? b : a; }), bitwise},
        {"v_not_b32", rare([](U32 a) { return ~a; }), bitwise},
        {"v_and_b32", lanes([](U32 a, U32 b) { return a & b; }), bitwise},
        {"v_or_b32", lanes([](U32 a, U32 b) { return a | b; }), bitwise},
        {"v_xor_b32", lanes([](U32 a, U32 b) { return a ^ b; }), bitwise},
        {"v_xnor_b32", rare([](U32 a, U32 b) { return ~(a ^ b); }), bitwise},
        {"v_or3_b32", rare([](U32 a, U32 b, U32 c) { return a | b | c; }), bitwise},
        {"v_and_or_b32", lanes([](U32 a, U32 b, U32 c) { return (a & b) | c; }), bitwise},
        {"v_bfi_b32", rare([](U32 mask, U32 a, U32 b) { return (a & mask) | (b & ~mask); }), bitwise},
        {"v_bitop3_b32", rare([](U32 a, U32 b, U32 c, U32 table) { return lookUpBits(a, b, c, table); }),
         bitwise, TruthTable, gfx950 | gfx1250},
        {"v_bitop3_b16", rare([](U16 a, U16 b, U16 c, U32 table) -> U16 { return lookUpBits(a, b, c, table); }),
         bitwise, TruthTable, gfx950 | gfx1250},
        {"v_bitop2_b32", rare([](U32 a, U32 b, U32 table) { return lookUpBits(a, b, 0, table); }),
         bitwise, TruthTable, gfx1250},
        {"v_perm_b32", bytePermutation(), bitwiseIn(0, 1)},
        {"v_bfrev_b32", rare([](U32 a) { return reverseBits(a); }), bitwise},
        {"v_bcnt_u32_b32", rare([](U32 a, U32 b) { return std::popcount(a) + b; }), carryingIn(1)},
        {"v_ffbh_u32", rare([](U32 a) { return leadingZeros(a); })},
        {"v_ffbh_i32", rare([](I32 a) { return leadingSigns(a); })},
        {"v_ffbl_b32", rare([](U32 a) { return lowestOne(a); })},
    });
}

void addShifts(Emulations& opcodes) {
    constexpr PoisonRule field = bitwiseIn(0).reading(1, 31).reading(2, 31);
    constexpr PoisonRule second = bitwiseIn(1).reading(0, 31);
    constexpr PoisonRule wideSecond = bitwiseIn(1).reading(0, 63);
    addVectorOpcodes(opcodes, {
        {"v_lshlrev_b32", lanes([](U32 count, U32 a) { return a << count % 32; }), second},
        {"v_lshrrev_b32", lanes([](U32 count, U32 a) { return a >> count % 32; }), second},
        {"v_ashrrev_i32", lanes([](U32 count, I32 a) { return a >> count % 32; }), second},
        {"v_lshlrev_b64", lanes([](U32 count, U64 a) { return a << count % 64; }), wideSecond},
        {"v_lshrrev_b64", lanes([](U32 count, U64 a) { return a >> count % 64; }), wideSecond},
        {"v_ashrrev_i64", rare([](U32 count, I64 a) { return a >> count % 64; }), wideSecond},
        {"v_lshl_or_b32", lanes([](U32 a, U32 count, U32 b) { return a << count % 32 | b; }),
         bitwiseIn(0, 2).reading(1, 31)},
        {"v_alignbit_b32", lanes([](U32 high, U32 low, U16 count) -> U32 {
            return (U64{high} << 32 | low) >> count % 32; }), bitwiseIn(0, 1).reading(2, 31)},
        {"v_alignbyte_b32", rare([](U32 high, U32 low, U16 count) -> U32 {
            return (U64{high} << 32 | low) >> count % 4 * 8; }), bitwiseIn(0, 1).reading(2, 3)},
        {"v_bfe_u32", lanes([](U32 a, U32 offset, U32 width) {
            return a >> offset % 32 & ~(allBits << width % 32); }), field},
        {"v_bfe_i32", lanes([](I32 a, U32 offset, U32 width) { return signExtend(a >> offset % 32, width % 32); }),
         field},
        {"v_bfm_b32", rare([](U32 width, U32 offset) -> U32 { return lowBits(width % 32) << offset % 32; }),
         arithmetic.reading(0, 31).reading(1, 31)},
    });
}

void addSums(Emulations& opcodes) {
    const LaneKernel sum = lanes([](U32 a, U32 b) { return a + b; });
    const LaneKernel difference = lanes([](U32 a, U32 b) { return a - b; });
    addVectorOpcodes(opcodes, {
        saturable("v_add_u32", sum, rare([](U32 a, U32 b) { return saturate<U32>(I64{a} + b); })),
        saturable("v_add_i32", sum, rare([](I32 a, I32 b) { return saturate<I32>(I64{a} + b); })),
        saturable("v_sub_u32", difference, rare([](U32 a, U32 b) { return saturate<U32>(I64{a} - b); })),
        saturable("v_sub_i32", difference, rare([](I32 a, I32 b) { return saturate<I32>(I64{a} - b); })),
        saturable("v_subrev_u32", lanes([](U32 a, U32 b) { return b - a; }),
                  rare([](U32 a, U32 b) { return saturate<U32>(I64{b} - a); })),
        saturable("v_add_co_u32", lanes([](U32 a, U32 b) { return add(a, b, false); }),
                  rare([](U32 a, U32 b) { return stopAt(allBits, add(a, b, false)); })),
        saturable("v_sub_co_u32", rare([](U32 a, U32 b) { return subtract(a, b, false); }),
                  rare([](U32 a, U32 b) { return stopAt(0, subtract(a, b, false)); })),
        saturable("v_subrev_co_u32", rare([](U32 a, U32 b) { return subtract(b, a, false); }),
                  rare([](U32 a, U32 b) { return stopAt(0, subtract(b, a, false)); })),
        saturable("v_addc_co_u32", lanes([](U32 a, U32 b, bool carry) { return add(a, b, carry); }),
                  rare([](U32 a, U32 b, bool carry) { return stopAt(allBits, add(a, b, carry)); })),
        saturable("v_subb_co_u32", rare([](U32 a, U32 b, bool borrow) { return subtract(a, b, borrow); }),
                  rare([](U32 a, U32 b, bool borrow) { return stopAt(0, subtract(a, b, borrow)); })),
        saturable("v_subbrev_co_u32", rare([](U32 a, U32 b, bool borrow) { return subtract(b, a, borrow); }),
                  rare([](U32 a, U32 b, bool borrow) { return stopAt(0, subtract(b, a, borrow)); })),
        {"v_add3_u32", lanes([](U32 a, U32 b, U32 c) { return a + b + c; }), carrying},
        {"v_xad_u32", rare([](U32 a, U32 b, U32 c) { return (a ^ b) + c; }), carrying},
        {"v_add_lshl_u32", lanes([](U32 a, U32 b, U32 count) { return (a + b) << count % 32; }),
         carryingIn(0, 1).reading(2, 31)},
        {"v_lshl_add_u32", lanes([](U32 a, U32 count, U32 b) { return (a << count % 32) + b; }),
         carryingIn(0, 2).reading(1, 31)},
        {"v_lshl_add_u64", rare([](U64 a, U32 count, U64 b) { return (a << count % 8) + b; }),
         carryingIn(0, 2).reading(1, 7), Plain, sinceGfx942 | gfx1250},
    });
}

void addProducts(Emulations& opcodes) {
    constexpr PoisonRule ofLow24 = arithmetic.reading(0, low24(allBits)).reading(1, low24(allBits));
    addVectorOpcodes(opcodes, {
        {"v_mul_lo_u32", lanes([](U32 a, U32 b) { return a * b; }), carrying},
        {"v_mul_hi_u32", lanes([](U32 a, U32 b) -> U32 { return U64{a} * b >> 32; })},
        {"v_mul_hi_i32", rare([](I32 a, I32 b) -> U32 { return I64{a} * b >> 32; })},
        saturable("v_mul_u32_u24", lanes([](U32 a, U32 b) { return low24(a) * low24(b); }),
                  rare([](U32 a, U32 b) { return saturate<U32>(I64{low24(a)} * low24(b)); })),
        saturable("v_mul_i32_i24", lanes([](U32 a, U32 b) -> U32 { return signed24(a) * signed24(b); }),
                  rare([](U32 a, U32 b) { return saturate<I32>(signed24(a) * signed24(b)); })),
        {"v_mul_hi_u32_u24", rare([](U32 a, U32 b) -> U32 { return U64{low24(a)} * low24(b) >> 32; }), ofLow24},
        {"v_mul_hi_i32_i24", rare([](U32 a, U32 b) -> U32 { return signed24(a) * signed24(b) >> 32; }), ofLow24},
        saturable("v_mad_u32_u24", lanes([](U32 a, U32 b, U32 c) { return low24(a) * low24(b) + c; }),
                  rare([](U32 a, U32 b, U32 c) { return saturate<U32>(I64{low24(a)} * low24(b) + c); })),
        saturable("v_mad_i32_i24", rare([](U32 a, U32 b, U32 c) -> U32 { return signed24(a) * signed24(b) + c; }),
                  rare([](U32 a, U32 b, I32 c) { return saturate<I32>(signed24(a) * signed24(b) + c); })),
        saturable("v_mad_u32_u16", rare([](U16 a, U16 b, U32 c) { return U32{a} * b + c; }),
                  rare([](U16 a, U16 b, U32 c) { return saturate<U32>(I64{a} * b + c); })),
        saturable("v_mad_i32_i16", rare([](I16 a, I16 b, U32 c) { return a * b + c; }),
                  rare([](I16 a, I16 b, I32 c) { return saturate<I32>(I64{a} * b + c); })),
        {"v_mad_u64_u32", rare([](U32 a, U32 b, U64 c) { return Flagged<U64>{U64{a} * b + c, U64{a} * b + c < c}; }),
         carrying},
        {"v_mad_i64_i32", rare([](I32 a, I32 b, I64 c) {
            // The flag is bit 64 of the exact sum, which is its sign.
            I64 sum = 0;
            const bool overflows = __builtin_add_overflow(I64{a} * b, c, &sum);
            return Flagged<I64>{sum, (sum < 0) != overflows}; }), carrying},
    });
}

void addExtremes(Emulations& opcodes) {
    addVectorOpcodes(opcodes, {
        {"v_min_u32", lanes([](U32 a, U32 b) { return std::min(a, b); })},
        {"v_max_u32", lanes([](U32 a, U32 b) { return std::max(a, b); })},
        {"v_min_i32", lanes([](I32 a, I32 b) { return std::min(a, b); })},
        {"v_max_i32", lanes([](I32 a, I32 b) { return std::max(a, b); })},
        {"v_min3_u32", rare([](U32 a, U32 b, U32 c) { return std::min({a, b, c}); })},
        {"v_max3_u32", rare([](U32 a, U32 b, U32 c) { return std::max({a, b, c}); })},
        {"v_min3_i32", rare([](I32 a, I32 b, I32 c) { return std::min({a, b, c}); })},
        {"v_max3_i32", rare([](I32 a, I32 b, I32 c) { return std::max({a, b, c}); })},
        {"v_med3_u32", rare([](U32 a, U32 b, U32 c) { return median(a, b, c); })},
        {"v_med3_i32", lanes([](I32 a, I32 b, I32 c) { return median(a, b, c); })},
    });
}

void addSinceGfx11(Emulations& opcodes) {
    addOnTargets(opcodes, sinceGfx11, {
        {"v_mov_b16", lanes([](U16 a) { return a; }), bitwise},
        {"v_not_b16", rare([](U16 a) -> U16 { return ~a; }), bitwise},
        {"v_and_b16", rare([](U16 a, U16 b) -> U16 { return a & b; }), bitwise},
        {"v_or_b16", rare([](U16 a, U16 b) -> U16 { return a | b; }), bitwise},
        {"v_xor_b16", rare([](U16 a, U16 b) -> U16 { return a ^ b; }), bitwise},
        {"v_cndmask_b16", rare([](U16 a, U16 b, bool second) { return second ? b : a; }), bitwise},
        {"v_xor3_b32", rare([](U32 a, U32 b, U32 c) { return a ^ b ^ c; }), bitwise},
        {"v_cvt_u32_u16", rare([](U16 a) -> U32 { return a; }), bitwise},
        {"v_cvt_i32_i16", rare([](I16 a) -> I32 { return a; }), bitwise},
        {"v_minmax_u32", rare([](U32 a, U32 b, U32 c) { return std::max(std::min(a, b), c); })},
        {"v_maxmin_u32", rare([](U32 a, U32 b, U32 c) { return std::min(std::max(a, b), c); })},
        {"v_minmax_i32", rare([](I32 a, I32 b, I32 c) { return std::max(std::min(a, b), c); })},
        {"v_maxmin_i32", rare([](I32 a, I32 b, I32 c) { return std::min(std::max(a, b), c); })},
    });
}

void addGfx1250(Emulations& opcodes) {
    addOnTargets(opcodes, gfx1250, {
        {"v_add_nc_u64", lanes([](U64 a, U64 b) { return a + b; }), carrying},
        {"v_sub_nc_u64", rare([](U64 a, U64 b) { return a - b; }), carrying},
        {"v_mul_u64", rare([](U64 a, U64 b) { return a * b; }), carrying},
        {"v_mad_u32", lanes([](U32 a, U32 b, U32 c) { return a * b + c; }), carrying},
        {"v_mad_nc_u64_u32", rare([](U32 a, U32 b, U64 c) { return U64{a} * b + c; }), carrying},
        {"v_mad_nc_i64_i32", rare([](I32 a, I32 b, U64 c) -> U64 { return I64{a} * b + c; }), carrying},
        {"v_min_u64", rare([](U64 a, U64 b) { return std::min(a, b); })},
        {"v_max_u64", rare([](U64 a, U64 b) { return std::max(a, b); })},
        {"v_min_i64", rare([](I64 a, I64 b) { return std::min(a, b); })},
        {"v_max_i64", rare([](I64 a, I64 b) { return std::max(a, b); })},
        addThenLimit<I32, true>("v_add_max_i32"),
        addThenLimit<U32, true>("v_add_max_u32"),
        addThenLimit<I32, false>("v_add_min_i32"),
        addThenLimit<U32, false>("v_add_min_u32"),
    });
}
// clang-format on

} // namespace

void addVectorIntegerOpcodes(Emulations& opcodes) {
    for (const auto family : {addMovesAndLogic, addShifts, addSums, addProducts, addExtremes, addSinceGfx11, addGfx1250,
                              addNarrowIntegerOpcodes, addWideIntegerOpcodes}) {
        family(opcodes);
    }
}

} // namespace kernelpin::emulator

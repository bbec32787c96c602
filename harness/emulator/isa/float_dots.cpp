// Dot products of packed floats. They sum in order and round to nearest at each step, as the matrix instructions do
// here.

#include "harness/emulator/isa/vector_float.hpp"

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

using Widen = float (*)(U32);

float flushedF16(U32 bits) {
    return widen<f16>(flushF16Denormal(bits));
}

float flushedBf16(U32 bits) {
    return floatOf(flushDenormal(bits << 16));
}

template <unsigned Bits, Widen A, Widen B = A>
float dot(U32 a, U32 b, float sum) {
    for (unsigned shift = 0; shift < 32; shift += Bits) {
        sum = static_cast<float>(sum + double{A(a >> shift)} * B(b >> shift));
    }
    return sum;
}

template <unsigned Bits, Widen A, Widen B = A>
LaneKernel intoSingle(FloatRules rules) {
    return rare([](U32 a, U32 b, float sum) { return dot<Bits, A, B>(a, b, sum); }).with(rules);
}

// What becomes of denormal sums differs by generation.
constexpr FloatRules byMode{.roundsToNearest = true};
constexpr FloatRules flushingRules{.flushesF32 = true, .roundsToNearest = true};
constexpr FloatRules keepingRules{.keptSources = 7, .keepsResult = true, .roundsToNearest = true};

/// The VOP3P form, and the one that accumulates. gfx12 has the latter only in dual issue.
void addPair(Emulations& opcodes, const std::string& type, const LaneKernel& kernel, Targets targets) {
    const char* accumulating = (targets & gfx9) != 0 ? "v_dot2c_f32" : "v_dot2acc_f32";
    addVectorOpcodes(opcodes, {{"v_dot2_f32" + type, kernel, arithmetic, Dot, targets},
                               {accumulating + type, kernel, arithmetic, Accumulating, targets}});
}

} // namespace

void addFloatDots(Emulations& opcodes) {
    addPair(opcodes, "_f16", intoSingle<16, flushedF16>(flushingRules), gfx90a);
    addPair(opcodes, "_f16", intoSingle<16, widen<f16>>(byMode), sinceGfx942);
    addPair(opcodes, "_f16", intoSingle<16, widen<f16>>(flushingRules), gfx11);
    addPair(opcodes, "_f16", intoSingle<16, widen<f16>>(keepingRules), gfx120x);
    addPair(opcodes, "_bf16", intoSingle<16, widenBf16>(byMode), gfx950);
    addPair(opcodes, "_bf16", intoSingle<16, flushedBf16>(flushingRules), gfx11);
    addPair(opcodes, "_bf16", intoSingle<16, widenBf16>(keepingRules), gfx120x);

    constexpr Widen fp8 = widen<fp8Ocp>;
    constexpr Widen bf8 = widen<bf8Ocp>;
    // clang-format off
    addVectorOpcodes(opcodes, {
        {"v_dot2_f16_f16", rare([](U32 a, U32 b, Half sum) {
            return Half{dot<16, widen<f16>>(a, b, sum)}; }).with(keepingRules), arithmetic, Plain, gfx11 | gfx120x},
        {"v_dot2_bf16_bf16", rare([](U32 a, U32 b, Bf16 sum) {
            const float result = dot<16, flushedBf16>(a, b, floatOf(flushDenormal(bitsOf(sum))));
            return Bf16{floatOf(flushDenormal(bitsOf(result)))}; }).with(keepingRules), arithmetic, Plain, gfx11 | gfx120x},
        {"v_dot4_f32_fp8_fp8", intoSingle<8, fp8, fp8>(keepingRules), arithmetic, Dot, gfx120x},
        {"v_dot4_f32_fp8_bf8", intoSingle<8, fp8, bf8>(keepingRules), arithmetic, Dot, gfx120x},
        {"v_dot4_f32_bf8_fp8", intoSingle<8, bf8, fp8>(keepingRules), arithmetic, Dot, gfx120x},
        {"v_dot4_f32_bf8_bf8", intoSingle<8, bf8, bf8>(keepingRules), arithmetic, Dot, gfx120x},
    });
    // clang-format on
}

} // namespace kernelpin::emulator

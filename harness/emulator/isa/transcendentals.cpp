// The opcodes of the transcendental unit, and the table for reducing the argument of an f64 sine.

#include "harness/emulator/isa/approximation.hpp"
#include "harness/emulator/isa/vector_float.hpp"

namespace kernelpin::emulator {
namespace {

using enum Approximated;

/// The fraction of 2 / pi, to the 1201 bits that the hardware has.
constexpr U64 twoOverPi[] = {0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
                             0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484,
                             0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F,
                             0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B,
                             0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B0000};

/// 53 bits of 2 / pi, in their place. The first segment is the one whose product with the argument has a fraction.
double segmentOfTwoOverPi(double argument, U32 segment) {
    constexpr int digits = 53;
    constexpr int firstWhole = 1077;
    constexpr int firstScaled = 1968;
    const int exponent = static_cast<int>(std::bit_cast<U64>(argument) << 1 >> digits);
    const int first = digits * static_cast<int>(segment % 32) + std::max(exponent - firstWhole, 0);
    const int scale = (exponent >= firstScaled ? 128 : 0) - digits - first;
    // What is too small for a denormal is cut off.
    const int cut = std::max(-1074 - scale, 0);
    U64 bits = 0;
    for (int bit = first; bit < first + digits - cut; ++bit) {
        bits = 2 * bits + (bit / 64 < std::ssize(twoOverPi) ? twoOverPi[bit / 64] >> (63 - bit % 64) & 1 : 0);
    }
    return std::ldexp(static_cast<double>(bits), scale + cut);
}

/// The last source is the function.
template <class Operand, const Promise& Bound>
LaneKernel approximating() {
    return rare([](Operand a, U32 function, FloatMode mode) {
        const double result = approximate(static_cast<Approximated>(function), a, Bound, mode.errorSeed);
        if constexpr (std::is_floating_point_v<Operand>) {
            return static_cast<Operand>(result);
        } else {
            return Operand{roundedToOdd(result)};
        }
    });
}

struct TranscendentalRow {
    const char* name;
    Approximated function;
    bool hasF64 = false;
    Targets targets = everyTarget;
};

constexpr TranscendentalRow transcendentalRows[] = {
    {"v_rcp", Reciprocal, true}, {"v_rsq", ReciprocalRoot, true},
    {"v_sqrt", Root, true},      {"v_exp", Exponential},
    {"v_log", Logarithm},        {"v_sin", Sine},
    {"v_cos", Cosine},           {"v_tanh", Tanh, false, gfx1250},
};

void add(Emulations& opcodes, const std::string& mnemonic, Approximated function, const LaneKernel& kernel,
         Targets targets) {
    const FloatRules rules{.flushesF32 = function != Sine && function != Cosine, .roundsToNearest = true};
    if (targets != 0) {
        addVectorOpcodes(opcodes, {{.mnemonic = mnemonic,
                                    .kernel = kernel.with(rules),
                                    .targets = targets,
                                    .variant = static_cast<U32>(function)}});
    }
}

} // namespace

void addTranscendentals(Emulations& opcodes) {
    const LaneKernel single = approximating<float, f32Promise>();
    for (const TranscendentalRow& row : transcendentalRows) {
        const auto addType = [&](const std::string& type, const LaneKernel& kernel, Targets targets) {
            add(opcodes, row.name + type, row.function, kernel, row.targets & targets);
        };
        addType("_f32", single, everyTarget);
        addType("_f16", approximating<Half, cdna3F16Promise>(), sinceGfx942);
        addType("_f16", approximating<Half, f16Promise>(), everyTarget & ~sinceGfx942);
        addType("_bf16", approximating<Bf16, bf16Promise>(), gfx1250);
        addType("_f64", approximating<double, f64Promise>(), row.hasF64 ? everyTarget : 0);
    }
    add(opcodes, "v_rcp_iflag_f32", Reciprocal, single, everyTarget);
    add(opcodes, "v_exp_legacy_f32", Exponential, single, gfx9);
    add(opcodes, "v_log_legacy_f32", Logarithm, single, gfx9);
    addVectorOpcodes(opcodes,
                     {{"v_trig_preop_f64", rare([](double a, U32 segment) { return segmentOfTwoOverPi(a, segment); }),
                       arithmetic.reading(1, 31)}});
}

} // namespace kernelpin::emulator

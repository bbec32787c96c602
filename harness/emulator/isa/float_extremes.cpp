// Vector floating-point minima, maxima and medians.

#include "harness/emulator/isa/vector_float.hpp"

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

/// One comparison. `minimum` and `maximum` pass a NaN on, where `min` and `max` drop it.
enum Step : U32 { Min, Max, Minimum, Maximum };

template <class Real>
Real choose(U32 step, Real a, Real b, bool ieee) {
    if (step == Min || step == Max) {
        return step == Min ? minimum(a, b, ieee) : maximum(a, b, ieee);
    }
    return unlessNan(step == Minimum ? minimum(a, b) : maximum(a, b), a, b);
}

/// With a NaN among the three, the hardware gives their minimum.
float median(float a, float b, float c, bool ieee) {
    const bool hasNan = std::isnan(a) || std::isnan(b) || std::isnan(c);
    return hasNan ? minimum(minimum(a, b, ieee), c, ieee) : maximum(minimum(a, b), minimum(maximum(a, b), c));
}

template <class Operand, Step Which>
constexpr auto ofTwo =
    [](Operand a, Operand b, FloatMode mode) { return Operand{choose<RealOf<Operand>>(Which, a, b, mode.ieee)}; };

template <class Operand, Step First, Step Second>
constexpr auto ofThree = [](Operand a, Operand b, Operand c, FloatMode mode) {
    return Operand{choose<float>(Second, choose<float>(First, a, b, mode.ieee), c, mode.ieee)};
};

template <class Operand>
constexpr auto middle =
    [](Operand a, Operand b, Operand c, FloatMode mode) { return Operand{median(a, b, c, mode.ieee)}; };

/// gfx12 added "_num" to the names of those that drop a NaN.
template <class Operand>
void addDropping(Emulations& opcodes, const std::string& name, const LaneKernel& kernel, VectorForm form = Plain,
                 Targets targets = everyTarget) {
    if ((targets & ~sinceGfx12) != 0) {
        addVectorOpcodes(opcodes, {{name + suffixOf<Operand>(), kernel, arithmetic, form, targets & ~sinceGfx12}});
    }
    addVectorOpcodes(opcodes, {{name + "_num" + suffixOf<Operand>(), kernel, arithmetic, form, targets & sinceGfx12}});
}

/// `name` is "min" or "max", and `other` the other. `Drops` and `Passes` are its two steps.
template <Step Drops, Step Passes>
void addDirection(Emulations& opcodes, const std::string& name, const std::string& other) {
    constexpr Step otherDrops = Drops == Min ? Max : Min;
    constexpr Step otherPasses = Passes == Minimum ? Maximum : Minimum;
    const std::string plain = "v_" + name;
    const std::string packed = "v_pk_" + name;
    addDropping<float>(opcodes, plain, lanes(ofTwo<float, Drops>));
    addDropping<double>(opcodes, plain, rare(ofTwo<double, Drops>));
    addDropping<Half>(opcodes, plain, rare(ofTwo<Half, Drops>));
    addDropping<Half>(opcodes, packed, rare(ofTwo<Half, Drops>), Packed);
    addDropping<Bf16>(opcodes, packed, rare(ofTwo<Bf16, Drops>), Packed, gfx1250);
    addDropping<float>(opcodes, plain + "3", lanes(ofThree<float, Drops, Drops>));
    addDropping<Half>(opcodes, plain + "3", rare(ofThree<Half, Drops, Drops>), KeepsHalf);
    addDropping<Half>(opcodes, packed + "3", rare(ofThree<Half, Drops, Drops>), Packed, gfx1250);
    addDropping<float>(opcodes, plain + other, rare(ofThree<float, Drops, otherDrops>), Plain, sinceGfx11);
    addDropping<Half>(opcodes, plain + other, rare(ofThree<Half, Drops, otherDrops>), Plain, sinceGfx11);

    const std::string both = plain + "imum" + other + "imum";
    // clang-format off
    addVectorOpcodes(opcodes, {
        {plain + "imum_f32", rare(ofTwo<float, Passes>), arithmetic, Plain, sinceGfx12},
        {plain + "imum_f64", rare(ofTwo<double, Passes>), arithmetic, Plain, sinceGfx12},
        {plain + "imum_f16", rare(ofTwo<Half, Passes>), arithmetic, Plain, sinceGfx12},
        {packed + "imum_f16", rare(ofTwo<Half, Passes>), arithmetic, Packed, sinceGfx12},
        {plain + "imum3_f32", rare(ofThree<float, Passes, Passes>), arithmetic, Plain, gfx950 | sinceGfx12},
        {plain + "imum3_f16", rare(ofThree<Half, Passes, Passes>), arithmetic, Plain, sinceGfx12},
        {packed + "imum3_f16", rare(ofThree<Half, Passes, Passes>), arithmetic, Packed, gfx950 | gfx1250},
        {both + "_f32", rare(ofThree<float, Passes, otherPasses>), arithmetic, Plain, sinceGfx12},
        {both + "_f16", rare(ofThree<Half, Passes, otherPasses>), arithmetic, Plain, sinceGfx12},
    });
    // clang-format on
}

} // namespace

void addFloatExtremes(Emulations& opcodes) {
    addDirection<Min, Minimum>(opcodes, "min", "max");
    addDirection<Max, Maximum>(opcodes, "max", "min");
    addDropping<float>(opcodes, "v_med3", lanes(middle<float>));
    addDropping<Half>(opcodes, "v_med3", rare(middle<Half>), KeepsHalf);
}

} // namespace kernelpin::emulator

// What the files of vector integer opcodes share.
#pragma once

#include "harness/emulator/isa/vector_alu.hpp"

#include <algorithm>
#include <limits>

namespace kernelpin::emulator {

template <class Narrow>
constexpr Narrow saturate(I64 value) {
    return std::clamp<I64>(value, std::numeric_limits<Narrow>::min(), std::numeric_limits<Narrow>::max());
}

template <class Integer>
constexpr Integer median(Integer a, Integer b, Integer c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

/// A sum or product that wraps, or with `clamp` saturates.
inline VectorOpcode saturable(const char* mnemonic, const LaneKernel& wrapping, const LaneKernel& saturating,
                              VectorForm form = VectorForm::Plain, PoisonRule poison = carrying) {
    return {.mnemonic = mnemonic, .kernel = wrapping, .poison = poison, .form = form, .saturating = saturating};
}

/// gfx1250's sum with a bound. LLVM selects it for a sum that saturates, with or without `clamp`.
template <class Integer, bool IsMaximum>
VectorOpcode addThenLimit(const char* mnemonic, VectorForm form = VectorForm::Plain) {
    const LaneKernel kernel = rare([](Integer a, Integer b, Integer limit) {
        const auto sum = saturate<Integer>(I64{a} + b);
        return IsMaximum ? std::max(sum, limit) : std::min(sum, limit);
    });
    return saturable(mnemonic, kernel, kernel, form, arithmetic);
}

inline void addOnTargets(Emulations& opcodes, Targets targets, std::initializer_list<VectorOpcode> rows) {
    for (VectorOpcode row : rows) {
        row.targets = targets;
        addVectorOpcodes(opcodes, {row});
    }
}

/// Those on elements of 4, 8 and 16 bits.
void addNarrowIntegerOpcodes(Emulations& opcodes);

} // namespace kernelpin::emulator

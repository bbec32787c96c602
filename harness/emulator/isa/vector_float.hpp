// The families of vector floating-point opcodes.
#pragma once

#include "harness/emulator/isa/float_operations.hpp"
#include "harness/emulator/isa/vector_alu.hpp"

#include <string>

namespace kernelpin::emulator {

/// How a mnemonic ends for operands of a type.
template <class Operand>
std::string suffixOf() {
    if constexpr (std::is_floating_point_v<Operand>) {
        return sizeof(Operand) == 8 ? "_f64" : "_f32";
    } else {
        return std::is_same_v<Operand, Half> ? "_f16" : "_bf16";
    }
}

void addFloatExtremes(Emulations& opcodes);
void addFloatDivision(Emulations& opcodes);
void addFloatDots(Emulations& opcodes);
void addTranscendentals(Emulations& opcodes);

} // namespace kernelpin::emulator

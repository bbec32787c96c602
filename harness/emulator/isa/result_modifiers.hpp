// Decodes what a vector instruction's modifiers and the wave's MODE will do to its numbers.
#pragma once

#include "harness/emulator/isa/vector_alu.hpp"
#include "harness/emulator/isa/vector_operation.hpp"

namespace kernelpin::emulator {

/// `clamp`, `mul` and `div`.
void takeResultModifiers(Decoder& decoder, const VectorOpcode& opcode, VectorOperation& operation);

/// Notes which bits of MODE flush each source and the result, and which round the result.
void applyFloatRules(const LaneKernel& kernel, VectorOperation& operation);

} // namespace kernelpin::emulator

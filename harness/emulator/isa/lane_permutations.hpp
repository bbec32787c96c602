#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// v_permlane in all its forms, and the instructions that use the crossbar of LDS but none of its memory.
void addLanePermutationOpcodes(Emulations& opcodes);

} // namespace kernelpin::emulator

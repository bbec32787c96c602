#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

void addConversionOpcodes(Emulations& opcodes);
void addEightBitConversionOpcodes(Emulations& opcodes);

} // namespace kernelpin::emulator

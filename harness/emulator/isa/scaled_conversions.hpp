#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

void addScaledConversionOpcodes(Opcodes& opcodes);

} // namespace kernelpin::emulator

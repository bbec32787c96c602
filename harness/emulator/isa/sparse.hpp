#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

void addSparseOpcodes(Emulations& opcodes);

} // namespace kernelpin::emulator

#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// The integer instructions whose result has more than 64 bits, and their narrower kin.
void addWideIntegerOpcodes(Emulations& opcodes);

} // namespace kernelpin::emulator

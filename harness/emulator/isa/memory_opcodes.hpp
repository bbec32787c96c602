#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

// The parts of addVectorMemoryOpcodes and addLdsOpcodes that have files of their own.
void addVectorAtomicOpcodes(Emulations& opcodes);
void addLdsAtomicOpcodes(Emulations& opcodes);
void addAsyncCopyOpcodes(Emulations& opcodes);
void addBlockOpcodes(Emulations& opcodes);
void addFormattedOpcodes(Emulations& opcodes);
void addPrefetchOpcodes(Emulations& opcodes);

} // namespace kernelpin::emulator

#pragma once

#include "harness/emulator/isa/decoder.hpp"

#include <memory>

namespace kernelpin::emulator {

/// Of every target.
const Emulations& allOpcodes();

/// Null if the target lacks the opcode or the emulator does.
const Emulation* findOpcode(Target target, std::string_view mnemonic);

/// Of an instruction that only reports a fault.
Behaviour refusal(FindingKind kind, std::string message);

/// Of the kernel's instruction at `index`, or of a copy of it with other registers.
Behaviour behaviourOf(const DecodedKernel& kernel, InstructionIndex index, const Instruction& instruction,
                      std::vector<Gap>* gaps = nullptr);

/// An instruction that is not modelled, or that names an undeclared register, becomes one that reports this.
std::shared_ptr<const DecodedKernel> decodeKernel(KernelImage image);

} // namespace kernelpin::emulator

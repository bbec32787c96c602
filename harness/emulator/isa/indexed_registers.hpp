#pragma once

#include "harness/emulator/machine/wave.hpp"

#include <unordered_map>

namespace kernelpin::emulator {

/// An instruction with the registers that it touches for one value of M0.
struct IndexedInstruction {
    Instruction instruction;
    Behaviour behaviour;
};

/// Adds M0 to the register numbers of relative moves, and of any vector ALU instruction while gfx9's indexing is on.
/// The result is decoded like any other instruction, so the checks of waits and of the register budget see it too.
class IndexedInstructions {
public:
    /// For the wave's current instruction. The result lasts as long as this does.
    const IndexedInstruction& resolve(const Wave& wave);

private:
    std::unordered_map<std::uint64_t, IndexedInstruction> known_;
};

/// Which operands the instruction indexes by itself.
Indexing indexingOf(const Instruction& instruction);

} // namespace kernelpin::emulator

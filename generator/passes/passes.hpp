#pragma once

#include "generator/ir/program.hpp"
#include "generator/target/target.hpp"

// The passes, in the order in which they run.
namespace kernelpin::passes {

/// In each region, moves every instruction as near to the slot it asked for as its dependences allow.
void schedule(ir::Program& program);

/// Removes the scalar loads and the arithmetic whose results nothing reads.
void dropUnreadResults(ir::Program& program);

/// Moves each vector comparison ahead of the selection that reads it, where the target would need NOPs between them.
void separateMasks(ir::Program& program);

/// Turns each access to one of the program's `globalWindows` into a global instruction, under a mask of its own.
void useGlobalAddresses(ir::Program& program);

/// Registers of each file that a program uses. They may be more than a target has: the caller judges.
struct RegisterCounts {
    int scalar = 0;
    int vector = 0;
    int accumulator = 0;
};

/// Replaces virtual registers by physical ones. Throws std::logic_error if one is read before it is written.
RegisterCounts allocateRegisters(ir::Program& program);

/// Puts the target's instructions in place of barriers, fences, and matrix instructions of one element.
void lower(ir::Program& program);

/// Adds the loosest wait before each use of a loaded register, and before each barrier for what it publishes.
void insertWaits(ir::Program& program);

/// Adds the fewest wait states that a gfx9 target needs and does not enforce.
void insertNops(ir::Program& program);

/// The same for later targets.
void insertStalls(ir::Program& program);

/// Adds the `s_set_vgpr_msb` instructions that reach vector registers from 256 up.
void selectRegisterBanks(ir::Program& program);

/// Adds the loosest `s_wait_xcnt` before each write to a register that a replayed access would read.
void insertReplayWaits(ir::Program& program);

/// All the passes that follow allocation.
inline void finishCode(ir::Program& program) {
    lower(program);
    insertWaits(program);
    (program.target->family == target::Family::Gfx9 ? insertNops : insertStalls)(program);
    selectRegisterBanks(program);
    insertReplayWaits(program);
}

/// Whether every branch is sure to reach its label with a 16-bit offset.
bool branchesReach(const ir::Program& program);

} // namespace kernelpin::passes

#pragma once

#include "generator/ir/program.hpp"
#include "generator/target/target.hpp"

// The passes, in the order in which they run.
namespace kernelpin::passes {

/// In each region, moves every instruction as near to the slot it asked for as its dependences allow.
void schedule(ir::Program& program);

/// Registers of each file that a program uses. They may be more than a target has: the caller judges.
struct RegisterCounts {
    int scalar = 0;
    int vector = 0;
    int accumulator = 0;
};

/// Replaces virtual registers by physical ones. Throws std::logic_error if one is read before it is written.
RegisterCounts allocateRegisters(ir::Program& program);

/// Adds the loosest `s_waitcnt` before each use of a loaded register, and before each barrier.
void insertWaits(ir::Program& program);

/// Adds the fewest `s_nop` wait states that the hardware needs and does not enforce.
void insertNops(ir::Program& program, const target::Target& target);

/// Whether every branch is sure to reach its label with a 16-bit offset.
bool branchesReach(const ir::Program& program);

} // namespace kernelpin::passes

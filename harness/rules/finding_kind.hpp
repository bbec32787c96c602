#pragma once

#include <string_view>

namespace kernelpin::rules {

enum class FindingKind {
    MissingWait,     ///< A register or LDS byte is used or overwritten while an operation on it is pending.
    LdsRace,         ///< Two waves touch an LDS byte, one of them writing, with no barrier between.
    UnpairedBarrier, ///< The signals and waits of a barrier do not match.
    NoProgress,      ///< The kernel spins for ever, or passes the step limit.
    OutOfBounds,     ///< An access outside every region, a store to read-only bytes, or a jump out of the code.
    Misaligned,      ///< An address that is not a multiple of what its instruction needs.
    Poison,          ///< An undefined value reaches a store, an address, a branch or EXEC.
    ResourceLimit,   ///< A register or LDS byte beyond what the descriptor declares.
    Hazard,          ///< Too few wait states between two instructions.
    NotModelled,     ///< An opcode, modifier or mode that the emulator lacks. The run proves nothing.
    GlobalRace,      ///< A workgroup touches what another wrote, without the order that the memory model asks for.
    Illegal,         ///< The assembler takes the instruction, but the hardware gives it no meaning.
    BadMetadata,     ///< The metadata contradicts itself or the descriptor.
    Trap,            ///< A wave reaches a trap, as after a failed assertion, or halts itself.
};

/// The kind's stable name, such as "missing-wait".
std::string_view nameOf(FindingKind kind);

} // namespace kernelpin::rules

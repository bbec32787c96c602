#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kernelpin::emulator {

enum class FindingKind {
    MissingWait,     ///< A register or LDS byte is used or overwritten while an operation on it is pending.
    LdsRace,         ///< Two waves touch an LDS byte, one of them writing, with no barrier between.
    UnpairedBarrier, ///< A wave ends while others of its workgroup go on to a barrier.
    NoProgress,      ///< The kernel spins for ever, or passes the step limit.
    OutOfBounds,     ///< An access outside every region, a store to read-only bytes, or a jump out of the code.
    Misaligned,      ///< An address that is not a multiple of what its instruction needs.
    Poison,          ///< An undefined value reaches a store, an address, a branch or EXEC.
    ResourceLimit,   ///< A register or LDS byte beyond what the descriptor declares.
    Hazard,          ///< Too few wait states between two instructions.
    NotModelled,     ///< An opcode, modifier or mode that the emulator lacks. The run proves nothing.
    GlobalRace,      ///< A workgroup touches what another wrote, without the order that the memory model asks for.
    Illegal,         ///< The assembler takes the instruction, but the hardware gives it no meaning.
};

/// The kind's stable name, such as "missing-wait".
std::string_view nameOf(FindingKind kind);

/// An instruction that a finding blames.
struct Site {
    std::size_t index = 0; ///< Into the listing.
    std::uint64_t address = 0;
    std::uint32_t sourceLine = 0;
    std::string text;
};

/// One cause: a kind at an instruction or pair of instructions. Place and message are those of its first occurrence.
struct Finding {
    FindingKind kind = FindingKind::NotModelled;
    std::string message;
    Site site;                 ///< Where the fault showed.
    std::optional<Site> other; ///< The earlier instruction of a conflict.
    std::array<std::uint32_t, 3> workgroup{};
    unsigned wave = 0;
    std::optional<unsigned> lane; ///< Absent when the fault is the whole wave's.
    std::uint64_t count = 1;      ///< How many executions of the instruction, by any wave, showed the fault.
};

/// The finding in a few lines for people, with no final newline.
std::string describe(const Finding& finding);

} // namespace kernelpin::emulator

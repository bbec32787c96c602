#pragma once

#include "harness/isa/opcode.hpp"
#include "harness/isa/registers.hpp"
#include "harness/isa/statement.hpp"
#include "harness/isa/target.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace kernelpin::isa {

/// Why an instruction reads some registers.
enum class Role : std::uint8_t {
    None,
    Kept,    ///< What it does not write of its result stays as it was.
    Ambient, ///< It depends on them without fetching them, as on EXEC.
    Source,
    Selector, ///< A bit for each lane: a carry-in, or the condition of v_cndmask.
    Accumulator,
    LaneSelect, ///< A lane's number.
    StoreData,
};

/// gfx1250 has four banks of 256 VGPRs. An operand names a register within a bank, and s_set_vgpr_msb chooses the bank
/// for each field of the encoding: two bits each, in this order from bit 0.
enum class BankField : std::uint8_t { Source0, Source1, Source2, Destination, None };
using VgprBanks = std::uint8_t;

/// Consecutive registers that an instruction touches, whether or not its text names them.
struct RegisterUse {
    RegisterRange range;
    Role role = Role::None;
    bool isWritten : 1 = false;
    BankField bankField : 3 = BankField::None;

    /// Whether the old value has any bearing on what the wave does next.
    bool isRead() const { return role != Role::None; }
    /// Whether the old value goes to the unit that runs the instruction.
    bool isFetched() const { return role >= Role::Source; }
};

/// How many operations of each kind an instruction leaves pending.
struct Waits {
    static constexpr std::uint8_t any = 0xFF;

    std::array<std::uint8_t, queueCount> queues{any, any, any, any, any, any, any, any, any};
    std::uint8_t translations = any;  ///< xcnt
    std::uint8_t vectorResults = any; ///< va_vdst
    std::uint8_t memorySources = any; ///< vm_vsrc
    bool scalarWrites = false;        ///< sa_sdst is 0.
    bool vectorWrites = false;        ///< va_sdst is 0.
    bool vccWrites = false;           ///< va_vcc is 0.

    std::uint8_t of(Queue queue) const { return queues[static_cast<unsigned>(queue)]; }
};

/// The modes that leave waits to the kernel, as far as an instruction sets them.
struct ModeChange {
    std::optional<bool> expertScheduling;
    std::optional<bool> groupReplay;
};

using InstructionIndex = std::uint32_t;

struct Instruction {
    Traits traits = 0;
    Queue queue = Queue::None;
    Queue secondQueue = Queue::None; ///< A flat access counts as one of LDS too.
    std::uint8_t waitStates = 1;     ///< How many it supplies.
    std::uint8_t passes = 0;         ///< A matrix instruction's length, which decides its hazards.
    VgprBanks banks = 0;             ///< The setting that its uses are given for.
    VgprBanks bankBitsUsed = 0;
    std::uint8_t useCount = 0;
    std::array<RegisterUse, 18> useList;
    Waits waits;
    ModeChange modes;
    std::uint32_t hardwareRegister = 0; ///< Equal for instructions that name the same one.

    const Opcode* opcode = nullptr;
    std::uint32_t address = 0;
    std::uint32_t size = 0;
    std::optional<std::uint32_t> immediate;   ///< The last operand that is a whole number.
    std::optional<std::uint32_t> target;      ///< The address that a branch goes to.
    std::optional<std::uint32_t> codeAddress; ///< Its result, if that is known to be an address in the code.
    std::string text;

    bool is(Traits any) const { return (traits & any) != 0; }
    bool countsIn(Queue other) const { return queue == other || secondQueue == other; }
    /// The operands that the text names, in order, then EXEC, SCC, VCC and M0 where it does not.
    std::span<const RegisterUse> uses() const { return {useList.data(), useCount}; }
    /// The first registers that it writes. Empty if there are none.
    RegisterRange result() const;
    bool writes(RegisterRange range) const;
    bool fetches(RegisterRange range) const;
    /// Sets its address and size, and with them the target of a jump by a distance.
    void place(std::uint32_t start, std::uint32_t bytes);
};

/// What the meaning of a line depends on.
struct Dialect {
    Generation generation = Generation::Gfx9;
    std::optional<Target> target;
    unsigned lanes = 0; ///< With 0, VCC and EXEC count as pairs, and other masks as they are written.
};

/// Any statement gives a result. Its VGPRs are in the first bank, and it has no text, address or size.
Instruction describe(const Statement& statement, const Dialect& dialect);

/// For the operand at a position of a statement, or of one half of a dual one.
BankField bankFieldAt(const Statement& statement, unsigned position);

/// The registers that an operand of the statement stands for. llvm-objdump prints masks as for a wave of 32 wherever
/// the target has such waves.
RegisterRange registersOf(const Statement& statement, const Operand& operand, const Dialect& dialect);

/// The number of the first VGPR in the bank that the setting gives the field.
constexpr Register bankStart(VgprBanks banks, BankField field) {
    return (banks >> 2 * static_cast<unsigned>(field) & 3) * reg::bankSize;
}

} // namespace kernelpin::isa

#pragma once

#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/lane_kernel.hpp"
#include "harness/emulator/isa/poison_rule.hpp"

#include <initializer_list>

namespace kernelpin::emulator {

/// How an opcode's operands map onto its kernel.
enum class VectorForm {
    Plain,
    Accumulating,       ///< The destination is also the last source.
    KeepsHalf,          ///< A 16-bit result leaves the other half of the register alone.
    Packed,             ///< The kernel runs on the low and on the high elements of every source.
    PackedAccumulating, ///< The same, with the destination as the last source and no choice of elements.
    PackedMove,         ///< Each of two sources gives one dword of the result.
    Packing,            ///< The kernel converts two sources, and the results stand side by side.
    Unpacking,          ///< The kernel converts two neighbouring elements of one source.
    IntoByte,           ///< op_sel chooses the byte that takes the result.
    Mixed,              ///< op_sel_hi tells which of the f32 sources are really f16, or bf16 if the mnemonic says so.
    MixedHigh,          ///< The same, with a result for the high half.
    Dot,                ///< The kernel takes packed sources whole.
    MixedSignDot,       ///< The same, and the last source is neg_lo, which marks the signed factors.
    ReadsVcc,           ///< The last source is VCC, which the statement does not list.
    TruthTable,         ///< The last source is the bitop3 modifier.
};

struct VectorOpcode {
    std::string mnemonic;
    LaneKernel kernel;
    PoisonRule poison = arithmetic;
    VectorForm form = VectorForm::Plain;
    Targets targets = everyTarget;
    LaneKernel saturating;      ///< What `clamp` makes of an opcode, unless it only limits a float to [0, 1].
    std::optional<U32> variant; ///< A last source that the mnemonic gives, so that one kernel serves a family.
    bool flagsToExec = false;
};

void addVectorOpcodes(Emulations& opcodes, std::initializer_list<VectorOpcode> rows);

} // namespace kernelpin::emulator

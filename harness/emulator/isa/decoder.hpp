#pragma once

#include "harness/emulator/code/instruction.hpp"
#include "harness/emulator/code/statement.hpp"
#include "harness/emulator/code/vectorised.hpp"
#include "harness/emulator/machine/wave.hpp"

#include <functional>
#include <string>
#include <utility>

namespace kernelpin::emulator {

/// A scalar register, a pair of them, or a constant.
struct ScalarSource {
    RegisterRange registers; ///< Empty for a constant.
    std::uint64_t constant = 0;

    ScalarValue read(const Wave& wave) const {
        return registers.count == 0 ? ScalarValue{constant} : wave.scalars.read(registers);
    }
};

/// The bits that a constant operand has in an operation of 16, 32 or 64 bits.
std::uint64_t constantBits(const Operand& operand, unsigned width, bool isFloat);

/// Turns one statement into an instruction. Whatever does not fit throws Unmodelled.
class Decoder {
public:
    Decoder(const DecodedKernel& kernel, InstructionIndex index, std::string_view text, Instruction& instruction);

    Statement& statement() { return statement_; }
    Instruction& instruction() { return instruction_; }
    const DecodedKernel& kernel() const { return kernel_; }
    Target target() const { return kernel_.image.target; }
    bool isOn(Targets targets) const { return isIn(target(), targets); }
    unsigned lanes() const { return waveSizeOf(target()); }
    /// The registers that hold a bit for each lane: one or two.
    std::uint16_t maskDwords() const { return lanes() / 32; }
    RegisterRange exec() const { return {reg::exec, maskDwords()}; }
    RegisterRange vcc() const { return {reg::vcc, maskDwords()}; }
    /// The address of the instruction that follows.
    std::uint64_t nextAddress() const;

    bool hasOperand() const { return nextOperand_ < statement_.operandCount(); }
    const Operand& peek() const { return statement_.operand(nextOperand_); }
    const Operand& takeOperand() { return statement_.operand(nextOperand_++); }

    // These take the next operand and record its use. A count of 0 allows one register or a pair.
    RegisterRange takeVectors(unsigned count, Role role);
    RegisterRange takeScalars(unsigned count, Role role);
    ScalarSource takeScalarSource(unsigned constantWidth, Role role = Role::Read);
    std::int64_t takeInteger();

    /// Tells the checks that the instruction uses these registers.
    void use(RegisterRange range, Role role);

    /// Makes the instruction call `Function(wave, operation)`.
    template <auto Function, class Operation>
    void run(Operation operation) {
        instruction_.action = {call<Function, Operation>, std::make_shared<Operation>(std::move(operation))};
    }

    /// The same, for a function with loops over lanes.
    template <auto Function, class Operation>
    void runVectorised(Operation operation) {
        instruction_.action = {vectorised<call<Function, Operation>>(),
                               std::make_shared<Operation>(std::move(operation))};
    }

    /// Requires that every operand and modifier was understood.
    void finish() const;
    [[noreturn]] void refuse(std::string_view what) const;

private:
    template <auto Function, class Operation>
    static void call(Wave& wave, const void* operation) {
        Function(wave, *static_cast<const Operation*>(operation));
    }

    RegisterRange takeRegisters(bool vectors, unsigned count, Role role);

    const DecodedKernel& kernel_;
    InstructionIndex index_;
    Instruction& instruction_;
    Statement statement_;
    std::size_t nextOperand_ = 0;
};

struct Opcode {
    std::string mnemonic;
    Targets targets = everyTarget;
    std::function<void(Decoder&)> decode;
};

using Opcodes = std::vector<Opcode>;

// Each family of instructions adds its own opcodes.
void addControlOpcodes(Opcodes& opcodes);
void addSynchronisationOpcodes(Opcodes& opcodes);
void addScalarAluOpcodes(Opcodes& opcodes);
void addScalarMemoryOpcodes(Opcodes& opcodes);
void addVectorIntegerOpcodes(Opcodes& opcodes);
void addVectorFloatOpcodes(Opcodes& opcodes);
void addVectorCompareOpcodes(Opcodes& opcodes);
void addCrossLaneOpcodes(Opcodes& opcodes);
void addMatrixOpcodes(Opcodes& opcodes);
void addVectorMemoryOpcodes(Opcodes& opcodes);
void addLdsOpcodes(Opcodes& opcodes);
void addLdsTransposeOpcodes(Opcodes& opcodes);
void addCacheControlOpcodes(Opcodes& opcodes);
void addMicroscaledOpcodes(Opcodes& opcodes);
void addTensorOpcodes(Opcodes& opcodes);
void addWmmaOpcodes(Opcodes& opcodes);
void addModeOpcodes(Opcodes& opcodes);
void addScalarFloatOpcodes(Opcodes& opcodes);

/// Opcodes are listed under their gfx9 names. This gives them the names that they have on later targets.
void renameOpcodes(Opcodes& opcodes);

} // namespace kernelpin::emulator

#pragma once

#include "harness/emulator/code/checked_statement.hpp"
#include "harness/emulator/code/model.hpp"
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

/// Turns one statement into an action. Whatever does not fit throws Unmodelled.
class Decoder {
public:
    /// `text` is that of the instruction, or of one half of it.
    Decoder(const DecodedKernel& kernel, InstructionIndex index, std::string_view text, Action& action);

    CheckedStatement& statement() { return statement_; }
    const Instruction& instruction() const { return kernel_.code.instructions[index_]; }
    const DecodedKernel& kernel() const { return kernel_; }
    Target target() const { return kernel_.image.target; }
    bool isOn(Targets targets) const { return isIn(target(), targets); }
    unsigned lanes() const { return kernel_.descriptor.lanes; }
    /// The registers that hold a bit for each lane: one or two.
    std::uint16_t maskDwords() const { return lanes() / 32; }
    RegisterRange exec() const { return {reg::exec, maskDwords()}; }
    RegisterRange vcc() const { return {reg::vcc, maskDwords()}; }
    /// The address of the instruction that follows.
    std::uint64_t nextAddress() const;

    bool hasOperand() const { return nextOperand_ < statement_.operandCount(); }
    const Operand& peek() const { return statement_.operand(nextOperand_); }
    const Operand& takeOperand() { return statement_.operand(nextOperand_++); }

    // These take the next operand. A count of 0 allows one register or a pair.
    RegisterRange takeVectors(unsigned count);
    RegisterRange takeScalars(unsigned count);
    RegisterRange takeScalarResult(unsigned count);
    ScalarSource takeScalarSource(unsigned constantWidth);
    /// Of 64 bits, to which a literal of 32 is sign-extended.
    ScalarSource takeSignedScalarPair();
    std::int64_t takeInteger();

    /// Makes the instruction call `Function(wave, operation)`.
    template <auto Function, class Operation>
    void run(Operation operation) {
        action_ = {call<Function, Operation>, std::make_shared<Operation>(std::move(operation))};
    }

    /// The same, for a function with loops over lanes.
    template <auto Function, class Operation>
    void runVectorised(Operation operation) {
        action_ = {vectorised<call<Function, Operation>>(), std::make_shared<Operation>(std::move(operation))};
    }

    /// For the commonest operations. Those decoded in turn lie side by side, so a wave reads them as it does an array.
    template <auto Function, bool IsVectorised, class Operation>
    void runFromShelf(const Operation& operation) {
        if constexpr (IsVectorised) {
            action_ = {vectorised<call<Function, Operation>>(), shelve(operation)};
        } else {
            action_ = {call<Function, Operation>, shelve(operation)};
        }
    }

    /// Requires that every operand and modifier was understood.
    void finish() const;
    [[noreturn]] void refuse(std::string_view what) const;

private:
    template <auto Function, class Operation>
    static void call(Wave& wave, const void* operation) {
        Function(wave, *static_cast<const Operation*>(operation));
    }

    /// A shelf lives as long as any of its operations is in use.
    template <class Operation>
    static std::shared_ptr<const void> shelve(const Operation& operation) {
        constexpr std::size_t room = 64;
        thread_local std::shared_ptr<std::vector<Operation>> shelf;
        if (shelf == nullptr || shelf->size() == room) {
            shelf = std::make_shared<std::vector<Operation>>();
            shelf->reserve(room);
        }
        return {shelf, &shelf->emplace_back(operation)};
    }

    RegisterRange takeRegisters(bool vectors, unsigned count);

    const DecodedKernel& kernel_;
    InstructionIndex index_;
    Action& action_;
    CheckedStatement statement_;
    std::size_t nextOperand_ = 0;
};

/// An opcode that has behaviour.
struct Emulation {
    std::string mnemonic;
    Targets targets = everyTarget;
    std::function<void(Decoder&)> decode;
};

using Emulations = std::vector<Emulation>;

// Each family of instructions adds its own opcodes.
void addControlOpcodes(Emulations& opcodes);
void addMessageOpcodes(Emulations& opcodes);
void addIndexingOpcodes(Emulations& opcodes);
void addSynchronisationOpcodes(Emulations& opcodes);
void addScalarAluOpcodes(Emulations& opcodes);
void addScalarMemoryOpcodes(Emulations& opcodes);
void addVectorIntegerOpcodes(Emulations& opcodes);
void addVectorFloatOpcodes(Emulations& opcodes);
void addVectorCompareOpcodes(Emulations& opcodes);
void addCrossLaneOpcodes(Emulations& opcodes);
void addMatrixOpcodes(Emulations& opcodes);
void addVectorMemoryOpcodes(Emulations& opcodes);
void addLdsOpcodes(Emulations& opcodes);
void addLdsTransposeOpcodes(Emulations& opcodes);
void addCacheControlOpcodes(Emulations& opcodes);
void addMicroscaledOpcodes(Emulations& opcodes);
void addTensorOpcodes(Emulations& opcodes);
void addWmmaOpcodes(Emulations& opcodes);
void addModeOpcodes(Emulations& opcodes);
void addScalarFloatOpcodes(Emulations& opcodes);

/// Makes the instruction read the state of the cluster's barrier.
void setClusterBarrierQuery(Decoder& decoder, RegisterRange destination);

/// Opcodes are listed under their gfx9 names. This gives them the names that they have on later targets.
void renameOpcodes(Emulations& opcodes);

} // namespace kernelpin::emulator

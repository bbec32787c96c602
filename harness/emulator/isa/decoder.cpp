#include "harness/emulator/isa/decoder.hpp"

#include "harness/emulator/isa/number_formats.hpp"

namespace kernelpin::emulator {

std::uint64_t constantBits(const Operand& operand, unsigned width, bool isFloat) {
    switch (operand.kind) {
    case Operand::Kind::Integer: return operand.integer & lowBits(width);
    case Operand::Kind::Literal: {
        // A literal of 32 bits gives the high ones of an f64.
        const std::uint64_t bits = operand.integer;
        return width == 64 && isFloat && bits >> 32 == 0 && !operand.isWideLiteral ? bits << 32 : bits & lowBits(width);
    }
    case Operand::Kind::Real:
        if (width == 64) {
            return std::bit_cast<std::uint64_t>(operand.real);
        }
        return width == 32 ? bitsOf(static_cast<float>(operand.real)) : narrow<f16>(static_cast<float>(operand.real));
    default: throw Unmodelled("a register or 'off' in place of a constant");
    }
}

Decoder::Decoder(const DecodedKernel& kernel, InstructionIndex index, std::string_view text, Action& action)
    : kernel_(kernel), index_(index), action_(action), statement_(text, instruction().banks) {
    if (lanes() == waveSizeOf(target())) {
        return;
    }
    const Statement whole(text);
    for (std::size_t operand = 0; operand < statement_.operandCount(); ++operand) {
        Operand& mask = statement_.operand(operand);
        mask.registers = registersOf(whole, mask, kernel.code.dialect);
    }
}

std::uint64_t Decoder::nextAddress() const {
    const ListedInstruction& listed = kernel_.image.listing[index_];
    return listed.address + listed.size;
}

RegisterRange Decoder::takeRegisters(bool vectors, unsigned count) {
    const Operand& operand = takeOperand();
    const RegisterRange range = operand.registers;
    const bool sizeFits = count == 0 ? range.count <= 2 : range.count == count;
    if (!operand.isRegister() || operand.hasModifiers() || range.isVector() != vectors || !sizeFits) {
        refuse(fmt::format("this form of operand {}", nextOperand_));
    }
    return range;
}

RegisterRange Decoder::takeVectors(unsigned count) {
    return takeRegisters(true, count);
}

RegisterRange Decoder::takeScalars(unsigned count) {
    return takeRegisters(false, count);
}

RegisterRange Decoder::takeScalarResult(unsigned count) {
    if (!peek().isNull || count > 2) {
        return takeScalars(count);
    }
    takeOperand();
    return {discardedPair, static_cast<std::uint16_t>(count == 0 ? 2 : count)};
}

ScalarSource Decoder::takeScalarSource(unsigned constantWidth) {
    if (peek().isRegister()) {
        return {takeScalars(0)};
    }
    return {{}, constantBits(takeOperand(), constantWidth, false)};
}

ScalarSource Decoder::takeSignedScalarPair() {
    const bool mayBeShort = peek().kind == Operand::Kind::Literal && !peek().isWideLiteral;
    ScalarSource source = takeScalarSource(64);
    if (mayBeShort && source.constant <= allBits) {
        source.constant = std::int64_t{static_cast<std::int32_t>(source.constant)};
    }
    return source;
}

std::int64_t Decoder::takeInteger() {
    const Operand& operand = takeOperand();
    if (operand.kind != Operand::Kind::Integer && operand.kind != Operand::Kind::Literal) {
        refuse(fmt::format("this form of operand {}", nextOperand_));
    }
    return fieldValue(operand.integer);
}

void Decoder::finish() const {
    statement_.requireAllTaken();
    if (hasOperand()) {
        refuse(fmt::format("operand {}", nextOperand_ + 1));
    }
}

void Decoder::refuse(std::string_view what) const {
    throw Unmodelled(fmt::format("{} of {}", what, statement_.mnemonic()));
}

} // namespace kernelpin::emulator

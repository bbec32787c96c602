#pragma once

#include "harness/emulator/code/registers.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace kernelpin::emulator {

/// An instruction has something that the emulator lacks. The message names it.
class Unmodelled : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Operand {
    /// LLVM prints inline constants in decimal, and literals in hexadecimal.
    enum class Kind { Registers, Integer, Literal, Real, Off };
    /// v1.l and v1.h, in the 16-bit instructions of gfx11 and later.
    enum class Half : std::uint8_t { Unnamed, Low, High };

    Kind kind = Kind::Off;
    RegisterRange registers;
    std::int64_t integer = 0;
    double real = 0;
    bool negated = false;
    bool absolute = false;
    bool signExtended = false;
    bool isNull = false;        ///< `null`, which reads as the integer zero and discards what is written.
    bool isWideLiteral = false; ///< All 64 bits are given.
    Half half = Half::Unnamed;

    bool isRegister() const { return kind == Kind::Registers; }
    bool hasModifiers() const { return negated || absolute || signExtended || half != Half::Unnamed; }
};

/// The value of an offset, count or selector. No such field is wider than a dword, so a wider one throws Unmodelled.
std::int64_t fieldValue(std::int64_t value);

/// A line of disassembly, split into mnemonic, operands and modifiers. It refers to the text that it was made from.
/// Modifiers are taken one by one, so that any which nothing understood can be reported. All failures throw Unmodelled.
class Statement {
public:
    explicit Statement(std::string_view text);

    /// Without the encoding suffix.
    std::string_view mnemonic() const { return mnemonic_; }
    std::size_t operandCount() const { return operandCount_; }
    const Operand& operand(std::size_t index) const;
    Operand& operand(std::size_t index) { return const_cast<Operand&>(std::as_const(*this).operand(index)); }

    bool takeFlag(std::string_view name) { return takeText(name).has_value(); }
    std::optional<std::string_view> takeText(std::string_view name);
    std::int64_t takeInteger(std::string_view name, std::int64_t absent = 0);
    /// A list such as `op_sel:[1,0]`, with its first element in bit 0.
    unsigned takeBits(std::string_view name, unsigned absent = 0);
    /// For an instruction whose modifiers can change only its timing.
    void takeAllModifiers() { modifierCount_ = 0; }
    void requireAllTaken() const;

private:
    struct Modifier {
        std::string_view name;
        std::string_view value;
    };

    void add(std::string_view word);

    std::string_view mnemonic_;
    std::array<Operand, 8> operands_;
    std::size_t operandCount_ = 0;
    std::array<Modifier, 12> modifiers_;
    std::size_t modifierCount_ = 0;
};

/// The first word of `text`, without _e32, _e64, _sdwa or _dpp.
std::string_view mnemonicOf(std::string_view text);

} // namespace kernelpin::emulator

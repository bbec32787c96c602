#pragma once

#include "generator/ir/opcode.hpp"
#include "generator/target/matrix_instruction.hpp"

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <vector>

namespace kernelpin::ir {

enum class RegFile : std::uint8_t { Scalar, Vector, Accumulator };

/// Consecutive 32-bit registers. Virtual ones are numbered across all files; allocation makes the numbers physical.
struct Reg {
    int index = 0;
    std::uint8_t count = 0;
    RegFile file = RegFile::Scalar;

    Reg slice(int first, int length) const { return {index + first, static_cast<std::uint8_t>(length), file}; }
    Reg operator[](int position) const { return slice(position, 1); }
    int end() const { return index + count; }
    bool overlaps(Reg other) const { return file == other.file && index < other.end() && other.index < end(); }
    bool operator==(const Reg&) const = default;
};

struct Label {
    int id;
};

struct Operand {
    enum class Kind : std::uint8_t { Integer, Float, Register, Target };

    Kind kind = Kind::Integer;
    bool negated = false;
    int value = 0; ///< An integer, a float's bits or a label's id.
    Reg reg;       ///< Empty unless this is a register.

    Operand() = default;
    Operand(int integer) : value(integer) {}
    Operand(unsigned bits) : value(static_cast<int>(bits)) {}
    Operand(float real) : kind(Kind::Float), value(std::bit_cast<int>(real)) {}
    Operand(Reg source) : kind(Kind::Register), reg(source) {}
    Operand(Label label) : kind(Kind::Target), value(label.id) {}

    bool isRegister() const { return kind == Kind::Register; }
    /// A constant that the operand field cannot encode, and that takes an extra instruction word.
    bool isLiteral() const;
};

/// The floating-point source modifier.
inline Operand operator-(Reg source) {
    Operand operand(source);
    operand.negated = true;
    return operand;
}

/// An operand of `s_waitcnt` (vmcnt, then lgkmcnt) that leaves its counter alone.
constexpr int noWait = -1;

struct Instruction {
    Op op = Op::SNop;
    std::uint8_t operandCount = 0;
    std::array<Operand, 4> operands;
    int offset = 0; ///< The immediate byte offset of a buffer or LDS access.
    int slot = 0;   ///< In a scheduled region: how many matrix instructions should issue before this one.
    const target::MatrixInstruction* matrix = nullptr;
    const char* comment = nullptr;

    Instruction(Op opcode, std::initializer_list<Operand> list);

    Unit unit() const { return infoOf(op).unit; }
    bool has(Trait trait) const { return (infoOf(op).traits & trait) != 0; }
    bool isBranch() const { return op == Op::SBranch || op == Op::SCbranchScc0 || op == Op::SCbranchScc1; }
    std::span<const Operand> all() const { return {operands.data(), operandCount}; }
    std::span<const Operand> sources() const { return all().subspan(has(NoResult) ? 0 : 1); }
    /// Empty when the instruction writes no register.
    Reg result() const { return has(NoResult) ? Reg{} : operands[0].reg; }
    bool reads(Reg reg) const;
};

/// Virtual registers that must stay side by side.
struct Tuple {
    Reg reg;
    std::optional<int> fixedAt; ///< Where the hardware puts it before the kernel starts.
};

/// Instructions [begin, end) that the scheduler may reorder.
struct Region {
    int begin;
    int end;
};

struct Program {
    std::vector<Instruction> instructions;
    std::vector<Tuple> tuples;
    std::vector<const char*> labelNames;
    std::vector<Region> regions;

    int virtualRegisters() const { return tuples.empty() ? 0 : tuples.back().reg.end(); }
    /// For each label id, the index of its instruction.
    std::vector<int> labelPositions() const;
};

} // namespace kernelpin::ir

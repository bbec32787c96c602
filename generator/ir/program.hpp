#pragma once

#include "generator/ir/opcode.hpp"
#include "generator/target/matrix_instruction.hpp"

#include <algorithm>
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

/// Scalar registers that the allocator does not own.
enum class Special : std::uint8_t { M0, Null, Exec, ExecLo, Ttmp7, Ttmp9 };

struct Operand {
    enum class Kind : std::uint8_t { Integer, Float, Register, Target, Special };

    Kind kind = Kind::Integer;
    bool negated = false;
    int value = 0; ///< An integer, a float's bits, a label's id or a `Special`.
    Reg reg;       ///< Empty unless this is a register.

    Operand() = default;
    Operand(int integer) : value(integer) {}
    Operand(unsigned bits) : value(static_cast<int>(bits)) {}
    Operand(float real) : kind(Kind::Float), value(std::bit_cast<int>(real)) {}
    Operand(Reg source) : kind(Kind::Register), reg(source) {}
    Operand(Label label) : kind(Kind::Target), value(label.id) {}
    Operand(Special special) : kind(Kind::Special), value(static_cast<int>(special)) {}

    bool is(Special special) const { return kind == Kind::Special && value == static_cast<int>(special); }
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

enum class Scope : std::uint8_t { ComputeUnit, ShaderEngine, Device, System };

/// How a buffer access treats the caches.
struct CachePolicy {
    std::uint8_t hints = 0; ///< TensileLite's NonTemporal bits, within `Target::cacheHintBits`.
    bool coherent = false;  ///< It goes to the cache that the whole device shares.

    /// On gfx12 the two low bits name a scope, as they do on gfx942. `coherent` asks for at least the device's.
    Scope scope() const { return static_cast<Scope>((hints & 3) | (coherent ? 2 : 0)); }
};

struct Instruction {
    Op op = Op::SNop;
    std::uint8_t operandCount = 0;
    CachePolicy cache;
    std::uint8_t sourceByte = 0;
    std::uint8_t barriersCrossed = 0; ///< A load to LDS may still be on its way at this many barriers.
    std::array<Operand, 6> operands;
    int offset = 0; ///< The immediate byte offset of a buffer or LDS access.
    int slot = 0;   ///< In a scheduled region: how many matrix instructions should issue before this one.
    const target::MatrixInstruction* matrix = nullptr;
    const char* comment = nullptr;

    Instruction(Op opcode, std::initializer_list<Operand> list = {});

    Unit unit() const { return infoOf(op).unit; }
    bool has(Trait trait) const { return (infoOf(op).traits & trait) != 0; }
    bool isBranch() const { return op == Op::SBranch || op == Op::SCbranchScc0 || op == Op::SCbranchScc1; }
    bool isBuffer() const { return unit() == Unit::BufferLoad || unit() == Unit::BufferStore; }
    /// A global instruction has only the base of a descriptor.
    bool isGlobal() const { return isBuffer() && operands[2].reg.count == 2; }
    bool publishesLds() const { return op == Op::SBarrier || op == Op::SBarrierSignal || op == Op::LdsFence; }
    bool writesM0() const { return operands[0].is(Special::M0); }
    bool readsM0() const;
    std::span<const Operand> all() const { return {operands.data(), operandCount}; }
    std::span<const Operand> sources() const { return all().subspan(has(NoResult) || has(ReadsResult) ? 0 : 1); }
    /// Empty unless this is a matrix instruction that takes them.
    std::span<const Operand> scales() const { return all().subspan(op == Op::Mfma ? 4 : operandCount); }
    /// Empty when the instruction writes no register.
    Reg result() const { return has(NoResult) ? Reg{} : operands[0].reg; }
    bool reads(Reg reg) const {
        return std::ranges::any_of(sources(), [&](const Operand& source) { return source.reg.overlaps(reg); });
    }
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
    const target::Target* target = nullptr;
    std::vector<Instruction> instructions;
    std::vector<Tuple> tuples;
    std::vector<const char*> labelNames;
    std::vector<Region> regions;
    std::vector<Reg> globalWindows; ///< Descriptors whose accesses become global instructions.

    int virtualRegisters() const { return tuples.empty() ? 0 : tuples.back().reg.end(); }
    /// For each label id, the index of its instruction.
    std::vector<int> labelPositions() const;
};

} // namespace kernelpin::ir

#pragma once

#include "generator/ir/program.hpp"

#include <limits>

namespace kernelpin::ir {

/// Appends instructions on virtual registers. It knows nothing of waits, hazards or register numbers.
///
///     const Reg offset = b.vector(Op::VMulLoU32, {stride, row});   // result in a new register
///     b.emit(Op::VAddU32, {offset, base, offset});                 // result in an existing one
class Builder {
public:
    explicit Builder(const target::Target& target);

    const target::Target& target() const { return *program_.target; }

    Reg sgpr(int count = 1) { return declare(RegFile::Scalar, count); }
    Reg vgpr(int count = 1) { return declare(RegFile::Vector, count); }
    Reg declare(RegFile file, int count);
    /// Registers that the hardware fills at launch.
    Reg entryRegisters(RegFile file, int first, int count);

    /// A literal that the encoding has no room for goes through a scalar register.
    Instruction& emit(Op op, std::initializer_list<Operand> operands = {});
    /// Emits `op` with a new result register, which it returns.
    Reg scalar(Op op, std::initializer_list<Operand> sources, int resultCount = 1);
    Reg vector(Op op, std::initializer_list<Operand> sources, int resultCount = 1);
    /// A vector comparison; the result is a lane mask.
    Reg mask(Op comparison, Operand left, Operand right) {
        return scalar(comparison, {left, right}, target().maskRegisters());
    }

    /// Names and comments must outlive the program.
    Label label(const char* name);
    void place(Label label) { emit(Op::Label, {label}); }
    void branchIf(Op comparison, Operand left, Operand right, Label target);
    void comment(const char* text) { comment_ = text; }

    /// Between these two, `issueAt` gives the slot that the following instructions would like.
    void beginRegion() { regionBegin_ = position(); }
    void endRegion() { program_.regions.push_back({regionBegin_, position()}); }
    void issueAt(int slot) { slot_ = slot; }
    /// As late as their first use allows.
    void issueLast() { slot_ = std::numeric_limits<int>::max(); }

    /// The loads to LDS that follow need not have arrived at the next `count` barriers, only at the one after those.
    void crossBarriers(int count) { barriersCrossed_ = static_cast<std::uint8_t>(count); }

    /// Every access through this descriptor becomes a global instruction, which is taken or dropped whole.
    void addressGlobally(Reg descriptor) { program_.globalWindows.push_back(descriptor); }

    Program finish() { return std::move(program_); }

private:
    int position() const { return static_cast<int>(program_.instructions.size()); }
    Instruction& append(Instruction instruction);
    Reg appendWithResult(Op op, Reg result, std::initializer_list<Operand> sources);

    Program program_;
    const char* comment_ = nullptr;
    int regionBegin_ = 0;
    int slot_ = 0;
    std::uint8_t barriersCrossed_ = 0;
};

} // namespace kernelpin::ir

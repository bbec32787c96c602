#include "generator/ir/print.hpp"

#include "generator/ir/spelling.hpp"

#include <charconv>
#include <cmath>
#include <utility>

namespace kernelpin::ir {
namespace {

class Printer {
public:
    Printer(const Program& program, std::string_view labelPrefix)
        : program_(program), target_(*program.target), labelPrefix_(labelPrefix) {}

    /// A kernel is some 100,000 pieces of a few bytes, so a call for each would be most of the cost.
    [[gnu::flatten]] std::string run() {
        constexpr std::size_t usualLine = 40;
        text_.resize(usualLine * program_.instructions.size());
        for (const Instruction& instruction : program_.instructions) {
            if (instruction.comment != nullptr) {
                write("  // ", instruction.comment, "\n");
            }
            if (instruction.op == Op::Label) {
                operand(instruction.operands[0]);
                write(":\n");
            } else if (instruction.isGlobal()) {
                globalAccess(instruction);
            } else if (instruction.unit() != Unit::Marker || instruction.op == Op::Align) {
                line(instruction);
            }
        }
        text_.resize(length_);
        return std::move(text_);
    }

private:
    char* roomFor(std::size_t bytes) {
        if (length_ + bytes > text_.size()) {
            text_.resize(2 * (length_ + bytes));
        }
        return text_.data() + length_;
    }

    void append(std::string_view text) {
        std::ranges::copy(text, roomFor(text.size()));
        length_ += text.size();
    }

    void append(int number) {
        constexpr std::size_t longest = 11;
        char* const start = roomFor(longest);
        if (number >= 0 && number < 100) { // As most registers are.
            const int tens = number >= 10 ? 1 : 0;
            start[0] = static_cast<char>('0' + number / 10);
            start[tens] = static_cast<char>('0' + number % 10);
            length_ += tens + 1;
        } else {
            length_ += std::to_chars(start, start + longest, number).ptr - start;
        }
    }

    void hexadecimal(unsigned number) {
        constexpr std::size_t longest = 8;
        write("0x");
        char* const start = roomFor(longest);
        length_ += std::to_chars(start, start + longest, number, 16).ptr - start;
    }

    void write(const auto&... pieces) { (append(pieces), ...); }

    /// It is spelt as its buffer twin is, but a store's data follows its offset.
    void globalAccess(Instruction access) {
        if (access.has(NoResult)) {
            std::swap(access.operands[0], access.operands[1]);
        }
        write("  global", mnemonicOf(access, target_).substr(std::string_view("buffer").size()));
        operands(access);
        write("\n");
    }

    void line(const Instruction& instruction) {
        write("  ", mnemonicOf(instruction, target_));
        if (instruction.op == Op::SWaitcnt) {
            counter("vmcnt", instruction.operands[0].value);
            counter("lgkmcnt", instruction.operands[1].value);
        } else if (!instruction.publishesLds()) {
            operands(instruction);
        }
        write("\n");
    }

    void operands(const Instruction& instruction) {
        for (const Operand& each : instruction.all()) {
            if (&each != instruction.operands.data()) {
                write(",");
            }
            write(" ");
            operand(each);
        }
        modifiers(instruction);
    }

    void counter(std::string_view name, int count) {
        if (count != noWait) {
            write(" ", name, "(", count, ")");
        }
    }

    void modifiers(const Instruction& instruction) {
        if (instruction.isBuffer() && !instruction.isGlobal()) {
            const bool hasScalarOffset = instruction.operandCount == (instruction.has(ToLds) ? 3 : 4);
            write(hasScalarOffset ? "" : (target_.family == target::Family::Gfx12 ? ", null" : ", 0"));
            write(" offen");
        }
        if (instruction.offset != 0) {
            write(" offset:", instruction.offset);
        }
        if (instruction.isBuffer()) {
            write(cacheModifiers(instruction, target_));
            write(instruction.has(ToLds) ? " lds" : "");
        } else if (instruction.matrix != nullptr) {
            write(matrixModifiers(instruction, target_));
        } else if (instruction.has(SelectsByte)) {
            write(" src0_sel:BYTE_", instruction.sourceByte);
        } else if (instruction.op == Op::VFmaMixF32) {
            write(" op_sel:[", instruction.sourceByte / 2, ",0,0] op_sel_hi:[1,0,0]");
        } else if (instruction.op == Op::GlobalPrefetch) {
            write(" scope:SCOPE_SE");
        } else {
            write(packedModifiers(instruction.op, target_));
        }
    }

    void operand(const Operand& value) {
        if (value.isRegister()) {
            if (value.negated) {
                write("-");
            }
            registers(value.reg);
        } else if (value.kind == Operand::Kind::Target) {
            write(".L", labelPrefix_, program_.labelNames[value.value], "_", value.value);
        } else if (value.kind == Operand::Kind::Special) {
            constexpr std::array names{"m0", "null", "exec", "exec_lo", "ttmp7", "ttmp9"};
            write(names.at(value.value));
        } else if (value.isLiteral()) {
            hexadecimal(value.value);
        } else if (value.kind == Operand::Kind::Float) {
            // An inline constant is 0.5, 1, 2 or 4, with a sign.
            const float real = std::bit_cast<float>(value.value);
            const int tenths = static_cast<int>(std::abs(real) * 10);
            write(real < 0 ? "-" : "", tenths / 10, ".", tenths % 10);
        } else {
            write(value.value);
        }
    }

    void registers(Reg reg) {
        const std::string_view prefix(&"sva"[static_cast<int>(reg.file)], 1);
        reg.index %= target::vectorBank; // `s_set_vgpr_msb` gives the rest.
        if (reg.count == 1) {
            write(prefix, reg.index);
        } else {
            write(prefix, "[", reg.index, ":", reg.end() - 1, "]");
        }
    }

    const Program& program_;
    const target::Target& target_;
    std::string_view labelPrefix_;
    std::string text_;
    std::size_t length_ = 0;
};

} // namespace

std::string print(const Program& program, std::string_view labelPrefix) {
    return Printer(program, labelPrefix).run();
}

} // namespace kernelpin::ir

#include "generator/ir/print.hpp"

#include "generator/ir/spelling.hpp"

#include <fmt/compile.h>
#include <utility>

namespace kernelpin::ir {
namespace {

class Printer {
public:
    Printer(const Program& program, std::string_view labelPrefix)
        : program_(program), target_(*program.target), labelPrefix_(labelPrefix) {}

    std::string run() {
        for (const Instruction& instruction : program_.instructions) {
            if (instruction.comment != nullptr) {
                write(FMT_COMPILE("  // {}\n"), instruction.comment);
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
        return fmt::to_string(text_);
    }

private:
    void write(std::string_view text) { text_.append(text); }

    template <typename Format, typename First, typename... Rest>
    void write(const Format& format, First first, Rest... rest) {
        fmt::format_to(fmt::appender(text_), format, first, rest...);
    }

    /// It is spelt as its buffer twin is, but a store's data follows its offset.
    void globalAccess(Instruction access) {
        if (access.has(NoResult)) {
            std::swap(access.operands[0], access.operands[1]);
        }
        write(FMT_COMPILE("  global{}"), mnemonicOf(access, target_).substr(std::string_view("buffer").size()));
        operands(access);
        write("\n");
    }

    void line(const Instruction& instruction) {
        write("  ");
        write(mnemonicOf(instruction, target_));
        if (instruction.op == Op::SWaitcnt) {
            counter("vmcnt", instruction.operands[0].value);
            counter("lgkmcnt", instruction.operands[1].value);
        } else if (!instruction.publishesLds()) {
            operands(instruction);
        }
        write("\n");
    }

    void operands(const Instruction& instruction) {
        std::string_view separator = " ";
        for (const Operand& each : instruction.all()) {
            write(std::exchange(separator, ", "));
            operand(each);
        }
        modifiers(instruction);
    }

    void counter(std::string_view name, int count) {
        if (count != noWait) {
            write(FMT_COMPILE(" {}({})"), name, count);
        }
    }

    void modifiers(const Instruction& instruction) {
        if (instruction.isBuffer() && !instruction.isGlobal()) {
            const bool hasScalarOffset = instruction.operandCount == (instruction.has(ToLds) ? 3 : 4);
            write(hasScalarOffset ? "" : (target_.family == target::Family::Gfx12 ? ", null" : ", 0"));
            write(" offen");
        }
        if (instruction.offset != 0) {
            write(FMT_COMPILE(" offset:{}"), instruction.offset);
        }
        if (instruction.isBuffer()) {
            write(cacheModifiers(instruction, target_));
            write(instruction.has(ToLds) ? " lds" : "");
        } else if (instruction.matrix != nullptr) {
            write(matrixModifiers(instruction, target_));
        } else if (instruction.has(SelectsByte)) {
            write(FMT_COMPILE(" src0_sel:BYTE_{}"), instruction.sourceByte);
        } else if (instruction.op == Op::VFmaMixF32) {
            write(FMT_COMPILE(" op_sel:[{},0,0] op_sel_hi:[1,0,0]"), instruction.sourceByte / 2);
        } else if (instruction.op == Op::GlobalPrefetch) {
            write(" scope:SCOPE_SE");
        } else {
            write(packedModifiers(instruction.op, target_));
        }
    }

    void operand(const Operand& value) {
        if (value.isRegister()) {
            write(value.negated ? "-" : "");
            registers(value.reg);
        } else if (value.kind == Operand::Kind::Target) {
            write(FMT_COMPILE(".L{}{}_{}"), labelPrefix_, program_.labelNames[value.value], value.value);
        } else if (value.kind == Operand::Kind::Special) {
            constexpr std::array names{"m0", "null", "exec", "exec_lo", "ttmp7", "ttmp9"};
            write(names.at(value.value));
        } else if (value.isLiteral()) {
            write(FMT_COMPILE("{:#x}"), static_cast<unsigned>(value.value));
        } else if (value.kind == Operand::Kind::Float) {
            write(FMT_COMPILE("{:.1f}"), std::bit_cast<float>(value.value));
        } else {
            write(FMT_COMPILE("{}"), value.value);
        }
    }

    void registers(Reg reg) {
        const char prefix = "sva"[static_cast<int>(reg.file)];
        reg.index %= target::vectorBank; // `s_set_vgpr_msb` gives the rest.
        if (reg.count == 1) {
            write(FMT_COMPILE("{}{}"), prefix, reg.index);
        } else {
            write(FMT_COMPILE("{}[{}:{}]"), prefix, reg.index, reg.end() - 1);
        }
    }

    const Program& program_;
    const target::Target& target_;
    std::string_view labelPrefix_;
    fmt::memory_buffer text_;
};

} // namespace

std::string print(const Program& program, std::string_view labelPrefix) {
    return Printer(program, labelPrefix).run();
}

} // namespace kernelpin::ir

#include "generator/ir/builder.hpp"

#include <utility>

namespace kernelpin::ir {

Builder::Builder(const target::Target& target) {
    constexpr std::size_t mostKernelsFit = 4096;
    program_.target = &target;
    program_.instructions.reserve(mostKernelsFit);
}

Reg Builder::declare(RegFile file, int count) {
    const Reg reg{program_.virtualRegisters(), static_cast<std::uint8_t>(count), file};
    program_.tuples.push_back({reg, std::nullopt});
    return reg;
}

Reg Builder::entryRegisters(RegFile file, int first, int count) {
    const Reg reg = declare(file, count);
    program_.tuples.back().fixedAt = first;
    return reg;
}

Instruction& Builder::append(Instruction instruction) {
    if (instruction.has(NoLiteral)) {
        bool hasRoom = target().family != target::Family::Gfx9 && instruction.unit() != Unit::Matrix;
        for (Operand& operand : instruction.operands) {
            if (operand.isLiteral() && !std::exchange(hasRoom, false)) {
                operand = scalar(Op::SMovB32, {operand});
            }
        }
    }
    instruction.slot = slot_;
    instruction.barriersCrossed = instruction.has(ToLds) ? barriersCrossed_ : 0;
    instruction.comment = std::exchange(comment_, nullptr);
    return program_.instructions.emplace_back(instruction);
}

Instruction& Builder::emit(Op op, std::initializer_list<Operand> operands) {
    return append({op, operands});
}

Reg Builder::appendWithResult(Op op, Reg result, std::initializer_list<Operand> sources) {
    Instruction instruction(op, {result});
    for (const Operand& source : sources) {
        instruction.operands.at(instruction.operandCount++) = source;
    }
    append(instruction);
    return result;
}

Reg Builder::scalar(Op op, std::initializer_list<Operand> sources, int resultCount) {
    return appendWithResult(op, sgpr(resultCount), sources);
}

Reg Builder::vector(Op op, std::initializer_list<Operand> sources, int resultCount) {
    return appendWithResult(op, vgpr(resultCount), sources);
}

Label Builder::label(const char* name) {
    program_.labelNames.push_back(name);
    return {static_cast<int>(program_.labelNames.size()) - 1};
}

void Builder::branchIf(Op comparison, Operand left, Operand right, Label target) {
    emit(comparison, {left, right});
    emit(Op::SCbranchScc1, {target});
}

} // namespace kernelpin::ir

#include "generator/ir/program.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::ir {

bool Operand::isLiteral() const {
    if (kind == Kind::Float) {
        const float size = std::abs(std::bit_cast<float>(value));
        return size != 0.5F && size != 1.0F && size != 2.0F && size != 4.0F;
    }
    return kind == Kind::Integer && (value < -16 || value > 64);
}

Instruction::Instruction(Op opcode, std::initializer_list<Operand> list)
    : op(opcode), operandCount(static_cast<std::uint8_t>(list.size())) {
    std::ranges::copy(list, operands.begin());
}

bool Instruction::readsM0() const {
    return (has(ToLds) && isBuffer()) ||
           std::ranges::any_of(sources(), [](const Operand& source) { return source.is(Special::M0); });
}

std::vector<int> Program::labelPositions() const {
    std::vector<int> positions(labelNames.size());
    for (int position = 0; position < std::ssize(instructions); ++position) {
        if (instructions[position].op == Op::Label) {
            positions[instructions[position].operands[0].value] = position;
        }
    }
    return positions;
}

} // namespace kernelpin::ir

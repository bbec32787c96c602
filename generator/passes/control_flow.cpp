#include "generator/passes/control_flow.hpp"

#include "generator/passes/passes.hpp"

#include <ranges>

namespace kernelpin::passes {

using ir::Instruction;
using ir::Op;

std::vector<Block> findBlocks(const ir::Program& program) {
    const std::vector<Instruction>& code = program.instructions;
    std::vector<Block> blocks;
    std::vector<int> blockOfLabel(program.labelNames.size());
    for (int position = 0; position < std::ssize(code); ++position) {
        const bool isLabel = code[position].op == Op::Label;
        if (position == 0 || isLabel || code[position - 1].isBranch()) {
            blocks.push_back({position, position, {}});
        }
        if (isLabel) {
            blockOfLabel[code[position].operands[0].value] = static_cast<int>(blocks.size()) - 1;
        }
        ++blocks.back().end;
    }
    for (int index = 0; index < std::ssize(blocks); ++index) {
        const Instruction& last = code[blocks[index].end - 1];
        if (last.isBranch()) {
            blocks[index].successors.push_back(blockOfLabel[last.operands[0].value]);
        }
        if (last.op != Op::SBranch && last.op != Op::SEndpgm && index + 1 < std::ssize(blocks)) {
            blocks[index].successors.push_back(index + 1);
        }
    }
    return blocks;
}

void applyInsertions(ir::Program& program, const std::vector<std::vector<Insertion>>& insertions) {
    std::vector<Instruction>& code = program.instructions;
    std::ptrdiff_t unmoved = std::ssize(code);
    std::size_t size = code.size();
    for (const std::vector<Insertion>& block : insertions) {
        size += block.size();
    }
    // From the end, so that each instruction moves once.
    code.resize(size, Op::SNop);
    auto placed = code.end();
    for (const std::vector<Insertion>& block : std::views::reverse(insertions)) {
        for (const auto& [before, instruction] : std::views::reverse(block)) {
            placed = std::copy_backward(code.begin() + before, code.begin() + unmoved, placed);
            *--placed = instruction;
            unmoved = before;
        }
    }
}

bool branchesReach(const ir::Program& program) {
    // The offset counts words. This many are the most that an instruction takes, and a scaled one takes two more.
    constexpr int reach = 32767;
    const int longest = program.target->family == target::Family::Gfx9 ? 2 : 3;
    std::vector<int> addresses{0};
    for (const Instruction& instruction : program.instructions) {
        addresses.push_back(addresses.back() + longest + (instruction.scales().empty() ? 0 : 2));
    }
    const std::vector<int> labels = program.labelPositions();
    for (int position = 0; position < std::ssize(program.instructions); ++position) {
        const Instruction& instruction = program.instructions[position];
        if (instruction.isBranch() &&
            std::abs(addresses[labels[instruction.operands[0].value]] - addresses[position]) > reach) {
            return false;
        }
    }
    return true;
}

} // namespace kernelpin::passes

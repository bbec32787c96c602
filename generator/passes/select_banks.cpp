// An operand field names one of 256 vector registers. `s_set_vgpr_msb` supplies two more bits for each of the three
// sources and the destination, and holds until the next one. Every block starts and ends with all four at zero.
#include "generator/passes/control_flow.hpp"
#include "generator/passes/passes.hpp"

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Op;

/// In the order of their bits. Scales have no field, and so stay in the first bank.
enum Field : std::uint8_t { Source0, Source1, Source2, Destination, NoField };

constexpr int bitsPerField = 2;
constexpr int bitsPerSetting = 8;

Field fieldOf(const Instruction& instruction, int operand) {
    if (instruction.isBuffer()) {
        // The data travels in the destination's field, whichever way it goes.
        return operand == 0 ? Destination : Source0;
    }
    if (instruction.has(ir::NoResult)) {
        return static_cast<Field>(operand);
    }
    return operand == 0 ? Destination : (operand <= 3 ? static_cast<Field>(operand - 1) : NoField);
}

/// `setting` with the fields that the instruction uses put right.
int settingFor(const Instruction& instruction, int setting) {
    const auto select = [&](Field field, ir::Reg reg) {
        if (reg.file == ir::RegFile::Vector && field != NoField) {
            const int shift = bitsPerField * field;
            setting = (setting & ~(3 << shift)) | reg.index / target::vectorBank << shift;
        }
    };
    for (int operand = 0; operand < instruction.operandCount; ++operand) {
        select(fieldOf(instruction, operand), instruction.operands[operand].reg);
    }
    // A sparse matrix instruction has its index in that field.
    if (instruction.has(ir::ReadsResult) && instruction.unit() == ir::Unit::Vector) {
        select(Source2, instruction.result());
    }
    return setting;
}

} // namespace

void selectRegisterBanks(ir::Program& program) {
    if (program.target->vectorRegisters <= target::vectorBank) {
        return;
    }
    std::vector<Insertion> insertions;
    int setting = 0;
    for (int position = 0; position < std::ssize(program.instructions); ++position) {
        const Instruction& instruction = program.instructions[position];
        const bool leavesBlock = instruction.isBranch() || instruction.op == Op::Label;
        const int wanted = leavesBlock ? 0 : settingFor(instruction, setting);
        if (wanted != setting) {
            // The high byte repeats the setting that ends here, for a trap handler to restore.
            insertions.push_back({position, {Op::SSetVgprMsb, {setting << bitsPerSetting | wanted}}});
            setting = wanted;
        }
    }
    applyInsertions(program, {insertions});
}

} // namespace kernelpin::passes

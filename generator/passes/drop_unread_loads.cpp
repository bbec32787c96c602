// A kernel loads all of its arguments, and one that loads them again reads only some each time. A load that nothing
// reads would still be waited for, as soon as its registers were reused.
#include "generator/passes/passes.hpp"

#include <algorithm>

namespace kernelpin::passes {

void dropUnreadLoads(ir::Program& program) {
    std::vector<bool> isRead(program.virtualRegisters());
    for (const ir::Instruction& instruction : program.instructions) {
        for (const ir::Operand& source : instruction.sources()) {
            std::fill_n(isRead.begin() + source.reg.index, source.reg.count, true);
        }
    }
    std::erase_if(program.instructions, [&](const ir::Instruction& instruction) {
        const ir::Reg loaded = instruction.result();
        return instruction.unit() == ir::Unit::ScalarLoad &&
               std::count(isRead.begin() + loaded.index, isRead.begin() + loaded.end(), true) == 0;
    });
}

} // namespace kernelpin::passes

// Emitters emit a region in a plain, correct order. Matrix instructions stay in that order and define the slots.
// A backward sweep finds the last slot that each other instruction may take, and a forward sweep the first; it gets
// the nearest one between them. Since only dependences decide, a poor request costs speed and never correctness.
#include "generator/passes/passes.hpp"

#include <algorithm>
#include <ranges>

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Unit;

/// For each register and each `Shared` thing: how far along a sweep its latest reader and writer stand.
class Frontier {
public:
    explicit Frontier(int registers) : marks_(registers) {}

    /// The furthest position of anything already swept that conflicts with the instruction.
    int bound(const Instruction& instruction) {
        int furthest = 0;
        forEachAccess(instruction, [&](const Marks& marks, bool writes) {
            furthest = std::max({furthest, marks.written, writes ? marks.read : 0});
        });
        return furthest;
    }

    void record(const Instruction& instruction, int position) {
        forEachAccess(instruction, [&](Marks& marks, bool writes) {
            int& mark = writes ? marks.written : marks.read;
            mark = std::max(mark, position);
        });
    }

private:
    enum Shared : std::uint8_t { Scc, M0, Lds, Memory, SharedCount };

    struct Marks {
        int read = 0;
        int written = 0;
    };

    /// LDS accesses between two barriers never touch the same bytes, so they only conflict with the barriers.
    template <typename Visit>
    void forEachAccess(const Instruction& instruction, Visit visit) {
        const auto visitAll = [&](ir::Reg reg, bool writes) {
            for (int index = reg.index; index < reg.end(); ++index) {
                visit(marks_[index], writes);
            }
        };
        visitAll(instruction.result(), true);
        for (const ir::Operand& source : instruction.sources()) {
            visitAll(source.reg, false);
        }
        const auto visitShared = [&](Shared which, bool reads, bool writes) {
            if (reads || writes) {
                visit(shared_[which], writes);
            }
        };
        const bool usesLds =
            instruction.unit() == Unit::LdsRead || instruction.unit() == Unit::LdsWrite || instruction.has(ir::ToLds);
        visitShared(Scc, instruction.has(ir::ReadsScc), instruction.has(ir::WritesScc));
        visitShared(M0, instruction.readsM0(), instruction.writesM0());
        visitShared(Lds, usesLds, instruction.publishesLds());
        visitShared(Memory, instruction.isBuffer(), instruction.has(ir::OrdersMemory));
    }

    std::vector<Marks> marks_;
    std::array<Marks, SharedCount> shared_{};
};

bool isMatrix(const Instruction& instruction) {
    return instruction.unit() == Unit::Matrix;
}

/// Sets each instruction's slot to the number of matrix instructions that will precede it.
void settleSlots(std::span<Instruction> region, int registers) {
    const int total = static_cast<int>(std::ranges::count_if(region, isMatrix));

    Frontier fromEnd(registers);
    int following = 0;
    for (Instruction& each : std::views::reverse(region)) {
        const int mustFollow = isMatrix(each) ? ++following : fromEnd.bound(each);
        fromEnd.record(each, mustFollow);
        each.slot = isMatrix(each) ? total - mustFollow : std::min(each.slot, total - mustFollow);
    }

    Frontier fromStart(registers);
    for (Instruction& each : region) {
        each.slot = std::max(each.slot, fromStart.bound(each));
        fromStart.record(each, each.slot + (isMatrix(each) ? 1 : 0));
    }
}

} // namespace

void schedule(ir::Program& program) {
    for (const auto [begin, end] : program.regions) {
        const std::span region(program.instructions.begin() + begin, end - begin);
        settleSlots(region, program.virtualRegisters());
        std::ranges::stable_sort(region, {},
                                 [](const Instruction& each) { return std::pair(each.slot, isMatrix(each)); });
    }
    program.regions.clear();
}

} // namespace kernelpin::passes

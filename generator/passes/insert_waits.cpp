// Buffer accesses retire in order on vmcnt, and LDS accesses on lgkmcnt. So a load is done once its counter has fallen
// to the number of younger operations: its age. Scalar loads share lgkmcnt and return in any order, so while one is
// pending only zero proves anything. Where paths join, the lesser age holds.
#include "generator/passes/control_flow.hpp"
#include "generator/passes/passes.hpp"

#include <algorithm>
#include <utility>

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Reg;
using ir::Unit;

using Age = std::uint8_t;
constexpr Age retired = 255;

/// The age of the pending load into each register, for one counter.
class Counter {
public:
    /// The counter's greatest value means "do not wait", so ages stop one below it.
    explicit Counter(Age greatest) : oldest_(greatest - 1) { ages_.fill(retired); }

    Age youngest(Reg reg) const {
        Age age = retired;
        if (reg.file != ir::RegFile::Accumulator) {
            for (int index = 0; index < reg.count; ++index) {
                age = std::min(age, ages_[placeOf(reg) + index]);
            }
        }
        return age;
    }

    void issue(Reg result) {
        const Age oldest = oldest_;
        for (Age& age : ages_) {
            age += age < oldest ? 1 : 0;
        }
        std::fill_n(ages_.begin() + placeOf(result), result.count, 0);
    }

    void waitFor(Age count) {
        for (Age& age : ages_) {
            age = age >= count ? retired : age;
        }
    }

    void merge(const Counter& other) {
        std::ranges::transform(ages_, other.ages_, ages_.begin(), [](Age a, Age b) { return std::min(a, b); });
    }

    bool operator==(const Counter&) const = default;

private:
    static constexpr int scalars = 128;
    static constexpr int vectors = 256;
    static int placeOf(Reg reg) { return reg.index + (reg.file == ir::RegFile::Vector ? scalars : 0); }

    std::array<Age, scalars + vectors> ages_;
    Age oldest_;
};

class Pending {
public:
    std::optional<Instruction> step(const Instruction& instruction) {
        if (instruction.op == Op::SWaitcnt) {
            wait(static_cast<Age>(instruction.operands[0].value), static_cast<Age>(instruction.operands[1].value));
            return std::nullopt;
        }
        // A barrier orders waves, not their LDS accesses: those must have finished before it.
        Age lgkm = instruction.op == Op::SBarrier && ldsAccess_ ? 0 : retired;
        Age vm = retired;
        for (const ir::Operand& operand : instruction.all()) {
            vm = std::min(vm, vm_.youngest(operand.reg));
            lgkm = std::min(lgkm, lgkm_.youngest(operand.reg));
        }
        if (lgkm != retired && scalarLoad_) {
            lgkm = 0;
        }
        std::optional<Instruction> needed;
        if (vm != retired || lgkm != retired) {
            wait(vm, lgkm);
            needed = Instruction(Op::SWaitcnt, {vm == retired ? ir::noWait : vm, lgkm == retired ? ir::noWait : lgkm});
        }
        issue(instruction);
        return needed;
    }

    bool merge(const Pending& other) {
        const Pending before = *this;
        vm_.merge(other.vm_);
        lgkm_.merge(other.lgkm_);
        ldsAccess_ |= other.ldsAccess_;
        scalarLoad_ |= other.scalarLoad_;
        return *this != before;
    }

    bool operator==(const Pending&) const = default;

private:
    static_assert(static_cast<Age>(ir::noWait) == retired);

    void wait(Age vm, Age lgkm) {
        vm_.waitFor(vm);
        lgkm_.waitFor(lgkm);
        if (lgkm == 0) {
            ldsAccess_ = scalarLoad_ = false;
        }
    }

    void issue(const Instruction& instruction) {
        const Unit unit = instruction.unit();
        if (unit == Unit::BufferLoad || unit == Unit::BufferStore) {
            vm_.issue(instruction.result());
        } else if (unit == Unit::LdsRead || unit == Unit::LdsWrite || unit == Unit::ScalarLoad) {
            lgkm_.issue(instruction.result());
            (unit == Unit::ScalarLoad ? scalarLoad_ : ldsAccess_) = true;
        }
    }

    Counter vm_{63};
    Counter lgkm_{15};
    bool ldsAccess_ = false;
    bool scalarLoad_ = false;
};

} // namespace

void insertWaits(ir::Program& program) {
    insertAlongPaths(program, Pending{});
}

} // namespace kernelpin::passes

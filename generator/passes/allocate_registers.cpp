// Linear scan. A tuple lives from its first mention to its last, and to the end of any loop that it is live into.
#include "generator/passes/passes.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <stdexcept>

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Program;
using ir::RegFile;
using ir::Unit;

constexpr int unused = -2;
constexpr int atEntry = -1;

struct Lifetime {
    int first = unused;
    int last = unused;
};

std::vector<int> tupleOfEachRegister(const Program& program) {
    std::vector<int> owners;
    for (int tuple = 0; tuple < std::ssize(program.tuples); ++tuple) {
        owners.resize(program.tuples[tuple].reg.end(), tuple);
    }
    return owners;
}

/// A page fault replays a whole run of loads, so none of them may overwrite the address of another.
int endOfClause(const std::vector<Instruction>& instructions, int position) {
    const Unit unit = instructions[position].unit();
    if (unit == Unit::BufferLoad || unit == Unit::ScalarLoad) {
        while (position + 1 < std::ssize(instructions) && instructions[position + 1].unit() == unit) {
            ++position;
        }
    }
    return position;
}

void extendOverLoops(const Program& program, std::vector<Lifetime>& lifetimes) {
    const std::vector<int> labels = program.labelPositions();
    for (int position = 0; position < std::ssize(program.instructions); ++position) {
        const Instruction& branch = program.instructions[position];
        if (!branch.isBranch() || labels[branch.operands[0].value] > position) {
            continue;
        }
        const int head = labels[branch.operands[0].value];
        for (Lifetime& lifetime : lifetimes) {
            if (lifetime.first < head && lifetime.last > head) {
                lifetime.last = std::max(lifetime.last, position);
            }
        }
    }
}

std::vector<Lifetime> findLifetimes(const Program& program, const std::vector<int>& owners) {
    std::vector<Lifetime> lifetimes;
    lifetimes.reserve(program.tuples.size());
    for (const ir::Tuple& tuple : program.tuples) {
        lifetimes.push_back(tuple.fixedAt ? Lifetime{atEntry, atEntry} : Lifetime{});
    }
    for (int position = 0; position < std::ssize(program.instructions); ++position) {
        const Instruction& instruction = program.instructions[position];
        const int readUntil = endOfClause(program.instructions, position);
        for (const ir::Operand& source : instruction.sources()) {
            if (source.isRegister()) {
                Lifetime& lifetime = lifetimes[owners[source.reg.index]];
                if (lifetime.first == unused) {
                    throw std::logic_error(fmt::format("instruction {} reads a register that nothing wrote", position));
                }
                lifetime.last = std::max(lifetime.last, readUntil);
            }
        }
        if (instruction.result().count > 0) {
            Lifetime& lifetime = lifetimes[owners[instruction.result().index]];
            lifetime.first = lifetime.first == unused ? position : lifetime.first;
            lifetime.last = std::max(lifetime.last, position);
        }
    }
    extendOverLoops(program, lifetimes);
    return lifetimes;
}

/// One register file, which grows as needed.
class File {
public:
    /// A tuple stays within one bank. `alignment` is a power of two.
    int firstFit(int count, int alignment, int from) const {
        // Most registers are busy, so the search for the first that is not gets a loop of its own.
        const auto isFree = [&](int until) { return until < from; };
        int index = static_cast<int>(std::ranges::find_if(busyUntil_, isFree) - busyUntil_.begin());
        int start = (index + alignment - 1) & -alignment;
        for (; index < start + count; ++index) {
            if (index < size() && busyUntil_[index] >= from) {
                start = (index | (alignment - 1)) + 1;
            } else if (index > start && index % target::vectorBank == 0) {
                start = index;
            }
        }
        return start;
    }

    void occupy(int start, int count, int until) {
        busyUntil_.resize(std::max(size(), start + count), unused);
        std::fill_n(busyUntil_.begin() + start, count, until);
    }

    int size() const { return static_cast<int>(busyUntil_.size()); }

private:
    std::vector<int> busyUntil_;
};

/// Scalar tuples start on an even register, and those of four or more on a multiple of four.
int alignmentOf(ir::Reg reg, const target::Target& target) {
    if (reg.file == RegFile::Scalar) {
        return reg.count >= 4 ? 4 : std::min<int>(reg.count, 2);
    }
    return reg.count > 1 && target.alignsVectorTuples ? 2 : 1;
}

/// Scales cannot be named beyond the first bank. So where there are more, their tuples are placed first, and what
/// is placed later shares a register with them only after their last use of it.
std::vector<bool> findLowTuples(const Program& program, const std::vector<int>& owners) {
    std::vector<bool> isLow(program.tuples.size());
    if (program.target->vectorRegisters <= target::vectorBank) {
        return isLow;
    }
    for (std::size_t index = 0; index < isLow.size(); ++index) {
        const ir::Tuple& tuple = program.tuples[index];
        isLow[index] = tuple.fixedAt && tuple.reg.file == RegFile::Vector;
    }
    for (const Instruction& instruction : program.instructions) {
        for (const ir::Operand& scale : instruction.scales()) {
            if (scale.reg.file == RegFile::Vector) {
                isLow[owners[scale.reg.index]] = true;
            }
        }
    }
    return isLow;
}

/// The low tuples first, and then by the start of their lives.
std::vector<int> placingOrder(const std::vector<Lifetime>& lifetimes, const std::vector<bool>& isLow) {
    std::vector<std::uint64_t> keys(lifetimes.size());
    for (std::size_t tuple = 0; tuple < keys.size(); ++tuple) {
        const std::uint64_t rank = (isLow[tuple] ? 0 : 1U << 31) + (lifetimes[tuple].first - unused);
        keys[tuple] = rank << 32 | tuple;
    }
    std::ranges::sort(keys);
    return {keys.begin(), keys.end()}; // Each keeps its low half.
}

} // namespace

RegisterCounts allocateRegisters(Program& program) {
    const std::vector<int> owners = tupleOfEachRegister(program);
    const std::vector<Lifetime> lifetimes = findLifetimes(program, owners);
    const std::vector<int> order = placingOrder(lifetimes, findLowTuples(program, owners));

    std::array<File, 3> files;
    std::vector<int> renumbering(order.size());
    for (const int index : order) {
        const auto [first, last] = lifetimes[index];
        if (first != unused) {
            const auto& [reg, fixedAt] = program.tuples[index];
            File& file = files.at(static_cast<int>(reg.file));
            const int start = fixedAt ? *fixedAt : file.firstFit(reg.count, alignmentOf(reg, *program.target), first);
            file.occupy(start, reg.count, last);
            renumbering[index] = start - reg.index;
        }
    }

    for (Instruction& instruction : program.instructions) {
        for (ir::Operand& operand : instruction.operands) {
            if (operand.isRegister()) {
                operand.reg.index += renumbering[owners[operand.reg.index]];
            }
        }
    }
    program.tuples.clear();
    return {files[0].size(), files[1].size(), files[2].size()};
}

} // namespace kernelpin::passes

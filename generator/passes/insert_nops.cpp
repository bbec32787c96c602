// The hazards of the gfx9 targets.
// Each rule gives the wait states (instructions or NOPs) that must separate two instructions. The rules cover what
// the emitters can emit, and name the check in LLVM's GCNHazardRecognizer that they follow.
#include "generator/passes/control_flow.hpp"
#include "generator/passes/passes.hpp"

#include <algorithm>
#include <bit>

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Op;
using ir::RegFile;
using ir::Unit;
using target::Arch;

struct Pair {
    const Instruction& earlier;
    const Instruction& later;
    bool doubleMatrixBetween;

    bool feeds() const { return later.reads(earlier.result()); }
    bool feeds(RegFile file) const { return earlier.result().file == file && feeds(); }
};

bool isVector(const Instruction& each) {
    return each.unit() == Unit::Vector || each.unit() == Unit::Transcendental;
}

bool isMemory(const Instruction& each) {
    return each.isBuffer() || each.unit() == Unit::LdsRead || each.unit() == Unit::LdsWrite;
}

/// A rule for the result of a vector instruction.
struct VectorRule {
    bool (*applies)(const Pair&);
    std::array<int, 3> waitStates; ///< On gfx90a, gfx942 and gfx950.
};

constexpr VectorRule vectorRules[]{
    // checkMAIHazards90A: matrix instructions have no forwarding from the vector unit.
    {[](const Pair& pair) { return pair.later.unit() == Unit::Matrix; }, {2, 2, 2}},
    // checkVMEMHazards: a descriptor that the vector unit wrote.
    {[](const Pair& pair) { return pair.later.isBuffer() && pair.feeds(RegFile::Scalar); }, {5, 5, 5}},
    // checkVALUHazards: a lane mask or other scalar result, read back by the vector unit.
    {[](const Pair& pair) { return isVector(pair.later) && pair.feeds(RegFile::Scalar); }, {0, 2, 2}},
    // checkVALUHazards: reading one lane of a new result.
    {[](const Pair& pair) { return pair.later.op == Op::VReadfirstlaneB32; }, {0, 1, 1}},
    // checkVALUHazards: no forwarding out of the transcendental unit.
    {[](const Pair& pair) { return pair.earlier.unit() == Unit::Transcendental && pair.later.unit() == Unit::Vector; },
     {0, 1, 1}},
    // checkMAIVALUHazards: an f64 matrix instruction hides the dependence from gfx90a's interlock.
    {[](const Pair& pair) { return isMemory(pair.later) && pair.doubleMatrixBetween; }, {2, 0, 0}},
};
constexpr int longestVectorRule = 5;

/// checkMAIVALUHazards: a dot product's result is forwarded only to the addend of the same instruction.
int afterDotProduct(const Pair& pair) {
    const bool isDot = pair.earlier.op == Op::VDot2F32F16 || pair.earlier.op == Op::VDot4I32I8;
    const bool touches = pair.feeds() || pair.later.result().overlaps(pair.earlier.result());
    return isDot && touches && pair.later.op != pair.earlier.op ? 3 : 0;
}

int afterVector(const Pair& pair, Arch arch) {
    int needed = afterDotProduct(pair);
    if (pair.feeds()) {
        for (const VectorRule& rule : vectorRules) {
            needed = std::max(needed, rule.applies(pair) ? rule.waitStates.at(static_cast<int>(arch)) : 0);
        }
    }
    return needed;
}

/// Memory instructions see an f64 result later than vector instructions do.
int memoryWaitStates(const target::MatrixInstruction& matrix) {
    const int forDoubles = matrix.shape.size == 4 ? 9 : 18;
    return std::max(matrix.resultWaitStates, matrix.isDouble() ? forDoubles : 0);
}

/// checkMAIHazards90A and checkMAIVALUHazards. Accumulators are only ever chained whole, or copied out.
int afterMatrix(const Pair& pair) {
    const target::MatrixInstruction& matrix = *pair.earlier.matrix;
    if (!pair.feeds() && !pair.later.result().overlaps(pair.earlier.result())) {
        return 0;
    }
    if (isMemory(pair.later) && pair.feeds()) {
        return memoryWaitStates(matrix);
    }
    return pair.later.unit() == Unit::Matrix ? matrix.chainWaitStates : matrix.resultWaitStates;
}

/// checkVALUHazardsHelper: a store of more than 64 bits is still reading its data.
int afterStore(const Pair& pair, Arch arch) {
    const ir::Reg data = pair.earlier.operands[0].reg;
    if (data.count <= 2 || !isVector(pair.later) || !pair.later.result().overlaps(data)) {
        return 0;
    }
    return arch == Arch::Gfx90a ? 1 : 2;
}

int waitStatesBetween(const Pair& pair, Arch arch) {
    switch (pair.earlier.unit()) {
    case Unit::Matrix: return afterMatrix(pair);
    case Unit::BufferStore: return afterStore(pair, arch);
    case Unit::Scalar: return pair.earlier.writesM0() && pair.later.has(ir::ToLds) ? 1 : 0; // checkReadM0Hazards
    default: return afterVector(pair, arch);
    }
}

/// The wait states after which no rule can apply to an instruction.
int horizonOf(const Instruction& each) {
    if (each.unit() == Unit::Matrix) {
        return memoryWaitStates(*each.matrix);
    }
    return isVector(each) || each.unit() == Unit::BufferStore || each.writesM0() ? longestVectorRule : 0;
}

/// Registers that overlap have a bit of this in common, and most others have none.
std::uint64_t signatureOf(ir::Reg reg) {
    constexpr int bits = 64;
    const std::uint64_t run = reg.count < bits ? (std::uint64_t{1} << reg.count) - 1 : ~std::uint64_t{0};
    return std::rotl(run, reg.index + bits / 3 * static_cast<int>(reg.file));
}

class RecentInstructions {
public:
    explicit RecentInstructions(Arch arch) : arch_(arch) {}

    void step(const Instruction& instruction, std::vector<Instruction>& before) {
        if (instruction.unit() == Unit::Marker) {
            return;
        }
        // Every rule is about M0, or about the earlier instruction's result or stored data.
        std::uint64_t named = instruction.has(ir::ToLds) ? ~std::uint64_t{0} : 0;
        for (const ir::Operand& operand : instruction.all()) {
            named |= signatureOf(operand.reg);
        }
        int missing = 0;
        for (const Recent& each : recent_) {
            if ((each.signature & named) != 0) {
                const Pair pair{*each.instruction, instruction, each.doubleMatrixSince};
                missing = std::max(missing, waitStatesBetween(pair, arch_) - each.distance);
            }
        }
        const bool isDoubleMatrix = instruction.matrix != nullptr && instruction.matrix->isDouble();
        auto kept = recent_.begin();
        for (Recent each : recent_) {
            each.distance += missing + 1;
            each.doubleMatrixSince |= isDoubleMatrix;
            *kept = each;
            kept += each.distance < each.horizon ? 1 : 0;
        }
        recent_.erase(kept, recent_.end());
        if (const int horizon = horizonOf(instruction); horizon > 0) {
            const std::uint64_t signature = instruction.writesM0() ? 1 : signatureOf(instruction.operands[0].reg);
            recent_.push_back({&instruction, signature, 0, horizon, false});
        }
        // One `s_nop` gives at most 16 wait states.
        constexpr int longest = 16;
        for (; missing > 0; missing -= longest) {
            before.push_back({Op::SNop, {std::min(missing, longest) - 1}});
        }
    }

    bool merge(const RecentInstructions& other) { return addMissing(recent_, other.recent_); }

private:
    struct Recent {
        const Instruction* instruction;
        std::uint64_t signature;
        int distance;
        int horizon;
        bool doubleMatrixSince;

        bool operator==(const Recent&) const = default;
    };

    Arch arch_;
    std::vector<Recent> recent_;
};

} // namespace

void insertNops(ir::Program& program) {
    insertAlongPaths(program, RecentInstructions(program.target->arch));
}

} // namespace kernelpin::passes

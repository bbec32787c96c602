// Barriers and fences mean the same everywhere, and take different instructions. The fences are those of LLVM's memory
// model for the agent scope.
#include "generator/passes/control_flow.hpp"
#include "generator/passes/passes.hpp"

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Op;
using target::Arch;

/// Makes this wave's stores reach the cache that the whole device shares.
std::vector<Op> releaseSteps(Arch arch) {
    switch (arch) {
    case Arch::Gfx942:
    case Arch::Gfx950: return {Op::BufferWbl2, Op::WaitForLoads, Op::WaitForStores};
    // The write-back can overtake an earlier store or atomic.
    case Arch::Gfx1250: return {Op::WaitForLoads, Op::WaitForStores, Op::GlobalWb, Op::WaitForStores};
    default: return {Op::WaitForLoads, Op::WaitForStores};
    }
}

/// Drops what nearer caches hold, once the load that saw the signal has returned.
std::vector<Op> acquireSteps(Arch arch) {
    switch (arch) {
    case Arch::Gfx90a: return {Op::WaitForLoads, Op::BufferWbinvl1Vol};
    case Arch::Gfx942:
    case Arch::Gfx950: return {Op::WaitForLoads, Op::BufferInv};
    case Arch::Gfx1100: return {Op::WaitForLoads, Op::WaitForStores, Op::BufferGl1Inv, Op::BufferGl0Inv};
    // A later load can overtake the invalidation.
    case Arch::Gfx1250: return {Op::WaitForLoads, Op::WaitForStores, Op::GlobalInv, Op::WaitForLoads};
    default: return {Op::WaitForLoads, Op::WaitForStores, Op::GlobalInv};
    }
}

/// It was a matrix instruction for the loop and the scheduler. To the hardware it is an ordinary one.
Instruction multiplyAddOf(const Instruction& product) {
    const auto& operands = product.operands;
    const auto spelt = [&](Op op) { return Instruction{op, {operands[0], operands[1], operands[2], operands[3]}}; };
    switch (product.matrix->product) {
    case target::Product::MixedF16: return spelt(Op::VFmaMixLowHalves);
    case target::Product::DotF16: return spelt(Op::VDot2F32F16);
    case target::Product::PackedF16: return spelt(Op::VPkFmaF16);
    case target::Product::DotI8: return spelt(Op::VDot4I32I8);
    case target::Product::Plain: break;
    }
    return product.matrix->isDouble() ? spelt(Op::VFmaF64)
                                      : Instruction{Op::VFmacF32, {operands[0], operands[1], operands[2]}};
}

} // namespace

void lower(ir::Program& program) {
    const target::Target& target = *program.target;
    std::vector<Insertion> insertions;
    int next = 0;
    for (Instruction& instruction : program.instructions) {
        ++next;
        if (instruction.matrix != nullptr && instruction.matrix->isMultiplyAdd()) {
            Instruction plain = multiplyAddOf(instruction);
            if (plain.op == Op::VFmaMixLowHalves) {
                insertions.push_back({next, plain});
                insertions.back().instruction.op = Op::VFmaMixHighHalves;
            }
            plain.comment = instruction.comment;
            instruction = plain;
        } else if (instruction.op == Op::SBarrier && target.family == target::Family::Gfx12) {
            instruction.op = Op::SBarrierSignal;
            insertions.push_back({next, Op::SBarrierWait});
        } else if (instruction.op == Op::ReleaseFence || instruction.op == Op::AcquireFence) {
            const auto steps = instruction.op == Op::ReleaseFence ? releaseSteps : acquireSteps;
            for (const Op step : steps(target.arch)) {
                insertions.push_back({next, step});
            }
        }
    }
    applyInsertions(program, {insertions});
}

} // namespace kernelpin::passes

// Barriers and fences mean the same everywhere, and take different instructions. The fences are those of LLVM's memory
// model for the agent scope.
#include "generator/passes/passes.hpp"

#include <utility>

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
void appendMultiplyAdd(std::vector<Instruction>& code, const Instruction& product) {
    const auto& operands = product.operands;
    const auto append = [&](Op op) { code.push_back({op, {operands[0], operands[1], operands[2], operands[3]}}); };
    const std::size_t first = code.size();
    switch (product.matrix->product) {
    case target::Product::MixedF16:
        append(Op::VFmaMixLowHalves);
        append(Op::VFmaMixHighHalves);
        break;
    case target::Product::DotF16: append(Op::VDot2F32F16); break;
    case target::Product::PackedF16: append(Op::VPkFmaF16); break;
    case target::Product::DotI8: append(Op::VDot4I32I8); break;
    case target::Product::Plain:
        if (product.matrix->isDouble()) {
            append(Op::VFmaF64);
        } else {
            code.push_back({Op::VFmacF32, {operands[0], operands[1], operands[2]}});
        }
    }
    code[first].comment = product.comment;
}

} // namespace

void lower(ir::Program& program) {
    const target::Target& target = *program.target;
    std::vector<Instruction>& code = program.instructions;
    const std::vector<Instruction> old = std::exchange(code, {});
    code.reserve(old.size());
    for (const Instruction& instruction : old) {
        if (instruction.matrix != nullptr && instruction.matrix->isMultiplyAdd()) {
            appendMultiplyAdd(code, instruction);
            continue;
        }
        code.push_back(instruction);
        if (instruction.op == Op::SBarrier && target.family == target::Family::Gfx12) {
            code.back().op = Op::SBarrierSignal;
            code.emplace_back(Op::SBarrierWait);
        } else if (instruction.op == Op::ReleaseFence || instruction.op == Op::AcquireFence) {
            const auto steps = instruction.op == Op::ReleaseFence ? releaseSteps : acquireSteps;
            for (const Op step : steps(target.arch)) {
                code.emplace_back(step);
            }
        }
    }
}

} // namespace kernelpin::passes

#include "generator/target/sparse_instruction.hpp"

#include <fmt/core.h>
#include <vector>

namespace kernelpin::target {
namespace {

using enum MatrixInput;

struct Inputs {
    MatrixInput first;
    MatrixInput second;
    std::string_view spelling;
};

constexpr Inputs inputs[]{{F16, F16, "f16"},   {Bf16, Bf16, "bf16"}, {I8, I8, "i8"},     {F8, F8, "fp8_fp8"},
                          {F8, B8, "fp8_bf8"}, {B8, F8, "bf8_fp8"},  {B8, B8, "bf8_bf8"}};

/// A sparse instruction takes as long as the dense f16 one of its size and half its depth, and has the same results.
/// On 8-bit inputs it is twice as deep again, but for gfx1201's.
MatrixInstruction sparseTwinOf(MatrixInstruction dense, const Inputs& types) {
    const bool isInteger = types.first == I8;
    const bool isDeeper = types.first != F16 && types.first != Bf16 && dense.arch != Arch::Gfx1201;
    const bool isWmma = dense.arch >= Arch::Gfx1201;
    dense.first = types.first;
    dense.second = types.second;
    dense.shape.depth *= isDeeper ? 4 : 2;
    dense.mnemonic = fmt::format("v_{0}_{1}_{2}x{2}x{3}_{4}", isWmma ? "swmmac" : "smfmac", isInteger ? "i32" : "f32",
                                 dense.shape.size, dense.shape.depth, isWmma && isInteger ? "iu8" : types.spelling);
    // The negation bits say that the inputs are signed.
    dense.modifiers = isWmma && isInteger ? " neg_lo:[1,1,0]" : "";
    if (dense.arch == Arch::Gfx1250) {
        dense.resultWaitStates = isInteger ? 4 : 2; // fixWMMACoexecutionHazards
    }
    return dense;
}

std::vector<MatrixInstruction> makeTwins() {
    std::vector<MatrixInstruction> table;
    for (const MatrixInstruction& dense : allMatrixInstructions()) {
        if (dense.first == F16 && dense.shape.blocks == 1 && dense.arch != Arch::Gfx90a &&
            dense.arch != Arch::Gfx1100) {
            for (const Inputs& types : inputs) {
                table.push_back(sparseTwinOf(dense, types));
            }
        }
    }
    return table;
}

} // namespace

std::span<const MatrixInstruction> allSparseInstructions() {
    static const std::vector<MatrixInstruction> table = makeTwins();
    return table;
}

SparseRuns runsOf(const MatrixInstruction& instruction) {
    const int all = instruction.inputsPerLane();
    if (instruction.arch == Arch::Gfx1250) {
        return {all / 2, all / 2};
    }
    // The shapes that gfx950 adds take a lane's 32 dense bytes from two places.
    const int denseBytes = all * (instruction.first == F16 || instruction.first == Bf16 ? 2 : 1);
    return {all, instruction.arch == Arch::Gfx950 && denseBytes == 32 ? all / 2 : all};
}

} // namespace kernelpin::target

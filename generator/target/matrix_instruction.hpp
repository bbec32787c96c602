#pragma once

#include "generator/target/target.hpp"

#include <span>
#include <string>

namespace kernelpin::target {

enum class MatrixInput { F32, F64, F16, Bf16, I8, F8, B8, Xf32 };

/// `blocks` independent products, each of a size x depth matrix and a depth x size one.
struct MatrixShape {
    int size;
    int depth;
    int blocks;

    bool operator==(const MatrixShape&) const = default;
};

/// What a multiply-add does with a register of narrow inputs from each side.
enum class Product {
    Plain,     ///< Its inputs are not narrow.
    MixedF16,  ///< Two multiply-adds into f32, one for each half.
    DotF16,    ///< One dot product into f32.
    PackedF16, ///< Each half has a sum of its own, in f16.
    DotI8,
};

struct MatrixInstruction {
    Arch arch;
    MatrixInput first;
    MatrixInput second;
    MatrixShape shape;
    std::string mnemonic;
    std::string modifiers;
    int resultWaitStates; ///< Before a vector instruction may touch the result. gfx1250 counts only those.
    int chainWaitStates;  ///< Before another matrix instruction may accumulate into it.
    int lanes = 64;
    int inputCopies = 1;      ///< gfx1100 wants the same inputs in each group of 16 lanes.
    std::string scaleFormats; ///< Modifiers that follow the choice of scales.
    Product product = Product::Plain;

    bool isDouble() const { return first == MatrixInput::F64; }
    /// A fused multiply-add is the least matrix instruction: each lane is a block of one element.
    bool isMultiplyAdd() const { return shape.size == 1; }
    /// Lanes that hold the same row, and different parts of K.
    int depthLanes() const { return lanes / (shape.size * shape.blocks * inputCopies); }
    int inputsPerLane() const { return shape.depth / depthLanes(); }
    int resultsPerLane() const { return shape.size * shape.size * shape.blocks / lanes; }
    /// Consecutive rows of the result that one lane holds.
    int resultRun() const {
        if (arch >= Arch::Gfx1201 || isMultiplyAdd()) {
            return resultsPerLane();
        }
        return isDouble() || arch == Arch::Gfx1100 ? 1 : 4;
    }
    /// Lanes 32 to 63 take over the later half of the rows that lanes 0 to 31 would hold in a wave of 32.
    bool halvesResultRuns() const { return arch == Arch::Gfx1201 && lanes == 64 && !isMultiplyAdd(); }
};

std::span<const MatrixInstruction> allMatrixInstructions();

/// Null when the table has no such instruction for the target's waves.
const MatrixInstruction* findAmong(std::span<const MatrixInstruction> table, const Target& target, MatrixInput first,
                                   MatrixInput second, MatrixShape shape);
/// Among the dense ones.
const MatrixInstruction* findMatrixInstruction(const Target& target, MatrixInput first, MatrixInput second,
                                               MatrixShape shape);
/// For the waves that the instruction set runs by default.
const MatrixInstruction* findMatrixInstruction(Arch arch, MatrixInput first, MatrixInput second, MatrixShape shape);

} // namespace kernelpin::target

#pragma once

#include "generator/target/matrix_instruction.hpp"

// SMFMAC and SWMMAC. The first source holds two of each four elements along K, and an index register says which. Their
// shapes, and `inputsPerLane`, count K before that compression.
namespace kernelpin::target {

std::span<const MatrixInstruction> allSparseInstructions();

/// The lanes of a row take turns along K, in runs of these lengths. The index is always one run.
struct SparseRuns {
    int sparse;
    int dense;
};

SparseRuns runsOf(const MatrixInstruction& instruction);

} // namespace kernelpin::target

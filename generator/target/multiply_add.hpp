#pragma once

#include "generator/target/matrix_instruction.hpp"

namespace kernelpin::target {

/// The multiply-add that takes one register of f16 or i8 from each side, as a matrix instruction of one element whose
/// depth is that register's. Null where the target lacks it.
const MatrixInstruction* findPackedMultiplyAdd(const Target& target, Product product);

} // namespace kernelpin::target

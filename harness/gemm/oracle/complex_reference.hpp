#pragma once

#include "harness/gemm/data/operands.hpp"

namespace kernelpin::gemm {

/// A column of alpha * A * B + beta * C, from the first `depth` of K. Each element is its real part, then its
/// imaginary.
std::vector<double> complexColumn(const Contract& contract, const Launch& launch, const Operands& operands,
                                  std::size_t column, std::size_t batch, std::size_t depth);

} // namespace kernelpin::gemm

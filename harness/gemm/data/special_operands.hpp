#pragma once

#include "harness/gemm/data/operands.hpp"

namespace kernelpin::gemm {

/// For a launch whose values are `Values::Special`. Each result is rounded at most once before the activation, and is
/// the same in whatever order a kernel sums.
Operands makeSpecialOperands(const Contract& contract, const Launch& launch);

/// So many blocks of K, and lines of each operand, hold every code of a block scale.
constexpr std::uint32_t scaleWindows = 16;

/// Whether D can tell the least alpha and beta from 0.
bool showsLeastScalars(const Contract& contract);

/// How many launches of `Special::Kind::Products` it takes to cross the compute type's range.
int productParts(const Contract& contract);

} // namespace kernelpin::gemm

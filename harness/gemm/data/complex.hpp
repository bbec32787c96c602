#pragma once

#include "harness/gemm/data/operands.hpp"

namespace kernelpin::gemm {

/// Makes the real operands of a launch complex, in such a way that every product and sum stays exact.
void addImaginaryParts(const Contract& contract, const Launch& launch, Operands& operands);

} // namespace kernelpin::gemm

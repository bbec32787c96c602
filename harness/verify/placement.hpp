#pragma once

#include "harness/verify/operands.hpp"

#include <cstdint>

namespace kernelpin::verify {

/// Where a matrix lies on the device. A run is a column, or a row if the matrix is transposed.
struct Layout {
    NumberType type = NumberType::F32;
    bool transposed = false;
    std::uint64_t base = 0;        ///< 0 for a null pointer.
    std::uint64_t bytes = 0;       ///< Up to the end of the last element.
    std::uint32_t leading = 0;     ///< Elements from run to run.
    std::uint32_t batchStride = 0; ///< Elements.

    std::uint64_t addressOfRun(std::uint64_t run, std::uint64_t batch) const {
        return base + (run * leading + batch * batchStride) * formatOf(type).bytes;
    }
};

struct Placement {
    Layout a;
    Layout b;
    Layout c;
    Layout d;
    Layout bias;
    Layout scaleAlphaVec;
    Layout scaleA;
    Layout scaleB;
    Layout scaleC;
    Layout scaleD;
    std::uint64_t arguments = 0;
};

/// Every tensor starts just short of a 4 GiB line, so that address arithmetic which loses a carry goes astray, and is
/// aligned no better than the contract promises.
Placement place(const Contract& contract, const Launch& launch, const Operands& operands);

} // namespace kernelpin::verify

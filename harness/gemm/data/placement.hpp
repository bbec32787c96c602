#pragma once

#include "harness/gemm/contract/fields.hpp"
#include "harness/gemm/data/operands.hpp"

#include <cstdint>

namespace kernelpin::gemm {

/// Where a matrix lies on the device. A run is a column, or a row if the matrix is transposed.
struct Layout {
    NumberType type = NumberType::F32;
    bool transposed = false;
    std::uint64_t base = 0;        ///< 0 for a null pointer.
    std::uint64_t bytes = 0;       ///< Up to the end of the last element.
    std::uint32_t leading = 0;     ///< Elements from run to run.
    std::uint32_t batchStride = 0; ///< Elements.
    /// Unless this is 0, so many batches lie in reverse order, as pointers to them allow and strides do not.
    std::uint32_t reversedBatches = 0;
    /// K with its padding, if this is a swizzled operand. `leading` is then only what the host passes.
    std::optional<std::uint64_t> swizzledDepth;

    /// It is its own inverse.
    std::uint64_t placeOfBatch(std::uint64_t batch) const {
        return reversedBatches == 0 ? batch : reversedBatches - 1 - batch;
    }
    std::uint64_t addressOfRun(std::uint64_t run, std::uint64_t batch) const {
        return base + formatOf(type).bytesOf(run * leading + placeOfBatch(batch) * batchStride);
    }
};

/// The scales of an MX operand: a row for each of its M or N, and a column for each block of K.
struct ScaleLayout : Layout {
    ScaleOrder order = ScaleOrder::Plain;
    std::uint32_t rows = 0;
    std::uint32_t runs = 0;
    std::uint32_t group = 1; ///< The scales that an in-memory swizzle keeps together.
    // A swizzle has so many, with zeros where there is no scale.
    std::uint64_t paddedRows = 0;
    std::uint64_t paddedBlocks = 0;

    /// Within a batch.
    std::uint64_t offsetOf(std::uint64_t row, std::uint64_t column) const;
};

/// Memory that only the kernels give a meaning.
struct Scratch {
    std::uint64_t base = 0; ///< 0 for a null pointer.
    std::uint64_t bytes = 0;
};

/// An array with a pointer for each batch of a tensor.
struct PointerArray {
    std::uint64_t base = 0;   ///< 0 if the tensor is null, or is passed as it is.
    std::uint64_t offset = 0; ///< The kernel adds so many bytes to a pointer. It may stand for a negative number.
};

struct BatchPointers {
    PointerArray a;
    PointerArray b;
    PointerArray c;
    PointerArray d;
    PointerArray bias;
};

struct Placement {
    Layout a;
    Layout b;
    Layout c;
    Layout d;
    Layout bias; ///< For a gradient of D, the dense terms that the host's reduction sums.
    Layout scaleAlphaVec;
    Layout scaleA;
    Layout scaleB;
    Layout scaleC;
    Layout scaleD;
    std::uint64_t arguments = 0; ///< Of the main kernel.
    std::uint64_t followUpArguments = 0;
    Layout e;
    ScaleLayout blockScalesA;
    ScaleLayout blockScalesB;
    Scratch workspace;
    Scratch flags;

    // The kernel is given these too, where its features ask for them.
    Layout sparseMetadata;
    Layout reducedBias; ///< The sums of the terms of a gradient of D, if a helper forms them.
    Layout amax;
    Scratch amaxWorkspace;
    Scratch amaxCounter;
    BatchPointers batchPointers;

    /// A call has a block of arguments for each kind of kernel. A group's table is where a follow-up's would be.
    std::uint64_t argumentsOf(Recipient recipient) const {
        constexpr std::uint64_t spacing = 1U << 24;
        return recipient == Recipient::MainKernel ? arguments
                                                  : followUpArguments + (static_cast<int>(recipient) - 1) * spacing;
    }
};

/// Every tensor starts just short of a 4 GiB line, so that address arithmetic which loses a carry goes astray, and is
/// aligned no better than the contract promises. `operands` says which pointers are null.
Placement place(const Contract& contract, const Launch& launch, const Operands& operands);

} // namespace kernelpin::gemm

#pragma once

#include "harness/gemm/data/transfer.hpp"

// A swizzled A or B is stored in the order in which a matrix instruction's lanes take it. Lines come in groups of 16.
// Within a group, the first 16 bytes of each line come first, then the second 16 bytes of each, and so on.
namespace kernelpin::gemm {

/// The host pads the lines to whole groups, and K to a multiple of 64 bytes, with zeros.
std::uint64_t swizzledLines(std::uint64_t lines);
std::uint64_t swizzledDepth(NumberType type, std::uint64_t depth);
/// The elements of a line that stay together. The tensor and its batches are aligned to them.
std::uint64_t swizzledRun(NumberType type);

struct LineAndDepth {
    std::uint64_t line = 0;
    std::uint64_t k = 0;
};

/// What lies so many elements into a batch.
LineAndDepth unswizzle(const Layout& layout, std::uint64_t element);

/// Maps and fills the tensor. The matrix has `lines` of the tensor's `allLines`, and all of K or none of it.
void uploadSwizzled(emulator::DeviceMemory& memory, std::string name, const Layout& layout, const Matrix& matrix,
                    Side side, const Indices& lines, std::uint32_t allLines, const Indices& batches);

} // namespace kernelpin::gemm

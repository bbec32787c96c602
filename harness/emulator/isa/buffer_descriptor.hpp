#pragma once

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/machine/wave.hpp"

#include <optional>

namespace kernelpin::emulator {

/// The four SGPRs that describe a buffer.
struct BufferDescriptor {
    /// Since gfx11, in the order of OOB_SELECT.
    enum class Check : U8 { IndexAndOffset, Index, NotEmpty, Bytes };

    U64 base = 0;
    U64 records = 0;
    U32 stride = 0;
    U32 strideScale = 1;  ///< On gfx1250, for vector accesses only.
    U32 elementBytes = 0; ///< Swizzling interleaves pieces of this size from `indexStride` records. 0 for none.
    U32 indexStride = 0;
    U32 format = 0; ///< On gfx9, the data format and above it the number format.
    U32 selectors = 0;
    Check check = Check::Bytes;
    bool addsLane = false;
    bool isBound = true; ///< Otherwise every access is out of range.

    /// Whether an access with no index needs only the base and a number of bytes.
    bool isRaw() const { return isBound && elementBytes == 0 && !addsLane && check == Check::Bytes; }
};

/// Nothing, after a fault, if it is undefined or is not that of a buffer.
std::optional<BufferDescriptor> readBufferDescriptor(Wave& wave, Register first);

/// What a lane adds to a buffer's base.
struct BufferOperands {
    std::optional<U32> index;
    U32 offset = 0;
    U32 displacement = 0;
    U32 scalarOffset = 0;
    unsigned lane = 0;
    unsigned bytes = 0;
    bool isFormatted = false;
};

struct BufferPlace {
    U64 offset = 0; ///< From the base.
    U64 room = 0;   ///< How many bytes from there on are in range.
    bool isSwizzled = false;
};

BufferPlace placeInBuffer(Target target, const BufferDescriptor& buffer, const BufferOperands& operands);

} // namespace kernelpin::emulator

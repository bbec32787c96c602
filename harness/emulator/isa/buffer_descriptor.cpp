// The address and range check of any buffer access. docs/kernel-authors/memory.md has the rules and their sources.

#include "harness/emulator/isa/buffer_descriptor.hpp"

namespace kernelpin::emulator {
namespace {

using Check = BufferDescriptor::Check;

constexpr U64 unlimited = ~U64{0};

U64 leftOf(U64 limit, U64 used) {
    return limit - std::min(limit, used);
}

U64 swizzled(const BufferDescriptor& buffer, U64 stride, U32 index, U64 offset) {
    const U64 size = buffer.elementBytes;
    return (index / buffer.indexStride * stride + offset / size * size) * buffer.indexStride +
           index % buffer.indexStride * size + offset % size;
}

BufferPlace placeOnGfx9(const BufferDescriptor& buffer, const BufferOperands& operands) {
    constexpr unsigned strideBits = 14;
    constexpr U32 dataFormat = 0xF;
    const bool addsLane = buffer.addsLane && (buffer.elementBytes != 0 || !operands.index);
    const U32 index = operands.index.value_or(0) + (addsLane ? operands.lane : 0);
    const U32 offset = operands.offset + operands.displacement;
    const U64 stride =
        buffer.stride | (addsLane && !operands.isFormatted ? (buffer.format & dataFormat) << strideBits : 0);
    BufferPlace place{.room = unlimited, .isSwizzled = buffer.elementBytes != 0 && buffer.addsLane};
    place.offset =
        operands.scalarOffset + (place.isSwizzled ? swizzled(buffer, stride, index, offset) : index * stride + offset);
    if (operands.index && buffer.stride != 0) {
        place.room = *operands.index < buffer.records ? unlimited : 0;
    } else if (operands.index || !buffer.addsLane) {
        place.room = leftOf(buffer.records, U64{offset} + operands.scalarOffset);
    }
    return place;
}

BufferPlace placeOnRdna(const BufferDescriptor& buffer, const BufferOperands& operands) {
    const U32 index = operands.index.value_or(buffer.addsLane ? operands.lane : 0);
    const U32 offset = operands.offset + operands.displacement;
    BufferPlace place{.isSwizzled = buffer.elementBytes != 0 && (operands.index || buffer.addsLane)};
    place.offset = operands.scalarOffset + (place.isSwizzled ? swizzled(buffer, buffer.stride, index, offset)
                                                             : U64{index} * buffer.stride + offset);
    const U64 records = leftOf(buffer.records, buffer.check == Check::Bytes ? operands.scalarOffset : 0);
    const U64 inRecord = index < records ? leftOf(buffer.stride, offset) : 0;
    switch (buffer.check) {
    case Check::IndexAndOffset: place.room = inRecord; break;
    case Check::Index: place.room = index < records ? unlimited : 0; break;
    case Check::NotEmpty: place.room = records != 0 ? unlimited : 0; break;
    case Check::Bytes: place.room = place.isSwizzled && buffer.stride != 0 ? inRecord : leftOf(records, offset); break;
    }
    return place;
}

BufferPlace placeOnGfx1250(const BufferDescriptor& buffer, const BufferOperands& operands) {
    const U32 index = operands.index.value_or(0);
    const U64 stride = U64{buffer.stride} * buffer.strideScale;
    const U64 offset = U64{operands.offset} + operands.displacement + operands.scalarOffset;
    if (buffer.elementBytes != 0) {
        return {swizzled(buffer, stride, index, offset), unlimited, true};
    }
    BufferPlace place{index * stride + offset};
    place.room = leftOf(buffer.records, place.offset);
    if (!operands.index && place.room < operands.bytes) {
        place.room = leftOf(place.room, sizeof(U32));
    }
    if (buffer.check == Check::IndexAndOffset) {
        place.room = std::min(place.room, leftOf(stride, offset));
    }
    return place;
}

} // namespace

std::optional<BufferDescriptor> readBufferDescriptor(Wave& wave, Register first) {
    const ScalarValue low = wave.scalars.read({first, 2});
    const ScalarValue high = wave.scalars.read({static_cast<Register>(first + 2), 2});
    if ((low.poison | high.poison) != 0) {
        wave.fault(FindingKind::Poison, "the buffer's descriptor is undefined");
        return std::nullopt;
    }
    const auto word3 = [&](unsigned shift, unsigned width) -> U32 {
        return high.bits >> (32 + shift) & lowBits(width);
    };
    if (word3(30, 2) != 0) {
        wave.fault(FindingKind::NotModelled, "the descriptor {:#018x} {:#018x} is not that of a buffer", low.bits,
                   high.bits);
        return std::nullopt;
    }
    if (isIn(wave.target(), gfx1250)) {
        constexpr unsigned baseBits = 57;
        constexpr std::array<U32, 4> strideScales{1, 4, 8, 32};
        return BufferDescriptor{.base = low.bits & lowBits(baseBits),
                                .records = (low.bits >> baseBits | high.bits << (64 - baseBits)) & lowBits(45),
                                .stride = word3(12, 14),
                                .strideScale = strideScales[word3(26, 2)],
                                .elementBytes = word3(28, 1) * 16,
                                .indexStride = 32,
                                .check = word3(29, 1) != 0 ? Check::IndexAndOffset : Check::Bytes};
    }
    BufferDescriptor buffer{.base = low.bits & lowBits(48),
                            .records = static_cast<U32>(high.bits),
                            .stride = static_cast<U32>(low.bits >> 48 & lowBits(14)),
                            .indexStride = 8U << word3(21, 2),
                            .selectors = word3(0, 12),
                            .addsLane = word3(23, 1) != 0};
    if (isIn(wave.target(), gfx9)) {
        buffer.elementBytes = (low.bits >> 63) * 4;
        buffer.format = word3(15, 4) | word3(12, 3) << 4;
        buffer.isBound = word3(15, 4) != 0 || buffer.addsLane;
    } else {
        constexpr std::array<U32, 4> elementSizes{0, 4, 4, 16};
        buffer.elementBytes = elementSizes[low.bits >> 62];
        buffer.format = word3(12, 6);
        buffer.check = static_cast<Check>(word3(28, 2));
        buffer.isBound = buffer.format != 0;
    }
    return buffer;
}

BufferPlace placeInBuffer(Target target, const BufferDescriptor& buffer, const BufferOperands& operands) {
    if (!buffer.isBound) {
        return {};
    }
    if (isIn(target, gfx9)) {
        return placeOnGfx9(buffer, operands);
    }
    return isIn(target, gfx1250) ? placeOnGfx1250(buffer, operands) : placeOnRdna(buffer, operands);
}

} // namespace kernelpin::emulator

#pragma once

#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/transfer.hpp"

namespace kernelpin::emulator {

/// The operands that give a buffer or global instruction its addresses.
struct Addressing {
    RegisterRange vectorPart; ///< An offset, or for a global instruction with no scalar part the address. May be empty.
    RegisterRange scalarPart; ///< A buffer's descriptor, or a global instruction's base. May be empty.
    ScalarSource scalarOffset;
    I32 displacement = 0;
    U32 offsetUnit = 1; ///< What scale_offset multiplies the vector offset by.

    bool isBuffer() const { return scalarPart.count == 4; }
};

/// Where each lane of an access goes.
struct LaneAddresses {
    Lanes offsets;
    Lanes widenedOffsets; ///< Room for `highOffsets`.
    U64 base = 0;
    const Lanes* highOffsets = nullptr; ///< For 64-bit addresses in vector registers.
    LaneMask whole = 0;                 ///< Lanes that pass the range check.
    LaneMask cut = 0;                   ///< Lanes of which only some dwords do.
    U32 room = 0;                       ///< The first offset that is out of range.

    U64 of(unsigned lane) const { return base + offsets[lane] + (highOffsets ? U64{(*highOffsets)[lane]} << 32 : 0); }
    unsigned sizeOf(unsigned lane, unsigned bytes) const {
        return hasLane(whole, lane) ? bytes : (room - offsets[lane]) / 4 * 4;
    }

    /// The region that holds every whole lane, which spares a search for each. Null if there is no such region.
    const DeviceMemory::Region* commonRegion(const DeviceMemory& memory, unsigned bytes) const {
        if (whole == 0 || highOffsets != nullptr) {
            return nullptr;
        }
        const auto [lowest, highest] = extremesOf(offsets, whole);
        return memory.find(base + lowest, U64{highest} - lowest + bytes);
    }
};

struct RawBuffer {
    U64 base;
    U64 bytes;
};

/// Nothing if the descriptor is not that of a raw buffer: linear, and checked against a number of bytes.
inline std::optional<RawBuffer> rawBufferOf(Target target, U64 low, U64 high) {
    const auto word3 = static_cast<U32>(high >> 32);
    if (isIn(target, gfx1250)) {
        // The base has 57 bits, and num_records the next 45.
        constexpr unsigned baseBits = 57;
        constexpr unsigned recordBits = 45;
        constexpr U32 swizzleRangeCheckAndType = 0xF000'0000;
        const RawBuffer buffer{low & lowBits(baseBits),
                               (low >> baseBits | high << (64 - baseBits)) & lowBits(recordBits)};
        return (word3 & swizzleRangeCheckAndType) == 0 ? std::optional(buffer) : std::nullopt;
    }
    constexpr unsigned baseBits = 48;
    constexpr U32 addThreadIdAndType = 0xC080'0000;
    constexpr U32 checksBytes = 0x3000'0000; // OOB_SELECT 3, since gfx11.
    const bool isGfx9 = isIn(target, gfx9);
    const U64 swizzle = low >> (isGfx9 ? 63 : 62);
    const U32 format = word3 & (isGfx9 ? 0xF << 15 : 0x3F << 12);
    const bool isRaw = swizzle == 0 && (word3 & addThreadIdAndType) == 0 && format != 0 &&
                       (isGfx9 || (word3 & checksBytes) == checksBytes);
    return isRaw ? std::optional(RawBuffer{low & lowBits(baseBits), static_cast<U32>(high)}) : std::nullopt;
}

/// The range check of a raw buffer. The vector offset and the instruction's offset are added in 32 bits, except on
/// gfx1250, and the scalar offset is then added without wrapping. Each dword, or an access smaller than that, is in
/// range only if it ends within num_records. The stride matters only to indexed accesses.
inline void checkBufferRange(Wave& wave, const Addressing& addressing, unsigned bytes, LaneAddresses& addresses) {
    const ScalarValue low = wave.scalars.read({addressing.scalarPart.first, 2});
    const ScalarValue high = wave.scalars.read({static_cast<Register>(addressing.scalarPart.first + 2), 2});
    const ScalarValue scalarOffset = addressing.scalarOffset.read(wave);
    const LaneMask lanes = std::exchange(addresses.whole, 0);
    if (lanes == 0) {
        return;
    }
    if ((low.poison | high.poison | scalarOffset.poison) != 0) {
        wave.fault(FindingKind::Poison, "the buffer's descriptor or scalar offset is undefined");
        return;
    }
    const std::optional<RawBuffer> buffer = rawBufferOf(wave.target(), low.bits, high.bits);
    if (!buffer) {
        wave.fault(FindingKind::NotModelled, "the descriptor {:#018x} {:#018x} is not that of a raw buffer", low.bits,
                   high.bits);
        return;
    }
    const bool isGfx1250 = isIn(wave.target(), gfx1250);
    const U64 skipped = scalarOffset.bits + (isGfx1250 ? static_cast<U32>(addressing.displacement) : 0);
    addresses.base = buffer->base + skipped;
    addresses.room = std::min<U64>(buffer->bytes - std::min(buffer->bytes, skipped), allBits);
    const auto lanesWithRoomFor = [&](U32 size) {
        const U32 limit = addresses.room < size ? 0 : addresses.room - size + 1;
        return lanes & lanesWhere([&](unsigned lane) { return addresses.offsets[lane] < limit; });
    };
    addresses.whole = lanesWithRoomFor(bytes);
    if (bytes > 4 && addresses.whole != lanes) {
        if (isGfx1250) {
            addresses.room -= std::min(addresses.room, 4U); // An access that crosses the end loses one more dword.
        }
        addresses.cut = lanesWithRoomFor(4) & ~addresses.whole;
    }
}

/// On gfx1250, the vector offset from a scalar base is signed, and may be scaled.
inline void widenSignedOffsets(U32 unit, LaneAddresses& addresses) {
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        const I64 offset = I64{static_cast<I32>(addresses.offsets[lane])} * unit;
        addresses.offsets[lane] = static_cast<U32>(offset);
        addresses.widenedOffsets[lane] = offset >> 32;
    }
    if ((nonZeroLanes(addresses.widenedOffsets) & addresses.whole) != 0) {
        addresses.highOffsets = &addresses.widenedOffsets;
    }
}

inline void computeAddresses(Wave& wave, const Addressing& addressing, unsigned bytes, LaneAddresses& addresses) {
    const RegisterRange vectorPart = addressing.vectorPart;
    const bool isGfx1250 = isIn(wave.target(), gfx1250);
    const U32 added = addressing.isBuffer() && !isGfx1250 ? addressing.displacement : 0;
    const U32 kept = vectorPart.count == 0 ? 0 : allBits;
    const Lanes& offsets = wave.vectors.values(vectorPart.first);
#pragma omp simd
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        addresses.offsets[lane] = (offsets[lane] & kept) + added;
    }
    addresses.whole = lanesWithAddress(wave, vectorPart);
    if (addressing.isBuffer()) {
        checkBufferRange(wave, addressing, bytes, addresses);
        return;
    }
    const ScalarValue base = ScalarSource{addressing.scalarPart}.read(wave);
    if (base.poison != 0 && addresses.whole != 0) {
        wave.fault(FindingKind::Poison, "the base address is undefined");
        addresses.whole = 0;
    }
    addresses.base = base.bits + addressing.displacement;
    addresses.highOffsets = vectorPart.count == 2 ? &wave.vectors.values(vectorPart.first + 1) : nullptr;
    if (isGfx1250 && vectorPart.count == 1) {
        widenSignedOffsets(addressing.offsetUnit, addresses);
    }
}

} // namespace kernelpin::emulator

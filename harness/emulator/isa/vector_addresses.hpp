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

    bool isBuffer() const { return scalarPart.count == 4; }
};

/// Where each lane of an access goes.
struct LaneAddresses {
    Lanes offsets;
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

/// The range check of a raw buffer. The vector offset and the instruction's offset are added in 32 bits, and the scalar
/// offset is then added without wrapping. Each dword, or an access smaller than that, is in range only if it ends
/// within num_records. The stride matters only to indexed accesses.
inline void checkBufferRange(Wave& wave, const Addressing& addressing, unsigned bytes, LaneAddresses& addresses) {
    constexpr unsigned addressBits = 48;
    constexpr U64 swizzle = U64{1} << 63;
    constexpr U64 dataFormat = U64{0xF} << (32 + 15);
    constexpr U64 addThreadIdAndType = U64{0xC080'0000} << 32;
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
    if ((low.bits & swizzle) != 0 || (high.bits & addThreadIdAndType) != 0 || (high.bits & dataFormat) == 0) {
        wave.fault(FindingKind::NotModelled, "the descriptor {:#018x} {:#018x} is not that of a raw buffer", low.bits,
                   high.bits);
        return;
    }
    const U64 records = static_cast<U32>(high.bits);
    addresses.base = (low.bits & lowBits(addressBits)) + scalarOffset.bits;
    addresses.room = records - std::min(records, scalarOffset.bits);
    const auto lanesWithRoomFor = [&](U32 size) {
        const U32 limit = addresses.room < size ? 0 : addresses.room - size + 1;
        return lanes & lanesWhere([&](unsigned lane) { return addresses.offsets[lane] < limit; });
    };
    addresses.whole = lanesWithRoomFor(bytes);
    if (bytes > 4 && addresses.whole != lanes) {
        addresses.cut = lanesWithRoomFor(4) & ~addresses.whole;
    }
}

inline void computeAddresses(Wave& wave, const Addressing& addressing, unsigned bytes, LaneAddresses& addresses) {
    const RegisterRange vectorPart = addressing.vectorPart;
    const U32 added = addressing.isBuffer() ? addressing.displacement : 0;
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
}

} // namespace kernelpin::emulator

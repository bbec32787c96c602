#pragma once

#include "harness/emulator/isa/buffer_descriptor.hpp"
#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/transfer.hpp"

namespace kernelpin::emulator {

/// The families of vector memory instructions.
enum class Segment : U8 { Buffer, Global, Flat, Scratch };

/// The start of a family's mnemonics, such as "buffer_".
std::string prefixOf(Segment segment);

/// The operands that give an instruction its addresses.
struct Addressing {
    Segment segment = Segment::Global;
    RegisterRange vectorPart; ///< An offset, or with no scalar part the address. May be empty.
    RegisterRange scalarPart; ///< A buffer's descriptor, or a base. May be empty.
    RegisterRange index;      ///< Of a buffer's record. May be empty.
    ScalarSource scalarOffset;
    I32 displacement = 0;
    U32 offsetUnit = 1;       ///< What scale_offset multiplies the vector offset by.
    bool addsLane = false;    ///< The offset is four times the lane's number.
    bool isFormatted = false; ///< It is then in range as a whole or not at all.
};

/// Where an instruction lists its data.
enum class Data : U8 { None, Loaded, Stored };

/// Takes the operands and modifiers of the address, for `bytes` in each lane, and returns the first data register.
Register takeDataAndAddress(Decoder& decoder, Data data, unsigned dwords, unsigned bytes, Addressing& addressing);

/// Where each lane of an access goes.
struct LaneAddresses {
    Lanes offsets;     ///< For a lane in LDS or scratch, the address there.
    Lanes highOffsets; ///< Only if `isWide`.
    U64 base = 0;
    LaneMask whole = 0; ///< Lanes in device memory that pass the range check.
    LaneMask cut = 0;   ///< Those of which only some dwords do.
    LaneMask inLds = 0;
    LaneMask inScratch = 0;
    bool isWide = false;
    /// In a swizzled buffer, an access goes on `elementPitch` bytes later after each `elementBytes`. 0 in others.
    U32 elementBytes = 0;
    U32 elementPitch = 0;
    std::array<U8, waveSize> cutBytes; ///< For the lanes of `cut`.
    std::array<U8, waveSize> owners;   ///< For the lanes of `inScratch`: the lane whose scratch it is.

    U64 of(unsigned lane) const { return base + offsets[lane] + (isWide ? U64{highOffsets[lane]} << 32 : 0); }
    unsigned sizeOf(unsigned lane, unsigned bytes) const { return hasLane(whole, lane) ? bytes : cutBytes[lane]; }
    Scratch::Position scratchOf(unsigned lane, unsigned byte = 0) const { return {owners[lane], offsets[lane] + byte}; }

    /// The region that holds every whole lane, which spares a search for each. Null if there is no such region.
    const DeviceMemory::Region* commonRegion(const DeviceMemory& memory, unsigned bytes) const {
        if (whole == 0 || isWide || elementBytes != 0) {
            return nullptr;
        }
        const auto [lowest, highest] = extremesOf(offsets, whole);
        return memory.find(base + lowest, U64{highest} - lowest + bytes);
    }
};

// The seldom taken parts of computeAddresses.
[[gnu::noinline]] void placeLanesInBuffer(Wave& wave, const Addressing& addressing, const BufferDescriptor& buffer,
                                          unsigned bytes, LaneAddresses& addresses);
[[gnu::noinline]] void placeLanesInScratch(Wave& wave, const Addressing& addressing, unsigned bytes,
                                           LaneAddresses& addresses);
[[gnu::noinline]] void routeFlatLanes(Wave& wave, unsigned bytes, LaneAddresses& addresses);
/// Reports the lanes that pass the end of their scratch, and drops them.
void checkScratchBounds(Wave& wave, unsigned bytes, LaneAddresses& addresses);

/// The range check of a raw buffer. The vector offset and the instruction's offset are added in 32 bits, except on
/// gfx1250, and the scalar offset is then added without wrapping. Each dword, or an access smaller than that, is in
/// range only if it ends within num_records.
inline void checkBufferRange(Wave& wave, const Addressing& addressing, unsigned bytes, LaneAddresses& addresses) {
    const LaneMask lanes = std::exchange(addresses.whole, 0);
    const std::optional<BufferDescriptor> buffer =
        lanes == 0 ? std::nullopt : readBufferDescriptor(wave, addressing.scalarPart.first);
    if (!buffer) {
        return;
    }
    const ScalarValue scalarOffset = addressing.scalarOffset.read(wave);
    if (scalarOffset.poison != 0) {
        wave.fault(FindingKind::Poison, "the buffer's scalar offset is undefined");
        return;
    }
    if (!buffer->isRaw() || addressing.index.count != 0 || addressing.isFormatted) [[unlikely]] {
        addresses.whole = lanes;
        return placeLanesInBuffer(wave, addressing, *buffer, bytes, addresses);
    }
    const bool isGfx1250 = isIn(wave.target(), gfx1250);
    const U32 added = isGfx1250 ? 0 : addressing.displacement;
    for (U32& offset : addresses.offsets) {
        offset += added;
    }
    const U64 skipped = scalarOffset.bits + static_cast<U32>(addressing.displacement - added);
    addresses.base = buffer->base + skipped;
    U32 room = std::min<U64>(buffer->records - std::min(buffer->records, skipped), allBits);
    const auto lanesWithRoomFor = [&](U32 size) {
        const U32 limit = room < size ? 0 : room - size + 1;
        return lanes & lanesWhere([&](unsigned lane) { return addresses.offsets[lane] < limit; });
    };
    addresses.whole = lanesWithRoomFor(bytes);
    if (bytes > 4 && addresses.whole != lanes) {
        if (isGfx1250) {
            room -= std::min(room, 4U); // An access that crosses the end loses one more dword.
        }
        addresses.cut = lanesWithRoomFor(4) & ~addresses.whole;
        forEachLane(addresses.cut,
                    [&](unsigned lane) { addresses.cutBytes[lane] = (room - addresses.offsets[lane]) / 4 * 4; });
    }
}

/// Takes the high halves that `addresses.highOffsets` holds. They are mostly equal, and then join the base.
inline void addHighOffsets(LaneAddresses& addresses) {
    const U32 first = addresses.highOffsets[firstLane(addresses.whole) % waveSize];
    addresses.isWide =
        (addresses.whole & lanesWhere([&](unsigned lane) { return addresses.highOffsets[lane] != first; })) != 0;
    addresses.base += addresses.isWide ? 0 : U64{first} << 32;
}

inline void addGlobalBase(Wave& wave, const Addressing& addressing, LaneAddresses& addresses) {
    const ScalarValue base = ScalarSource{addressing.scalarPart}.read(wave);
    if (base.poison != 0 && addresses.whole != 0) {
        wave.fault(FindingKind::Poison, "the base address is undefined");
        addresses.whole = 0;
    }
    addresses.base = base.bits + addressing.displacement;
    if (addressing.vectorPart.count == 2) {
        copyLanes(wave.vectors.values(addressing.vectorPart.first + 1), addresses.highOffsets);
        addHighOffsets(addresses);
    } else if (isIn(wave.target(), gfx1250)) {
        // The vector offset from a scalar base is signed there, and may be scaled.
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            const I64 offset = I64{static_cast<I32>(addresses.offsets[lane])} * addressing.offsetUnit;
            addresses.offsets[lane] = static_cast<U32>(offset);
            addresses.highOffsets[lane] = offset >> 32;
        }
        addHighOffsets(addresses);
    }
}

/// For some of the active lanes.
inline void computeAddresses(Wave& wave, const Addressing& addressing, unsigned bytes, LaneMask lanes,
                             LaneAddresses& addresses) {
    const RegisterRange vectorPart = addressing.vectorPart;
    const U32 kept = vectorPart.count == 0 ? 0 : allBits;
    const U32 keptOfLane = addressing.addsLane ? allBits : 0;
    const Lanes& offsets = wave.vectors.values(vectorPart.first);
#pragma omp simd
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        addresses.offsets[lane] = (offsets[lane] & kept) + (4 * lane & keptOfLane);
    }
    addresses.whole = lanesWithAddress(wave, vectorPart, lanes);
    if (addressing.segment == Segment::Buffer) {
        return checkBufferRange(wave, addressing, bytes, addresses);
    }
    if (addressing.segment == Segment::Scratch) {
        return placeLanesInScratch(wave, addressing, bytes, addresses);
    }
    addGlobalBase(wave, addressing, addresses);
    if (addressing.segment == Segment::Flat) {
        routeFlatLanes(wave, bytes, addresses);
    }
}

/// For every active lane. Instructions that need not be fast call this.
LaneAddresses addressesOf(Wave& wave, const Addressing& addressing, unsigned bytes);

} // namespace kernelpin::emulator

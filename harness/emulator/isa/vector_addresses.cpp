#include "harness/emulator/isa/vector_addresses.hpp"

#include "harness/emulator/code/apertures.hpp"

namespace kernelpin::emulator {
namespace {

bool takeOff(Decoder& decoder) {
    const bool isOff = decoder.peek().kind == Operand::Kind::Off;
    if (isOff) {
        decoder.takeOperand();
    }
    return isOff;
}

void takeBufferAddress(Decoder& decoder, Addressing& addressing) {
    const U16 indices = decoder.statement().takeFlag("idxen") ? 1 : 0;
    const U16 offsets = decoder.statement().takeFlag("offen") ? 1 : 0;
    if (indices + offsets == 0) {
        takeOff(decoder);
    } else {
        const Register first = decoder.takeVectors(indices + offsets).first;
        addressing.index = {first, indices};
        addressing.vectorPart = {static_cast<Register>(first + indices * offsets), offsets};
    }
    addressing.scalarPart = decoder.takeScalars(4);
    addressing.scalarOffset = decoder.takeScalarSource(32);
}

void moveToScratch(unsigned lane, Scratch::Position position, LaneAddresses& addresses) {
    addresses.whole &= ~(LaneMask{1} << lane);
    addresses.inScratch |= LaneMask{1} << lane;
    addresses.owners[lane] = position.lane;
    addresses.offsets[lane] = position.offset;
}

/// On gfx90a the kernel must itself point flat_scratch at its wave's rows.
void requireFlatScratch(Wave& wave, LaneAddresses& addresses) {
    if (addresses.inScratch == 0 || !isIn(wave.target(), gfx90a)) {
        return;
    }
    const ScalarValue base = wave.scalars.read({reg::flatScratch, 2});
    if (base.poison != 0) {
        wave.fault(FindingKind::Poison, "flat_scratch is undefined");
        addresses.inScratch = 0;
    } else if (base.bits != Scratch::backingAddress + wave.scratch.waveOffset()) {
        wave.fault(FindingKind::OutOfBounds, "flat_scratch does not point at the wave's own scratch");
        addresses.inScratch = 0;
    }
}

} // namespace

std::string prefixOf(Segment segment) {
    constexpr std::array prefixes{"buffer_", "global_", "flat_", "scratch_"};
    return prefixes[static_cast<unsigned>(segment)];
}

/// A buffer instruction lists its data and then its address. The others store data from the middle of the address.
Register takeDataAndAddress(Decoder& decoder, Data data, unsigned dwords, unsigned bytes, Addressing& addressing) {
    const Segment segment = addressing.segment;
    const bool isFirst = data == Data::Loaded || segment == Segment::Buffer;
    const auto takeData = [&]() -> Register { return data == Data::None ? 0 : decoder.takeVectors(dwords).first; };
    Register first = isFirst ? takeData() : 0;
    addressing.displacement = decoder.statement().takeInteger("offset");
    if (segment == Segment::Buffer) {
        takeBufferAddress(decoder, addressing);
        if (addressing.displacement < 0) {
            decoder.refuse("a negative offset");
        }
        return first;
    }
    if (!addressing.addsLane && !takeOff(decoder)) {
        addressing.vectorPart = decoder.takeVectors(0);
    }
    first = isFirst ? first : takeData();
    if (decoder.hasOperand() && !takeOff(decoder)) {
        addressing.scalarPart = decoder.takeScalars(segment == Segment::Scratch ? 1 : 2);
    }
    addressing.offsetUnit = decoder.statement().takeFlag("scale_offset") ? bytes : 1;
    return first;
}

void checkScratchBounds(Wave& wave, unsigned bytes, LaneAddresses& addresses) {
    const LaneMask outside = addresses.inScratch & lanesWhere([&](unsigned lane) {
                                 return !wave.scratch.holds(addresses.offsets[lane], bytes);
                             });
    if (outside != 0) {
        addresses.inScratch &= ~outside;
        wave.findings().report(FindingKind::ResourceLimit, wave.place().inLane(firstLane(outside)),
                               "{} bytes at scratch address {} pass the {} bytes that each lane has", bytes,
                               static_cast<I32>(addresses.offsets[firstLane(outside)]), wave.scratch.bytesPerLane());
    }
}

void placeLanesInBuffer(Wave& wave, const Addressing& addressing, const BufferDescriptor& buffer, unsigned bytes,
                        LaneAddresses& addresses) {
    const LaneMask lanes = lanesWithAddress(wave, addressing.index, std::exchange(addresses.whole, 0));
    BufferOperands operands{.displacement = static_cast<U32>(addressing.displacement),
                            .scalarOffset = static_cast<U32>(addressing.scalarOffset.read(wave).bits),
                            .bytes = bytes,
                            .isFormatted = addressing.isFormatted};
    const bool isScratch = Scratch::isBacking(buffer.base) && buffer.addsLane && buffer.elementBytes == sizeof(U32) &&
                           buffer.indexStride == wave.lanes;
    // Swizzled elements count from here.
    addresses.base = buffer.base + (isIn(wave.target(), gfx1250) ? 0 : operands.scalarOffset);
    addresses.highOffsets = {};
    forEachLane(lanes, [&](unsigned lane) {
        operands.lane = lane;
        operands.offset = addresses.offsets[lane];
        if (addressing.index.count != 0) {
            operands.index = wave.vectors.values(addressing.index.first)[lane];
        }
        const BufferPlace place = placeInBuffer(wave.target(), buffer, operands);
        if (isScratch && place.room >= bytes) {
            return moveToScratch(lane, wave.scratch.positionOf(buffer.base + place.offset), addresses);
        }
        const U64 offset = buffer.base + place.offset - addresses.base;
        addresses.offsets[lane] = offset;
        addresses.highOffsets[lane] = offset >> 32;
        if (place.room >= bytes) {
            addresses.whole |= LaneMask{1} << lane;
        } else if (place.room >= sizeof(U32) && !addressing.isFormatted) {
            addresses.cut |= LaneMask{1} << lane;
            addresses.cutBytes[lane] = place.room / 4 * 4;
        }
        if (place.isSwizzled) {
            addresses.elementBytes = buffer.elementBytes;
            addresses.elementPitch = buffer.elementBytes * buffer.indexStride;
        }
    });
    addresses.isWide = (nonZeroLanes(addresses.highOffsets) & (addresses.whole | addresses.cut)) != 0;
    checkScratchBounds(wave, bytes, addresses);
}

void placeLanesInScratch(Wave& wave, const Addressing& addressing, unsigned bytes, LaneAddresses& addresses) {
    const ScalarValue base = ScalarSource{addressing.scalarPart}.read(wave);
    addresses.inScratch = std::exchange(addresses.whole, 0);
    if (base.poison != 0 && addresses.inScratch != 0) {
        wave.fault(FindingKind::Poison, "the scratch address is undefined");
        addresses.inScratch = 0;
    }
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        addresses.offsets[lane] = addresses.offsets[lane] * addressing.offsetUnit + base.bits + addressing.displacement;
        addresses.owners[lane] = lane;
    }
    requireFlatScratch(wave, addresses);
    checkScratchBounds(wave, bytes, addresses);
}

void routeFlatLanes(Wave& wave, unsigned bytes, LaneAddresses& addresses) {
    // gfx1250's private aperture has 57 bits, of which the top five name the lane.
    constexpr unsigned laneShift = 52;
    const bool namesLane = isIn(wave.target(), gfx1250);
    const unsigned privateBits = namesLane ? laneShift + 5 : 32;
    forEachLane(addresses.whole, [&](unsigned lane) {
        const U64 address = addresses.of(lane);
        if (address >> 32 == sharedAperture >> 32) {
            addresses.whole &= ~(LaneMask{1} << lane);
            addresses.inLds |= LaneMask{1} << lane;
            addresses.offsets[lane] = address;
        } else if (address >> privateBits == privateAperture >> privateBits) {
            const auto owner = static_cast<unsigned>(namesLane ? address >> laneShift & lowBits(5) : lane);
            moveToScratch(lane, {owner, static_cast<U32>(std::min<U64>(address & lowBits(laneShift), allBits))},
                          addresses);
        }
    });
    wave.waits.routeFlatAccess((addresses.whole | addresses.inScratch) != 0, addresses.inLds != 0);
    requireFlatScratch(wave, addresses);
    checkScratchBounds(wave, bytes, addresses);
}

LaneAddresses addressesOf(Wave& wave, const Addressing& addressing, unsigned bytes) {
    LaneAddresses addresses;
    computeAddresses(wave, addressing, bytes, wave.exec(), addresses);
    return addresses;
}

} // namespace kernelpin::emulator

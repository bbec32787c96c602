#include "harness/emulator/isa/lane_access.hpp"

#include "harness/emulator/isa/lds_access.hpp"

namespace kernelpin::emulator {
namespace {

/// Calls `visit(address, done, count)` for each stretch of a lane's access. Only swizzling makes more than one.
template <class Visit>
void forEachPiece(const LaneAddresses& addresses, unsigned lane, unsigned bytes, const Visit& visit) {
    const unsigned size = addresses.sizeOf(lane, bytes);
    U64 address = addresses.of(lane);
    const U32 element = addresses.elementBytes;
    if (element == 0) {
        return visit(address, 0, size);
    }
    for (unsigned done = 0, within = addresses.offsets[lane] % element; done < size; within = 0) {
        const unsigned count = std::min(size - done, element - within);
        visit(address, done, count);
        address += addresses.elementPitch - within;
        done += count;
    }
}

} // namespace

DeviceAccess beginWrite(Wave& wave, GlobalAccess policy, const LaneAddresses& addresses, unsigned bytes) {
    const LaneMask lanes = addresses.whole | addresses.cut;
    if (policy.scope != Scope::Wave && lanes != 0 && (bytes == sizeof(U32) || bytes == sizeof(U64))) {
        const U64 first = addresses.of(firstLane(lanes));
        policy.isOneWord = addresses.of(std::bit_width(lanes) - 1) == first &&
                           (lanes & lanesWhere([&](unsigned lane) { return addresses.of(lane) != first; })) == 0;
    }
    return {wave, policy};
}

LaneMask shareLanes(DeviceAccess& access, const DeviceMemory::Region& region, const LaneAddresses& addresses,
                    unsigned bytes, const LaneBytes& stored) {
    LaneMask undefined = 0;
    for (LaneMask left = addresses.whole; left != 0;) {
        const unsigned first = firstLane(left);
        unsigned end = first + 1;
        while (end < waveSize && hasLane(left, end) &&
               addresses.offsets[end] == U64{addresses.offsets[end - 1]} + bytes) {
            ++end;
        }
        undefined |= access.share(region, {addresses.of(first), (end - first) * bytes, first, bytes,
                                           stored.dataOf(first), stored.statesOf(first), stored.pitch});
        left &= ~lowBits(end);
    }
    return undefined;
}

void loadLanes(Wave& wave, DeviceAccess& access, const LaneAddresses& addresses, LaneMask lanes, unsigned bytes,
               const LaneBytes& to, LdsAccess::Kind kindInLds) {
    forEachLane((addresses.whole | addresses.cut) & lanes, [&](unsigned lane) {
        forEachPiece(addresses, lane, bytes, [&](U64 address, unsigned done, unsigned count) {
            if (const auto found = access.load(address, count, lane)) {
                std::memcpy(to.dataOf(lane) + done, found->data, count);
                std::memcpy(to.statesOf(lane) + done, found->states, count);
            }
        });
    });
    forEachLane(addresses.inScratch & lanes, [&](unsigned lane) {
        for (unsigned byte = 0; byte < bytes; ++byte) {
            const ScalarValue value = wave.scratch.read(addresses.scratchOf(lane, byte), 1);
            to.dataOf(lane)[byte] = value.bits;
            to.statesOf(lane)[byte] = value.poison == 0 ? DeviceMemory::defined : 0;
        }
    });
    if ((addresses.inLds & lanes) != 0) {
        LdsAccess inLds{
            .addresses = addresses.offsets, .lanes = addresses.inLds & lanes, .bytes = bytes, .kind = kindInLds};
        readLds(wave, inLds, to);
    }
}

void storeLanes(Wave& wave, DeviceAccess& access, const LaneAddresses& addresses, LaneMask lanes, unsigned bytes,
                const LaneBytes& from) {
    forEachLane((addresses.whole | addresses.cut) & lanes, [&](unsigned lane) {
        forEachPiece(addresses, lane, bytes, [&](U64 address, unsigned done, unsigned count) {
            access.store(address, {from.dataOf(lane) + done, count}, from.statesOf(lane) + done, lane);
        });
    });
    forEachLane(addresses.inScratch & lanes, [&](unsigned lane) {
        for (unsigned byte = 0; byte < bytes; ++byte) {
            wave.scratch.write(addresses.scratchOf(lane, byte), 1,
                               {from.dataOf(lane)[byte], poisonOfStates(from.statesOf(lane)[byte])});
        }
        ++wave.effects;
    });
    if ((addresses.inLds & lanes) != 0) {
        LdsAccess inLds{.addresses = addresses.offsets, .lanes = addresses.inLds & lanes, .bytes = bytes};
        writeLds(wave, inLds, from);
    }
}

Transfer<16> loadEveryLane(Wave& wave, const GlobalAccess& policy, const LaneAddresses& addresses, unsigned bytes) {
    Transfer<16> transfer;
    transfer.clear();
    visitRegion(wave, addresses, bytes);
    DeviceAccess access(wave, policy);
    loadLanes(wave, access, addresses, allLanes, bytes, transfer.lanes());
    wave.freshReads += policy.coherence.isDeviceWide ? 1 : 0;
    return transfer;
}

void loadFromScratch(Wave& wave, const LaneAddresses& addresses, Register first, AccessShape shape) {
    const U32 kept = shape.keptBits();
    for (unsigned dword = 0; dword < shape.dwords(); ++dword) {
        Lanes values = wave.vectors.values(first + dword);
        Lanes poison = wave.vectors.poison(first + dword);
        U32 anyPoison = 0;
        forEachLane(addresses.inScratch, [&](unsigned lane) {
            const ScalarValue value =
                wave.scratch.read(addresses.scratchOf(lane, 4 * dword), std::min<U8>(shape.bytes, 4));
            values[lane] = (values[lane] & kept) | shape.place(value.bits);
            poison[lane] = (poison[lane] & kept) | shape.place(value.poison);
            anyPoison |= poison[lane];
        });
        wave.vectors.write(first + dword, values, anyPoison != 0 ? &poison : nullptr, addresses.inScratch);
    }
}

void storeToScratch(Wave& wave, const LaneAddresses& addresses, Register first, AccessShape shape) {
    const unsigned shift = shape.highHalf ? 16 : 0;
    const unsigned bytes = std::min<U8>(shape.bytes, 4);
    bool changes = false;
    for (unsigned dword = 0; dword < shape.dwords(); ++dword) {
        const Lanes& values = wave.vectors.values(first + dword);
        const Lanes& poison = wave.vectors.poison(first + dword);
        forEachLane(addresses.inScratch, [&](unsigned lane) {
            const Scratch::Position position = addresses.scratchOf(lane, 4 * dword);
            changes =
                changes || wave.scratch.read(position, bytes).bits != (values[lane] >> shift & lowBits(8 * bytes));
            wave.scratch.write(position, bytes, {values[lane] >> shift, poison[lane] >> shift});
        });
    }
    wave.effects += changes ? 1 : 0; // A loop that spills what it spilled before may still be polling.
}

} // namespace kernelpin::emulator

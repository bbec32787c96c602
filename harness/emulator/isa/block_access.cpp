// Block loads and stores, which move those of 32 consecutive registers and dwords that have a bit in M0.

#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/lane_access.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"

namespace kernelpin::emulator {
namespace {

constexpr unsigned blockDwords = 32;

struct BlockAccess {
    Addressing addressing;
    GlobalAccess policy;
    Register data = 0;
};

void moveDword(Wave& wave, DeviceAccess& access, const LaneAddresses& addresses, Register data, bool loads) {
    if (addresses.inScratch != 0) {
        return loads ? loadFromScratch(wave, addresses, data, {}) : storeToScratch(wave, addresses, data, {});
    }
    Transfer<4> transfer;
    visitRegion(wave, addresses, sizeof(U32));
    if (loads) {
        transfer.clear();
        loadLanes(wave, access, addresses, allLanes, sizeof(U32), transfer.lanes());
        transfer.toRegisters(wave, data, {}, wave.exec());
    } else {
        transfer.fromRegisters(wave, data, {});
        storeLanes(wave, access, addresses, allLanes, sizeof(U32), transfer.lanes());
    }
}

void move(Wave& wave, const BlockAccess& block) {
    const ScalarValue mask = wave.scalars.read(reg::m0);
    if (mask.poison != 0) {
        wave.fault(FindingKind::Poison, "the block's mask in m0 is undefined");
        return;
    }
    if (mask.bits == 0) {
        return;
    }
    // The bounds of scratch apply to the dwords from the first to the last that move.
    const unsigned first = firstLane(mask.bits);
    Addressing addressing = block.addressing;
    addressing.displacement += static_cast<I32>(4 * first);
    LaneAddresses addresses = addressesOf(wave, addressing, 4 * (std::bit_width(mask.bits) - first));
    DeviceAccess access(wave, block.policy);
    for (unsigned dword = first; dword < blockDwords; ++dword) {
        if (hasLane(mask.bits, dword)) {
            moveDword(wave, access, addresses, block.data + dword, block.policy.kind == GlobalAccess::Kind::Load);
        }
        addresses.base += sizeof(U32);
        forEachLane(addresses.inScratch, [&](unsigned lane) { addresses.offsets[lane] += sizeof(U32); });
    }
    wave.freshReads += block.policy.kind == GlobalAccess::Kind::Load && block.policy.coherence.isDeviceWide ? 1 : 0;
}

void decode(Decoder& decoder, Segment segment, Data data) {
    const auto kind = data == Data::Loaded ? GlobalAccess::Kind::Load : GlobalAccess::Kind::Store;
    BlockAccess block{{segment}, takeVectorPolicy(decoder, kind, 4 * blockDwords)};
    block.data = takeDataAndAddress(decoder, data, blockDwords, 4 * blockDwords, block.addressing);
    if (block.addressing.offsetUnit != 1) {
        decoder.refuse("scale_offset");
    }
    decoder.run<move>(block);
}

} // namespace

void addBlockOpcodes(Emulations& opcodes) {
    for (const Segment segment : {Segment::Global, Segment::Scratch}) {
        for (const Data data : {Data::Loaded, Data::Stored}) {
            opcodes.push_back({prefixOf(segment) + (data == Data::Loaded ? "load_block" : "store_block"), sinceGfx12,
                               [=](Decoder& decoder) { decode(decoder, segment, data); }});
        }
    }
}

} // namespace kernelpin::emulator

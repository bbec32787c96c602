// Buffer, global, flat and scratch loads and stores, and the loads that go straight to LDS.

#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/gather.hpp"
#include "harness/emulator/isa/lane_access.hpp"
#include "harness/emulator/isa/lds_access.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"
#include "harness/emulator/isa/multicast.hpp"

namespace kernelpin::emulator {
namespace {

using Kind = GlobalAccess::Kind;

struct VectorAccess {
    Addressing addressing;
    AccessShape shape;
    GlobalAccess policy;
    Register data = 0;
    bool intoLds = false;
    bool isMulticast = false;
    LdsAccess::Kind kindInLds = LdsAccess::Kind::Plain; ///< Of a flat load's lanes that go there.
};

/// Each lane has a slot of one or four dwords, from M0 plus the instruction's offset on. A narrower load fills its
/// dword as it would a register.
template <unsigned Bytes>
void deliverToLds(Wave& wave, const VectorAccess& operation, Transfer<Bytes>& transfer) {
    constexpr U32 slot = Bytes <= 4 ? 4 : 16;
    const ScalarValue m0 = wave.scalars.read(reg::m0);
    if (m0.poison != 0) {
        wave.fault(FindingKind::Poison, "the LDS address in m0 is undefined");
        return;
    }
    LdsAccess access;
    access.lanes = wave.exec();
    access.queue = Queue::VectorMemory;
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        access.addresses[lane] = m0.bits + operation.addressing.displacement + lane * slot;
    }
    if constexpr (Bytes < 4) {
        transfer.extend(operation.shape);
        access.bytes = slot;
        writeLds(wave, access, transfer.lanes());
    } else {
        writeLds(wave, access, transfer);
    }
}

template <unsigned Bytes>
void load(Wave& wave, const VectorAccess& operation) {
    if (operation.isMulticast && !joinsMulticastInM0(wave)) [[unlikely]] {
        return;
    }
    LaneAddresses addresses;
    computeAddresses(wave, operation.addressing, Bytes, wave.exec(), addresses);
    const LaneMask spilled = operation.intoLds ? 0 : addresses.inScratch;
    if (spilled != 0) {
        loadFromScratch(wave, addresses, operation.data, operation.shape);
        if (spilled == wave.exec()) {
            return;
        }
    }
    const DeviceMemory::Region* region = visitRegion(wave, addresses, Bytes);
    const LaneMask quick = region != nullptr ? addresses.whole : 0;
    const LaneMask rest = (addresses.whole | addresses.cut | addresses.inLds | addresses.inScratch) & ~quick & ~spilled;
    DeviceAccess access(wave, operation.policy);
    Transfer<Bytes> transfer;
    const LaneMask racing = region != nullptr && access.isShared(*region)
                                ? shareLanes(access, *region, addresses, Bytes, transfer.lanes())
                                : 0;
    wave.freshReads += operation.policy.coherence.isDeviceWide ? 1 : 0;
    if (region != nullptr && region->isDense() && (rest | spilled | racing) == 0 && !operation.intoLds &&
        canGather(operation.shape, quick)) {
        const U8* states = wave.device->staysDefined(*region) ? nullptr : region->state;
        return loadScattered<Bytes>(wave,
                                    {region->data, states, addresses.base - region->base, addresses.offsets, quick},
                                    operation.data, operation.shape);
    }
    if (quick != allLanes) {
        transfer.clear();
    }
    if (region != nullptr) {
        const U64 start = addresses.base - region->base;
        const U8* data = region->data;
        const U8* states = region->state;
        forEachLane(quick, [&](unsigned lane) {
            const U64 place = region->placeOf(start + addresses.offsets[lane]);
            transfer.load(lane, data + place, states + place);
        });
        forEachLane(racing, [&](unsigned lane) { std::memset(transfer.lanes().statesOf(lane), 0, Bytes); });
    }
    if (rest != 0) {
        loadLanes(wave, access, addresses, rest, Bytes, transfer.lanes(), operation.kindInLds);
    }
    if (operation.intoLds) {
        deliverToLds(wave, operation, transfer);
    } else {
        transfer.toRegisters(wave, operation.data, operation.shape, wave.exec() & ~spilled);
    }
}

/// Stores the lanes that raise no question, and returns them.
template <unsigned Bytes>
LaneMask storeQuickly(const DeviceMemory::Region& region, const LaneAddresses& addresses, const LaneBytes& from) {
    using Dwords = std::array<U32, (Bytes + 3) / 4>;
    constexpr U32 everyByte = 0x0101'0101 & lowBits(8 * Bytes);
    const U32 needed = region.access == Access::ReadWrite ? 0 : everyByte * DeviceMemory::storable;
    const U64 start = addresses.base - region.base;
    LaneMask stored = 0;
    forEachLane(addresses.whole, [&](unsigned lane) {
        const U64 place = region.placeOf(start + addresses.offsets[lane]);
        Dwords states{};
        Dwords given{};
        std::memcpy(states.data(), region.state + place, Bytes);
        std::memcpy(given.data(), from.statesOf(lane), Bytes);
        U32 faults = 0;
        for (unsigned piece = 0; piece < states.size(); ++piece) {
            faults |= (~states[piece] & needed) | (~given[piece] & definedDword & everyByte);
            states[piece] |= definedDword;
        }
        if (faults == 0) {
            std::memcpy(region.data + place, from.dataOf(lane), Bytes);
            std::memcpy(region.state + place, states.data(), Bytes);
            stored |= LaneMask{1} << lane;
        }
    });
    return stored;
}

template <unsigned Bytes>
void store(Wave& wave, const VectorAccess& operation) {
    LaneAddresses addresses;
    computeAddresses(wave, operation.addressing, Bytes, wave.exec(), addresses);
    if (addresses.inScratch != 0) {
        storeToScratch(wave, addresses, operation.data, operation.shape);
    }
    LaneMask remaining = addresses.whole | addresses.cut | addresses.inLds;
    if (remaining == 0) {
        return;
    }
    Transfer<Bytes> transfer;
    transfer.fromRegisters(wave, operation.data, operation.shape);
    DeviceAccess access = beginWrite(wave, operation.policy, addresses, Bytes);
    if (const DeviceMemory::Region* region = visitRegion(wave, addresses, Bytes)) {
        if (access.isShared(*region)) {
            shareLanes(access, *region, addresses, Bytes, transfer.lanes());
        }
        remaining &= ~storeQuickly<Bytes>(*region, addresses, transfer.lanes());
        ++wave.device->stores;
    }
    if (remaining != 0) {
        storeLanes(wave, access, addresses, remaining, Bytes, transfer.lanes());
    }
}

/// What a mnemonic says besides its shape.
struct Variant {
    Segment segment = Segment::Global;
    bool namesLds = false;
    bool addsLane = false;
    bool isMulticast = false;
};

void decodeLoad(Decoder& decoder, const Variant& variant, AccessShape shape) {
    VectorAccess operation{.addressing = {.segment = variant.segment, .addsLane = variant.addsLane},
                           .shape = shapeOfLoad(decoder, shape),
                           .policy = takeVectorPolicy(decoder, Kind::Load, shape.bytes),
                           .intoLds = decoder.statement().takeFlag("lds") || variant.namesLds,
                           .isMulticast = variant.isMulticast};
    if (operation.intoLds && (shape.extension == Extension::SignTo16 || shape.highHalf || shape.bytes == 8)) {
        decoder.refuse("a load into LDS");
    }
    if (variant.segment == Segment::Flat) {
        const bool isAtomic = operation.policy.isNarrow && operation.policy.scope != Scope::Wave;
        operation.kindInLds = isAtomic ? LdsAccess::Kind::Poll : kindOfLdsRead(decoder, shape.bytes);
    }
    operation.data = takeDataAndAddress(decoder, operation.intoLds ? Data::None : Data::Loaded, shape.dwords(),
                                        shape.bytes, operation.addressing);
    withSize(shape.bytes, [&](auto size) { decoder.runVectorised<load<size>>(operation); });
}

void decodeStore(Decoder& decoder, const Variant& variant, AccessShape shape) {
    VectorAccess operation{.addressing = {.segment = variant.segment, .addsLane = variant.addsLane},
                           .shape = shape,
                           .policy = takeVectorPolicy(decoder, Kind::Store, shape.bytes)};
    operation.data = takeDataAndAddress(decoder, Data::Stored, shape.dwords(), shape.bytes, operation.addressing);
    withSize(shape.bytes, [&](auto size) { decoder.runVectorised<store<size>>(operation); });
}

struct AccessRow {
    const char* name;
    AccessShape shape;
};

constexpr bool intoHighHalf = true;

constexpr AccessRow loads[] = {
    {"ubyte", {1}},
    {"sbyte", {1, Extension::Sign}},
    {"ubyte_d16", {1}},
    {"ubyte_d16_hi", {1, Extension::Zero, intoHighHalf}},
    {"sbyte_d16", {1, Extension::SignTo16}},
    {"sbyte_d16_hi", {1, Extension::SignTo16, intoHighHalf}},
    {"ushort", {2}},
    {"sshort", {2, Extension::Sign}},
    {"short_d16", {2}},
    {"short_d16_hi", {2, Extension::Zero, intoHighHalf}},
    {"dword", {4}},
    {"dwordx2", {8}},
    {"dwordx3", {12}},
    {"dwordx4", {16}},
};

constexpr AccessRow loadsToLds[] = {
    {"ubyte", {1}},    {"sbyte", {1, Extension::Sign}},
    {"ushort", {2}},   {"sshort", {2, Extension::Sign}},
    {"dword", {4}},    {"dwordx3", {12}},
    {"dwordx4", {16}},
};

constexpr AccessRow stores[] = {
    {"byte", {1}},     {"byte_d16_hi", {1, Extension::Zero, intoHighHalf}},
    {"short", {2}},    {"short_d16_hi", {2, Extension::Zero, intoHighHalf}},
    {"dword", {4}},    {"dwordx2", {8}},
    {"dwordx3", {12}}, {"dwordx4", {16}},
};

} // namespace

void addVectorMemoryOpcodes(Emulations& opcodes) {
    const auto addLoad = [&](std::string mnemonic, Targets targets, Variant variant, AccessShape shape) {
        opcodes.push_back(
            {std::move(mnemonic), targets, [=](Decoder& decoder) { decodeLoad(decoder, variant, shape); }});
    };
    const auto addStore = [&](std::string mnemonic, Targets targets, Variant variant, AccessShape shape) {
        opcodes.push_back(
            {std::move(mnemonic), targets, [=](Decoder& decoder) { decodeStore(decoder, variant, shape); }});
    };
    for (const Segment segment : {Segment::Buffer, Segment::Global, Segment::Flat, Segment::Scratch}) {
        for (const AccessRow& row : loads) {
            addLoad(prefixOf(segment) + "load_" + row.name, everyTarget, {segment}, row.shape);
        }
        for (const AccessRow& row : stores) {
            addStore(prefixOf(segment) + "store_" + row.name, everyTarget, {segment}, row.shape);
        }
    }
    for (const AccessRow& row : loadsToLds) {
        const bool isWide = row.shape.bytes > 4;
        addLoad(std::string("global_load_lds_") + row.name, isWide ? gfx950 : sinceGfx942, {.namesLds = true},
                row.shape);
        if (!isWide) {
            addLoad(std::string("scratch_load_lds_") + row.name, sinceGfx942, {Segment::Scratch, true}, row.shape);
        }
    }
    addLoad("global_load_addtid_b32", sinceGfx11, {.addsLane = true}, {});
    addStore("global_store_addtid_b32", sinceGfx11, {.addsLane = true}, {});
    // A monitored load also arms s_monitor_sleep, which may wake at any time.
    for (const U8 bytes : {4, 8, 16}) {
        addLoad(fmt::format("global_load_monitor_b{}", 8 * bytes), gfx1250, {}, {bytes});
        addLoad(fmt::format("flat_load_monitor_b{}", 8 * bytes), gfx1250, {Segment::Flat}, {bytes});
        addLoad(fmt::format("cluster_load_b{}", 8 * bytes), gfx1250, {.isMulticast = true}, {bytes});
    }
    for (const auto add :
         {addVectorAtomicOpcodes, addAsyncCopyOpcodes, addBlockOpcodes, addFormattedOpcodes, addPrefetchOpcodes}) {
        add(opcodes);
    }
}

} // namespace kernelpin::emulator

// Buffer and global loads, stores and atomics, loads into LDS, and cache control.

#include "harness/emulator/isa/device_access.hpp"
#include "harness/emulator/isa/lds_access.hpp"
#include "harness/emulator/isa/number_formats.hpp"
#include "harness/emulator/isa/vector_addresses.hpp"

namespace kernelpin::emulator {
namespace {

struct VectorAccess {
    Addressing addressing;
    AccessShape shape;
    Register data = 0;
    std::optional<Register> result; ///< Of an atomic.
    bool bypassesCache = false;
    bool intoLds = false;
    U32 (*update)(U32, U32) = nullptr;
};

/// Returns the region that holds every whole lane, if there is one, and notes the workgroup's first visit.
const DeviceMemory::Region* visitRegion(Wave& wave, const LaneAddresses& addresses, unsigned bytes) {
    const DeviceMemory& memory = wave.device->memory;
    const DeviceMemory::Region* common = addresses.commonRegion(memory, bytes);
    if (const LaneMask lanes = addresses.whole | addresses.cut) {
        const U64 address = addresses.of(firstLane(lanes));
        const DeviceMemory::Region* region = common != nullptr ? common : memory.find(address, 1);
        std::vector<const DeviceMemory::Region*>& visited = wave.footprint->regions;
        if (region != nullptr && std::ranges::find(visited, region) == visited.end()) [[unlikely]] {
            wave.noteFirstAccess(region, address);
        }
    }
    return common;
}

/// Each lane has a slot of one or four dwords, from M0 plus the instruction's offset on.
template <unsigned Bytes>
void deliverToLds(Wave& wave, const VectorAccess& operation, const Transfer<Bytes>& transfer) {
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
    writeLds(wave, access, transfer);
}

template <unsigned Bytes>
void load(Wave& wave, const VectorAccess& operation) {
    LaneAddresses addresses;
    computeAddresses(wave, operation.addressing, Bytes, addresses);
    const DeviceMemory::Region* region = visitRegion(wave, addresses, Bytes);
    const LaneMask quick = region != nullptr ? addresses.whole : 0;
    Transfer<Bytes> transfer;
    if (quick != allLanes) {
        transfer.clear();
    }
    if (region != nullptr) {
        const U64 start = addresses.base - region->base;
        const U8* data = region->data;
        const U8* states = region->state;
        forActiveLanes(quick, [&](unsigned lane) {
            const U64 offset = start + addresses.offsets[lane];
            transfer.load(lane, data + offset, states + offset);
        });
    }
    DeviceAccess access(wave);
    forEachLane((addresses.whole | addresses.cut) & ~quick, [&](unsigned lane) {
        const unsigned size = addresses.sizeOf(lane, Bytes);
        if (const auto bytes = access.find(addresses.of(lane), size, lane, "load")) {
            transfer.load(lane, bytes->data, bytes->states, size);
        }
    });
    wave.freshReads += operation.bypassesCache ? 1 : 0;
    if (operation.intoLds) {
        deliverToLds(wave, operation, transfer);
    } else {
        transfer.toRegisters(wave, operation.data, operation.shape, wave.exec());
    }
}

/// Stores the lanes that raise no question, and returns them.
template <unsigned Bytes>
LaneMask storeQuickly(const DeviceMemory::Region& region, const LaneAddresses& addresses,
                      const Transfer<Bytes>& transfer) {
    using Dwords = std::array<U32, (Bytes + 3) / 4>;
    constexpr U32 everyByte = 0x0101'0101 & lowBits(8 * Bytes);
    const U32 needed = region.access == Access::ReadWrite ? 0 : everyByte * DeviceMemory::storable;
    const U64 start = addresses.base - region.base;
    LaneMask stored = 0;
    forEachLane(addresses.whole, [&](unsigned lane) {
        const U64 offset = start + addresses.offsets[lane];
        Dwords states{};
        Dwords given{};
        std::memcpy(states.data(), region.state + offset, Bytes);
        std::memcpy(given.data(), transfer.statesOf(lane), Bytes);
        U32 faults = 0;
        for (unsigned piece = 0; piece < states.size(); ++piece) {
            faults |= (~states[piece] & needed) | (~given[piece] & definedDword & everyByte);
            states[piece] |= definedDword;
        }
        if (faults == 0) {
            std::memcpy(region.data + offset, transfer.dataOf(lane), Bytes);
            std::memcpy(region.state + offset, states.data(), Bytes);
            stored |= LaneMask{1} << lane;
        }
    });
    return stored;
}

template <unsigned Bytes>
void store(Wave& wave, const VectorAccess& operation) {
    LaneAddresses addresses;
    computeAddresses(wave, operation.addressing, Bytes, addresses);
    LaneMask remaining = addresses.whole | addresses.cut;
    if (remaining == 0) {
        return;
    }
    Transfer<Bytes> transfer;
    transfer.fromRegisters(wave, operation.data, operation.shape);
    if (const DeviceMemory::Region* region = visitRegion(wave, addresses, Bytes)) {
        remaining &= ~storeQuickly(*region, addresses, transfer);
        ++wave.device->stores;
    }
    DeviceAccess access(wave);
    forEachLane(remaining, [&](unsigned lane) {
        access.store(addresses.of(lane), {transfer.dataOf(lane), addresses.sizeOf(lane, Bytes)},
                     transfer.statesOf(lane), lane);
    });
}

void atomic(Wave& wave, const VectorAccess& operation) {
    LaneAddresses addresses;
    computeAddresses(wave, operation.addressing, sizeof(U32), addresses);
    DeviceAccess access(wave);
    Lanes old{};
    forEachLane(addresses.whole, [&](unsigned lane) {
        const ScalarValue operand{wave.vectors.values(operation.data)[lane], wave.vectors.poison(operation.data)[lane]};
        old[lane] = access.updateAtomically(addresses.of(lane), operation.update, operand, lane);
    });
    if (operation.result) {
        wave.vectors.write(*operation.result, old, nullptr, wave.exec());
    }
}

/// What the cache bits mean here. The rest of their meaning changes only speed.
struct CachePolicy {
    bool bypasses = false; ///< A load sees what other compute units have stored.
    bool returns = false;  ///< An atomic returns the old value.
};

CachePolicy takeCachePolicy(Decoder& decoder) {
    Statement& statement = decoder.statement();
    decoder.instruction().traits |= trait::vmem;
    decoder.instruction().queue = Queue::VectorMemory;
    if (decoder.target() == Target::Gfx90a) {
        const bool glc = statement.takeFlag("glc");
        statement.takeFlag("slc");
        statement.takeFlag("scc");
        return {glc, glc};
    }
    if (decoder.isOn(gfx11)) {
        const bool glc = statement.takeFlag("glc");
        statement.takeFlag("slc");
        statement.takeFlag("dlc");
        return {glc, glc};
    }
    if (decoder.isOn(sinceGfx12)) {
        const std::optional<std::string_view> scope = statement.takeText("scope");
        statement.takeFlag("nv");
        return {scope == "SCOPE_DEV" || scope == "SCOPE_SYS",
                statement.takeText("th").value_or("").ends_with("RETURN")};
    }
    statement.takeFlag("nt");
    return {statement.takeFlag("sc1"), statement.takeFlag("sc0")};
}

bool takeOff(Decoder& decoder) {
    const bool isOff = decoder.peek().kind == Operand::Kind::Off;
    if (isOff) {
        decoder.takeOperand();
    }
    return isOff;
}

Addressing takeBufferAddressing(Decoder& decoder) {
    Addressing addressing;
    decoder.instruction().traits |= trait::buffer;
    if (decoder.statement().takeFlag("idxen")) {
        decoder.refuse("idxen");
    }
    if (decoder.statement().takeFlag("offen")) {
        addressing.vectorPart = decoder.takeVectors(1, Role::Read);
    } else {
        takeOff(decoder);
    }
    addressing.scalarPart = decoder.takeScalars(4, Role::Read);
    addressing.scalarOffset = decoder.takeScalarSource(32);
    addressing.displacement = decoder.statement().takeInteger("offset");
    return addressing;
}

/// A buffer instruction lists its data and then its address. A global one has its data in the middle of the address.
void takeDataAndAddress(Decoder& decoder, bool isBuffer, std::optional<Role> dataRole, VectorAccess& operation) {
    const auto takeData = [&] {
        if (dataRole) {
            operation.data = decoder.takeVectors(operation.shape.dwords(), *dataRole).first;
        }
    };
    if (isBuffer) {
        takeData();
        operation.addressing = takeBufferAddressing(decoder);
        return;
    }
    Addressing& addressing = operation.addressing;
    if (dataRole == Role::Written) {
        takeData();
    }
    addressing.vectorPart = decoder.takeVectors(0, Role::Read);
    if (dataRole != Role::Written) {
        takeData();
    }
    if (!takeOff(decoder)) {
        addressing.scalarPart = decoder.takeScalars(2, Role::Read);
    }
    addressing.displacement = decoder.statement().takeInteger("offset");
    addressing.offsetUnit = decoder.statement().takeFlag("scale_offset") ? operation.shape.bytes : 1;
}

void decodeLoad(Decoder& decoder, bool isBuffer, AccessShape shape, bool namesLds) {
    VectorAccess operation{.shape = shapeOfLoad(decoder, shape), .bypassesCache = takeCachePolicy(decoder).bypasses};
    operation.intoLds = decoder.statement().takeFlag("lds") || namesLds;
    if (operation.intoLds) {
        if (shape.bytes < 4) {
            decoder.refuse("a load into LDS");
        }
        decoder.instruction().traits |= trait::loadsToLds;
        decoder.use({reg::m0, 1}, Role::Read);
    }
    takeDataAndAddress(decoder, isBuffer, operation.intoLds ? std::nullopt : std::optional(Role::Written), operation);
    withSize(shape.bytes, [&](auto size) { decoder.runVectorised<load<size>>(operation); });
}

void decodeStore(Decoder& decoder, bool isBuffer, AccessShape shape) {
    takeCachePolicy(decoder);
    if (decoder.isOn(sinceGfx11)) {
        decoder.instruction().queue = Queue::VectorStore;
    }
    VectorAccess operation{.shape = shape};
    takeDataAndAddress(decoder, isBuffer, Role::StoreData, operation);
    if (shape.bytes > 8) {
        const bool hasSgprOffset = operation.addressing.scalarOffset.registers.count != 0;
        decoder.instruction().traits |= hasSgprOffset ? trait::wideStoreSgprOffset : trait::wideStore;
    }
    withSize(shape.bytes, [&](auto size) { decoder.runVectorised<store<size>>(operation); });
}

void decodeAtomic(Decoder& decoder, bool isBuffer, U32 (*update)(U32, U32)) {
    VectorAccess operation{.update = update};
    const bool returns = takeCachePolicy(decoder).returns;
    if (returns && !isBuffer) {
        operation.result = decoder.takeVectors(1, Role::Written).first;
    }
    takeDataAndAddress(decoder, isBuffer, Role::StoreData, operation);
    if (returns && isBuffer) {
        operation.result = operation.data;
        decoder.use({operation.data, 1}, Role::Written);
    }
    decoder.run<atomic>(operation);
}

void addCacheControl(Opcodes& opcodes) {
    const auto add = [&](const char* mnemonic, Targets targets, bool invalidates) {
        opcodes.push_back({mnemonic, targets, [=](Decoder& decoder) {
                               const bool isDeviceWide = takeCachePolicy(decoder).bypasses;
                               decoder.run<controlCache>(
                                   CacheControl{invalidates && (isDeviceWide || targets == gfx90a)});
                           }});
    };
    add("buffer_wbinvl1", gfx90a, true);
    add("buffer_wbinvl1_vol", gfx90a, true);
    add("buffer_invl2", gfx90a, false);
    add("buffer_inv", sinceGfx942, true);
    add("buffer_wbl2", everyTarget, false);
}

struct Row {
    const char* name;
    AccessShape shape;
};

constexpr bool high = true;

constexpr Row loads[] = {
    {"ubyte", {1}},
    {"sbyte", {1, Extension::Sign}},
    {"ubyte_d16", {1}},
    {"ubyte_d16_hi", {1, Extension::Zero, high}},
    {"sbyte_d16", {1, Extension::SignTo16}},
    {"sbyte_d16_hi", {1, Extension::SignTo16, high}},
    {"ushort", {2}},
    {"sshort", {2, Extension::Sign}},
    {"short_d16", {2}},
    {"short_d16_hi", {2, Extension::Zero, high}},
    {"dword", {4}},
    {"dwordx2", {8}},
    {"dwordx3", {12}},
    {"dwordx4", {16}},
};

constexpr Row stores[] = {
    {"byte", {1}},     {"byte_d16_hi", {1, Extension::Zero, high}},
    {"short", {2}},    {"short_d16_hi", {2, Extension::Zero, high}},
    {"dword", {4}},    {"dwordx2", {8}},
    {"dwordx3", {12}}, {"dwordx4", {16}},
};

} // namespace

void addVectorMemoryOpcodes(Opcodes& opcodes) {
    std::vector<AtomicOperation> atomics(integerAtomics().begin(), integerAtomics().end());
    atomics.push_back({"add_f32", [](U32 old, U32 operand) { return bitsOf(floatOf(old) + floatOf(operand)); }});
    for (const bool isBuffer : {true, false}) {
        const std::string family = isBuffer ? "buffer_" : "global_";
        for (const Row& row : loads) {
            opcodes.push_back({family + "load_" + row.name, everyTarget,
                               [=](Decoder& decoder) { decodeLoad(decoder, isBuffer, row.shape, false); }});
        }
        for (const Row& row : stores) {
            opcodes.push_back({family + "store_" + row.name, everyTarget,
                               [=](Decoder& decoder) { decodeStore(decoder, isBuffer, row.shape); }});
        }
        for (const AtomicOperation& row : atomics) {
            opcodes.push_back({family + "atomic_" + row.name, everyTarget,
                               [=](Decoder& decoder) { decodeAtomic(decoder, isBuffer, row.update); }});
        }
    }
    opcodes.push_back(
        {"global_load_lds_dword", sinceGfx942, [](Decoder& decoder) { decodeLoad(decoder, false, {4}, true); }});
    opcodes.push_back(
        {"global_load_lds_dwordx4", gfx950, [](Decoder& decoder) { decodeLoad(decoder, false, {16}, true); }});
    addCacheControl(opcodes);
}

} // namespace kernelpin::emulator

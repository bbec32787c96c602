#include "harness/emulator/isa/device_access.hpp"

#include "harness/emulator/isa/transfer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace kernelpin::emulator {

std::optional<Place> DeviceAccess::firstOf(FindingKind kind, Lane lane) {
    const unsigned bit = 1U << static_cast<unsigned>(kind);
    if ((std::exchange(reportedKinds_, reportedKinds_ | bit) & bit) != 0) {
        return std::nullopt;
    }
    return lane ? wave_.place().inLane(*lane) : wave_.place();
}

std::optional<DeviceAccess::Bytes> DeviceAccess::find(U64 address, unsigned size, Lane lane, const char* verb) {
    const DeviceMemory& memory = wave_.device->memory;
    if (const DeviceMemory::Region* region = memory.find(address, size)) {
        const U64 offset = address - region->base;
        return Bytes{region->data + offset, region->state + offset, region->access == Access::ReadWrite};
    }
    if (const std::optional<Place> place = firstOf(FindingKind::OutOfBounds, lane)) {
        U64 stray = address;
        while (stray - address + 1 < size && memory.find(stray, 1) != nullptr) {
            ++stray;
        }
        wave_.findings().report(FindingKind::OutOfBounds, *place, "a {} of {} bytes reaches {}", verb, size,
                                memory.locate(stray));
    }
    return std::nullopt;
}

void DeviceAccess::store(U64 address, std::span<const U8> data, const U8* states, Lane lane) {
    const std::optional<Bytes> bytes = find(address, data.size(), lane, "store");
    const DeviceMemory& memory = wave_.device->memory;
    for (unsigned index = 0; bytes && index < data.size(); ++index) {
        U8& state = bytes->states[index];
        if (!bytes->isWritable && (state & DeviceMemory::storable) == 0) {
            if (const std::optional<Place> place = firstOf(FindingKind::OutOfBounds, lane)) {
                wave_.findings().report(FindingKind::OutOfBounds, *place, "a store changes {}, which is read-only",
                                        memory.locate(address + index));
            }
        } else if ((states[index] & DeviceMemory::defined) != 0) {
            bytes->data[index] = data[index];
            state |= DeviceMemory::defined;
        } else {
            bytes->data[index] = 0;
            state &= ~DeviceMemory::defined;
            if (memory.find(address, 1)->takesPoison) {
                continue;
            }
            if (const std::optional<Place> place = firstOf(FindingKind::Poison, lane)) {
                wave_.findings().report(FindingKind::Poison, *place, "an undefined value is stored to {}",
                                        memory.locate(address + index));
            }
        }
    }
    ++wave_.device->stores;
}

U32 DeviceAccess::updateAtomically(U64 address, U32 (*update)(U32, U32), ScalarValue operand, Lane lane) {
    requireAligned(address, lane);
    ++wave_.freshReads;
    const std::optional<Bytes> bytes = find(address, sizeof(U32), lane, "read-modify-write");
    if (!bytes) {
        return 0;
    }
    U32 old = 0;
    U32 oldStates = 0;
    std::memcpy(&old, bytes->data, sizeof old);
    std::memcpy(&oldStates, bytes->states, sizeof oldStates);
    const bool isDefined = operand.poison == 0 && poisonOfStates(oldStates) == 0;
    const U32 fresh = update(old, operand.bits);
    const U64 storesBefore = wave_.device->stores;
    store(address, std::bit_cast<std::array<U8, 4>>(fresh),
          std::bit_cast<std::array<U8, 4>>(isDefined ? definedDword : 0).data(), lane);
    if (fresh == old) {
        wave_.device->stores = storesBefore; // Polling with an atomic is not progress.
    }
    return old;
}

void DeviceAccess::requireAligned(U64 address, Lane lane) {
    if (address % sizeof(U32) == 0) {
        return;
    }
    if (const std::optional<Place> place = firstOf(FindingKind::Misaligned, lane)) {
        wave_.findings().report(FindingKind::Misaligned, *place, "{} is not at a multiple of four",
                                wave_.device->memory.locate(address));
    }
}

std::span<const AtomicOperation> integerAtomics() {
    static constexpr AtomicOperation operations[] = {
        {"swap", [](U32 /*old*/, U32 operand) { return operand; }},
        {"add", [](U32 old, U32 operand) { return old + operand; }},
        {"sub", [](U32 old, U32 operand) { return old - operand; }},
        {"and", [](U32 old, U32 operand) { return old & operand; }},
        {"or", [](U32 old, U32 operand) { return old | operand; }},
        {"xor", [](U32 old, U32 operand) { return old ^ operand; }},
        {"umin", [](U32 old, U32 operand) { return std::min(old, operand); }},
        {"umax", [](U32 old, U32 operand) { return std::max(old, operand); }},
        {"smin", [](U32 old, U32 operand) -> U32 { return std::min<I32>(old, operand); }},
        {"smax", [](U32 old, U32 operand) -> U32 { return std::max<I32>(old, operand); }},
        {"inc", [](U32 old, U32 limit) { return old >= limit ? 0 : old + 1; }},
        {"dec", [](U32 old, U32 limit) { return old == 0 || old > limit ? limit : old - 1; }},
    };
    return operations;
}

} // namespace kernelpin::emulator

#include "harness/emulator/isa/device_access.hpp"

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
        if (isShared(*region)) {
            share(*region, address, size, lane);
        }
        const U64 place = region->placeOf(offset);
        return Bytes{region->data + place, region->state + place, region, offset};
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

void DeviceAccess::share(const DeviceMemory::Region& region, U64 address, unsigned size, Lane lane) {
    GlobalRaces& races = wave_.device->globalRaces;
    if (!std::exchange(hasShared_, true)) {
        races.begin(wave_.actor(), policy_);
    }
    races.touch(region, address, size, lane);
}

void DeviceAccess::store(U64 address, std::span<const U8> data, const U8* states, Lane lane) {
    if (const std::optional<Bytes> bytes = find(address, data.size(), lane, "store")) {
        storeTo(*bytes->region, address, data, states, lane);
    }
    ++wave_.device->stores;
}

void DeviceAccess::storeTo(const DeviceMemory::Region& region, U64 address, std::span<const U8> data, const U8* states,
                           Lane lane) {
    const DeviceMemory& memory = wave_.device->memory;
    for (unsigned index = 0; index < data.size(); ++index) {
        const U64 stored = region.placeOf(address - region.base + index);
        U8& state = region.state[stored];
        if (region.access == Access::ReadOnly && (state & DeviceMemory::storable) == 0) {
            if (const std::optional<Place> place = firstOf(FindingKind::OutOfBounds, lane)) {
                wave_.findings().report(FindingKind::OutOfBounds, *place, "a store changes {}, which is read-only",
                                        memory.locate(address + index));
            }
        } else if ((states[index] & DeviceMemory::defined) != 0) {
            region.data[stored] = data[index];
            state |= DeviceMemory::defined;
        } else {
            region.data[stored] = 0;
            state &= ~DeviceMemory::defined;
            if (region.takesPoison) {
                continue;
            }
            if (const std::optional<Place> place = firstOf(FindingKind::Poison, lane)) {
                wave_.findings().report(FindingKind::Poison, *place, "an undefined value is stored to {}",
                                        memory.locate(address + index));
            }
        }
    }
}

U64 DeviceAccess::updateAtomically(U64 address, const AtomicOperation& operation, const AtomicOperands& operands,
                                   Lane lane) {
    const unsigned size = operation.dwords * sizeof(U32);
    requireAligned(address, size, lane);
    ++wave_.freshReads;
    const std::optional<Bytes> bytes = find(address, size, lane, "read-modify-write");
    if (!bytes) {
        return 0;
    }
    U64 old = 0;
    std::memcpy(&old, bytes->data, size);
    const bool isDefined =
        (operands.value.poison | operands.expected.poison) == 0 &&
        std::all_of(bytes->states, bytes->states + size, [](U8 state) { return (state & DeviceMemory::defined) != 0; });
    const bool applies = !operation.compares || old == operands.expected.bits;
    const U64 fresh = applies ? operation.update(old, operands.value.bits) & lowBits(8 * size) : old;
    std::array<U8, sizeof(U64)> states{};
    states.fill(isDefined ? DeviceMemory::defined : 0);
    storeTo(*bytes->region, address, {reinterpret_cast<const U8*>(&fresh), size}, states.data(), lane);
    wave_.device->stores += fresh != old ? 1 : 0; // Polling with an atomic is not progress.
    return old;
}

void DeviceAccess::requireAligned(U64 address, unsigned alignment, Lane lane) {
    if (address % alignment == 0) {
        return;
    }
    if (const std::optional<Place> place = firstOf(FindingKind::Misaligned, lane)) {
        wave_.findings().report(FindingKind::Misaligned, *place, "{} is not at a multiple of {}",
                                wave_.device->memory.locate(address), alignment);
    }
}

} // namespace kernelpin::emulator

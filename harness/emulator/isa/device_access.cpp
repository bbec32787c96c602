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

std::optional<DeviceAccess::Bytes> DeviceAccess::load(U64 address, unsigned size, Lane lane, const char* verb) {
    return find({address, size, lane}, verb);
}

std::optional<DeviceAccess::Bytes> DeviceAccess::find(const GlobalRaces::Stretch& stretch, const char* verb) {
    static constexpr std::array<U8, DeviceMemory::widestLane> undefinedStates{};
    const DeviceMemory& memory = wave_.device->memory;
    const U64 address = stretch.address;
    const unsigned size = stretch.bytes;
    const Lane lane = stretch.lane;
    if (const DeviceMemory::Region* region = memory.find(address, size)) {
        const U64 offset = address - region->base;
        const bool isUndefined = isShared(*region) && share(*region, stretch) != 0;
        const U64 place = region->placeOf(offset);
        return Bytes{region->data + place, isUndefined ? undefinedStates.data() : region->state + place, region, offset,
                     isUndefined};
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

LaneMask DeviceAccess::share(const DeviceMemory::Region& region, const GlobalRaces::Stretch& stretch) {
    GlobalRaces& races = wave_.device->globalRaces;
    if (!std::exchange(hasShared_, true)) {
        races.begin(wave_.actor(), policy_);
    }
    return races.touch(region, stretch);
}

void DeviceAccess::store(U64 address, std::span<const U8> data, const U8* states, Lane lane) {
    const auto size = static_cast<unsigned>(data.size());
    if (const std::optional<Bytes> bytes = find({address, size, lane, size, data.data(), states}, "store")) {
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
            wave_.device->globalRaces.notePoisonStored();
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

ScalarValue DeviceAccess::updateAtomically(U64 address, const AtomicOperation& operation,
                                           const AtomicOperands& operands, Lane lane) {
    const unsigned size = operation.bytes();
    requireAligned(address, size, lane);
    ++wave_.freshReads;
    const std::optional<Bytes> bytes = load(address, size, lane, "read-modify-write");
    if (!bytes) {
        return {};
    }
    const ScalarValue old = valueOfBytes(bytes->data, bytes->states, size);
    const ScalarValue fresh = operation.apply(old, operands);
    const ValueBytes stored = bytesOfValue(fresh);
    storeTo(*bytes->region, address, {stored.data.data(), size}, stored.states.data(), lane);
    wave_.device->stores += fresh.bits != old.bits ? 1 : 0; // Polling with an atomic is not progress.
    return old;
}

void DeviceAccess::requireAligned(U64 address, unsigned alignment, Lane lane) {
    if (address % alignment == 0) {
        return;
    }
    if (const std::optional<Place> place = firstOf(FindingKind::Misaligned, lane)) {
        wave_.findings().report(FindingKind::Misaligned, *place, "the address is not a multiple of {}: {}", alignment,
                                wave_.device->memory.locate(address));
    }
}

} // namespace kernelpin::emulator

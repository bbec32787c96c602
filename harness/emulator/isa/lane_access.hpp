// The careful way for a wave's lanes to reach memory, LDS or scratch, for any size and any address.
#pragma once

#include "harness/emulator/isa/device_access.hpp"
#include "harness/emulator/isa/vector_addresses.hpp"

namespace kernelpin::emulator {

/// Returns the region that holds every whole lane, if there is one, and notes the workgroup's first visit.
inline const DeviceMemory::Region* visitRegion(Wave& wave, const LaneAddresses& addresses, unsigned bytes) {
    const DeviceMemory& memory = wave.device->memory;
    const DeviceMemory::Region* common = addresses.commonRegion(memory, bytes);
    if (const LaneMask lanes = addresses.whole | addresses.cut) {
        const U64 address = addresses.of(firstLane(lanes));
        wave.visit(common != nullptr ? common : memory.find(address, 1), address);
    }
    return common;
}

/// Notes whether the write is of the kind that can be a flag.
DeviceAccess beginWrite(Wave& wave, GlobalAccess policy, const LaneAddresses& addresses, unsigned bytes);
/// Shows whole lanes that take the quick way to the race check, with a store's data. Returns what `touch` does.
[[gnu::noinline]] LaneMask shareLanes(DeviceAccess& access, const DeviceMemory::Region& region,
                                      const LaneAddresses& addresses, unsigned bytes, const LaneBytes& stored);

/// Lanes that are out of range keep what `to` holds.
[[gnu::noinline]] void loadLanes(Wave& wave, DeviceAccess& access, const LaneAddresses& addresses, LaneMask lanes,
                                 unsigned bytes, const LaneBytes& to,
                                 LdsAccess::Kind kindInLds = LdsAccess::Kind::Plain);
[[gnu::noinline]] void storeLanes(Wave& wave, DeviceAccess& access, const LaneAddresses& addresses, LaneMask lanes,
                                  unsigned bytes, const LaneBytes& from);
/// Every lane, as zero where it is out of range.
Transfer<16> loadEveryLane(Wave& wave, const GlobalAccess& policy, const LaneAddresses& addresses, unsigned bytes);

// Between registers and the lanes in scratch, with every bit's poison.
[[gnu::noinline]] void loadFromScratch(Wave& wave, const LaneAddresses& addresses, Register first, AccessShape shape);
[[gnu::noinline]] void storeToScratch(Wave& wave, const LaneAddresses& addresses, Register first, AccessShape shape);

} // namespace kernelpin::emulator

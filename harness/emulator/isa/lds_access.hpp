#pragma once

#include "harness/emulator/isa/transfer.hpp"

namespace kernelpin::emulator {

/// The hardware drops a write beyond the workgroup's LDS and reads zero there. Kernels use addresses from here on to
/// switch a lane off on purpose; anything nearer is an overrun.
constexpr U32 deliberatelyOutOfRange = 1 << 20;

/// Checks the bounds of an access whose addresses, lanes and size are set, drops the lanes that lie outside, and shows
/// the rest to the race check. `neededAlignment` is for an instruction that has a rule of its own.
inline void admitLdsAccess(Wave& wave, LdsAccess& access, U32 neededAlignment = 0) {
    Lds& lds = *wave.lds;
    const U32 limit = lds.size < access.bytes ? 0 : lds.size - access.bytes + 1;
    const LaneMask outside = access.lanes & lanesWhere([&](unsigned lane) { return access.addresses[lane] >= limit; });
    if (outside != 0) [[unlikely]] {
        access.lanes &= ~outside;
        const LaneMask overruns =
            outside & lanesWhere([&](unsigned lane) { return access.addresses[lane] < deliberatelyOutOfRange; });
        if (overruns != 0) {
            wave.findings().report(FindingKind::ResourceLimit, wave.place().inLane(firstLane(overruns)),
                                   "{} bytes at LDS address {} pass the {} bytes that the descriptor declares",
                                   access.bytes, access.addresses[firstLane(overruns)], lds.size);
        }
    }
    if (neededAlignment != 0 || (wave.device->dispatch.policy.requiresAlignedLds && access.queue == Queue::Lds)) {
        const U32 lowMask = (neededAlignment != 0 ? neededAlignment : std::bit_ceil(access.bytes)) - 1;
        if (const LaneMask odd =
                access.lanes & lanesWhere([&](unsigned lane) { return (access.addresses[lane] & lowMask) != 0; })) {
            wave.findings().report(FindingKind::Misaligned, wave.place().inLane(firstLane(odd)),
                                   "LDS address {} is not a multiple of {}", access.addresses[firstLane(odd)],
                                   lowMask + 1);
        }
    }
    if (access.lanes == 0 || !lds.races.isNeeded()) {
        return;
    }
    if (lds.races.isFull()) {
        wave.fault(FindingKind::NotModelled, "more than {} LDS accesses between two barriers are not modelled",
                   LdsRaces::capacity);
        return;
    }
    std::tie(access.begin, access.end) = extremesOf(access.addresses, access.lanes);
    access.end += access.bytes;
    access.instruction = wave.current;
    access.wave = wave.number;
    access.ticket = wave.waits.nextTicket(access.queue);
    lds.races.record(access, wave.waits, wave.place(), wave.findings());
}

/// Poison may rest in LDS: it is a fault only if it goes further.
template <unsigned Bytes>
void writeLds(Wave& wave, LdsAccess& access, const Transfer<Bytes>& transfer) {
    access.bytes = Bytes;
    access.writes = true;
    admitLdsAccess(wave, access);
    U8* data = wave.lds->data.data();
    U8* states = wave.lds->state.data();
    forActiveLanes(access.lanes, [&](unsigned lane) {
        const U32 address = access.addresses[lane];
        std::memcpy(data + address, transfer.dataOf(lane), Bytes);
        std::memcpy(states + address, transfer.statesOf(lane), Bytes);
    });
    ++wave.effects;
}

} // namespace kernelpin::emulator

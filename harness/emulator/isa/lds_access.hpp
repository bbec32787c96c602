#pragma once

#include "harness/emulator/isa/atomic_operations.hpp"
#include "harness/emulator/isa/transfer.hpp"

namespace kernelpin::emulator {

/// The hardware drops a write beyond the workgroup's LDS and reads zero there. Kernels use addresses from here on to
/// switch a lane off on purpose; anything nearer is an overrun.
constexpr U32 deliberatelyOutOfRange = 1 << 20;

/// How the race check is to take a read of this size by the decoder's instruction.
LdsAccess::Kind kindOfLdsRead(const Decoder& decoder, unsigned bytes);

/// One offset, or with a unit in bytes the two of a form with two addresses.
std::array<U32, 2> takeLdsOffsets(Decoder& decoder, unsigned unit);
/// The low half of M0. Nothing, after a fault, if it is undefined.
std::optional<U32> ldsBaseInM0(Wave& wave);

inline LdsAccess ldsAccessAt(const Lanes& base, U32 offset, LaneMask lanes) {
    LdsAccess access;
    access.lanes = lanes;
#pragma omp simd
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        access.addresses[lane] = base[lane] + offset;
    }
    return access;
}

// The seldom taken parts of what follows.
[[gnu::noinline]] void reportLdsOverrun(Wave& wave, const LdsAccess& access, LaneMask outside);
[[gnu::noinline]] void requireAlignedInLds(Wave& wave, const LdsAccess& access, U32 alignment);
/// Hands on through the access's word what its wave has done, or takes over what others have.
[[gnu::noinline]] void releaseInLds(Wave& wave, const LdsAccess& access);
[[gnu::noinline]] void acquireInLds(Wave& wave, const LdsAccess& access);

/// Checks the bounds of an access whose addresses, lanes and size are set, drops the lanes that lie outside, and
/// sets the span of the others.
/// `neededAlignment` is for an instruction that has a rule of its own.
inline void boundLdsAccess(Wave& wave, LdsAccess& access, U32 neededAlignment = 0) {
    const U32 size = wave.lds->size;
    const U32 limit = size < access.bytes ? 0 : size - access.bytes + 1;
    std::tie(access.begin, access.end) = extremesOf(access.addresses, access.lanes);
    if (access.lanes != 0 && access.end >= limit) [[unlikely]] {
        const LaneMask outside =
            access.lanes & lanesWhere([&](unsigned lane) { return access.addresses[lane] >= limit; });
        access.lanes &= ~outside;
        reportLdsOverrun(wave, access, outside);
        std::tie(access.begin, access.end) = extremesOf(access.addresses, access.lanes);
    }
    access.end += access.bytes;
    if (neededAlignment != 0 || (wave.device->dispatch.policy.requiresAlignedLds && access.queue == Queue::Lds)) {
        const U32 alignment = neededAlignment != 0 ? neededAlignment : std::bit_ceil(access.bytes);
        U32 anyBits = 0;
        for (const U32 address : access.addresses) {
            anyBits |= address;
        }
        if ((anyBits & (alignment - 1)) != 0 && (access.lanes & lanesWhere([&](unsigned lane) {
                                                     return (access.addresses[lane] & (alignment - 1)) != 0;
                                                 })) != 0) {
            requireAlignedInLds(wave, access, alignment);
        }
    }
}

/// Shows a bounded access to the race check.
inline void logLdsAccess(Wave& wave, LdsAccess& access) {
    LdsRaces& races = wave.lds->races;
    if (access.lanes == 0 || !races.isNeeded()) {
        return;
    }
    if (races.isFull()) {
        wave.fault(FindingKind::NotModelled,
                   "more than {} different LDS accesses between two barriers are not modelled", LdsRaces::capacity);
        return;
    }
    access.instruction = wave.current;
    access.wave = wave.number;
    access.ticket = wave.waits.nextTicket(access.queue);
    races.record(access, wave.waits, wave.place(), wave.findings());
    if (wave.device->globalRaces.rules().synchronisesInLds) [[unlikely]] {
        if (access.kind == LdsAccess::Kind::Poll) {
            acquireInLds(wave, access);
        } else if (access.writes && (access.kind != LdsAccess::Kind::Plain || access.isOneWord())) {
            releaseInLds(wave, access);
        }
    }
}

inline void admitLdsAccess(Wave& wave, LdsAccess& access, U32 neededAlignment = 0) {
    boundLdsAccess(wave, access, neededAlignment);
    logLdsAccess(wave, access);
}

/// The lanes that would store what is there already. Undefined bytes are all alike.
inline LaneMask unchangedLanes(const Lds& lds, const LdsAccess& access, const LaneBytes& from, auto bytes) {
    LaneMask unchanged = 0;
    forEachLane(access.lanes, [&](unsigned lane) {
        const U32 address = access.addresses[lane];
        U32 differences = 0;
        for (unsigned done = 0; done < bytes; done += sizeof(U32)) {
            const auto dwordAt = [&](const U8* place) {
                U32 dword = 0;
                std::memcpy(&dword, place + done, bytes < sizeof(U32) ? unsigned{bytes} : sizeof(U32));
                return dword;
            };
            const U32 states = dwordAt(from.statesOf(lane));
            differences |= ((states ^ dwordAt(&lds.state[address])) & definedDword) |
                           ((dwordAt(from.dataOf(lane)) ^ dwordAt(&lds.data[address])) & ~poisonOfStates(states));
        }
        unchanged |= LaneMask{differences == 0} << lane;
    });
    return unchanged;
}

/// Poison may rest in LDS: it is a fault only if it goes further. Of lanes that write one byte, the highest wins.
inline void writeLds(Wave& wave, LdsAccess& access, const LaneBytes& from, auto bytes) {
    access.bytes = bytes;
    access.writes = true;
    boundLdsAccess(wave, access);
    if (!wave.device->dispatch.policy.forbidsEqualStores) {
        access.unchanged = unchangedLanes(*wave.lds, access, from, bytes);
    }
    logLdsAccess(wave, access);
    U8* data = wave.lds->data.data();
    U8* states = wave.lds->state.data();
    const LaneBytes source = from;
    forActiveLanes(access.lanes, [&](unsigned lane) {
        const U32 address = access.addresses[lane];
        std::memcpy(data + address, source.dataOf(lane), bytes);
        std::memcpy(states + address, source.statesOf(lane), bytes);
    });
    ++wave.effects;
}

template <unsigned Bytes>
void writeLds(Wave& wave, LdsAccess& access, Transfer<Bytes>& transfer) {
    writeLds(wave, access, transfer.lanes(), std::integral_constant<unsigned, Bytes>{});
}

// For any size, which the access gives. Lanes beyond LDS keep what `to` holds.
void writeLds(Wave& wave, LdsAccess& access, const LaneBytes& from);
void readLds(Wave& wave, LdsAccess& access, const LaneBytes& to);

/// An atomic, one lane after another from the lowest. `old` gets what the lanes within LDS found.
void updateLds(Wave& wave, LdsAccess& access, const AtomicOperation& operation,
               const std::array<AtomicOperands, waveSize>& operands, LaneValues* old);
/// One arrival of each lane at the barrier at its address, which follows the earlier operations of the access's queue.
void arriveInLds(Wave& wave, LdsAccess& access);

} // namespace kernelpin::emulator

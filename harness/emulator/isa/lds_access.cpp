#include "harness/emulator/isa/lds_access.hpp"

#include "harness/emulator/isa/polling.hpp"

namespace kernelpin::emulator {

using LdsKind = LdsAccess::Kind;

LdsKind kindOfLdsRead(const Decoder& decoder, unsigned bytes) {
    if (bytes > sizeof(U64)) {
        return LdsKind::Plain;
    }
    if (isPollingLoad(decoder.kernel().code, decoder.instruction())) {
        return LdsKind::Poll;
    }
    return isFirstGuess(decoder.kernel().code, decoder.instruction()) ? LdsKind::Guess : LdsKind::Plain;
}

std::array<U32, 2> takeLdsOffsets(Decoder& decoder, unsigned unit) {
    const auto take = [&](std::string_view name) { return static_cast<U32>(decoder.statement().takeInteger(name)); };
    return unit == 0 ? std::array{take("offset"), 0U} : std::array{take("offset0") * unit, take("offset1") * unit};
}

std::optional<U32> ldsBaseInM0(Wave& wave) {
    const ScalarValue m0 = wave.scalars.read(reg::m0);
    if (static_cast<U16>(m0.poison) != 0) {
        wave.fault(FindingKind::Poison, "the LDS address in m0 is undefined");
        return std::nullopt;
    }
    return static_cast<U16>(m0.bits);
}

void reportLdsOverrun(Wave& wave, const LdsAccess& access, LaneMask outside) {
    const LaneMask near = lanesWhere([&](unsigned lane) { return access.addresses[lane] < deliberatelyOutOfRange; });
    const LaneMask overruns = outside & (wave.device->dispatch.policy.forbidsSwitchedOffLds ? allLanes : near);
    if (overruns != 0) {
        wave.findings().report(FindingKind::ResourceLimit, wave.place().inLane(firstLane(overruns)),
                               "{} bytes at LDS address {} pass the {} bytes that the descriptor declares",
                               access.bytes, static_cast<I32>(access.addresses[firstLane(overruns)]), wave.lds->size);
    }
}

void requireAlignedInLds(Wave& wave, const LdsAccess& access, U32 alignment) {
    const unsigned lane =
        firstLane(access.lanes & lanesWhere([&](unsigned each) { return access.addresses[each] % alignment != 0; }));
    wave.findings().report(FindingKind::Misaligned, wave.place().inLane(lane), "LDS address {} is not a multiple of {}",
                           access.addresses[lane], alignment);
}

void releaseInLds(Wave& wave, const LdsAccess& access) {
    wave.lds->races.releaseAt(access, wave.waits);
    wave.device->globalRaces.releaseInLds(wave.actor());
}

void acquireInLds(Wave& wave, const LdsAccess& access) {
    wave.lds->races.acquireAt(access);
    wave.device->globalRaces.acquireInLds(wave.actor());
}

void writeLds(Wave& wave, LdsAccess& access, const LaneBytes& from) {
    writeLds(wave, access, from, access.bytes);
}

void readLds(Wave& wave, LdsAccess& access, const LaneBytes& to) {
    admitLdsAccess(wave, access);
    forEachLane(access.lanes, [&](unsigned lane) {
        std::memcpy(to.dataOf(lane), &wave.lds->data[access.addresses[lane]], access.bytes);
        std::memcpy(to.statesOf(lane), &wave.lds->state[access.addresses[lane]], access.bytes);
    });
}

void updateLds(Wave& wave, LdsAccess& access, const AtomicOperation& operation,
               const std::array<AtomicOperands, waveSize>& operands, LaneValues* old) {
    Lds& lds = *wave.lds;
    access.bytes = operation.bytes();
    access.writes = true;
    access.kind = operation.exchanges() && old != nullptr ? LdsKind::Exchange : LdsKind::Atomic;
    admitLdsAccess(wave, access, access.bytes);
    if (old != nullptr && access.lanes != 0 && lds.races.isNeeded()) {
        acquireInLds(wave, access);
    }
    bool changes = false;
    forEachLane(access.lanes, [&](unsigned lane) {
        const U32 address = access.addresses[lane];
        const ScalarValue found = valueOfBytes(&lds.data[address], &lds.state[address], access.bytes);
        const ScalarValue fresh = operation.applyInMode(found, operands[lane], wave.mode);
        const ValueBytes bytes = bytesOfValue(fresh);
        std::memcpy(&lds.data[address], bytes.data.data(), access.bytes);
        std::memcpy(&lds.state[address], bytes.states.data(), access.bytes);
        changes |= fresh.bits != found.bits;
        if (old != nullptr) {
            (*old)[lane] = found;
        }
    });
    wave.effects += changes ? 1 : 0; // Polling with an atomic is not progress.
}

void arriveInLds(Wave& wave, LdsAccess& access) {
    std::array<AtomicOperands, waveSize> operands;
    operands.fill({.value = {1}});
    updateLds(wave, access, barrierArrival(), operands, nullptr);
}

} // namespace kernelpin::emulator

// gfx1250's copies between memory and LDS. Each lane has an address in both, and the instruction's offset adds to both.

#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/lane_access.hpp"
#include "harness/emulator/isa/lds_access.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"
#include "harness/emulator/isa/multicast.hpp"

namespace kernelpin::emulator {
namespace {

struct AsyncCopy {
    Addressing addressing;
    GlobalAccess policy;
    unsigned bytes = 0;
    bool isMulticast = false;
    Register ldsAddress = 0;
};

LdsAccess ldsSideOf(Wave& wave, const AsyncCopy& copy) {
    LdsAccess access = ldsAccessAt(wave.vectors.values(copy.ldsAddress), copy.addressing.displacement,
                                   lanesWithAddress(wave, {copy.ldsAddress, 1}, wave.exec()));
    access.bytes = copy.bytes;
    access.queue = Queue::Async;
    return access;
}

/// A lane whose LDS address is out of range fetches nothing. Triton masks lanes that way.
void load(Wave& wave, const AsyncCopy& copy) {
    if (copy.isMulticast && !joinsMulticastInM0(wave)) {
        return;
    }
    LdsAccess access = ldsSideOf(wave, copy);
    boundLdsAccess(wave, access);
    LaneAddresses addresses;
    computeAddresses(wave, copy.addressing, copy.bytes, access.lanes, addresses);
    writeLds(wave, access, loadEveryLane(wave, copy.policy, addresses, copy.bytes).lanes());
}

void store(Wave& wave, const AsyncCopy& copy) {
    const LaneAddresses addresses = addressesOf(wave, copy.addressing, copy.bytes);
    LdsAccess access = ldsSideOf(wave, copy);
    Transfer<16> transfer;
    transfer.clear();
    readLds(wave, access, transfer.lanes());
    visitRegion(wave, addresses, copy.bytes);
    DeviceAccess target = beginWrite(wave, copy.policy, addresses, copy.bytes);
    storeLanes(wave, target, addresses, allLanes, copy.bytes, transfer.lanes());
}

void decode(Decoder& decoder, Data data, unsigned bytes, bool isMulticast) {
    const auto kind = data == Data::Loaded ? GlobalAccess::Kind::Load : GlobalAccess::Kind::Store;
    AsyncCopy copy{{}, takeVectorPolicy(decoder, kind, bytes), bytes, isMulticast};
    copy.ldsAddress = takeDataAndAddress(decoder, data, 1, bytes, copy.addressing);
    data == Data::Loaded ? decoder.run<load>(copy) : decoder.run<store>(copy);
}

} // namespace

void addAsyncCopyOpcodes(Emulations& opcodes) {
    for (const unsigned bytes : {1, 4, 8, 16}) {
        const auto add = [&](const char* stem, Data data, bool isMulticast) {
            opcodes.push_back({fmt::format("{}_b{}", stem, 8 * bytes), gfx1250,
                               [=](Decoder& decoder) { decode(decoder, data, bytes, isMulticast); }});
        };
        add("global_load_async_to_lds", Data::Loaded, false);
        add("cluster_load_async_to_lds", Data::Loaded, true);
        add("global_store_async_from_lds", Data::Stored, false);
    }
}

} // namespace kernelpin::emulator

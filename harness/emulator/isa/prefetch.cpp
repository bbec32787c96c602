// Prefetches and probes, which change no value.

#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"
#include "harness/emulator/isa/vector_addresses.hpp"

namespace kernelpin::emulator {
namespace {

struct Prefetch {
    Addressing addressing;
    bool mayFault = false;
};

/// A wild address can fault, and with the scope of a compute unit any unmapped one.
void prefetch(Wave& wave, const Prefetch& operation) {
    const LaneAddresses addresses = addressesOf(wave, operation.addressing, 1);
    LaneMask unmapped = 0;
    forEachLane(operation.mayFault ? addresses.whole : 0, [&](unsigned lane) {
        unmapped |= wave.device->memory.find(addresses.of(lane), 1) == nullptr ? LaneMask{1} << lane : 0;
    });
    if (unmapped != 0) {
        wave.findings().report(FindingKind::OutOfBounds, wave.place().inLane(firstLane(unmapped)),
                               "a prefetch outside every region can fault; scope:SCOPE_SE or wider is needed");
    }
}

void decodePrefetch(Decoder& decoder, Segment segment) {
    const GlobalAccess policy = takeVectorPolicy(decoder, GlobalAccess::Kind::Load, 1);
    Prefetch operation{{segment}, (policy.coherence.caches & cache::near) != 0};
    takeDataAndAddress(decoder, Data::None, 0, 1, operation.addressing);
    decoder.run<prefetch>(operation);
}

void ignore(Wave& /*wave*/, int /*operation*/) {}

/// The hardware drops a scalar prefetch that it cannot translate, so any address will do.
void decodeHint(Decoder& decoder) {
    while (decoder.hasOperand()) {
        decoder.takeOperand();
    }
    decoder.statement().takeAllModifiers();
    decoder.run<ignore>(0);
}

} // namespace

void addPrefetchOpcodes(Emulations& opcodes) {
    for (const Segment segment : {Segment::Global, Segment::Flat}) {
        opcodes.push_back(
            {prefixOf(segment) + "prefetch_b8", gfx1250, [=](Decoder& decoder) { decodePrefetch(decoder, segment); }});
    }
    for (const char* mnemonic : {"s_prefetch_data", "s_prefetch_data_pc_rel", "s_prefetch_inst",
                                 "s_prefetch_inst_pc_rel", "s_buffer_prefetch_data"}) {
        opcodes.push_back({mnemonic, sinceGfx12, decodeHint});
    }
    for (const char* mnemonic : {"s_atc_probe", "s_atc_probe_buffer", "ds_nop"}) {
        opcodes.push_back({mnemonic, everyTarget, decodeHint});
    }
}

} // namespace kernelpin::emulator

// Waits and barriers.

#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/machine/barriers.hpp"

namespace kernelpin::emulator {
namespace {

void wait(Wave& wave, const Waits& waits) {
    for (unsigned queue = 0; queue < queueCount; ++queue) {
        if (waits.queues[queue] != Waits::any) {
            wave.waits.wait(static_cast<Queue>(queue), waits.queues[queue]);
        }
    }
}

void decodeWait(Decoder& decoder) {
    if (decoder.instruction().useCount != 0) {
        decoder.refuse("a count in a register");
    }
    while (decoder.hasOperand()) {
        decoder.takeOperand();
    }
    decoder.statement().takeAllModifiers();
    decoder.run<wait>(decoder.instruction().waits);
}

/// The operand of a barrier instruction: a number, or M0.
struct BarrierName {
    std::optional<int> id;
    RegisterRange result; ///< Empty if there is none.
};

/// M0 has a named barrier's number in its low bits, and a count of members in its upper half.
constexpr std::uint32_t idBits = 0x1F;
constexpr std::uint32_t memberBits = 0x7F << 16;

/// Nothing if the bits are undefined.
std::optional<std::uint32_t> readM0(Wave& wave, std::uint32_t bits) {
    const ScalarValue m0 = wave.scalars.read(reg::m0);
    if ((m0.poison & bits) != 0) {
        wave.fault(FindingKind::Poison, "an undefined value in M0 reaches a barrier");
        return std::nullopt;
    }
    return (m0.bits & bits) >> std::countr_zero(bits);
}

int idOf(Wave& wave, const BarrierName& name) {
    return name.id ? *name.id : static_cast<int>(readM0(wave, idBits).value_or(Barriers::null));
}

void meetBarrier(Wave& wave, const BarrierName& name) {
    wave.barriers->signal(wave, *name.id, 0);
    wave.barriers->wait(wave, *name.id);
}

void signalBarrier(Wave& wave, const BarrierName& name) {
    const unsigned members = name.id ? 0 : readM0(wave, memberBits).value_or(0);
    const std::optional<bool> isFirst = wave.barriers->signal(wave, idOf(wave, name), members);
    if (isFirst && name.result.count != 0) {
        wave.scalars.write(name.result, {*isFirst});
    }
}

void awaitBarrier(Wave& wave, const BarrierName& name) {
    wave.barriers->wait(wave, idOf(wave, name));
}

void initialiseBarrier(Wave& wave, const BarrierName& name) {
    wave.barriers->initialise(wave, idOf(wave, name), readM0(wave, memberBits).value_or(0));
}

void joinBarrier(Wave& wave, const BarrierName& name) {
    wave.barriers->join(wave, idOf(wave, name));
}

void leaveBarrier(Wave& wave, const BarrierName& name) {
    wave.scalars.write(name.result, {wave.barriers->leave(wave)});
}

void readBarrierState(Wave& wave, const BarrierName& name) {
    ++wave.freshReads;
    wave.scalars.write(name.result, {wave.barriers->stateOf(wave, idOf(wave, name))});
}

template <auto Function>
void decodeBarrier(Decoder& decoder) {
    const Instruction& instruction = decoder.instruction();
    BarrierName name{Barriers::ofWorkgroup, instruction.result()};
    if (!instruction.is(trait::barrier)) {
        name.result = decoder.takeScalarResult(1);
    }
    if (decoder.hasOperand() && decoder.peek().registers == RegisterRange{reg::m0, 1}) {
        decoder.takeOperand();
        name.id.reset();
    } else if (decoder.hasOperand()) {
        name.id = static_cast<std::int16_t>(decoder.takeInteger());
    }
    const bool isOfGfx1250 = !name.id || *name.id >= Barriers::null || *name.id == Barriers::ofCluster;
    if (name.id != Barriers::ofWorkgroup && !(isOfGfx1250 && decoder.isOn(gfx1250))) {
        decoder.refuse("this barrier");
    }
    decoder.run<Function>(name);
}

} // namespace

void setClusterBarrierQuery(Decoder& decoder, RegisterRange destination) {
    decoder.run<readBarrierState>(BarrierName{Barriers::ofCluster, destination});
}

void addSynchronisationOpcodes(Emulations& opcodes) {
    const std::pair<Targets, std::vector<const char*>> waits[] = {
        {gfx9 | gfx11 | gfx120x, {"s_waitcnt"}},
        {gfx11, {"s_waitcnt_vmcnt", "s_waitcnt_vscnt", "s_waitcnt_lgkmcnt", "s_waitcnt_expcnt", "s_waitcnt_depctr"}},
        {gfx11 | gfx120x, {"s_wait_event"}},
        {sinceGfx11, {"s_wait_idle"}},
        {sinceGfx12,
         {"s_wait_loadcnt", "s_wait_storecnt", "s_wait_dscnt", "s_wait_kmcnt", "s_wait_loadcnt_dscnt",
          "s_wait_storecnt_dscnt", "s_wait_alu"}},
        {gfx120x, {"s_wait_expcnt", "s_wait_samplecnt", "s_wait_bvhcnt"}},
        {gfx1250, {"s_wait_asynccnt", "s_wait_tensorcnt", "s_wait_xcnt"}},
    };
    for (const auto& [targets, mnemonics] : waits) {
        for (const char* mnemonic : mnemonics) {
            opcodes.push_back({mnemonic, targets, decodeWait});
        }
    }
    opcodes.insert(opcodes.end(), {
                                      {"s_barrier", gfx9 | gfx11, decodeBarrier<meetBarrier>},
                                      {"s_barrier_signal", sinceGfx12, decodeBarrier<signalBarrier>},
                                      {"s_barrier_signal_isfirst", sinceGfx12, decodeBarrier<signalBarrier>},
                                      {"s_barrier_wait", sinceGfx12, decodeBarrier<awaitBarrier>},
                                      {"s_get_barrier_state", sinceGfx12, decodeBarrier<readBarrierState>},
                                      {"s_barrier_init", gfx1250, decodeBarrier<initialiseBarrier>},
                                      {"s_barrier_join", gfx1250, decodeBarrier<joinBarrier>},
                                      {"s_barrier_leave", gfx1250, decodeBarrier<leaveBarrier>},
                                  });
}

} // namespace kernelpin::emulator

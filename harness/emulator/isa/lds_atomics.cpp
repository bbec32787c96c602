// Atomics in LDS, its counters, and gfx1250's barriers there.

#include "harness/emulator/isa/lds_access.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"

namespace kernelpin::emulator {
namespace {

/// The exchanges with two addresses have two parts.
struct LdsAtomic {
    const AtomicOperation* operation = nullptr;
    RegisterRange address;
    std::optional<Register> result;
    unsigned partCount = 1;
    std::array<Register, 2> data{};
    std::array<U32, 2> offsets{};
};

const AtomicOperation& operationNamed(std::string_view stem, std::string_view type) {
    return *std::ranges::find_if(atomicOperations(),
                                 [&](const AtomicOperation& each) { return each.stem == stem && each.type == type; });
}

void update(Wave& wave, const LdsAtomic& atomic) {
    const AtomicOperation& operation = *atomic.operation;
    const LaneMask lanes = lanesWithAddress(wave, atomic.address, wave.exec());
    std::array<LaneValues, 2> old{};
    for (unsigned part = 0; part < atomic.partCount; ++part) {
        if (part == 1 && atomic.offsets[0] == atomic.offsets[1]) {
            old[1] = old[0]; // Equal offsets make one access, with the first data.
            break;
        }
        LdsAccess access = ldsAccessAt(wave.vectors.values(atomic.address.first), atomic.offsets[part], lanes);
        const auto operands =
            readAtomicOperands(wave, operation.dwords, atomic.data[part],
                               operation.operandCount == 2 ? std::optional(atomic.data[1]) : std::nullopt);
        updateLds(wave, access, operation, operands, atomic.result ? &old[part] : nullptr);
    }
    for (unsigned part = 0; atomic.result && part < atomic.partCount; ++part) {
        writeLaneValues(wave, *atomic.result + part * operation.dwords, operation.dwords, old[part]);
    }
}

/// `offsetUnit` is in bytes, for the forms with two parts.
void decode(Decoder& decoder, const AtomicOperation& operation, bool returns, unsigned offsetUnit) {
    LdsAtomic atomic{.operation = &operation, .partCount = offsetUnit == 0 ? 1U : 2U};
    if (returns) {
        atomic.result = decoder.takeVectors(operation.dwords * atomic.partCount).first;
    }
    atomic.address = decoder.takeVectors(1);
    for (unsigned index = 0; index < std::max(atomic.partCount, operation.operandCount); ++index) {
        atomic.data[index] = decoder.takeVectors(operation.dwords).first;
    }
    if (operation.compares && decoder.isOn(gfx9)) {
        std::swap(atomic.data[0], atomic.data[1]); // ds_cmpst lists what it expects first.
    }
    atomic.offsets = takeLdsOffsets(decoder, offsetUnit);
    decoder.run<update>(atomic);
}

struct Counter {
    const AtomicOperation* operation = nullptr;
    Register result = 0;
    U32 offset = 0;
};

/// Adds or subtracts the number of active lanes, and gives each of them the old value.
void appendOrConsume(Wave& wave, const Counter& counter) {
    const LaneMask active = wave.exec();
    const std::optional<U32> base = isIn(wave.target(), sinceGfx12) ? 0 : ldsBaseInM0(wave);
    if (active == 0 || !base) {
        return;
    }
    LdsAccess access = ldsAccessAt({}, *base + counter.offset, 1);
    LaneValues old{};
    updateLds(wave, access, *counter.operation, {{{.value = {static_cast<U64>(std::popcount(active))}}}}, &old);
    old.fill(ScalarValue{old[0]});
    writeLaneValues(wave, counter.result, 1, old);
}

struct AsyncArrival {
    RegisterRange address;
    U32 offset = 0;
};

void arriveAfterCopies(Wave& wave, const AsyncArrival& arrival) {
    LdsAccess access = ldsAccessAt(wave.vectors.values(arrival.address.first), arrival.offset,
                                   lanesWithAddress(wave, arrival.address, wave.exec()));
    access.queue = Queue::Async;
    arriveInLds(wave, access);
}

void addForms(Emulations& opcodes, const AtomicOperation& operation, const std::string& stem, Targets targets,
              unsigned offsetUnit = 0) {
    const bool alwaysReturns =
        operation.swaps || stem == "wrap" || stem == "condxchg32" || &operation == &barrierArrival();
    for (const bool returns : {true, false}) {
        if (targets != 0 && (returns || !alwaysReturns)) {
            opcodes.push_back({"ds_" + stem + (returns ? "_rtn_" : "_") + operation.type, targets,
                               [=, &operation](Decoder& decoder) { decode(decoder, operation, returns, offsetUnit); }});
        }
    }
}

} // namespace

void addLdsAtomicOpcodes(Emulations& opcodes) {
    for (const AtomicOperation& operation : atomicOperations()) {
        const Targets early = operation.targets.lds & gfx9;
        const Targets late = operation.targets.lds & sinceGfx11;
        if (operation.swaps) {
            addForms(opcodes, operation, "wrxchg", early);
            addForms(opcodes, operation, "wrxchg2", early, operation.bytes());
            addForms(opcodes, operation, "wrxchg2st64", early, 64 * operation.bytes());
            addForms(opcodes, operation, "storexchg", late);
            addForms(opcodes, operation, "storexchg_2addr", late, operation.bytes());
            addForms(opcodes, operation, "storexchg_2addr_stride64", late, 64 * operation.bytes());
        } else if (operation.compares) {
            addForms(opcodes, operation, "cmpst", early);
            addForms(opcodes, operation, "cmpstore", late);
        } else {
            addForms(opcodes, operation, operation.stem, early | late);
        }
    }
    for (const auto& [mnemonic, stem] : {std::pair{"ds_append", "add"}, {"ds_consume", "sub"}}) {
        opcodes.push_back({mnemonic, everyTarget, [&operation = operationNamed(stem, "u32")](Decoder& decoder) {
                               decoder.run<appendOrConsume>(
                                   Counter{&operation, decoder.takeVectors(1).first, takeLdsOffsets(decoder, 0)[0]});
                           }});
    }
    opcodes.push_back({"ds_atomic_async_barrier_arrive_b64", gfx1250, [](Decoder& decoder) {
                           decoder.run<arriveAfterCopies>(
                               AsyncArrival{decoder.takeVectors(1), takeLdsOffsets(decoder, 0)[0]});
                       }});
}

} // namespace kernelpin::emulator

// Buffer, global and flat atomics. Lanes that share an address act one after another, from the lowest.

#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/lane_access.hpp"
#include "harness/emulator/isa/lds_access.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"

namespace kernelpin::emulator {
namespace {

struct VectorAtomic {
    Addressing addressing;
    GlobalAccess policy;
    const AtomicOperation* operation = nullptr;
    Register data = 0;
    std::optional<Register> result;
};

void update(Wave& wave, const VectorAtomic& atomic) {
    const AtomicOperation& operation = *atomic.operation;
    const unsigned bytes = operation.bytes();
    const LaneAddresses addresses = addressesOf(wave, atomic.addressing, bytes);
    if (bytes > sizeof(U32) && (addresses.inScratch != 0 || addresses.elementBytes == sizeof(U32))) {
        wave.fault(FindingKind::NotModelled, "an atomic on two dwords that swizzling keeps apart is not modelled");
        return;
    }
    const auto operands = readAtomicOperands(
        wave, operation.dwords, atomic.data,
        operation.operandCount == 2 ? std::optional<Register>(atomic.data + operation.dwords) : std::nullopt);
    visitRegion(wave, addresses, bytes);
    DeviceAccess access = beginWrite(wave, atomic.policy, addresses, bytes);
    LaneValues old{};
    forEachLane(addresses.whole, [&](unsigned lane) {
        old[lane] = access.updateAtomically(addresses.of(lane), operation, operands[lane], lane);
    });
    forEachLane(addresses.inScratch, [&](unsigned lane) {
        old[lane] = wave.scratch.read(addresses.scratchOf(lane), bytes);
        wave.scratch.write(addresses.scratchOf(lane), bytes, operation.apply(old[lane], operands[lane]));
        ++wave.effects;
    });
    if (addresses.inLds != 0) {
        LdsAccess inLds{.addresses = addresses.offsets, .lanes = addresses.inLds};
        updateLds(wave, inLds, operation, operands, atomic.result ? &old : nullptr);
    }
    if (atomic.result) {
        writeLaneValues(wave, *atomic.result, operation.dwords, old);
    }
}

void decode(Decoder& decoder, Segment segment, const AtomicOperation& operation) {
    VectorAtomic atomic{
        {segment}, takeVectorPolicy(decoder, GlobalAccess::Kind::Atomic, operation.bytes()), &operation};
    const bool returns = atomic.policy.kind == GlobalAccess::Kind::ReturningAtomic;
    if (returns && segment != Segment::Buffer) {
        atomic.result = decoder.takeVectors(operation.dwords).first;
    }
    atomic.data =
        takeDataAndAddress(decoder, Data::Stored, operation.operandDwords(), operation.bytes(), atomic.addressing);
    if (returns && segment == Segment::Buffer) {
        atomic.result = atomic.data;
    }
    decoder.run<update>(atomic);
}

} // namespace

void addVectorAtomicOpcodes(Emulations& opcodes) {
    for (const AtomicOperation& operation : atomicOperations()) {
        for (const auto& [segment, targets] : {std::pair{Segment::Buffer, operation.targets.buffer},
                                               {Segment::Global, operation.targets.global},
                                               {Segment::Flat, operation.targets.flat}}) {
            const auto add = [&, segment](const std::string& name, Targets where) {
                if (where != 0) {
                    opcodes.push_back(
                        {prefixOf(segment) + "atomic_" + name, where,
                         [segment, &operation](Decoder& decoder) { decode(decoder, segment, operation); }});
                }
            };
            add(operation.gfx9Name, targets & gfx9);
            add(operation.stem + "_" + operation.type, targets & sinceGfx11);
        }
    }
}

} // namespace kernelpin::emulator

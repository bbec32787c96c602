// Scalar loads, stores and atomics: at an address, in a buffer, or in the rows of the wave's scratch.

#include "harness/emulator/isa/buffer_descriptor.hpp"
#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/device_access.hpp"
#include "harness/emulator/isa/transfer.hpp"

namespace kernelpin::emulator {
namespace {

using Kind = GlobalAccess::Kind;

enum class Base : U8 { Address, Buffer, Scratch };

struct ScalarAccess {
    AccessShape shape; ///< Of one dword, or of a smaller access.
    RegisterRange data;
    RegisterRange base;
    ScalarSource offset;
    unsigned offsetUnit = 1;
    I64 displacement = 0;
    GlobalAccess policy;
    const AtomicOperation* atomic = nullptr;
};

struct Destination {
    U64 address = 0;
    U64 room = ~U64{0}; ///< A dword of a buffer is in range if it starts within these bytes.
};

/// The hardware ignores the bits below the size of a dword or of a smaller access.
std::optional<Destination> destinationOf(Wave& wave, const ScalarAccess& operation, DeviceAccess& access) {
    const ScalarValue base = wave.scalars.read({operation.base.first, 2});
    const ScalarValue offset = operation.offset.read(wave);
    if ((base.poison | offset.poison) != 0) {
        wave.fault(FindingKind::Poison, "the address is undefined");
        return std::nullopt;
    }
    const U64 distance = offset.bits * operation.offsetUnit + operation.displacement;
    const U64 ignored = operation.shape.bytes - 1;
    Destination destination{base.bits + distance};
    if (operation.base.count == 4) {
        const std::optional<BufferDescriptor> buffer = readBufferDescriptor(wave, operation.base.first);
        if (!buffer) {
            return std::nullopt;
        }
        const U64 size =
            buffer->records * std::max(buffer->stride, 1U) & ~(isIn(wave.target(), sinceGfx12) ? ignored : 0);
        destination = {buffer->base + distance, size - std::min(size, distance & ~ignored)};
    }
    if (destination.room != 0) {
        access.requireAligned(destination.address, operation.shape.bytes, {});
    }
    destination.address &= ~ignored;
    return destination;
}

std::optional<Scratch::Position> positionInScratch(Wave& wave, U64 address) {
    const Scratch::Position position = wave.scratch.positionOf(address);
    if (!wave.scratch.holds(position.offset, sizeof(U32))) {
        wave.fault(FindingKind::ResourceLimit, "a scalar access passes the {} bytes of scratch that each lane has",
                   wave.scratch.bytesPerLane());
        return std::nullopt;
    }
    return position;
}

ScalarValue loadDword(Wave& wave, DeviceAccess& access, U64 address, unsigned bytes) {
    if (Scratch::isBacking(address)) [[unlikely]] {
        const std::optional<Scratch::Position> position = positionInScratch(wave, address);
        return position ? wave.scratch.read(*position, bytes) : ScalarValue{};
    }
    // Compilers load a whole aligned dword for a byte or a half, since that cannot fault. The rest is undefined.
    const DeviceMemory::Region* region = wave.device->memory.find(address, 1);
    const auto present =
        static_cast<unsigned>(region != nullptr ? std::min<U64>(bytes, region->base + region->size - address) : bytes);
    const std::optional<DeviceAccess::Bytes> found = access.load(address, present, {});
    ScalarValue value = found ? valueOfBytes(found->data, found->states, present) : ScalarValue{};
    value.poison |= lowBits(8 * bytes) & ~lowBits(8 * present);
    return value;
}

/// Returns false, having done nothing, unless whole dwords lie side by side in one region.
bool loadAtOnce(Wave& wave, DeviceAccess& access, const ScalarAccess& operation, const Destination& from) {
    const unsigned bytes = sizeof(U32) * operation.data.count;
    const DeviceMemory::Region* region = wave.device->memory.find(from.address, bytes);
    if (region == nullptr || !region->isDense() || from.room < bytes || operation.shape.bytes < sizeof(U32) ||
        access.isShared(*region)) {
        return false;
    }
    for (unsigned dword = 0; dword < operation.data.count; ++dword) {
        const U64 place = from.address - region->base + sizeof(U32) * dword;
        U32 value = 0;
        U32 states = 0;
        std::memcpy(&value, region->data + place, sizeof(U32));
        std::memcpy(&states, region->state + place, sizeof(U32));
        wave.scalars.write(operation.data.first + dword, {value, poisonOfStates(states)});
    }
    return true;
}

void load(Wave& wave, const ScalarAccess& operation) {
    DeviceAccess access(wave, operation.policy);
    const std::optional<Destination> from = destinationOf(wave, operation, access);
    const AccessShape shape = operation.shape;
    wave.freshReads += operation.policy.coherence.isDeviceWide ? 1 : 0;
    if (!from || loadAtOnce(wave, access, operation, *from)) {
        return;
    }
    for (unsigned dword = 0; dword < operation.data.count; ++dword) {
        const ScalarValue value =
            4 * dword < from->room ? loadDword(wave, access, from->address + 4 * dword, shape.bytes) : ScalarValue{};
        wave.scalars.write(operation.data.first + dword, {shape.place(value.bits), shape.place(value.poison)});
    }
}

void store(Wave& wave, const ScalarAccess& operation) {
    DeviceAccess access(wave, operation.policy);
    const std::optional<Destination> to = destinationOf(wave, operation, access);
    for (unsigned dword = 0; to && dword < operation.data.count && 4 * dword < to->room; ++dword) {
        const U64 address = to->address + 4 * dword;
        const ScalarValue value = wave.scalars.read(operation.data.first + dword);
        if (!Scratch::isBacking(address)) {
            const ValueBytes bytes = bytesOfValue(value);
            access.store(address, {bytes.data.data(), sizeof(U32)}, bytes.states.data(), {});
        } else if (const std::optional<Scratch::Position> position = positionInScratch(wave, address)) {
            wave.scratch.write(*position, sizeof(U32), value);
            ++wave.effects;
        }
    }
}

void atomic(Wave& wave, const ScalarAccess& operation) {
    DeviceAccess access(wave, operation.policy);
    const std::optional<Destination> at = destinationOf(wave, operation, access);
    if (!at) {
        return;
    }
    const auto dwords = static_cast<U16>(operation.atomic->dwords);
    const RegisterRange value{operation.data.first, dwords};
    const RegisterRange expected{value.end(), dwords};
    const AtomicOperands operands{wave.scalars.read(value),
                                  operation.atomic->compares ? wave.scalars.read(expected) : ScalarValue{}};
    const ScalarValue old = at->room > 4U * (dwords - 1)
                                ? access.updateAtomically(at->address, *operation.atomic, operands, {})
                                : ScalarValue{};
    if (operation.policy.kind == Kind::ReturningAtomic) {
        wave.scalars.write(value, old);
    }
}

ScalarAccess takeOperands(Decoder& decoder, Base base, Kind kind, unsigned dwords, AccessShape shape = {}) {
    constexpr unsigned scratchOffsetUnit = 64;
    const unsigned bytes = kind == Kind::Atomic ? sizeof(U64) : shape.bytes * dwords;
    ScalarAccess operation{.shape = shape, .policy = takeScalarPolicy(decoder, kind, bytes)};
    if (base == Base::Scratch) {
        operation.offsetUnit = scratchOffsetUnit;
    } else if (base == Base::Address && decoder.statement().takeFlag("scale_offset")) {
        operation.offsetUnit = bytes;
    }
    const bool returnsData = kind == Kind::Load || operation.policy.kind == Kind::ReturningAtomic;
    operation.data = returnsData ? decoder.takeScalarResult(dwords) : decoder.takeScalars(dwords);
    if (operation.data.overlaps(execPair)) {
        decoder.refuse("EXEC as the data");
    }
    operation.base = decoder.takeScalars(base == Base::Buffer ? 4 : 2);
    if (decoder.peek().isRegister()) {
        operation.offset = {decoder.takeScalars(1)};
        operation.displacement = decoder.statement().takeInteger("offset");
    } else {
        operation.displacement = decoder.takeInteger() + decoder.statement().takeInteger("offset");
    }
    if (base == Base::Buffer && operation.displacement < 0) {
        decoder.refuse("a negative offset");
    }
    return operation;
}

void addFamily(Emulations& opcodes, const std::string& prefix, Base base) {
    const auto addLoad = [&](const std::string& size, Targets targets, unsigned dwords, AccessShape shape) {
        opcodes.push_back({prefix + "load_" + size, targets, [=](Decoder& decoder) {
                               decoder.run<load>(takeOperands(decoder, base, Kind::Load, dwords, shape));
                           }});
    };
    const bool isScratch = base == Base::Scratch;
    for (const unsigned dwords : {1, 2, 4, 8, 16}) {
        const std::string size = dwords == 1 ? "dword" : fmt::format("dwordx{}", dwords);
        if (dwords <= 4 || !isScratch) {
            addLoad(size, isScratch ? gfx9 : everyTarget, dwords, {});
        }
        if (dwords <= 4) {
            opcodes.push_back({fmt::format("{}store_{}", prefix, size), gfx9, [=](Decoder& decoder) {
                                   decoder.run<store>(takeOperands(decoder, base, Kind::Store, dwords));
                               }});
        }
    }
    if (isScratch) {
        return;
    }
    addLoad("b96", sinceGfx12, 3, {});
    for (const U8 bytes : {1, 2}) {
        addLoad(fmt::format("u{}", 8 * bytes), sinceGfx12, 1, {bytes});
        addLoad(fmt::format("i{}", 8 * bytes), sinceGfx12, 1, {bytes, Extension::Sign});
    }
    for (const AtomicOperation& row : atomicOperations()) {
        if (row.targets.scalar != 0) {
            opcodes.push_back({prefix + "atomic_" + row.gfx9Name, row.targets.scalar, [base, &row](Decoder& decoder) {
                                   ScalarAccess operation =
                                       takeOperands(decoder, base, Kind::Atomic, row.operandDwords());
                                   operation.atomic = &row;
                                   decoder.run<atomic>(operation);
                               }});
        }
    }
}

} // namespace

void addScalarMemoryOpcodes(Emulations& opcodes) {
    addFamily(opcodes, "s_", Base::Address);
    addFamily(opcodes, "s_buffer_", Base::Buffer);
    addFamily(opcodes, "s_scratch_", Base::Scratch);
}

} // namespace kernelpin::emulator

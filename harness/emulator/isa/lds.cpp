// LDS reads and writes. Any alignment is allowed, as in the unaligned mode that the ROCm driver sets.

#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/gather.hpp"
#include "harness/emulator/isa/lds_access.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"

namespace kernelpin::emulator {
namespace {

/// The read2 and write2 forms have two parts.
struct LdsOperation {
    AccessShape shape;
    RegisterRange address;
    unsigned partCount = 1;
    std::array<Register, 2> data{};
    std::array<U32, 2> offsets{};
    LdsAccess::Kind kind = LdsAccess::Kind::Plain;
};

template <unsigned Bytes>
void read(Wave& wave, const LdsOperation& operation) {
    const LaneMask lanes = lanesWithAddress(wave, operation.address, wave.exec());
    const U8* data = wave.lds->data.data();
    const U8* states = wave.lds->state.data();
    const Lanes* base = &wave.vectors.values(operation.address.first);
    Lanes saved; // The first part may overwrite the address.
    if (RegisterRange{operation.data[0], (Bytes + 3) / 4}.overlaps(operation.address)) {
        copyLanes(*base, saved);
        base = &saved;
    }
    for (unsigned part = 0; part < operation.partCount; ++part) {
        LdsAccess access = ldsAccessAt(*base, operation.offsets[part], lanes);
        access.kind = operation.kind;
        access.bytes = Bytes;
        admitLdsAccess(wave, access);
        if (canGather(operation.shape, access.lanes)) {
            loadScattered<Bytes>(wave, {data, states, 0, access.addresses, access.lanes}, operation.data[part],
                                 operation.shape);
            continue;
        }
        Transfer<Bytes> transfer;
        if (access.lanes != allLanes) {
            transfer.clear();
        }
        forEachLane(access.lanes, [&](unsigned lane) {
            transfer.load(lane, data + access.addresses[lane], states + access.addresses[lane]);
        });
        transfer.toRegisters(wave, operation.data[part], operation.shape, wave.exec());
    }
}

template <unsigned Bytes>
void write(Wave& wave, const LdsOperation& operation) {
    const LaneMask lanes = lanesWithAddress(wave, operation.address, wave.exec());
    for (unsigned part = 0; part < operation.partCount; ++part) {
        LdsAccess access = ldsAccessAt(wave.vectors.values(operation.address.first), operation.offsets[part], lanes);
        Transfer<Bytes> transfer;
        transfer.fromRegisters(wave, operation.data[part], operation.shape);
        writeLds(wave, access, transfer);
    }
}

struct ConsecutiveDwords {
    Register data = 0;
    U32 offset = 0;
    bool writes = false;
};

/// The addtid forms have no address register: the lanes' dwords follow each other from M0 on.
void moveConsecutiveDwords(Wave& wave, const ConsecutiveDwords& operation) {
    const std::optional<U32> base = ldsBaseInM0(wave);
    if (!base) {
        return;
    }
    LdsAccess access{.lanes = wave.exec(), .bytes = sizeof(U32)};
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        access.addresses[lane] = *base + operation.offset + 4 * lane;
    }
    Transfer<4> transfer;
    if (operation.writes) {
        transfer.fromRegisters(wave, operation.data, {});
        writeLds(wave, access, transfer.lanes());
    } else {
        transfer.clear();
        readLds(wave, access, transfer.lanes());
        transfer.toRegisters(wave, operation.data, {}, wave.exec());
    }
}

struct LdsRow {
    const char* mnemonic;
    AccessShape shape;
    unsigned offsetUnit = 0; ///< In bytes, for the forms with two parts.
};

void decode(Decoder& decoder, const LdsRow& row, bool writes) {
    const unsigned dwords = row.shape.dwords();
    LdsOperation operation{.shape = writes ? row.shape : shapeOfLoad(decoder, row.shape),
                           .partCount = row.offsetUnit == 0 ? 1U : 2U};
    if (!writes) {
        const Register first = decoder.takeVectors(dwords * operation.partCount).first;
        operation.data = {first, static_cast<Register>(first + dwords)};
        operation.kind = kindOfLdsRead(decoder, row.shape.bytes * operation.partCount);
    }
    operation.address = decoder.takeVectors(1);
    for (unsigned part = 0; writes && part < operation.partCount; ++part) {
        operation.data[part] = decoder.takeVectors(dwords).first;
    }
    operation.offsets = takeLdsOffsets(decoder, row.offsetUnit);
    if (writes && operation.offsets[0] == operation.offsets[1]) {
        operation.partCount = 1; // Equal offsets make one access, with the first data.
    }
    withSize(row.shape.bytes, [&](auto size) {
        writes ? decoder.runVectorised<write<size>>(operation) : decoder.runVectorised<read<size>>(operation);
    });
}

constexpr bool highHalf = true;

constexpr LdsRow reads[] = {
    {"ds_read_u8", {1}},
    {"ds_read_i8", {1, Extension::Sign}},
    {"ds_read_u8_d16", {1}},
    {"ds_read_u8_d16_hi", {1, Extension::Zero, highHalf}},
    {"ds_read_i8_d16", {1, Extension::SignTo16}},
    {"ds_read_i8_d16_hi", {1, Extension::SignTo16, highHalf}},
    {"ds_read_u16", {2}},
    {"ds_read_i16", {2, Extension::Sign}},
    {"ds_read_u16_d16", {2}},
    {"ds_read_u16_d16_hi", {2, Extension::Zero, highHalf}},
    {"ds_read_b32", {4}},
    {"ds_read_b64", {8}},
    {"ds_read_b96", {12}},
    {"ds_read_b128", {16}},
    {"ds_read2_b32", {4}, 4},
    {"ds_read2_b64", {8}, 8},
    {"ds_read2st64_b32", {4}, 4 * 64},
    {"ds_read2st64_b64", {8}, 8 * 64},
};

constexpr LdsRow writes[] = {
    {"ds_write_b8", {1}},
    {"ds_write_b8_d16_hi", {1, Extension::Zero, highHalf}},
    {"ds_write_b16", {2}},
    {"ds_write_b16_d16_hi", {2, Extension::Zero, highHalf}},
    {"ds_write_b32", {4}},
    {"ds_write_b64", {8}},
    {"ds_write_b96", {12}},
    {"ds_write_b128", {16}},
    {"ds_write2_b32", {4}, 4},
    {"ds_write2_b64", {8}, 8},
    {"ds_write2st64_b32", {4}, 4 * 64},
    {"ds_write2st64_b64", {8}, 8 * 64},
};

} // namespace

void addLdsOpcodes(Emulations& opcodes) {
    for (const LdsRow& row : reads) {
        opcodes.push_back({row.mnemonic, everyTarget, [&row](Decoder& decoder) { decode(decoder, row, false); }});
    }
    for (const LdsRow& row : writes) {
        opcodes.push_back({row.mnemonic, everyTarget, [&row](Decoder& decoder) { decode(decoder, row, true); }});
    }
    for (const bool isWrite : {false, true}) {
        opcodes.push_back({isWrite ? "ds_write_addtid_b32" : "ds_read_addtid_b32", everyTarget, [=](Decoder& decoder) {
                               decoder.run<moveConsecutiveDwords>(ConsecutiveDwords{
                                   decoder.takeVectors(1).first, takeLdsOffsets(decoder, 0)[0], isWrite});
                           }});
    }
    addLdsAtomicOpcodes(opcodes);
}

} // namespace kernelpin::emulator

// Transposing reads of LDS and of memory. Each lane reads at its own address, and the lanes then exchange elements.

#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/lane_access.hpp"
#include "harness/emulator/isa/lds_access.hpp"

namespace kernelpin::emulator {
namespace {

/// With n elements in a lane, lane l receives element l % n of what each of n lanes read.
struct TransposeRow {
    const char* mnemonic;
    Targets targets;
    unsigned bytes;
    unsigned elementBits;
    unsigned (*sourceLane)(unsigned lane, unsigned element);
    unsigned alignment = bytes;

    unsigned elements() const { return 8 * bytes / elementBits; }
};

/// On gfx950, 16 lanes read a matrix of 16 columns row by row, and each receives a column.
template <unsigned Elements>
unsigned rowByRow(unsigned lane, unsigned element) {
    return lane / 16 * 16 + element * (16 / Elements) + lane % 16 / Elements;
}

/// On gfx1250, two matrices share the lanes, and take runs of them in turn.
template <unsigned Run, unsigned Elements>
unsigned interleaved(unsigned lane, unsigned element) {
    constexpr unsigned span = 2 * Elements;
    return lane / span * span + lane % span / Elements * Run + element / Run * 2 * Run + element % Run;
}

constexpr TransposeRow transposeRows[] = {
    {"ds_read_b64_tr_b16", gfx950, 8, 16, rowByRow<4>},          {"ds_read_b64_tr_b8", gfx950, 8, 8, rowByRow<8>},
    {"ds_read_b96_tr_b6", gfx950, 12, 6, rowByRow<16>, 16},      {"ds_read_b64_tr_b4", gfx950, 8, 4, rowByRow<16>},
    {"ds_load_tr16_b128", gfx1250, 16, 16, interleaved<8, 8>},   {"ds_load_tr8_b64", gfx1250, 8, 8, interleaved<4, 8>},
    {"ds_load_tr6_b96", gfx1250, 12, 6, interleaved<4, 16>, 16}, {"ds_load_tr4_b64", gfx1250, 8, 4, interleaved<8, 16>},
};

constexpr TransposeRow globalRows[] = {
    {"global_load_tr_b128", gfx120x, 16, 16, interleaved<8, 8>},
    {"global_load_tr_b64", gfx120x, 8, 8, interleaved<8, 8>},
    {"global_load_tr16_b128", gfx1250, 16, 16, interleaved<8, 8>},
    {"global_load_tr8_b64", gfx1250, 8, 8, interleaved<8, 8>},
    {"global_load_tr6_b96", gfx1250, 12, 6, interleaved<4, 16>},
    {"global_load_tr4_b64", gfx1250, 8, 4, interleaved<8, 16>},
};

struct TransposingRead {
    const TransposeRow* row = nullptr;
    Register data = 0;
    Addressing addressing; ///< In LDS, only its vector part and displacement.
    GlobalAccess policy;
};

struct ElementBits {
    U32 value = 0;
    U32 poison = 0;
};

/// An element has at most 16 bits, and lies in at most two bytes.
ElementBits readElement(const U8* data, const U8* states, unsigned firstBit, unsigned bits) {
    const U32 first = firstBit / 8;
    const U32 last = (firstBit + bits - 1) / 8;
    const auto extract = [&](U32 pair) { return static_cast<U32>(pair >> firstBit % 8 & lowBits(bits)); };
    return {extract(data[first] | data[last] << 8), extract(poisonOfStates(states[first] | states[last] << 8))};
}

bool hasEveryLane(Wave& wave) {
    if (wave.exec() != wave.everyLane()) {
        wave.fault(FindingKind::Illegal, "a transposing read needs every lane of EXEC");
    }
    return wave.status != WaveStatus::Faulted;
}

/// The bytes that each lane of `sources` has read.
struct SourceLanes {
    const U8* data;
    const U8* states;
    const Lanes& places;
    LaneMask sources;
    unsigned width; ///< If the wave is twice as wide, its upper lanes take the second half of the elements.
};

void exchange(Wave& wave, const TransposingRead& operation, const SourceLanes& read) {
    const TransposeRow& row = *operation.row;
    constexpr unsigned mostDwords = 4;
    std::array<Lanes, mostDwords + 1> values{};
    std::array<Lanes, mostDwords + 1> poison{};
    U32 anyPoison = 0;
    const unsigned elements = row.elements() * read.width / wave.lanes;
    for (unsigned lane = 0; lane < wave.lanes; ++lane) {
        const unsigned firstBit = lane % row.elements() * row.elementBits;
        const unsigned skipped = lane < read.width ? 0 : elements;
        for (unsigned element = 0; element < elements; ++element) {
            const unsigned source = row.sourceLane(lane & (read.width - 1), skipped + element);
            if (!hasLane(read.sources, source)) {
                continue;
            }
            const U32 place = read.places[source];
            const ElementBits bits = readElement(read.data + place, read.states + place, firstBit, row.elementBits);
            const auto deposit = [&, position = element * row.elementBits](auto& registers, U64 field) {
                registers[position / 32][lane] |= field << position % 32;
                registers[position / 32 + 1][lane] |= field << position % 32 >> 32;
            };
            deposit(values, bits.value);
            deposit(poison, bits.poison);
            anyPoison |= bits.poison;
        }
    }
    for (unsigned dword = 0; dword < elements * row.elementBits / 32; ++dword) {
        wave.vectors.write(operation.data + dword, values[dword], anyPoison != 0 ? &poison[dword] : nullptr,
                           wave.exec());
    }
}

void readFromLds(Wave& wave, const TransposingRead& operation) {
    if (!hasEveryLane(wave)) {
        return;
    }
    const RegisterRange address = operation.addressing.vectorPart;
    LdsAccess access = ldsAccessAt(wave.vectors.values(address.first), operation.addressing.displacement,
                                   lanesWithAddress(wave, address, wave.exec()));
    access.bytes = operation.row->bytes;
    admitLdsAccess(wave, access, operation.row->alignment);
    exchange(wave, operation,
             {wave.lds->data.data(), wave.lds->state.data(), access.addresses, access.lanes, wave.lanes});
}

/// Only the first 32 lanes give addresses.
void readFromMemory(Wave& wave, const TransposingRead& operation) {
    if (wave.exec() == 0 || !hasEveryLane(wave)) {
        return;
    }
    LaneAddresses addresses;
    computeAddresses(wave, operation.addressing, operation.row->bytes, lowBits(halfWave), addresses);
    Transfer<16> transfer = loadEveryLane(wave, operation.policy, addresses, operation.row->bytes);
    const LaneBytes bytes = transfer.lanes();
    Lanes places;
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        places[lane] = lane * bytes.pitch;
    }
    exchange(wave, operation, {bytes.data, bytes.states, places, allLanes, halfWave});
}

void decodeLdsRead(Decoder& decoder, const TransposeRow& row) {
    TransposingRead operation{&row, decoder.takeVectors(row.bytes / 4).first};
    operation.addressing.vectorPart = decoder.takeVectors(1);
    operation.addressing.displacement = decoder.statement().takeInteger("offset");
    decoder.run<readFromLds>(operation);
}

void decodeLoad(Decoder& decoder, const TransposeRow& row) {
    TransposingRead operation{.row = &row, .policy = takeVectorPolicy(decoder, GlobalAccess::Kind::Load, row.bytes)};
    // llvm-objdump may print the registers as for a wave of 32.
    const unsigned dwords = decoder.lanes() == waveSize ? decoder.peek().registers.count : row.bytes / 4;
    operation.data = takeDataAndAddress(decoder, Data::Loaded, dwords, row.bytes, operation.addressing);
    decoder.run<readFromMemory>(operation);
}

} // namespace

void addLdsTransposeOpcodes(Emulations& opcodes) {
    for (const TransposeRow& row : transposeRows) {
        opcodes.push_back({row.mnemonic, row.targets, [&row](Decoder& decoder) { decodeLdsRead(decoder, row); }});
    }
    for (const TransposeRow& row : globalRows) {
        opcodes.push_back({row.mnemonic, row.targets, [&row](Decoder& decoder) { decodeLoad(decoder, row); }});
    }
}

} // namespace kernelpin::emulator

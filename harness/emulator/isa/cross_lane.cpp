// Instructions that move data between a lane and a scalar register, count lanes, or exchange registers.

#include "harness/emulator/isa/lane_permutations.hpp"
#include "harness/emulator/isa/lane_source.hpp"
#include "harness/emulator/isa/poison_rule.hpp"

namespace kernelpin::emulator {
namespace {

struct LaneAccess {
    Register vector = 0;
    ScalarSource scalar;
    std::optional<ScalarSource> lane; ///< Absent for the first active lane.
};

/// The lane's number, with poison if it is not known.
ScalarValue chosenLane(const Wave& wave, const LaneAccess& access) {
    if (!access.lane) {
        return {firstLane(wave.exec()) % wave.lanes};
    }
    const ScalarValue lane = access.lane->read(wave);
    return {lane.bits % wave.lanes, lane.poison % wave.lanes};
}

void readLane(Wave& wave, const LaneAccess& access) {
    const ScalarValue lane = chosenLane(wave, access);
    wave.scalars.write(access.scalar.registers,
                       {wave.vectors.values(access.vector)[lane.bits],
                        lane.poison != 0 ? allBits : wave.vectors.poison(access.vector)[lane.bits]});
}

void writeLane(Wave& wave, const LaneAccess& access) {
    const ScalarValue lane = chosenLane(wave, access);
    const ScalarValue value = access.scalar.read(wave);
    Lanes values;
    Lanes poison;
    values.fill(value.bits);
    poison.fill(lane.poison != 0 ? allBits : value.poison);
    wave.vectors.write(access.vector, values, &poison, lane.poison != 0 ? allLanes : LaneMask{1} << lane.bits);
}

template <bool NamesLane>
void decodeReadLane(Decoder& decoder) {
    LaneAccess access{.scalar = {decoder.takeScalarResult(1)}};
    access.vector = decoder.takeVectors(1).first;
    if (NamesLane) {
        access.lane = decoder.takeScalarSource(32);
    }
    decoder.run<readLane>(access);
}

void decodeWriteLane(Decoder& decoder) {
    LaneAccess access{.vector = decoder.takeVectors(1).first};
    access.scalar = decoder.takeScalarSource(32);
    access.lane = decoder.takeScalarSource(32);
    decoder.run<writeLane>(access);
}

/// v_mbcnt: the base plus the mask's bits that belong to lower lanes.
struct BitCount {
    Register destination;
    LaneSource mask;
    LaneSource base;
    unsigned firstLaneOfMask;
};

void countLowerBits(Wave& wave, const BitCount& count) {
    Lanes values{};
    Lanes poison{};
    forEachLane(wave.exec(), [&](unsigned lane) {
        const LaneMask lower = lowBits(lane) >> count.firstLaneOfMask;
        const ScalarValue mask = count.mask.read(wave, lane);
        const ScalarValue base = count.base.read(wave, lane);
        values[lane] = std::popcount(mask.bits & lower) + base.bits;
        poison[lane] = (mask.poison & lower) != 0 ? allBits : withCarries(base.poison);
    });
    wave.vectors.write(count.destination, values, &poison, wave.exec());
}

template <unsigned FirstLaneOfMask>
void decodeBitCount(Decoder& decoder) {
    decoder.run<countLowerBits>(BitCount{decoder.takeVectors(1).first, {decoder, 1}, {decoder, 1}, FirstLaneOfMask});
}

/// v_swap: two registers, or halves of them, change places.
struct Exchange {
    std::array<Register, 2> registers{};
    std::array<unsigned, 2> shifts{};
    std::uint32_t bits = allBits;
};

void exchange(Wave& wave, const Exchange& operation) {
    const auto& [first, second] = operation.registers;
    const std::array oldValues{wave.vectors.values(first), wave.vectors.values(second)};
    const std::array oldPoison{wave.vectors.poison(first), wave.vectors.poison(second)};
    for (unsigned side = 0; side < 2; ++side) {
        const auto merged = [&](Lanes own, const Lanes& other) {
            const unsigned shift = operation.shifts[side];
            for (unsigned lane = 0; lane < waveSize; ++lane) {
                const std::uint32_t moved = other[lane] >> operation.shifts[1 - side] & operation.bits;
                own[lane] = (own[lane] & ~(operation.bits << shift)) | moved << shift;
            }
            return own;
        };
        const Register number = operation.registers[side];
        const Lanes poison = merged(wave.vectors.poison(number), oldPoison[1 - side]);
        wave.vectors.write(number, merged(wave.vectors.values(number), oldValues[1 - side]), &poison, wave.exec());
    }
}

template <unsigned Width>
void decodeExchange(Decoder& decoder) {
    Exchange operation{.bits = lowBits(Width)};
    for (unsigned side = 0; side < 2; ++side) {
        const auto half = std::exchange(decoder.statement().operand(side).half, Operand::Half::Unnamed);
        operation.shifts[side] = half == Operand::Half::High ? 16 : 0;
        operation.registers[side] = decoder.takeVectors(1).first;
    }
    decoder.run<exchange>(operation);
}

} // namespace

void addCrossLaneOpcodes(Emulations& opcodes) {
    opcodes.insert(opcodes.end(), {
                                      {"v_readfirstlane_b32", everyTarget, decodeReadLane<false>},
                                      {"v_readlane_b32", everyTarget, decodeReadLane<true>},
                                      {"v_writelane_b32", everyTarget, decodeWriteLane},
                                      {"v_mbcnt_lo_u32_b32", everyTarget, decodeBitCount<0>},
                                      {"v_mbcnt_hi_u32_b32", everyTarget, decodeBitCount<halfWave>},
                                      {"v_swap_b32", everyTarget, decodeExchange<32>},
                                      {"v_swap_b16", sinceGfx11, decodeExchange<16>},
                                  });
    addLanePermutationOpcodes(opcodes);
}

} // namespace kernelpin::emulator

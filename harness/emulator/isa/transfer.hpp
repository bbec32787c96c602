#pragma once

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/decoder.hpp"

#include <cstring>

namespace kernelpin::emulator {

/// How an access narrower than a dword sits in its register.
enum class Extension : std::uint8_t {
    Zero,
    Sign,
    SignTo16, ///< A d16 load of a signed byte.
};

/// The size of a lane's access, and its place in the registers.
struct AccessShape {
    std::uint8_t bytes = 4;
    Extension extension = Extension::Zero;
    bool highHalf = false;
    bool keepsOtherHalf = false;

    unsigned dwords() const { return (bytes + 3) / 4; }
    /// Those of its register that a load leaves alone.
    U32 keptBits() const { return keepsOtherHalf ? (highHalf ? 0x0000'FFFF : 0xFFFF'0000) : 0; }

    /// A loaded dword or less, or its poison, as the register gets it.
    U32 place(U32 bits) const { return bytes < 4 ? placeNarrow(bits, bytes) : bits; }
    U32 placeNarrow(U32 bits, unsigned size) const {
        const U32 kept = extension == Extension::Sign       ? allBits
                         : extension == Extension::SignTo16 ? 0xFFFF
                                                            : lowBits(8 * size);
        return (signExtend(bits, 8 * size) & kept) << (highHalf ? 16 : 0);
    }
};

/// A load's shape on its target. With SRAM ECC the hardware writes whole registers, so a d16 load zeroes the other
/// half. gfx11 and gfx120x have no such ECC, and keep it.
inline AccessShape shapeOfLoad(Decoder& decoder, AccessShape shape) {
    shape.keepsOtherHalf = decoder.instruction().is(trait::loadsLowHalf | trait::loadsHighHalf);
    return shape;
}

/// Calls `function` with the size as a type, so that each lane's copy is one move.
template <class Function>
void withSize(unsigned bytes, const Function& function) {
    switch (bytes) {
    case 1: return function(std::integral_constant<unsigned, 1>{});
    case 2: return function(std::integral_constant<unsigned, 2>{});
    case 4: return function(std::integral_constant<unsigned, 4>{});
    case 8: return function(std::integral_constant<unsigned, 8>{});
    case 12: return function(std::integral_constant<unsigned, 12>{});
    default: return function(std::integral_constant<unsigned, 16>{});
    }
}

/// `defined` in each byte of a dword of states.
constexpr U32 definedDword = 0x0101'0101 * DeviceMemory::defined;

/// Bit-level poison for a dword whose bytes have these states.
constexpr U32 poisonOfStates(U32 states) {
    return (~states & definedDword) * 0xFF;
}

/// A byte is defined if none of its bits is poison.
constexpr U32 statesOfPoison(U32 poison) {
    poison |= poison >> 4;
    poison |= poison >> 2;
    poison |= poison >> 1;
    return ~poison & definedDword;
}

/// At most eight bytes.
inline ScalarValue valueOfBytes(const U8* data, const U8* states, unsigned count) {
    ScalarValue value;
    for (unsigned byte = 0; byte < count; ++byte) {
        value.bits |= U64{data[byte]} << 8 * byte;
        value.poison |= (states[byte] & DeviceMemory::defined) != 0 ? 0 : U64{0xFF} << 8 * byte;
    }
    return value;
}

struct ValueBytes {
    std::array<U8, sizeof(U64)> data;
    std::array<U8, sizeof(U64)> states;
};

inline ValueBytes bytesOfValue(ScalarValue value) {
    const U64 states = U64{statesOfPoison(value.poison >> 32)} << 32 | statesOfPoison(value.poison);
    return std::bit_cast<ValueBytes>(std::array{value.bits, states});
}

/// The bytes of a Transfer of any size.
struct LaneBytes {
    U8* data = nullptr;
    U8* states = nullptr;
    unsigned pitch = 0;

    U8* dataOf(unsigned lane) const { return data + lane * pitch; }
    U8* statesOf(unsigned lane) const { return states + lane * pitch; }
};

/// A wave's data on its way between registers and memory. Each lane has its bytes side by side, as memory does, and
/// each byte has a state.
template <unsigned Bytes>
class Transfer {
public:
    /// Every lane reads as zero, as lanes out of range do.
    void clear() {
        for (unsigned index = 0; index < data_.size(); ++index) {
            data_[index] = 0;
            states_[index] = definedDword;
        }
    }

    void load(unsigned lane, const U8* data, const U8* states) {
        if constexpr (Bytes < 4) {
            using Narrow = std::conditional_t<Bytes == 1, U8, U16>;
            Narrow value = 0;
            Narrow state = 0;
            std::memcpy(&value, data, Bytes);
            std::memcpy(&state, states, Bytes);
            data_[lane] = value;
            states_[lane] = state | allBits << 8 * Bytes;
        } else {
            std::memcpy(&data_[lane * dwords], data, Bytes);
            std::memcpy(&states_[lane * dwords], states, Bytes);
        }
    }

    LaneBytes lanes() {
        return {reinterpret_cast<U8*>(data_.data()), reinterpret_cast<U8*>(states_.data()), 4 * dwords};
    }

    /// Fills each lane's dword as a load would its register.
    void extend(AccessShape shape) {
        for (unsigned index = 0; index < data_.size(); ++index) {
            data_[index] = place(data_[index], shape);
            states_[index] = statesOfPoison(place(poisonOfStates(states_[index]), shape));
        }
    }

    void toRegisters(Wave& wave, Register first, AccessShape shape, LaneMask active) const {
        U32 common = definedDword;
        for (const U32 states : states_) {
            common &= states;
        }
        std::array<Lanes, dwords> values;
        std::array<Lanes, dwords> poison;
        separate(data_, values, [&](U32 bits) { return place(bits, shape); });
        const bool hasPoison = common != definedDword || (Bytes < 4 && shape.keepsOtherHalf);
        if (hasPoison) {
            separate(states_, poison, [&](U32 states) { return place(poisonOfStates(states), shape); });
        }
        if (Bytes < 4 && shape.keepsOtherHalf) {
            const U32 kept = shape.keptBits();
            const Lanes& oldValues = wave.vectors.values(first);
            const Lanes& oldPoison = wave.vectors.poison(first);
            for (unsigned lane = 0; lane < waveSize; ++lane) {
                values[0][lane] |= oldValues[lane] & kept;
                poison[0][lane] |= oldPoison[lane] & kept;
            }
        }
        for (unsigned dword = 0; dword < dwords; ++dword) {
            wave.vectors.write(first + dword, values[dword], hasPoison ? &poison[dword] : nullptr, active);
        }
    }

    /// Returns whether the registers are free of poison.
    bool fromRegisters(const Wave& wave, Register first, AccessShape shape) {
        const unsigned shift = Bytes < 4 && shape.highHalf ? 16 : 0;
        const bool isClean = wave.vectors.isClean(RegisterRange{first, dwords});
        const Lanes* values = &wave.vectors.values(first);
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            for (unsigned dword = 0; dword < dwords; ++dword) {
                data_[lane * dwords + dword] = values[dword][lane] >> shift;
                states_[lane * dwords + dword] = definedDword;
            }
        }
        for (unsigned dword = 0; !isClean && dword < dwords; ++dword) {
            const Lanes& poison = wave.vectors.poison(first + dword);
            for (unsigned lane = 0; lane < waveSize; ++lane) {
                states_[lane * dwords + dword] = statesOfPoison(poison[lane] >> shift);
            }
        }
        return isClean;
    }

private:
    static constexpr unsigned dwords = (Bytes + 3) / 4;
    using Buffer = std::array<U32, waveSize * dwords>;

    static U32 place(U32 bits, AccessShape shape) { return Bytes < 4 ? shape.placeNarrow(bits, Bytes % 4) : bits; }

    template <class Convert>
    static void separate(const Buffer& from, std::array<Lanes, dwords>& to, const Convert& convert) {
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            for (unsigned dword = 0; dword < dwords; ++dword) {
                to[dword][lane] = convert(from[lane * dwords + dword]);
            }
        }
    }

    alignas(64) Buffer data_;
    alignas(64) Buffer states_;
};

/// Reports the active lanes in which an address is undefined, and returns the others.
inline LaneMask lanesWithAddress(Wave& wave, RegisterRange address, LaneMask active) {
    const LaneMask undefined = wave.vectors.poisonedLanes(address) & active;
    if (undefined != 0) [[unlikely]] {
        wave.findings().report(FindingKind::Poison, wave.place().inLane(firstLane(undefined)),
                               "the address in {} is undefined", registerName(address.first));
    }
    return active & ~undefined;
}

/// The lowest and highest of `values` in some lanes. Of no lanes, the lowest is the greater.
inline std::pair<U32, U32> extremesOf(const Lanes& values, LaneMask lanes) {
    U32 lowest = allBits;
    U32 highest = 0;
    const auto take = [&](U32 value, U32 selected) {
        lowest = std::min(lowest, value | ~selected);
        highest = std::max(highest, value & selected);
    };
    if (lanes == allLanes || lanes == lowBits(halfWave)) {
        const U32* upper = &values[lanes == allLanes ? halfWave : 0];
        for (unsigned lane = 0; lane < halfWave; ++lane) {
            take(values[lane], allBits);
            take(upper[lane], allBits);
        }
    } else {
        Lanes selected;
        expand(lanes, selected);
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            take(values[lane], selected[lane]);
        }
    }
    return {lowest, highest};
}

/// The same as forEachLane, with a plain loop for a whole wave.
template <class Visit>
void forActiveLanes(LaneMask lanes, const Visit& visit) {
    constexpr unsigned step = 4;
    if (lanes != allLanes && lanes != lowBits(halfWave)) {
        return forEachLane(lanes, visit);
    }
    for (unsigned first = 0, end = lanes == allLanes ? waveSize : halfWave; first < end; first += step) {
#pragma GCC unroll 4
        for (unsigned lane = 0; lane < step; ++lane) {
            visit(first + lane);
        }
    }
}

} // namespace kernelpin::emulator

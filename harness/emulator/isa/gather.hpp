// The short way for a load: from one block of bytes straight to the registers.
#pragma once

#include "harness/emulator/isa/transfer.hpp"

namespace kernelpin::emulator {

/// Bytes with their states, in which each of `lanes` has a place: `start` plus its offset.
struct Scattered {
    const U8* data;
    const U8* states; ///< Null if all are known to be defined.
    U64 start;
    const Lanes& offsets; ///< They are not in a register.
    LaneMask lanes;
};

namespace gathering {

using Quad [[gnu::vector_size(16)]] = U32;

/// The places of all the lanes of a wave.
struct Places {
    U64 start;
    const U32* offsets;
    std::size_t lanes;

    /// A lane's bytes, then zeros.
    template <unsigned Bytes>
    Quad read(const U8* bytes, std::size_t lane) const {
        U32 offset = offsets[lane];
        asm("" : "+r"(offset)); // Otherwise GCC vectorises the addresses, and takes them apart again.
        const U8* place = bytes + (start + offset);
        if constexpr (Bytes <= 4) {
            std::conditional_t<Bytes == 1, U8, std::conditional_t<Bytes == 2, U16, U32>> value = 0;
            std::memcpy(&value, place, Bytes);
            return Quad{value};
        } else if constexpr (Bytes == 8) {
            using Pair [[gnu::vector_size(16)]] = U64;
            U64 value = 0;
            std::memcpy(&value, place, Bytes);
            return std::bit_cast<Quad>(Pair{value});
        } else {
            Quad value{};
            std::memcpy(&value, place, Bytes);
            return value;
        }
    }
};

template <unsigned Bytes>
bool areDefined(const U8* states, Places places) {
    Quad common = ~Quad{};
    for (std::size_t lane = 0; lane < places.lanes; lane += 4) {
        common &= (places.read<Bytes>(states, lane) & places.read<Bytes>(states, lane + 1)) &
                  (places.read<Bytes>(states, lane + 2) & places.read<Bytes>(states, lane + 3));
    }
    U32 missing = 0;
    for (unsigned dword = 0; 4 * dword < Bytes; ++dword) {
        missing |= ~common[dword];
    }
    return (missing & definedDword & lowBits(8 * Bytes)) == 0;
}

/// Transposes four lanes at a time.
template <unsigned Bytes>
void gather(const U8* bytes, Places places, Lanes* to) {
    for (std::size_t lane = 0; lane < places.lanes; lane += 4) {
        const Quad a = places.read<Bytes>(bytes, lane);
        const Quad b = places.read<Bytes>(bytes, lane + 1);
        const Quad c = places.read<Bytes>(bytes, lane + 2);
        const Quad d = places.read<Bytes>(bytes, lane + 3);
        const auto put = [&](unsigned dword, Quad quad) {
            if (4 * dword < Bytes) {
                std::memcpy(&to[dword][lane], &quad, sizeof quad);
            }
        };
        const Quad lowAb = __builtin_shufflevector(a, b, 0, 4, 1, 5);
        const Quad lowCd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
        const Quad highAb = __builtin_shufflevector(a, b, 2, 6, 3, 7);
        const Quad highCd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
        put(0, __builtin_shufflevector(lowAb, lowCd, 0, 1, 4, 5));
        put(1, __builtin_shufflevector(lowAb, lowCd, 2, 3, 6, 7));
        put(2, __builtin_shufflevector(highAb, highCd, 0, 1, 4, 5));
        put(3, __builtin_shufflevector(highAb, highCd, 2, 3, 6, 7));
    }
}

} // namespace gathering

/// Whether `loadScattered` can do it.
inline bool canGather(AccessShape shape, LaneMask lanes) {
    return lanes != 0 && !shape.keepsOtherHalf;
}

/// The other active lanes get zero.
template <unsigned Bytes>
void loadScattered(Wave& wave, const Scattered& from, Register first, AccessShape shape) {
    constexpr unsigned dwords = (Bytes + 3) / 4;
    gathering::Places places{from.start, from.offsets.data(), wave.lanes};
    const bool hasGaps = from.lanes != wave.everyLane();
    Lanes filledOffsets;
    Lanes selected;
    if (Bytes < 4 || hasGaps) {
        expand(from.lanes, selected);
    }
    // The other lanes read what the first does, which costs less than to skip them.
    if (hasGaps) {
        const U32 filler = from.offsets[firstLane(from.lanes)];
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            filledOffsets[lane] = (from.offsets[lane] & selected[lane]) | (filler & ~selected[lane]);
        }
        places.offsets = filledOffsets.data();
    }
    const auto finish = [&](Lanes* registers, const auto& convert) {
        for (unsigned dword = 0; dword < dwords; ++dword) {
#pragma omp simd
            for (unsigned lane = 0; lane < waveSize; ++lane) {
                const U32 bits = convert(registers[dword][lane]);
                registers[dword][lane] = (Bytes < 4 ? shape.placeNarrow(bits, Bytes % 4) : bits) & selected[lane];
            }
        }
    };

    const LaneMask active = wave.exec();
    const bool isWhole = active == wave.everyLane();
    std::array<Lanes, dwords> buffer;
    Lanes* values = isWhole ? wave.vectors.overwrite(RegisterRange{first, dwords}) : buffer.data();
    gathering::gather<Bytes>(from.data, places, values);
    if (Bytes < 4 || hasGaps) {
        finish(values, [](U32 bits) { return bits; });
    }
    const bool isDefined = from.states == nullptr || gathering::areDefined<Bytes>(from.states, places);
    std::array<Lanes, dwords> poison;
    if (!isDefined) {
        expand(from.lanes, selected);
        gathering::gather<Bytes>(from.states, places, poison.data());
        finish(poison.data(), [](U32 states) { return poisonOfStates(states); });
    }
    for (unsigned dword = 0; !(isWhole && isDefined) && dword < dwords; ++dword) {
        wave.vectors.write(first + dword, values[dword], isDefined ? nullptr : &poison[dword], active);
    }
}

} // namespace kernelpin::emulator

#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace kernelpin::emulator {

/// The widest wave. A wave of 32 uses the low lanes, and the others are never active.
constexpr unsigned waveSize = 64;

/// One bit for each lane.
using LaneMask = std::uint64_t;
constexpr LaneMask allLanes = ~LaneMask{0};

constexpr std::uint32_t allBits = ~std::uint32_t{0};

/// One dword for each lane: a vector register.
struct alignas(64) Lanes : std::array<std::uint32_t, waveSize> {};

constexpr bool hasLane(LaneMask mask, unsigned lane) {
    return (mask >> lane & 1) != 0;
}

constexpr unsigned firstLane(LaneMask mask) {
    return std::countr_zero(mask);
}

/// The low `count` bits, for any count up to 64.
constexpr std::uint64_t lowBits(unsigned count) {
    return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

template <class Visit>
void forEachLane(LaneMask mask, const Visit& visit) {
    for (; mask != 0; mask &= mask - 1) {
        visit(firstLane(mask));
    }
}

// The loops below take a mask 32 bits at a time, so that they vectorise at the width of a dword.
constexpr unsigned halfWave = waveSize / 2;

/// A table, since few processors shift each lane by its own count as fast as they mask it.
alignas(64) inline constexpr auto laneBits = [] {
    std::array<std::uint32_t, halfWave> bits{};
    for (unsigned lane = 0; lane < halfWave; ++lane) {
        bits[lane] = 1U << lane;
    }
    return bits;
}();

/// The lanes for which `test(lane)` holds.
template <class Test>
LaneMask lanesWhere(const Test& test) {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    for (unsigned lane = 0; lane < halfWave; ++lane) {
        low |= laneBits[lane] & (test(lane) ? allBits : 0);
        high |= laneBits[lane] & (test(lane + halfWave) ? allBits : 0);
    }
    return LaneMask{high} << halfWave | low;
}

/// All ones in the lanes of `mask`, and zero elsewhere.
inline void expand(LaneMask mask, Lanes& lanes) {
    const auto low = static_cast<std::uint32_t>(mask);
    const auto high = static_cast<std::uint32_t>(mask >> halfWave);
    for (unsigned lane = 0; lane < halfWave; ++lane) {
        lanes[lane] = (low & laneBits[lane]) == laneBits[lane] ? allBits : 0;
        lanes[lane + halfWave] = (high & laneBits[lane]) == laneBits[lane] ? allBits : 0;
    }
}

inline LaneMask nonZeroLanes(const Lanes& lanes) {
    return lanesWhere([&](unsigned lane) { return lanes[lane] != 0; });
}

inline void broadcast(std::uint32_t value, Lanes& to) {
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        to[lane] = value;
    }
}

/// A loop rather than an assignment, which GCC would split into 16-byte moves or hand to `rep movs`.
inline void copyLanes(const Lanes& __restrict from, Lanes& __restrict to) {
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        to[lane] = from[lane];
    }
}

} // namespace kernelpin::emulator

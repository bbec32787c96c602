#pragma once

#include "harness/emulator/code/model.hpp"

#include <cstdint>

namespace kernelpin::emulator {

/// A wave's MODE register, and SCHED_MODE beside it. f16 and f64 share the "other" fields.
struct Mode {
    /// In the order of their codes.
    enum class Rounding : std::uint8_t { NearestEven, Up, Down, TowardsZero };

    static constexpr std::uint32_t f32Rounding = 3U << 0;
    static constexpr std::uint32_t otherRounding = 3U << 2;
    // Denormals that are not kept are flushed to zero.
    static constexpr std::uint32_t keepsF32Inputs = 1U << 4;
    static constexpr std::uint32_t keepsF32Results = 1U << 5;
    static constexpr std::uint32_t keepsOtherInputs = 1U << 6;
    static constexpr std::uint32_t keepsOtherResults = 1U << 7;
    static constexpr std::uint32_t dx10Clamp = 1U << 8;    ///< `clamp` turns NaN into zero. Always so since gfx12.
    static constexpr std::uint32_t ieee = 1U << 9;         ///< Never since gfx12.
    static constexpr std::uint32_t f16Overflow = 1U << 23; ///< A result too large for its small format stays finite.
    // gfx9 only.
    static constexpr std::uint32_t indexesRegisters = 1U << 27;
    static constexpr std::uint32_t skipsVectors = 1U << 28;

    std::uint32_t bits = 0;
    std::uint32_t scheduling = 0;

    bool has(std::uint32_t any) const { return (bits & any) != 0; }
    Rounding roundingOfF32() const { return static_cast<Rounding>(bits & f32Rounding); }
    Rounding roundingOfOthers() const { return static_cast<Rounding>((bits & otherRounding) >> 2); }

    bool operator==(const Mode&) const = default;
};

/// What a wave starts with.
Mode modeOf(const Descriptor& descriptor);

} // namespace kernelpin::emulator

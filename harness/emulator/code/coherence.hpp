#pragma once

#include <cstdint>

namespace kernelpin::emulator {

/// A set of the caches that lie between a wave and the point at which all of the device sees the same memory.
using Caches = std::uint8_t;

namespace cache {

constexpr Caches near = 1U << 0;   ///< A compute unit's vector cache.
constexpr Caches far = 1U << 1;    ///< One that some compute units share: gfx11's L1, or one of several L2s.
constexpr Caches scalar = 1U << 2; ///< The scalar cache.
constexpr unsigned count = 3;

} // namespace cache

/// What an access's cache bits mean for other workgroups. The rest of their meaning changes only speed.
struct Coherence {
    /// Where a load may find an old value, or where a store may stay after it has completed.
    Caches caches = 0;
    /// It is how the memory model spells an atomic access for the whole device.
    bool isDeviceWide = false;
};

} // namespace kernelpin::emulator

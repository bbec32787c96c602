#pragma once

// Selectors for `v_perm_b32 result, second, first, selector`, which picks bytes 0-3 from `first` and 4-7 from `second`.
namespace kernelpin::kernel {

/// The low halves of both sources, or their high halves.
constexpr int joinLowHalves = 0x05040100;
constexpr int joinHighHalves = 0x07060302;

/// Bytes 0 and 1 of both sources in turn, or bytes 2 and 3.
constexpr int interleaveLowBytes = 0x05010400;
constexpr int interleaveHighBytes = 0x07030602;

} // namespace kernelpin::kernel

#pragma once

#include "harness/emulator/code/lanes.hpp"

#include <optional>
#include <string_view>

namespace kernelpin::emulator {

/// For each lane, the lane that it reads.
using LaneMap = std::array<std::uint8_t, waveSize>;

/// From the offset of ds_swizzle_b32: a number, or one of LLVM's `swizzle(...)` macros. Nothing if it is neither.
std::optional<LaneMap> swizzlePattern(std::string_view offset);

} // namespace kernelpin::emulator

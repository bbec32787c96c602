#pragma once

#include <cstdint>

namespace kernelpin::emulator {

/// A wave's private memory.
struct Scratch {
    std::uint32_t bytesPerLane = 0;
};

} // namespace kernelpin::emulator

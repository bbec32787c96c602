#pragma once

#include "harness/emulator/device_memory.hpp"
#include "harness/isa/kernel_image.hpp"

namespace kernelpin::emulator {

/// Puts the data of a kernel's file in memory, from `isa::loadAddress` on. What an earlier kernel of the same file has
/// put there stays as it is, so variables keep their values from one dispatch to the next.
void mapData(const isa::KernelImage& image, DeviceMemory& memory);

} // namespace kernelpin::emulator

// A launch file's buffers on their way into memory and out of it.
#pragma once

#include "harness/emulator/device_memory.hpp"
#include "harness/run/launch_file.hpp"
#include "harness/run/result.hpp"

namespace kernelpin::run {

/// A variable's section must be in memory already. With `locked`, no kernel may store to that element.
void upload(const Buffer& buffer, std::uint64_t address, emulator::DeviceMemory& memory,
            std::optional<std::uint64_t> locked = std::nullopt);

/// A buffer after its kernel has ended.
struct Download {
    Array elements;                ///< An undefined one reads as NaN, or as an integer with every bit set.
    std::vector<bool> isUndefined; ///< Empty if none is.
};

Download download(const Buffer& buffer, std::uint64_t address, const emulator::DeviceMemory& memory);

struct Mismatch {
    Finding finding;
    std::optional<std::uint64_t> wrong; ///< The element that it shows, if that was written.
};

/// At most one for the elements that were never written, and one for those that are not as expected.
std::vector<Mismatch> judge(const Buffer& buffer, const Download& output);

} // namespace kernelpin::run

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::emulator {

enum class Access { ReadOnly, ReadWrite };

/// Zeroed bytes. Large blocks are only reserved: the system supplies a page when it is first touched.
std::shared_ptr<std::uint8_t> allocateZeroed(std::uint64_t size);

/// The device's address space: named regions, exact to the byte, with nothing between them.
/// A byte is poison until the host or a kernel writes it. Untouched pages cost nothing, so a region may be huge.
class DeviceMemory {
public:
    /// Bits of a byte's state.
    static constexpr std::uint8_t defined = 1;
    static constexpr std::uint8_t storable = 2;

    struct Region {
        std::string name;
        std::uint64_t base = 0;
        std::uint64_t size = 0;
        Access access = Access::ReadOnly;
        std::uint8_t* data = nullptr;
        std::uint8_t* state = nullptr;
        std::shared_ptr<std::uint8_t> storage;
        bool takesPoison = false;

        bool holds(std::uint64_t address, std::uint64_t bytes) const {
            return bytes <= size && address - base <= size - bytes;
        }
    };

    DeviceMemory() = default;
    DeviceMemory(DeviceMemory&&) = default;
    DeviceMemory& operator=(DeviceMemory&&) = default;

    /// Adds a region of poison. Throws std::invalid_argument if it overlaps another.
    void map(std::string name, std::uint64_t base, std::uint64_t size, Access access);

    // The host's accesses. Each lies within one region, or throws std::out_of_range.

    /// Lets kernels store to part of a read-only region: the rows of an output, but not the padding between them.
    void allowStores(std::uint64_t address, std::uint64_t size);
    /// Makes it no finding to store poison anywhere in the region at `base`: it is one when that reaches an output.
    void allowPoison(std::uint64_t base);
    void write(std::uint64_t address, std::span<const std::byte> bytes);
    void read(std::uint64_t address, std::span<std::byte> bytes) const;
    /// Whether none of the bytes is poison.
    bool isDefined(std::uint64_t address, std::uint64_t size) const;

    /// The region that holds all of the bytes, or null.
    const Region* find(std::uint64_t address, std::uint64_t size) const;
    /// An address in terms of the nearest region, such as "4 bytes before A".
    std::string locate(std::uint64_t address) const;

private:
    const Region& regionOf(std::uint64_t address, std::uint64_t size) const;

    std::vector<Region> regions_;
};

} // namespace kernelpin::emulator

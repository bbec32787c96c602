#include "harness/emulator/device_memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <stdexcept>

namespace kernelpin::emulator {
namespace {

constexpr std::uint64_t addressSpace = std::uint64_t{1} << 48;

void setState(std::uint8_t* state, std::uint64_t size, std::uint8_t bit) {
    for (std::uint64_t i = 0; i < size; ++i) {
        state[i] |= bit;
    }
}

} // namespace

std::shared_ptr<std::uint8_t> allocateZeroed(std::uint64_t size) {
    constexpr std::uint64_t largestHeapBlock = std::uint64_t{16} << 20;
    if (size <= largestHeapBlock) {
        if (void* block = std::calloc(size + 1, 1)) {
            return {static_cast<std::uint8_t*>(block), std::free};
        }
        throw std::bad_alloc();
    }
    void* block = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (block == MAP_FAILED) {
        throw std::bad_alloc();
    }
    // One touched byte must not cost a huge page.
    madvise(block, size, MADV_NOHUGEPAGE);
    return {static_cast<std::uint8_t*>(block), [size](std::uint8_t* bytes) { munmap(bytes, size); }};
}

void DeviceMemory::map(std::string name, std::uint64_t base, std::uint64_t size, Access access) {
    if (base > addressSpace || size > addressSpace - base) {
        throw std::invalid_argument(fmt::format("{} does not fit in 48-bit addresses", name));
    }
    for (const Region& region : regions_) {
        if (base < region.base + region.size && region.base < base + size) {
            throw std::invalid_argument(fmt::format("{} overlaps {}", name, region.name));
        }
    }
    auto storage = allocateZeroed(2 * size);
    std::uint8_t* bytes = storage.get();
    regions_.push_back({std::move(name), base, size, access, bytes, bytes + size, std::move(storage)});
}

void DeviceMemory::allowStores(std::uint64_t address, std::uint64_t size) {
    const Region& region = regionOf(address, size);
    setState(region.state + (address - region.base), size, storable);
}

void DeviceMemory::allowPoison(std::uint64_t base) {
    regions_[&regionOf(base, 1) - regions_.data()].takesPoison = true;
}

void DeviceMemory::write(std::uint64_t address, std::span<const std::byte> bytes) {
    const Region& region = regionOf(address, bytes.size());
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(region.data + (address - region.base)));
    setState(region.state + (address - region.base), bytes.size(), defined);
}

void DeviceMemory::read(std::uint64_t address, std::span<std::byte> bytes) const {
    const Region& region = regionOf(address, bytes.size());
    std::copy_n(reinterpret_cast<const std::byte*>(region.data + (address - region.base)), bytes.size(), bytes.begin());
}

bool DeviceMemory::isDefined(std::uint64_t address, std::uint64_t size) const {
    const Region& region = regionOf(address, size);
    std::uint8_t common = defined;
    for (const std::uint8_t state : std::span(region.state + (address - region.base), size)) {
        common &= state;
    }
    return common != 0;
}

const DeviceMemory::Region* DeviceMemory::find(std::uint64_t address, std::uint64_t size) const {
    const auto region = std::ranges::find_if(regions_, [&](const Region& each) { return each.holds(address, size); });
    return region == regions_.end() ? nullptr : &*region;
}

std::string DeviceMemory::locate(std::uint64_t address) const {
    if (const Region* region = find(address, 1)) {
        return fmt::format("byte {} of {}", address - region->base, region->name);
    }
    std::string place = fmt::format("unmapped address {:#x}", address);
    std::uint64_t nearest = std::numeric_limits<std::uint32_t>::max();
    for (const Region& region : regions_) {
        const bool before = address < region.base;
        const std::uint64_t distance = before ? region.base - address : address - (region.base + region.size);
        if (distance < nearest) {
            nearest = distance;
            place = before ? fmt::format("{} bytes before {}", distance, region.name)
                           : fmt::format("byte {} of {}, which has {} bytes", address - region.base, region.name,
                                         region.size);
        }
    }
    return place;
}

const DeviceMemory::Region& DeviceMemory::regionOf(std::uint64_t address, std::uint64_t size) const {
    if (const Region* region = find(address, size)) {
        return *region;
    }
    throw std::out_of_range(fmt::format("no region holds {} bytes at {}", size, locate(address)));
}

} // namespace kernelpin::emulator

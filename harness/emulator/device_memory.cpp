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
    add({.name = std::move(name), .base = base, .size = size, .access = access});
}

void DeviceMemory::mapSparse(std::string name, std::uint64_t base, std::uint64_t size, std::vector<Piece> pieces) {
    // Storing a short gap costs less than searching one more island.
    constexpr std::uint64_t shortGap = 16 * widestLane;
    std::ranges::sort(pieces, {}, &Piece::offset);
    std::vector<Island> islands;
    const auto nextPlace = [&] {
        return (islands.empty() ? 0 : islands.back().place + islands.back().length) + widestLane;
    };
    for (const Piece& piece : pieces) {
        if (!islands.empty() && piece.offset <= islands.back().end() + shortGap) {
            islands.back().length = std::max(islands.back().end(), piece.end()) - islands.back().offset;
        } else if (piece.length != 0) {
            islands.push_back({piece, nextPlace()});
        }
    }
    islands.push_back({{.offset = 2 * addressSpace}, nextPlace()});
    add({.name = std::move(name), .base = base, .size = size, .islands = std::move(islands)});
}

void DeviceMemory::add(Region region) {
    if (region.base > addressSpace || region.size > addressSpace - region.base) {
        throw std::invalid_argument(fmt::format("{} does not fit in 48-bit addresses", region.name));
    }
    for (const Region& other : regions_) {
        if (region.base < other.base + other.size && other.base < region.base + region.size) {
            throw std::invalid_argument(fmt::format("{} overlaps {}", region.name, other.name));
        }
    }
    region.storage = allocateZeroed(2 * region.storedBytes());
    region.data = region.storage.get();
    region.state = region.data + region.storedBytes();
    regions_.push_back(std::move(region));
}

void DeviceMemory::setState(std::uint64_t address, std::uint64_t size, std::uint8_t bit) {
    const Region& region = regionOf(address, size);
    const std::uint64_t offset = address - region.base;
    if (!region.isDense() && size != 0) {
        const Island& island = *region.islandFrom(offset);
        if (offset < island.offset || offset + size > island.end()) {
            throw std::out_of_range(fmt::format("{} bytes at {} are not all stored", size, locate(address)));
        }
    }
    for (std::uint8_t& state : std::span(region.state + region.placeOf(offset), size)) {
        state |= bit;
    }
}

void DeviceMemory::allowStores(std::uint64_t address, std::uint64_t size) {
    setState(address, size, storable);
    regions_[&regionOf(address, size) - regions_.data()].hasStorableBytes = true;
}

void DeviceMemory::allowPoison(std::uint64_t base) {
    regions_[&regionOf(base, 1) - regions_.data()].takesPoison = true;
}

void DeviceMemory::write(std::uint64_t address, std::span<const std::byte> bytes) {
    setState(address, bytes.size(), defined);
    const Region& region = regionOf(address, bytes.size());
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(region.data + region.placeOf(address - region.base)));
}

void DeviceMemory::read(std::uint64_t address, std::span<std::byte> bytes) const {
    const Region& region = regionOf(address, bytes.size());
    std::ranges::fill(bytes, std::byte{});
    region.forEachStretch(address - region.base, bytes.size(), [&](auto place, auto done, auto count) {
        std::copy_n(reinterpret_cast<const std::byte*>(region.data + place), count, bytes.begin() + done);
    });
}

bool DeviceMemory::isDefined(std::uint64_t address, std::uint64_t size) const {
    const Region& region = regionOf(address, size);
    std::uint8_t common = defined;
    std::uint64_t seen = 0;
    region.forEachStretch(address - region.base, size, [&](auto place, auto /*done*/, auto count) {
        for (const std::uint8_t state : std::span(region.state + place, count)) {
            common &= state;
        }
        seen += count;
    });
    return common != 0 && seen == size;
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

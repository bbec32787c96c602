#pragma once

#include <algorithm>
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

/// Consecutive bytes of a region.
struct Piece {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;

    std::uint64_t end() const { return offset + length; }
};

/// The device's address space: named regions, exact to the byte, with nothing between them.
/// A byte is poison until the host or a kernel writes it. Untouched pages cost nothing, so a region may be huge.
class DeviceMemory {
public:
    /// Bits of a byte's state.
    static constexpr std::uint8_t defined = 1;
    static constexpr std::uint8_t storable = 2;
    /// The most bytes that one lane loads or stores.
    static constexpr std::uint64_t widestLane = 16;

    /// Whether two bytes with their states are the same. Undefined bytes are all alike.
    static constexpr bool areEqual(std::uint8_t first, std::uint8_t firstState, std::uint8_t second,
                                   std::uint8_t secondState) {
        return ((firstState ^ secondState) & defined) == 0 && (first == second || (firstState & defined) == 0);
    }

    /// A piece of a sparse region, and where it is stored.
    struct Island : Piece {
        std::uint64_t place = 0;
    };

    struct Region {
        std::string name;
        std::uint64_t base = 0;
        std::uint64_t size = 0;
        Access access = Access::ReadOnly;
        std::uint8_t* data = nullptr;
        std::uint8_t* state = nullptr;
        std::shared_ptr<std::uint8_t> storage;
        bool takesPoison = false;
        bool hasStorableBytes = false;
        /// Only these are stored, side by side, with `widestLane` bytes of poison before each and after the last. At
        /// their own addresses, each line of a tensor that spans gigabytes would cost several page faults.
        /// Empty: every byte is stored.
        std::vector<Island> islands;
        mutable std::size_t lastIsland = 0; ///< Neighbouring lanes mostly stay on an island, or go to the next.

        bool holds(std::uint64_t address, std::uint64_t bytes) const {
            return bytes <= size && address - base <= size - bytes;
        }

        bool takesStores() const { return access == Access::ReadWrite || hasStorableBytes; }
        bool isDense() const { return islands.empty(); }
        std::uint64_t storedBytes() const { return (isDense() ? size : islands.back().place) + widestLane; }

        /// The first island that ends after `offset`. The last is empty, and lies beyond every offset.
        const Island* islandFrom(std::uint64_t offset) const {
            const Island* island = &islands[lastIsland];
            if (offset - island->offset < island->length) {
                return island;
            }
            if (offset >= island->end() && offset < island[1].end()) {
                ++island;
            } else {
                island = &*std::ranges::upper_bound(islands, offset, {}, &Piece::end);
            }
            lastIsland = island - islands.data();
            return island;
        }

        /// Where an access of at most `widestLane` bytes lies in `data` and `state`.
        std::uint64_t placeOf(std::uint64_t offset) const {
            if (isDense()) {
                return offset;
            }
            const Island& island = *islandFrom(offset);
            return offset + widestLane > island.offset ? island.place + offset - island.offset : 0;
        }

        /// For an access of any size: calls `visit(place, done, count)` for each stretch of it that is stored.
        /// `done` counts the bytes before the stretch.
        template <class Visit>
        void forEachStretch(std::uint64_t offset, std::uint64_t bytes, const Visit& visit) const {
            if (isDense()) {
                return visit(offset, 0, bytes);
            }
            for (const Island* island = islandFrom(offset); island->offset < offset + bytes; ++island) {
                const std::uint64_t from = std::max(offset, island->offset);
                visit(island->place + from - island->offset, from - offset,
                      std::min(island->end(), offset + bytes) - from);
            }
        }
    };

    DeviceMemory() = default;
    DeviceMemory(DeviceMemory&&) = default;
    DeviceMemory& operator=(DeviceMemory&&) = default;

    /// Adds a region of poison. Throws std::invalid_argument if it overlaps another.
    void map(std::string name, std::uint64_t base, std::uint64_t size, Access access);
    /// The same for a read-only region of which only some pieces will be written or made storable. They may overlap.
    /// It costs no more than they do, and kernels see no difference.
    void mapSparse(std::string name, std::uint64_t base, std::uint64_t size, std::vector<Piece> pieces);

    // The host's accesses. Each lies within one region, or throws std::out_of_range. So does a change between pieces.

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
    void add(Region region);
    void setState(std::uint64_t address, std::uint64_t size, std::uint8_t bit);
    const Region& regionOf(std::uint64_t address, std::uint64_t size) const;

    std::vector<Region> regions_;
};

} // namespace kernelpin::emulator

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

/// Says that only the first `length` bytes of every `stride` can ever be written. The rest is padding.
struct Runs {
    std::uint64_t stride = 0; ///< 0: there is no padding.
    std::uint64_t length = 0;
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

    struct Region {
        std::string name;
        std::uint64_t base = 0;
        std::uint64_t size = 0;
        Access access = Access::ReadOnly;
        std::uint8_t* data = nullptr;
        std::uint8_t* state = nullptr;
        std::shared_ptr<std::uint8_t> storage;
        bool takesPoison = false;
        /// Runs are stored side by side, with `widestLane` bytes of poison for all the padding between two of them.
        /// At their own addresses, each run of a tensor that spans gigabytes would cost several page faults.
        Runs runs;

        bool holds(std::uint64_t address, std::uint64_t bytes) const {
            return bytes <= size && address - base <= size - bytes;
        }

        std::uint64_t storedBytes() const { return placeOf(size) + widestLane; }

        /// Where an access of at most `widestLane` bytes lies in `data` and `state`.
        std::uint64_t placeOf(std::uint64_t offset) const {
            if (runs.stride == 0) {
                return offset;
            }
            const std::uint64_t storedStride = runs.length + widestLane;
            const std::uint64_t within = offset % runs.stride;
            const std::uint64_t toNextRun = std::min(runs.stride - within, widestLane);
            return offset / runs.stride * storedStride + (within < runs.length ? within : storedStride - toNextRun);
        }

        /// For an access of any size: calls `visit(place, done, count)` for each stretch of it that is not padding.
        /// `done` counts the bytes before the stretch.
        template <class Visit>
        void forEachStretch(std::uint64_t offset, std::uint64_t bytes, const Visit& visit) const {
            if (runs.stride == 0) {
                return visit(offset, 0, bytes);
            }
            for (std::uint64_t done = 0; done < bytes;) {
                const std::uint64_t within = (offset + done) % runs.stride;
                if (within < runs.length) {
                    visit(placeOf(offset + done), done, std::min(runs.length - within, bytes - done));
                }
                done += runs.stride - within;
            }
        }
    };

    DeviceMemory() = default;
    DeviceMemory(DeviceMemory&&) = default;
    DeviceMemory& operator=(DeviceMemory&&) = default;

    /// Adds a region of poison. Throws std::invalid_argument if it overlaps another.
    void map(std::string name, std::uint64_t base, std::uint64_t size, Access access);
    /// The same for a read-only region with padding, which stays poison. Kernels see no difference.
    void mapRuns(std::string name, std::uint64_t base, std::uint64_t size, const Runs& runs);

    // The host's accesses. Each lies within one region, or throws std::out_of_range. So does a change to padding.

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

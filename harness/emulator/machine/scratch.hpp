#pragma once

#include "harness/emulator/machine/register_files.hpp"

#include <cstdint>
#include <vector>

namespace kernelpin::emulator {

/// A wave's private memory. It keeps a poison bit for each bit, so that a spilled register comes back as it was.
///
/// In device memory, a row holds one dword of every lane. Only gfx90a's kernels see those addresses.
class Scratch {
public:
    /// Where the scratch of a dispatch would lie. No region is mapped there.
    static constexpr std::uint64_t backingAddress = 0x7F00'0000'0000;

    /// Makes every byte undefined.
    void reset(std::uint32_t bytesPerLane, unsigned lanes, unsigned wave);

    std::uint32_t bytesPerLane() const { return bytesPerLane_; }
    /// Of this wave's rows, from `backingAddress`.
    std::uint32_t waveOffset() const { return waveOffset_; }
    bool holds(std::uint32_t offset, unsigned bytes) const { return std::uint64_t{offset} + bytes <= bytesPerLane_; }

    struct Position {
        unsigned lane = 0;
        std::uint32_t offset = 0; ///< All ones for an address outside the wave's rows.
    };

    static bool isBacking(std::uint64_t address) { return address >> 40 == backingAddress >> 40; }
    Position positionOf(std::uint64_t address) const;

    // At most four bytes, which `holds`.
    ScalarValue read(Position position, unsigned bytes) const;
    void write(Position position, unsigned bytes, ScalarValue value);

private:
    struct Dword {
        std::uint32_t bits = 0;
        std::uint32_t poison = allBits;
    };

    std::size_t indexOf(Position position) const { return position.offset / 4 * std::size_t{lanes_} + position.lane; }

    std::uint32_t bytesPerLane_ = 0;
    std::uint32_t waveOffset_ = 0;
    unsigned lanes_ = waveSize;
    std::vector<Dword> dwords_; ///< Up to the highest row written, so a deep stack costs only what is used.
};

} // namespace kernelpin::emulator

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace kernelpin::emulator {

using AccessIndex = std::uint32_t; ///< 0 stands for none.
using Serial = std::uint32_t;      ///< Counts the accesses of a dispatch, from 1.

/// The last accesses of each byte of device memory. Only pages that are touched take room, and a page has cells as
/// large as the boundaries of its accesses allow: one for 256 bytes where whole waves store consecutive dwords.
class ShadowMemory {
public:
    struct Cell {
        AccessIndex write = 0;
        AccessIndex read = 0;
        AccessIndex other = 0; ///< An earlier read or atomic, by another wave.

        bool operator==(const Cell&) const = default;
    };

    /// Calls `visit(cells, address, bytesOfEach)` for runs of cells that make up exactly these bytes.
    template <class Visit>
    void forEachRun(std::uint64_t address, std::uint64_t bytes, const Visit& visit) {
        for (const std::uint64_t end = address + bytes; address < end;) {
            const std::uint64_t stop = std::min(end, (address | (pageBytes - 1)) + 1);
            Page& page = pageOf(address);
            if (const unsigned shift = std::countr_zero(address | stop); shift < page.shift) {
                split(page, shift);
            }
            visit(std::span(&page.cells[address % pageBytes >> page.shift], (stop - address) >> page.shift), address,
                  1U << page.shift);
            address = stop;
        }
    }

    /// Notes a load, and returns the first to have fetched any of its cache lines.
    Serial fetch(std::uint64_t address, std::uint64_t bytes, Serial serial);
    /// Marks each access that a cell names.
    void markAccesses(std::vector<bool>& isNamed) const;
    std::size_t cellCount() const { return cellCount_; }

private:
    static constexpr std::uint64_t pageBytes = 1024;
    static constexpr std::uint64_t lineBytes = 128;

    struct Page {
        unsigned shift = std::countr_zero(pageBytes);
        std::vector<Cell> cells = std::vector<Cell>(1);
        std::array<Serial, pageBytes / lineBytes> firstFetches{};
    };

    struct Recent {
        std::uint64_t number = 0;
        Page* page = nullptr;
    };

    Page& pageOf(std::uint64_t address) {
        const std::uint64_t number = address / pageBytes;
        Recent& recent = recent_[number % recent_.size()];
        if (recent.page == nullptr || recent.number != number) {
            recent = {number, &pages_[number]};
        }
        return *recent.page;
    }

    void split(Page& page, unsigned shift);

    std::unordered_map<std::uint64_t, Page> pages_;
    std::array<Recent, 61> recent_; ///< A prime, since the rows of a tile are often a power of two apart.
    std::size_t cellCount_ = 0;
};

} // namespace kernelpin::emulator

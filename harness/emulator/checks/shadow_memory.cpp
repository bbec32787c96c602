#include "harness/emulator/checks/shadow_memory.hpp"

namespace kernelpin::emulator {

void ShadowMemory::split(Page& page, unsigned shift) {
    // Most pages are split while most of their cells are still empty.
    std::vector<Cell> cells(pageBytes >> shift);
    const std::size_t parts = std::size_t{1} << (page.shift - shift);
    for (std::size_t index = 0; index < page.cells.size(); ++index) {
        if (page.cells[index] != Cell{}) {
            std::fill_n(&cells[index * parts], parts, page.cells[index]);
        }
    }
    cellCount_ += cells.size() - page.cells.size();
    page.cells = std::move(cells);
    page.shift = shift;
}

Serial ShadowMemory::fetch(std::uint64_t address, std::uint64_t bytes, Serial serial) {
    Serial earliest = serial;
    for (std::uint64_t line = address - address % lineBytes; line < address + bytes; line += lineBytes) {
        Serial& first = pageOf(line).firstFetches[line % pageBytes / lineBytes];
        first = first != 0 ? first : serial;
        earliest = std::min(earliest, first);
    }
    return earliest;
}

void ShadowMemory::markAccesses(std::vector<bool>& isNamed) const {
    for (const auto& [number, page] : pages_) {
        for (const Cell& cell : page.cells) {
            isNamed[cell.write] = isNamed[cell.read] = isNamed[cell.other] = true;
        }
    }
}

} // namespace kernelpin::emulator

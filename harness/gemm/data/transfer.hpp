#pragma once

#include "harness/emulator/device_memory.hpp"
#include "harness/gemm/data/placement.hpp"
#include "harness/gemm/grid/excerpt.hpp"

#include <span>
#include <string>
#include <vector>

// Copies between the host's matrices and the device's memory.
namespace kernelpin::gemm {

/// Where the rows, columns and batches of a host matrix lie within the device's.
struct Window {
    const Indices& rows;
    const Indices& columns;
    const Indices& batches;
};

/// Consecutive indices, and where in their list they start.
struct Stretch {
    std::size_t position = 0;
    std::uint32_t start = 0;
    std::uint32_t length = 0;
};

std::vector<Stretch> stretchesOf(const Indices& indices);

/// Maps a read-only tensor of poison, of which only the window and `more` will be filled or made storable.
void mapTensor(emulator::DeviceMemory& memory, std::string name, const Layout& layout, const Window& window,
               std::span<const ElementRun> more = {});

void writeMatrix(emulator::DeviceMemory& memory, const Layout& layout, const Matrix& matrix, const Window& window);

/// Maps and fills a tensor of block scales. The matrix has a row for each of `rows` and a column for each block of K.
void uploadBlockScales(emulator::DeviceMemory& memory, std::string name, const ScaleLayout& layout,
                       const Matrix& scales, const Indices& rows, const Indices& batches);

/// Reads consecutive elements of a whole-byte type.
void readElements(const emulator::DeviceMemory& memory, std::uint64_t address, const NumberFormat& format,
                  std::span<double> values);

} // namespace kernelpin::gemm

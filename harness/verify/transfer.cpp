#include "harness/verify/transfer.hpp"

#include <bit>
#include <cstring>

namespace kernelpin::verify {
namespace {

using emulator::DeviceMemory;

static_assert(std::endian::native == std::endian::little, "elements are copied as the device holds them");

/// Elements go to and from a buffer as whole words, so it is one word longer than they are.
constexpr std::size_t spareBytes = sizeof(std::uint64_t);

/// Packs `count` elements, `step` apart, into a stream of bits.
std::span<const std::byte> encode(const NumberFormat& format, const double* first, std::size_t step, std::size_t count,
                                  std::vector<std::byte>& buffer) {
    buffer.assign(format.bytesOf(count) + spareBytes, std::byte{});
    for (std::size_t index = 0; index < count; ++index) {
        std::byte* const at = &buffer[index * format.bits / 8];
        const std::uint64_t word =
            format.encode(first[index * step]) << (index * format.bits % 8) | std::to_integer<std::uint64_t>(*at);
        std::memcpy(at, &word, sizeof word);
    }
    return std::span(buffer).first(buffer.size() - spareBytes);
}

} // namespace

std::vector<Stretch> stretchesOf(const Indices& indices) {
    std::vector<Stretch> stretches;
    for (std::size_t position = 0; position < indices.size(); ++position) {
        if (position == 0 || indices[position] != indices[position - 1] + 1) {
            stretches.push_back({.position = position, .start = indices[position]});
        }
        ++stretches.back().length;
    }
    return stretches;
}

void writeMatrix(DeviceMemory& memory, const Layout& layout, const Matrix& matrix, const Window& window) {
    const NumberFormat& format = formatOf(layout.type);
    const Indices& runs = layout.transposed ? window.rows : window.columns;
    const std::size_t step = layout.transposed ? matrix.rows : 1;
    std::vector<std::byte> buffer;
    for (const Stretch& stretch : stretchesOf(layout.transposed ? window.columns : window.rows)) {
        for (std::size_t batch = 0; batch < matrix.batches; ++batch) {
            for (std::size_t run = 0; run < runs.size(); ++run) {
                const double* const first =
                    layout.transposed ? matrix.column(0, batch) + run : matrix.column(run, batch);
                memory.write(layout.addressOfRun(runs[run], window.batches[batch]) + format.bytesOf(stretch.start),
                             encode(format, first + stretch.position * step, step, stretch.length, buffer));
            }
        }
    }
}

void writeBlockScales(DeviceMemory& memory, const ScaleLayout& layout, const Matrix& scales, const Indices& rows,
                      const Indices& batches) {
    const NumberFormat& format = formatOf(layout.type);
    const std::vector<std::byte> padding(layout.paddedBatchBytes);
    for (std::size_t batch = 0; batch < scales.batches; ++batch) {
        const std::uint64_t start = layout.addressOfRun(0, batches[batch]);
        memory.write(start, padding);
        for (std::size_t block = 0; block < scales.columns; ++block) {
            for (std::size_t row = 0; row < scales.rows; ++row) {
                const auto byte = static_cast<std::byte>(format.encode(scales.column(block, batch)[row]));
                memory.write(start + layout.offsetOf(rows[row], block), {&byte, 1});
            }
        }
    }
}

void readElements(const DeviceMemory& memory, std::uint64_t address, const NumberFormat& format,
                  std::span<double> values) {
    std::vector<std::byte> buffer(values.size() * format.bytes + spareBytes);
    memory.read(address, std::span(buffer).first(buffer.size() - spareBytes));
    for (std::size_t index = 0; index < values.size(); ++index) {
        std::uint64_t word = 0;
        std::memcpy(&word, &buffer[index * format.bytes], sizeof word);
        values[index] = format.decode(word);
    }
}

} // namespace kernelpin::verify

#include "harness/verify/transfer.hpp"

#include <bit>
#include <cstring>

namespace kernelpin::verify {
namespace {

using emulator::DeviceMemory;

static_assert(std::endian::native == std::endian::little, "elements are copied as the device holds them");

/// Elements go to and from a buffer as whole words, so it is one word longer than they are.
constexpr std::size_t spareBytes = sizeof(std::uint64_t);

/// Turns values into the bytes of consecutive elements.
class Packer {
public:
    explicit Packer(const NumberFormat& format) : format_(format) {}

    /// Packs `count` values, `step` apart. The result is valid until the next call.
    std::span<const std::byte> pack(const double* first, std::size_t step, std::size_t count) {
        if (step != 1) {
            gathered_.resize(count);
            for (std::size_t index = 0; index < count; ++index) {
                gathered_[index] = first[index * step];
            }
            first = gathered_.data();
        }
        patterns_.resize(count);
        format_.encode({first, count}, patterns_);
        bytes_.resize(format_.bytesOf(count) + spareBytes);
        switch (format_.bits) {
        case 8: narrow<std::uint8_t>(); break;
        case 16: narrow<std::uint16_t>(); break;
        case 32: narrow<std::uint32_t>(); break;
        case 64: narrow<std::uint64_t>(); break;
        default: joinBits(); break;
        }
        return std::span(bytes_).first(bytes_.size() - spareBytes);
    }

private:
    template <class Element>
    void narrow() {
        std::byte* at = bytes_.data();
        for (const std::uint64_t pattern : std::span(patterns_)) {
            const auto element = static_cast<Element>(pattern);
            std::memcpy(at, &element, sizeof element);
            at += sizeof element;
        }
    }

    void joinBits() {
        bytes_.front() = {};
        for (std::size_t index = 0; index < patterns_.size(); ++index) {
            std::byte* const at = &bytes_[index * format_.bits / 8];
            const std::uint64_t word =
                patterns_[index] << (index * format_.bits % 8) | std::to_integer<std::uint64_t>(*at);
            std::memcpy(at, &word, sizeof word);
        }
    }

    const NumberFormat& format_;
    std::vector<double> gathered_;
    std::vector<std::uint64_t> patterns_;
    std::vector<std::byte> bytes_;
};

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
    Packer packer(format);
    for (const Stretch& stretch : stretchesOf(layout.transposed ? window.columns : window.rows)) {
        for (std::size_t batch = 0; batch < matrix.batches; ++batch) {
            for (std::size_t run = 0; run < runs.size(); ++run) {
                const double* const first =
                    layout.transposed ? matrix.column(0, batch) + run : matrix.column(run, batch);
                memory.write(layout.addressOfRun(runs[run], window.batches[batch]) + format.bytesOf(stretch.start),
                             packer.pack(first + stretch.position * step, step, stretch.length));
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
    std::vector<std::uint64_t> patterns(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        std::memcpy(&patterns[index], &buffer[index * format.bytes], sizeof(std::uint64_t));
    }
    format.decode(patterns, values);
}

} // namespace kernelpin::verify

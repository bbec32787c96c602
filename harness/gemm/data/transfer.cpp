#include "harness/gemm/data/transfer.hpp"

#include <bit>
#include <cstring>

namespace kernelpin::gemm {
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

std::vector<double> interleavedParts(const Matrix& matrix, std::size_t first, std::size_t step, std::size_t count) {
    std::vector<double> parts;
    parts.reserve(2 * count);
    for (std::size_t index = first; index < first + count * step; index += step) {
        parts.insert(parts.end(), {matrix.values[index], matrix.imaginary[index]});
    }
    return parts;
}

/// Whether the tensor is mostly padding, or parts that are not computed.
bool isWorthPacking(const Layout& layout, std::uint64_t elements) {
    constexpr std::uint64_t slack = 1U << 15;
    return layout.bytes > 4 * formatOf(layout.type).bytesOf(elements) + slack;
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

void mapTensor(DeviceMemory& memory, std::string name, const Layout& layout, const Window& window,
               std::span<const ElementRun> more) {
    if (!isWorthPacking(layout, window.rows.size() * window.columns.size() * window.batches.size())) {
        memory.map(std::move(name), layout.base, layout.bytes, emulator::Access::ReadOnly);
        return;
    }
    const NumberFormat& format = formatOf(layout.type);
    const std::vector<Stretch> stretches = stretchesOf(layout.transposed ? window.columns : window.rows);
    std::vector<emulator::Piece> pieces;
    for (const std::uint32_t batch : window.batches) {
        for (const std::uint32_t run : layout.transposed ? window.rows : window.columns) {
            for (const Stretch& stretch : stretches) {
                pieces.push_back({layout.addressOfRun(run, batch) - layout.base + format.bytesOf(stretch.start),
                                  format.bytesOf(stretch.length)});
            }
        }
    }
    for (const ElementRun& run : more) {
        pieces.push_back({layout.addressOfRun(run.column, run.batch) - layout.base + format.bytesOf(run.row),
                          format.bytesOf(run.length)});
    }
    memory.mapSparse(std::move(name), layout.base, layout.bytes, std::move(pieces));
}

void writeMatrix(DeviceMemory& memory, const Layout& layout, const Matrix& matrix, const Window& window) {
    const NumberFormat& format = formatOf(layout.type);
    const Indices& runs = layout.transposed ? window.rows : window.columns;
    const std::size_t step = layout.transposed ? matrix.rows : 1;
    Packer packer(format.part());
    for (const Stretch& stretch : stretchesOf(layout.transposed ? window.columns : window.rows)) {
        for (std::size_t batch = 0; batch < matrix.batches; ++batch) {
            for (std::size_t run = 0; run < runs.size(); ++run) {
                const double* const first =
                    layout.transposed ? matrix.column(0, batch) + run : matrix.column(run, batch);
                const std::uint64_t address =
                    layout.addressOfRun(runs[run], window.batches[batch]) + format.bytesOf(stretch.start);
                if (format.isComplex()) {
                    const std::size_t start = first - matrix.values.data() + stretch.position * step;
                    const std::vector<double> parts = interleavedParts(matrix, start, step, stretch.length);
                    memory.write(address, packer.pack(parts.data(), 1, parts.size()));
                } else {
                    memory.write(address, packer.pack(first + stretch.position * step, step, stretch.length));
                }
            }
        }
    }
}

void uploadBlockScales(DeviceMemory& memory, std::string name, const ScaleLayout& layout, const Matrix& scales,
                       const Indices& rows, const Indices& batches) {
    const NumberFormat& format = formatOf(layout.type);
    Indices paddedRows = rows;
    // The rows beyond the last are padding of a swizzle, if the last tile is here.
    const bool hasLastRow = !rows.empty() && rows.back() + 1 == layout.rows;
    for (std::uint64_t row = layout.rows; hasLastRow && row < layout.paddedRows; ++row) {
        paddedRows.push_back(row);
    }
    const std::size_t blocks = scales.empty() ? 0 : std::max<std::size_t>(scales.columns, layout.paddedBlocks);
    std::vector<emulator::Piece> pieces;
    std::vector<double> values;
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        const std::uint64_t start = layout.addressOfRun(0, batches[batch]) - layout.base;
        for (std::size_t block = 0; block < blocks; ++block) {
            for (std::size_t row = 0; row < paddedRows.size(); ++row) {
                pieces.push_back({start + layout.offsetOf(paddedRows[row], block), 1});
                values.push_back(row < scales.rows && block < scales.columns ? scales.column(block, batch)[row] : 0);
            }
        }
    }
    std::vector<std::uint64_t> patterns(values.size());
    format.encode(values, patterns);
    if (isWorthPacking(layout, pieces.size())) {
        memory.mapSparse(std::move(name), layout.base, layout.bytes, pieces);
    } else {
        memory.map(std::move(name), layout.base, layout.bytes, emulator::Access::ReadOnly);
    }
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const auto byte = static_cast<std::byte>(patterns[index]);
        memory.write(layout.base + pieces[index].offset, {&byte, 1});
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

} // namespace kernelpin::gemm

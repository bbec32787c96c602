#include "harness/gemm/data/swizzle.hpp"

#include <array>

namespace kernelpin::gemm {
namespace {

constexpr std::uint64_t groupLines = 16;
constexpr std::uint64_t runBytes = 16;
constexpr std::uint64_t paddedRuns = 4;

/// In bytes, within a batch.
std::uint64_t offsetOfRun(const Layout& layout, std::uint64_t line, std::uint64_t run) {
    const std::uint64_t runs = *layout.swizzledDepth / swizzledRun(layout.type);
    return ((line / groupLines * runs + run) * groupLines + line % groupLines) * runBytes;
}

std::array<std::byte, runBytes> packRun(const NumberFormat& format, std::span<const std::uint64_t> patterns) {
    unsigned __int128 bits = 0;
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        bits |= static_cast<unsigned __int128>(patterns[index]) << (index * format.bits);
    }
    return std::bit_cast<std::array<std::byte, runBytes>>(bits);
}

} // namespace

std::uint64_t swizzledLines(std::uint64_t lines) {
    return (lines + groupLines - 1) / groupLines * groupLines;
}

std::uint64_t swizzledRun(NumberType type) {
    return 8 * runBytes / formatOf(type).bits;
}

std::uint64_t swizzledDepth(NumberType type, std::uint64_t depth) {
    const std::uint64_t multiple = paddedRuns * swizzledRun(type);
    return (depth + multiple - 1) / multiple * multiple;
}

LineAndDepth unswizzle(const Layout& layout, std::uint64_t element) {
    const std::uint64_t run = swizzledRun(layout.type);
    const std::uint64_t group = groupLines * *layout.swizzledDepth;
    return {.line = element / group * groupLines + element / run % groupLines,
            .k = element % group / (groupLines * run) * run + element % run};
}

void uploadSwizzled(emulator::DeviceMemory& memory, std::string name, const Layout& layout, const Matrix& matrix,
                    Side side, const Indices& lines, std::uint32_t allLines, const Indices& batches) {
    if (layout.base == 0) {
        return;
    }
    const NumberFormat& format = formatOf(layout.type);
    const std::uint64_t run = swizzledRun(layout.type);
    Indices padded = lines;
    const bool hasLastLine = !lines.empty() && lines.back() + 1 == allLines;
    for (std::uint64_t line = allLines; hasLastLine && line < swizzledLines(allLines); ++line) {
        padded.push_back(line);
    }
    std::vector<double> values(swizzledDepth(layout.type, matrix.depth(side)));
    std::vector<std::uint64_t> patterns(values.size());
    std::vector<emulator::Piece> pieces;
    std::vector<std::array<std::byte, runBytes>> contents;
    for (std::size_t batch = 0; batch < matrix.batches; ++batch) {
        const std::uint64_t start = layout.addressOfRun(0, batches[batch]) - layout.base;
        for (std::size_t line = 0; line < padded.size(); ++line) {
            for (std::size_t k = 0; k < matrix.depth(side); ++k) {
                values[k] = line < lines.size() ? matrix.at(side, line, k, batch) : 0;
            }
            format.encode(values, patterns);
            for (std::size_t index = 0; index < values.size() / run; ++index) {
                pieces.push_back({start + offsetOfRun(layout, padded[line], index), runBytes});
                contents.push_back(packRun(format, std::span(patterns).subspan(index * run, run)));
            }
        }
    }
    memory.mapSparse(std::move(name), layout.base, layout.bytes, pieces);
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        memory.write(layout.base + pieces[index].offset, contents[index]);
    }
}

} // namespace kernelpin::gemm

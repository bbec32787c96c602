#include "harness/gemm/oracle/comparison.hpp"

#include "harness/gemm/data/transfer.hpp"
#include "harness/gemm/oracle/reference.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::gemm {
namespace {

using emulator::DeviceMemory;

std::string nameOf(const Element& element) {
    return fmt::format("{}[m={}, n={}, batch={}]", element.output == Output::D ? 'D' : 'E', element.row, element.column,
                       element.batch);
}

std::string nameOf(const Expected& expected) {
    const std::string range = expected.least < expected.most ? fmt::format("{} to {}", expected.least, expected.most)
                                                             : fmt::format("{}", expected.least);
    return expected.orNan ? range + " or nan" : range;
}

/// Counts the elements that are wrong in one way, and keeps the first.
struct Tally {
    std::uint64_t count = 0;
    Element first;
    double value = 0;
    Expected expected;

    void add(const Element& element, double found, const Expected& right) {
        if (count++ == 0) {
            first = element;
            value = found;
            expected = right;
        }
    }
};

/// How much of K reaches a tile of D: all of it, unless a debug setting of Stream-K drops the partial tiles.
std::uint32_t summedDepth(const Contract& contract, const Launch& launch, const Tile& tile) {
    std::uint32_t depth = launch.size.k;
    if (contract.streamK && (contract.streamK->omitsFixUp || contract.streamK->omitsPartialWrites)) {
        for (const std::uint32_t workgroup : workgroupsOf(contract, launch, tile)) {
            for (const Segment& segment : segmentsOf(contract, launch, workgroup)) {
                if (segment.tile == tile && segment.firstTrip != 0) {
                    depth = std::min(depth, segment.firstTrip * contract.k.tile);
                }
            }
        }
    }
    return depth;
}

class OutputComparer {
public:
    OutputComparer(const DeviceProblem& problem, const DeviceMemory& memory)
        : problem_(problem), contract_(problem.contract()), excerpt_(problem.excerpt()), memory_(memory),
          reference_(contract_, problem.launch(), problem.operands()),
          tiles_(tilesOf(contract_, problem.launch().size)) {}

    std::vector<Mismatch> compare() {
        for (std::size_t batch = 0; batch < excerpt_.batches.size(); ++batch) {
            for (std::size_t column = 0; column < excerpt_.columns.size(); ++column) {
                compareColumn(column, batch);
            }
        }
        std::vector<Mismatch> mismatches;
        if (wrong_.count != 0) {
            const std::string message =
                fmt::format("{} is {} but should be {}; {} of {} elements are wrong", nameOf(wrong_.first),
                            wrong_.value, nameOf(wrong_.expected), wrong_.count, total_);
            mismatches.push_back(
                {{.kind = std::string(wrongResult), .message = message, .count = wrong_.count}, wrong_.first});
        }
        if (missing_.count != 0) {
            const std::string message = fmt::format("no defined value was stored to {}; {} of {} elements have none",
                                                    nameOf(missing_.first), missing_.count, total_);
            mismatches.push_back({{.kind = std::string(missingStore), .message = message, .count = missing_.count}});
        }
        return mismatches;
    }

private:
    /// `column` and `batch` are places in the excerpt, which holds the rows of whole tiles.
    void compareColumn(std::size_t column, std::size_t batch) {
        Element first{.column = excerpt_.columns[column], .batch = excerpt_.batches[batch]};
        Tile tile{.n = tileOfColumn(contract_, problem_.launch().size.n, first.column), .batch = first.batch};
        std::span<const double> linear;
        std::optional<std::uint32_t> depth;
        for (std::size_t row = 0; row < excerpt_.rows.size(); row += contract_.m.tile) {
            first.row = excerpt_.rows[row];
            tile.m = first.row / contract_.m.tile;
            const std::uint64_t serial = tiles_.serialOf(tile);
            if (!excerpt_.isWhole() && !std::ranges::binary_search(excerpt_.finishedTiles, serial)) {
                continue;
            }
            if (const std::uint32_t summed = summedDepth(contract_, problem_.launch(), tile); depth != summed) {
                depth = summed;
                linear = reference_.linearColumn(column, batch, depth);
            }
            const auto part = linear.subspan(row, std::min<std::size_t>(contract_.m.tile, linear.size() - row));
            first.output = Output::D;
            compareElements(first, part);
            if (contract_.typeE) {
                first.output = Output::E;
                compareElements(first, part);
            }
        }
    }

    void compareElements(Element element, std::span<const double> linear) {
        const Layout& layout = problem_.layoutOf(element.output);
        const NumberFormat& format = formatOf(layout.type);
        const std::uint64_t address = layout.addressOfRun(element.column, element.batch) + format.bytesOf(element.row);
        found_.resize(linear.size());
        readElements(memory_, address, format, found_);
        const bool allStored = memory_.isDefined(address, linear.size() * format.bytes);
        total_ += linear.size();
        if (allStored && element.output == Output::D && reference_.plainlyAdmits(linear, found_)) {
            return;
        }
        for (std::size_t index = 0; index < linear.size(); ++index, ++element.row) {
            const Expected expected =
                element.output == Output::D ? reference_.finish(linear[index]) : reference_.auxiliary(linear[index]);
            if (!allStored && !memory_.isDefined(address + index * format.bytes, format.bytes)) {
                missing_.add(element, 0, expected);
            } else if (!expected.admits(found_[index])) {
                wrong_.add(element, found_[index], expected);
            }
        }
    }

    const DeviceProblem& problem_;
    const Contract& contract_;
    const Excerpt& excerpt_;
    const DeviceMemory& memory_;
    Reference reference_;
    Tile tiles_;
    std::vector<double> found_;
    Tally missing_;
    Tally wrong_;
    std::uint64_t total_ = 0;
};

/// The next launch counts on zeros, and nothing clears them in between.
std::optional<Finding> checkFlags(const DeviceProblem& problem, const DeviceMemory& memory) {
    const Scratch& flags = problem.placement().flags;
    const std::optional<StreamK>& streamK = problem.contract().streamK;
    const bool someAreNeverTaken =
        streamK && ((streamK->omitsFixUp && !streamK->omitsPartialWrites) || !problem.excerpt().isWhole());
    if (flags.base == 0 || someAreNeverTaken) {
        return std::nullopt;
    }
    for (const emulator::Piece& piece : problem.flagPieces()) {
        std::vector<double> words(piece.length / sizeof(std::uint32_t));
        readElements(memory, flags.base + piece.offset, formatOf(NumberType::I32), words);
        const auto set = std::ranges::find_if(words, [](double word) { return word != 0; });
        if (set != words.end()) {
            return Finding{.kind = std::string(flagLeftSet),
                           .message = fmt::format("{} {} is left at {}, but the next launch needs it to be 0",
                                                  streamK ? "flag" : "counter",
                                                  piece.offset / sizeof(std::uint32_t) + (set - words.begin()), *set)};
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Mismatch> compare(const DeviceProblem& problem, const DeviceMemory& memory) {
    std::vector<Mismatch> mismatches = OutputComparer(problem, memory).compare();
    if (auto finding = checkFlags(problem, memory)) {
        mismatches.push_back({std::move(*finding)});
    }
    return mismatches;
}

} // namespace kernelpin::gemm

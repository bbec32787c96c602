#include "harness/gemm/oracle/comparison.hpp"

#include "harness/gemm/data/transfer.hpp"
#include "harness/gemm/oracle/reference.hpp"
#include "harness/gemm/oracle/rounding_tally.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace kernelpin::gemm {
namespace {

using emulator::DeviceMemory;

std::string nameOf(const Element& element, const Contract& contract) {
    if (element.output == Output::BiasGradient) {
        const bool ofA = contract.summedOperand() != Side::B;
        return fmt::format("{}[{}={}]", nameOf(element.output), ofA ? 'm' : 'n', ofA ? element.row : element.column);
    }
    const std::string place = fmt::format("[m={}, n={}, batch={}]", element.row, element.column, element.batch);
    const std::string_view part = !contract.isComplex() ? "" : (element.isImaginary ? ".imag" : ".real");
    return element.output == Output::Amax ? fmt::format("amax (of D{})", place)
                                          : fmt::format("{}{}{}", nameOf(element.output), place, part);
}

std::string nameOf(const Expected& expected) {
    const std::string range =
        expected.least < expected.most
            ? fmt::format("{} {} {}", expected.least, expected.onlyEnds ? "or" : "to", expected.most)
            : fmt::format("{}", expected.least);
    return expected.orNan ? range + " or nan" : range;
}

/// Counts the elements that are wrong in one way, and keeps the first.
struct Tally {
    std::uint64_t count = 0;
    Element first;
    double value = 0;
    Expected expected;
    std::uint64_t values = 0;

    void add(const Element& element, double found, const Expected& right) {
        Finding::addValue(
            values, {static_cast<std::uint64_t>(element.output), element.row, element.column, element.batch}, found);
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
        for (std::size_t batch = 0; batch < excerpt_.batches.size() && problem_.has(Output::D); ++batch) {
            for (std::size_t column = 0; column < excerpt_.columns.size(); ++column) {
                compareColumn(column, batch);
            }
        }
        std::vector<Mismatch> mismatches;
        report(mismatches);
        if (const auto bias = rounding_.bias(problem_.launch().isSpecial(Special::Kind::DitheredInput))) {
            mismatches.push_back(
                {{.kind = std::string(wrongResult), .message = "its rounding is not stochastic: " + *bias}});
        }
        // Each of these is reported apart, so that a known fault in it hides none in D.
        if (problem_.has(Output::BiasGradient)) {
            contract_.sumsD() ? compareReducedTerms() : compareBiasGradient();
            report(mismatches);
        }
        // Only the last workgroup of all stores amax.
        if (problem_.has(Output::Amax) && excerpt_.isWhole()) {
            compareElement(peak_, amax_);
            report(mismatches);
        }
        return mismatches;
    }

private:
    /// Empties the tallies.
    void report(std::vector<Mismatch>& mismatches) {
        const std::uint64_t total = std::exchange(total_, 0);
        if (const Tally wrong = std::exchange(wrong_, {}); wrong.count != 0) {
            const std::string message =
                fmt::format("{} is {} but should be {}; {} of {} elements are wrong", nameOf(wrong.first, contract_),
                            wrong.value, nameOf(wrong.expected), wrong.count, total);
            mismatches.push_back(
                {{.kind = std::string(wrongResult), .message = message, .count = wrong.count, .values = wrong.values},
                 wrong.first});
        }
        if (const Tally missing = std::exchange(missing_, {}); missing.count != 0) {
            const std::string message = fmt::format("no defined value was stored to {}; {} of {} elements have none",
                                                    nameOf(missing.first, contract_), missing.count, total);
            mismatches.push_back({{.kind = std::string(missingStore),
                                   .message = message,
                                   .count = missing.count,
                                   .values = missing.values}});
        }
    }

    bool isFinished(const Tile& tile) const {
        return excerpt_.isWhole() || std::ranges::binary_search(excerpt_.finishedTiles, tiles_.serialOf(tile));
    }

    void compareElement(const Element& element, const Expected& expected) {
        const NumberFormat& format = formatOf(problem_.layoutOf(element.output).type);
        const std::uint64_t address = problem_.addressOf(element);
        double found = 0;
        readElements(memory_, address, format, {&found, 1});
        ++total_;
        judge(element, expected, found, memory_.isDefined(address, format.bytes));
    }

    bool judge(const Element& element, const Expected& expected, double found, bool isStored) {
        const bool isRight = isStored && expected.admits(found);
        if (!isRight) {
            (isStored ? wrong_ : missing_).add(element, found, expected);
        }
        return isRight;
    }

    /// The first column of tiles sums A, and the first row B.
    void compareBiasGradient() {
        const bool ofA = contract_.summedOperand() == Side::A;
        const Indices& lines = ofA ? excerpt_.rows : excerpt_.columns;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const Element element{Output::BiasGradient, ofA ? lines[line] : 0, ofA ? 0 : lines[line]};
            if (isFinished({element.row / contract_.m.tile,
                            tileOfColumn(contract_, problem_.launch().size.n, element.column)})) {
                compareElement(element, reference_.biasGradient(line));
            }
        }
    }

    /// The host has only the first batch summed.
    void compareReducedTerms() {
        const NumberFormat& format = formatOf(contract_.typeCompute);
        const std::size_t columns = excerpt_.columns.size();
        for (const Stretch& rows : stretchesOf(excerpt_.rows)) {
            Matrix all(rows.length, columns, 1);
            for (std::uint32_t column = 0; column < columns; ++column) {
                readElements(memory_, problem_.addressOf({Output::BiasTerms, rows.start, column}), format,
                             {all.column(column, 0), rows.length});
            }
            std::vector<double> terms(columns);
            for (std::uint32_t row = 0; row < rows.length; ++row) {
                for (std::size_t column = 0; column < columns; ++column) {
                    terms[column] = all.column(column, 0)[row];
                }
                compareElement({Output::BiasGradient, rows.start + row}, reference_.biasGradient(terms));
            }
        }
    }

    void raiseAmax(Element element, std::span<const double> linear, std::span<const double> e) {
        element.output = Output::Amax;
        for (std::size_t index = 0; index < linear.size(); ++index, ++element.row) {
            const Expected magnitude = reference_.magnitude(linear[index], e.empty() ? 0 : e[index]);
            peak_ = magnitude.most > amax_.most ? element : peak_;
            amax_ = {std::max(amax_.least, magnitude.least), std::max(amax_.most, magnitude.most)};
        }
    }

    /// `column` and `batch` are places in the excerpt, which holds the rows of whole tiles.
    void compareColumn(std::size_t column, std::size_t batch) {
        Element first{.column = excerpt_.columns[column], .batch = excerpt_.batches[batch]};
        Tile tile{.n = tileOfColumn(contract_, problem_.launch().size.n, first.column), .batch = first.batch};
        const std::span<const double> inputE = reference_.inputE(column, batch);
        std::span<const double> linear;
        std::optional<std::uint32_t> depth;
        for (std::size_t row = 0; row < excerpt_.rows.size(); row += contract_.m.tile) {
            first.row = excerpt_.rows[row];
            tile.m = first.row / contract_.m.tile;
            if (!isFinished(tile)) {
                continue;
            }
            if (const std::uint32_t summed = summedDepth(contract_, problem_.launch(), tile); depth != summed) {
                depth = summed;
                linear = reference_.linearColumn(column, batch, depth);
            }
            const std::size_t parts = formatOf(contract_.typeD).parts();
            const std::size_t rows = std::min<std::size_t>(contract_.m.tile, excerpt_.rows.size() - row);
            const auto part = linear.subspan(parts * row, parts * rows);
            const auto e = inputE.empty() ? inputE : inputE.subspan(row, part.size());
            for (const Output output : {Output::D, Output::E, Output::BiasTerms}) {
                if (problem_.has(output)) {
                    first.output = output;
                    compareElements(first, part, e);
                }
            }
            if (problem_.has(Output::Amax)) {
                raiseAmax(first, part, e);
            }
        }
    }

    Expected expectedOf(Output output, double linear, double e) const {
        if (output == Output::E) {
            return reference_.auxiliary(linear);
        }
        return output == Output::D ? reference_.finish(linear, e) : reference_.biasTerm(linear, e);
    }

    void compareElements(Element element, std::span<const double> linear, std::span<const double> e) {
        const NumberFormat& format = formatOf(problem_.layoutOf(element.output).type).part();
        const std::uint64_t address = problem_.addressOf(element);
        found_.resize(linear.size());
        readElements(memory_, address, format, found_);
        const bool allStored = memory_.isDefined(address, linear.size() * format.bytes);
        total_ += linear.size();
        if (allStored && element.output == Output::D && reference_.plainlyAdmits(linear, found_)) {
            return;
        }
        for (std::size_t index = 0; index < linear.size(); ++index) {
            const Expected expected = expectedOf(element.output, linear[index], e.empty() ? 0 : e[index]);
            const bool isStored = allStored || memory_.isDefined(address + index * format.bytes, format.bytes);
            if (judge(element, expected, found_[index], isStored) && element.output == Output::D &&
                problem_.launch().isDithered()) {
                rounding_.add(linear[index], expected, found_[index]);
            }
            element.isImaginary = contract_.isComplex() && !element.isImaginary;
            element.row += element.isImaginary ? 0 : 1;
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
    RoundingTally rounding_;
    Expected amax_;
    Element peak_{Output::Amax};
};

std::optional<Finding> checkAmaxCounter(const DeviceProblem& problem, const DeviceMemory& memory) {
    double count = 0;
    if (problem.has(Output::Amax) && problem.excerpt().isWhole()) {
        readElements(memory, problem.placement().amaxCounter.base, formatOf(NumberType::I32), {&count, 1});
    }
    if (count == 0) {
        return std::nullopt;
    }
    return Finding{.kind = std::string(flagLeftSet),
                   .message = fmt::format("amax's counter is left at {}, but the next launch needs it to be 0", count)};
}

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
    for (const auto& finding : {checkFlags(problem, memory), checkAmaxCounter(problem, memory)}) {
        if (finding) {
            mismatches.push_back({*finding});
        }
    }
    return mismatches;
}

} // namespace kernelpin::gemm

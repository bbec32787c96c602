#include "harness/gemm/data/edge_values.hpp"

#include "harness/run/random.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>

namespace kernelpin::gemm {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// A dense line has at most so many values, which is all that a binade of an 8-bit type has.
constexpr std::size_t lineValues = 16;

bool isNarrow(const NumberFormat& format) {
    return format.bits <= 8;
}

std::vector<double> nansOf(const NumberFormat& format) {
    const std::uint64_t sign = std::uint64_t{1} << (format.bits - 1);
    const std::uint64_t quiet = std::uint64_t{1} << (format.precision - 2);
    const std::uint64_t exponent = format.encode(infinity);
    std::vector<double> nans;
    for (const std::uint64_t rest :
         {quiet, 2 * quiet - 1, sign | (2 * quiet - 1), std::uint64_t{1}, sign | (quiet - 1)}) {
        nans.push_back(format.decode(exponent | rest));
    }
    return nans;
}

bool isNarrowed(const Input& input) {
    return input.multiplied.largest < input.stored.largest || input.multiplied.precision < input.stored.precision;
}

/// Of an input's two types, the one with less range.
const NumberFormat& narrowerOf(const Input& input) {
    return input.multiplied.largest < input.stored.largest ? input.multiplied : input.stored;
}

/// The finite codes, a binade to a line. The zeros and subnormals share one.
std::vector<FactorLine> linesOfCodes(const NumberFormat& format) {
    std::map<int, FactorLine> binades;
    std::vector<FactorLine> lines;
    int index = 0;
    for (const double value : edgeValues(format)) {
        if (format.isInteger()) {
            binades[index++ % lineValues].values.push_back(value);
        } else if (std::isfinite(value)) {
            binades[std::max(std::ilogb(value), format.minExponent - 1)].values.push_back(value);
        }
        if (!std::isfinite(value) || std::abs(value) >= format.largest) {
            lines.push_back({{value}, true});
        }
    }
    for (auto& [exponent, line] : binades) {
        lines.push_back(std::move(line));
    }
    return lines;
}

/// Dense lines at both ends of the range, with `bits` significant bits, and a line for each edge value.
std::vector<FactorLine> linesOfEdges(const NumberFormat& format, int bits) {
    Random random;
    const auto dense = [&](int unitExponent, int drawnBits, double leading) {
        FactorLine line;
        for (std::size_t index = 0; index < lineValues; ++index) {
            const double drawn = random.draw(drawnBits);
            line.values.push_back(std::ldexp(drawn + std::copysign(leading, drawn), unitExponent));
        }
        return line;
    };
    const double leadingBit = std::ldexp(1, bits - 1);
    std::vector<FactorLine> lines{dense(format.leastExponent(), bits - 1, 0),
                                  dense(format.minExponent - bits + 1, bits - 1, 0),
                                  dense(format.minExponent - bits + 1, bits - 1, leadingBit),
                                  dense(format.greatestExponent() - bits + 1, bits - 1, leadingBit)};
    for (const double value : edgeValues(format)) {
        if (!std::isfinite(value) || std::abs(value) == format.largest || value == format.leastStep()) {
            lines.push_back({{value}, true});
        }
    }
    return lines;
}

/// A value next to an f32 that is exactly the sum of two bf16, whether the first is found by rounding or by truncation.
double heldByTwoBf16(double value) {
    const NumberFormat& bf16 = formatOf(NumberType::Bf16);
    if (value == 0 || !std::isfinite(value)) {
        return std::isnan(value) ? std::copysign(everyPayloadBit, value) : value;
    }
    const double step = std::ldexp(1, std::max(std::ilogb(value) + 1 - twoBf16Precision, bf16.leastExponent()));
    return std::copysign(std::clamp(std::floor(std::abs(value) / step) * step, step, bf16.largest), value);
}

} // namespace

std::vector<double> edgeValues(const NumberFormat& format) {
    std::vector<double> values;
    if (isNarrow(format)) {
        for (std::uint64_t code = 0; code < 1U << format.bits; ++code) {
            values.push_back(format.decode(code));
        }
        return values;
    }
    if (format.isInteger()) {
        return {0, 1, -1, 0x8000, -0x1'0000, 0x80'0000, -0x100'0001, format.largest, -format.largest - 1};
    }
    const double normal = std::ldexp(1, format.minExponent);
    values = nansOf(format);
    for (const double magnitude :
         {0.0, format.leastStep(), normal - format.leastStep(), normal, format.largest, infinity}) {
        values.insert(values.end(), {magnitude, -magnitude});
    }
    return values;
}

std::vector<double> valuesAcrossRange(const NumberFormat& format) {
    std::vector<double> values = edgeValues(format);
    Random random;
    const int step = format.type == NumberType::F64 ? 8 : 1;
    const int bits = std::min(format.precision, 8);
    for (int exponent = format.leastExponent(); !isNarrow(format) && exponent <= format.greatestExponent();
         exponent += step) {
        for (const double sign : {1, -1}) {
            const double fraction = std::ldexp(std::abs(random.draw(bits - 1)), 1 - bits);
            values.push_back(format.round(sign * std::ldexp(1 + fraction, exponent)));
        }
    }
    return values;
}

int factorParts(const Contract& contract, Side side) {
    constexpr int widestPart = 64;
    const Input input(contract, side);
    if (input.multiplied.isInteger() && !input.stored.isInteger()) {
        return 0;
    }
    const NumberFormat& format = narrowerOf(input);
    return format.greatestExponent() - format.leastExponent() > widestPart ? 2 : 1;
}

std::vector<FactorLine> factorLines(const Contract& contract, Side side, int part, std::uint32_t depth) {
    const Input input(contract, side);
    const NumberFormat& format = narrowerOf(input);
    const int sumBits = formatOf(contract.typeCompute).precision - static_cast<int>(std::bit_width(depth));
    std::vector<FactorLine> lines = isNarrow(format) || format.isInteger()
                                        ? linesOfCodes(format)
                                        : linesOfEdges(format, std::clamp(sumBits, 2, input.precision));
    lines.push_back({{0.0, -0.0}});
    lines.push_back({{infinity}});
    // Not every kernel says how it narrows a value that the multiplier's type lacks.
    const bool takesAny = contract.promises.narrowing || !isNarrowed(input);
    if (takesAny && format.type != input.stored.type) {
        const auto own = isNarrow(input.stored) ? linesOfCodes(input.stored) : linesOfEdges(input.stored, 2);
        std::ranges::copy_if(own, std::back_inserter(lines), &FactorLine::isLone);
    }

    const bool hasParts = factorParts(contract, side) > 1;
    for (FactorLine& line : lines) {
        for (double& value : line.values) {
            // The multiplier ignores the low bits, and takes a NaN that has no others for an infinity.
            constexpr std::uint64_t ignoredByXf32 = (1U << (24 - xf32Precision)) - 1;
            value = contract.xf32 ? format.decode(format.encode(value) & ~ignoredByXf32) : value;
            value = contract.features.xf32ByBf16 ? heldByTwoBf16(value) : value;
        }
        std::erase_if(line.values, [&](double value) {
            const double multiplied = input.multiplied.round(value);
            const bool isStored = std::isnan(value)
                                      ? input.stored.hasNan()
                                      : input.stored.round(value) == value ||
                                            (std::isinf(value) && input.stored.family == NumberFormat::Family::Ieee);
            const bool roundsAtRandom = input.isDithered && std::abs(value) < input.multiplied.largest;
            return !isStored || (multiplied != value && (!takesAny || roundsAtRandom)) ||
                   (hasParts && (std::abs(value) < 1) != (part == 0)) ||
                   (contract.flushing.hitsFactorsOf(input.multiplied.type) && input.multiplied.isSubnormal(multiplied));
        });
    }
    std::erase_if(lines, [](const FactorLine& line) { return line.values.empty(); });
    return lines;
}

std::vector<FactorLine> narrowedLines(const Contract& contract, Side side) {
    const Input input(contract, side);
    if (!isNarrowed(input) || !input.stored.hasNan() || !input.multiplied.hasNan()) {
        return {};
    }
    // An odd period takes each kind of line to every lane.
    constexpr std::size_t period = 5;
    std::vector<FactorLine> lines(period, {{everyPayloadBit}, true});
    lines.front() = {{1, -1}};
    if (input.saturates()) {
        lines.front() = {{input.stored.largest, -input.stored.largest}};
    }
    return lines;
}

} // namespace kernelpin::gemm

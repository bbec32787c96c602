// A special value must reach D unmixed with values of another size, or rounding would hide it and make the result
// depend on the order of the sum. So one operand holds them, a kind to a line, and the others are zeros and powers
// of 2.
#include "harness/gemm/data/special_operands.hpp"

#include "harness/gemm/data/edge_values.hpp"
#include "harness/gemm/data/feature_operands.hpp"
#include "harness/run/random.hpp"
#include "harness/support/hash.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kernelpin::gemm {
namespace {

using Kind = Special::Kind;

/// Exponents of 2.
struct Range {
    int least = 0;
    int most = 0;

    int width() const { return most - least + 1; }
    /// The `index`th of `count` even steps from one end to the other.
    int step(std::size_t index, std::size_t count) const {
        return count < 2 ? most : least + static_cast<int>((most - least) * index / (count - 1));
    }
};

/// The powers of 2 that are normal in both of an input's types.
Range normalRangeOf(const Input& input) {
    return {std::max(input.stored.minExponent, input.multiplied.minExponent),
            std::min(input.stored.greatestExponent(), input.multiplied.greatestExponent())};
}

/// The same, narrowed so that the product of two is normal in f32, or in f16 where that is the compute type.
Range factorRangeOf(const Contract& contract, Side side) {
    const int reach = contract.typeCompute == NumberType::F16 ? 6 : 62;
    const Range range = normalRangeOf(Input(contract, side));
    return {std::max(range.least, -reach), std::min(range.most, reach)};
}

Range productRangeOf(const Contract& contract) {
    const Range a = factorRangeOf(contract, Side::A);
    const Range b = factorRangeOf(contract, Side::B);
    return {a.least + b.least, a.most + b.most};
}

/// What an activation is given. Floats go one binade further, to infinity; integers stop short, since they would wrap.
Range sweptRangeOf(const Contract& contract) {
    constexpr int integerHeadroom = 3;
    const NumberFormat& compute = formatOf(contract.typeCompute);
    return {contract.losesSubnormalResults() ? compute.minExponent : compute.leastExponent(),
            compute.greatestExponent() + (compute.isInteger() ? -integerHeadroom : 1)};
}

class SpecialMaker {
public:
    SpecialMaker(const Contract& contract, const Launch& launch)
        : contract_(contract), launch_(launch), size_(launch.size), side_(launch.special.side),
          compute_(formatOf(contract.typeCompute)), random_{support::hash64(launch.name)} {}

    Operands make() {
        operands_.rows = size_.m;
        if (launch_.readsAB()) {
            operands_.a = Matrix(size_.m, size_.k, 1);
            operands_.b = Matrix(size_.k, size_.n, 1);
            for (const Side side : {Side::A, Side::B}) {
                if (const auto& scaling = scalingOf(side)) {
                    scalesOf(side) = filled(linesOf(side), scaling->blocksOver(size_.k), {1});
                }
            }
        }
        switch (launch_.special.kind) {
        case Kind::Factor: makeFactor(factorLines(contract_, side_, launch_.special.part, size_.k)); break;
        case Kind::Narrowed: makeFactor(narrowedLines(contract_, side_)); break;
        case Kind::BlockScales:
        case Kind::ExtremeScales: makeBlockScales(); break;
        case Kind::Addend: makeAddend(); break;
        case Kind::Bias:
            operands_.bias = filled(vectorLength(), 1, computable(edgeValues(formatOf(launch_.biasType))));
            break;
        case Kind::ScaleAlphaVec:
        case Kind::ScaleVector: makeScaleVectors(); break;
        case Kind::Scalars: makeScalars(); break;
        case Kind::TinyTerms: makeTinyTerms(); break;
        case Kind::Products: makeProducts(); break;
        default: operands_ = makeProbeOperands(contract_, launch_); break;
        }
        makeActivationArguments();
        return std::move(operands_);
    }

private:
    std::size_t linesOf(Side side) const { return side == Side::A ? size_.m : size_.n; }
    std::size_t vectorLength() const { return launch_.vectorsAlongN ? size_.n : size_.m; }
    Matrix& scalesOf(Side side) { return side == Side::A ? operands_.blockScalesA : operands_.blockScalesB; }
    const std::optional<BlockScaling>& scalingOf(Side side) const {
        return side == Side::A ? contract_.blockScalingA : contract_.blockScalingB;
    }

    /// Element k of a row of A, or of a column of B.
    double& at(Side side, std::size_t line, std::size_t k) {
        return (side == Side::A ? operands_.a : operands_.b).at(side, line, k);
    }

    double withAnySign(double value) { return random_() % 2 == 0 ? value : -value; }

    /// The values in turn. Each round starts one further on, so that a value does not keep to a row.
    static Matrix filled(std::size_t rows, std::size_t columns, const std::vector<double>& values) {
        Matrix matrix(rows, columns, 1);
        for (std::size_t index = 0; index < matrix.values.size(); ++index) {
            matrix.values[index] = values[(index + index / values.size()) % values.size()];
        }
        return matrix;
    }

    /// Leaves out what the compute type would round, or the target may flush.
    std::vector<double> computable(std::vector<double> values) const {
        std::erase_if(values, [&](double value) {
            const bool isHeld = std::isnan(value) ? compute_.hasNan() : compute_.round(value) == value;
            return !isHeld || (contract_.losesSubnormalResults() && compute_.isSubnormal(value));
        });
        return values;
    }

    /// The exponents of the least step and the greatest value that the lines give the multiplier.
    static Range rangeOf(const std::vector<FactorLine>& lines, const Input& input) {
        Range range{INT32_MAX, INT32_MIN};
        for (const FactorLine& line : lines) {
            for (const double stored : line.values) {
                if (const double value = input.multiplied.round(stored); value != 0 && std::isfinite(value)) {
                    const int exponent = std::ilogb(value);
                    const int step =
                        std::max(exponent - input.multiplied.precision + 1, input.multiplied.leastExponent());
                    range = {std::min(range.least, step), std::max(range.most, exponent)};
                }
            }
        }
        return range.least <= range.most ? range : Range();
    }

    void makeFactor(const std::vector<FactorLine>& lines) {
        const Input input(contract_, side_);
        const Range values = rangeOf(lines, input);
        const bool sumsFlush =
            contract_.flushing.hitsFactorsOf(input.multiplied.type) || contract_.losesSubnormalResults();
        // With these cofactors, no product loses a bit and no partial sum overflows.
        const Range held = normalRangeOf(Input(contract_, otherSide(side_)));
        Range safe{std::max(held.least, (sumsFlush ? compute_.minExponent : compute_.leastExponent()) - values.least),
                   std::min(held.most,
                            compute_.greatestExponent() - static_cast<int>(std::bit_width(size_.k)) - values.most - 1)};
        const bool hasRoom = safe.least <= safe.most;
        safe = hasRoom ? safe : Range();
        for (std::size_t index = 0; index < linesOf(side_); ++index) {
            const FactorLine& line = lines[index % lines.size()];
            const std::size_t start = random_() % size_.k;
            for (std::size_t k = 0; k < size_.k; ++k) {
                const bool isSet = (hasRoom && !line.isLone) || k == start;
                at(side_, index, k) = isSet ? line.values[(start + k) % line.values.size()] : 0;
            }
        }
        makeCofactors(values, safe);
        operands_.alpha = side_ == Side::A ? 1 : -1;
    }

    /// Each line is one power of 2, which brings some of the values near 1, where any type of D shows them. The lines
    /// are in turn positive, of mixed signs, half zeros and mostly zeros.
    void makeCofactors(const Range& values, const Range& safe) {
        constexpr std::array<std::uint64_t, 4> sparseness{1, 1, 2, 16};
        constexpr int aim = 2;
        const Side side = otherSide(side_);
        const std::size_t count = linesOf(side);
        for (std::size_t line = 0; line < count; ++line) {
            const int wanted = line % 5 == 4 ? 0 : aim - values.step(line, count);
            const double magnitude = std::ldexp(1, std::clamp(wanted, safe.least, safe.most));
            const bool hasSignedZero = Input(contract_, side).stored.family != NumberFormat::Family::Fnuz;
            for (std::size_t k = 0; k < size_.k; ++k) {
                const double value = random_() % sparseness[line % sparseness.size()] == 0 ? magnitude : 0;
                at(side, line, k) =
                    line % sparseness.size() == 0 || (value == 0 && !hasSignedZero) ? value : withAnySign(value);
            }
        }
    }

    /// Each line of the other side picks one element of one block, with a scale that cancels that block's.
    void makeBlockScales() {
        const Side other = otherSide(side_);
        const BlockScaling& scaling = *scalingOf(side_);
        const std::size_t stride = std::max(scaling.block, scalingOf(other) ? scalingOf(other)->block : 1);
        const std::size_t blocks = std::max<std::size_t>(size_.k / stride, 1);
        Matrix& scales = scalesOf(side_);
        for (std::size_t line = 0; line < linesOf(side_); ++line) {
            for (std::size_t k = 0; k < size_.k; ++k) {
                at(side_, line, k) = withAnySign(random_() % 2 == 0 ? 1 : 0.5);
            }
            for (std::size_t block = 0; block < scales.columns; ++block) {
                scales.column(block, 0)[line] = blockScale(scaling, line, block * scaling.block / stride);
            }
            // It spoils its whole line.
            if (launch_.special.kind == Kind::ExtremeScales && line % 5 == 4) {
                scales.column(random_() % scales.columns, 0)[line] = everyPayloadBit;
            }
        }
        for (std::size_t line = 0; line < linesOf(other); ++line) {
            at(other, line, (line % blocks * stride + random_() % stride) % size_.k) = withAnySign(1);
            for (std::size_t block = 0; block < scalesOf(other).columns; ++block) {
                const NumberFormat& format = formatOf(scalingOf(other)->type);
                const double cancelled =
                    blockScale(scaling, scaleWindows / 2 + line % 2, block * scalingOf(other)->block / stride);
                const int exponent = cancelled == 0 ? INT32_MAX : -std::ilogb(cancelled);
                scalesOf(other).column(block, 0)[line] =
                    std::clamp(std::ldexp(1, std::min(exponent, 1000)), format.decode(format.precision == 1 ? 0 : 1),
                               format.largest);
            }
        }
    }

    /// The lines of a block have neighbouring codes.
    double blockScale(const BlockScaling& scaling, std::size_t line, std::size_t block) const {
        const NumberFormat& format = formatOf(scaling.type);
        const std::uint64_t top = format.encode(format.largest);
        if (launch_.special.kind == Kind::ExtremeScales) {
            return format.decode((block % 2 == 0) == (side_ == Side::A) ? line % 2 : top - line % 2);
        }
        const std::uint64_t window = top / scaleWindows + 1;
        return format.decode(std::min(block % scaleWindows * window + line % window, top));
    }

    void makeAddend() {
        std::vector<double> values = computable(valuesAcrossRange(formatOf(contract_.typeD)));
        if (launch_.activation != Activation::None && compute_.isInteger()) {
            std::erase_if(values, [&](double value) { return std::ilogb(value) > sweptRangeOf(contract_).most; });
        }
        operands_.c = filled(size_.m, size_.n, values);
        operands_.beta = compute_.isInteger() ? 1 : -1;
    }

    /// Every sum is one product, of these two.
    void makeEqualSums(double a, double b) {
        std::fill_n(operands_.a.column(0, 0), size_.m, a);
        for (std::size_t column = 0; column < size_.n; ++column) {
            at(Side::B, column, 0) = b;
        }
    }

    void makeScaleVectors() {
        makeEqualSums(1, 1);
        std::vector<double> values = computable(edgeValues(compute_));
        if (contract_.addsAtomically()) {
            // A slice with nothing to add would scale its zero by it.
            std::erase_if(values, [](double value) { return std::isinf(value); });
        }
        if (launch_.special.kind == Kind::ScaleAlphaVec) {
            operands_.scaleAlphaVec = filled(vectorLength(), 1, values);
            return;
        }
        operands_.scaleA = filled(size_.m, 1, side_ == Side::A ? values : std::vector{1.0});
        operands_.scaleB = filled(size_.n, 1, side_ == Side::B ? values : std::vector{1.0});
    }

    /// Values that a careless test takes for 0 or 1. Even columns show alpha, and odd ones beta.
    void makeScalars() {
        constexpr std::uint64_t equalWords = 0x3FF0'0000'3FF0'0000;
        const std::array values{compute_.leastStep(), 1 + std::ldexp(1, 1 - compute_.precision),
                                std::bit_cast<double>(equalWords), 2.0};
        const auto lifted = [&](int exponent) { return launch_.special.part == 0 ? std::ldexp(1, exponent) : 1; };
        makeEqualSums(lifted(factorRangeOf(contract_, Side::A).most), lifted(factorRangeOf(contract_, Side::B).most));
        operands_.alpha = values.at(launch_.special.part);
        if (launch_.readsC()) {
            operands_.beta = operands_.alpha;
            operands_.c = Matrix(size_.m, size_.n, 1);
            for (std::size_t column = 1; column < size_.n; column += 2) {
                at(Side::B, column, 0) = 0;
                std::fill_n(operands_.c.column(column, 0), size_.m,
                            lifted(formatOf(contract_.typeD).greatestExponent()));
            }
        }
        // Any factor but 0 lets a NaN through, even to a D in which all else rounds to 0.
        if (launch_.special.part == 0 && contract_.promises.specialValues && formatOf(contract_.typeD).hasNan() &&
            size_.m > 2) {
            if (const Input a(contract_, Side::A); a.stored.hasNan() && a.multiplied.hasNan()) {
                at(Side::A, 0, 0) = everyPayloadBit;
            }
            if (launch_.readsC()) {
                operands_.c.column(0, 0)[1] = everyPayloadBit;
            }
        }
    }

    /// Even columns show alpha times a sum, and odd ones beta times C. No result is subnormal.
    void makeTinyTerms() {
        const double leastNormal = std::ldexp(1, compute_.minExponent);
        const bool hasFactors = contract_.scaleAlphaVec != Along::Nothing;
        // A conversion kernel adds the bias after the atomics, which have then flushed a subnormal beta * C.
        const bool hasBias = contract_.addsBias() && !contract_.hasConversionKernel() &&
                             formatOf(launch_.biasType).round(leastNormal) == leastNormal;
        makeEqualSums(1, hasFactors ? 1 : 0);
        operands_.alpha = leastNormal / 4;
        if (hasFactors) {
            operands_.scaleAlphaVec = filled(vectorLength(), 1, {std::ldexp(1, compute_.precision / 2)});
        }
        if (hasBias) {
            operands_.bias = filled(vectorLength(), 1, {leastNormal});
        }
        if (launch_.readsC()) {
            operands_.beta = operands_.alpha;
            operands_.c = Matrix(size_.m, size_.n, 1);
            for (std::size_t column = 1; column < size_.n; column += 2) {
                at(Side::B, column, 0) = 0;
                std::fill_n(operands_.c.column(column, 0), size_.m, hasBias ? 1 : 0);
            }
        }
    }

    /// One product for each element: the rows of A and the columns of B each climb through their type's range, and
    /// alpha moves the products to this launch's part of the compute type's.
    void makeProducts() {
        const Range swept = sweptRangeOf(contract_);
        const Range products = productRangeOf(contract_);
        const int parts = productParts(contract_);
        const Range shifts{swept.least - products.least, swept.most - products.most};
        // The curves bend between 2^-12 and 2^7, so the middle part always has that.
        constexpr int bendsUpTo = 7;
        const int part = launch_.special.part;
        int shift = shifts.step(part, parts);
        if (parts > 2 && part == parts / 2 && !compute_.isInteger()) {
            shift = std::max(shift, bendsUpTo - products.most);
        }
        operands_.alpha = std::ldexp(1, std::clamp(shift, compute_.leastExponent(), compute_.greatestExponent()));

        const Range rangeA = factorRangeOf(contract_, Side::A);
        const Range rangeB = factorRangeOf(contract_, Side::B);
        for (std::size_t row = 0; row < size_.m; ++row) {
            // Each four rows have both signs of two neighbouring binades, which fill the gaps between the columns.
            const int exponent = Range{rangeA.least, rangeA.most - 1}.step(row / 4, (size_.m + 3) / 4) + row / 2 % 2;
            at(Side::A, row, 0) = std::ldexp(row % 2 == 0 ? 1 : -1, exponent);
        }
        const Input b(contract_, Side::B);
        for (std::size_t column = 0; column < size_.n; ++column) {
            const int exponent = rangeB.step(column, size_.n);
            const bool hasFraction = column % 3 == 1 && (!b.stored.isInteger() || exponent != 0);
            at(Side::B, column, 0) = std::ldexp(hasFraction ? 1.5 : 1, exponent);
        }
        const Input a(contract_, Side::A);
        if (size_.m > 2 && a.stored.hasNan() && a.multiplied.hasNan() && part == 0) {
            at(Side::A, size_.m / 2, 0) = everyPayloadBit;
        }
    }

    void makeActivationArguments() {
        const bool isInteger = compute_.isInteger();
        switch (launch_.activation) {
        case Activation::ClippedRelu: operands_.activationArguments = {isInteger ? 2 : 0.125, 96}; break;
        case Activation::CappedRelu: operands_.activationArguments = {-96, -2}; break; // The cap is below its zero.
        case Activation::Clamp: operands_.activationArguments = {-3, 96}; break;
        case Activation::Tanh: operands_.activationArguments = {0.75, 96}; break;
        default: operands_.activationArguments = {isInteger ? -3 : 0.375, 7}; break;
        }
    }

    const Contract& contract_;
    const Launch& launch_;
    const Size& size_;
    Side side_;
    const NumberFormat& compute_;
    Random random_;
    Operands operands_;
};

} // namespace

bool showsLeastScalars(const Contract& contract) {
    const NumberFormat& compute = formatOf(contract.typeCompute);
    const NumberFormat& output = formatOf(contract.typeD);
    const bool liftsToNormal = compute.leastExponent() + productRangeOf(contract).most >= compute.minExponent;
    return (output.minExponent == compute.minExponent || (contract.promises.specialValues && output.hasNan())) &&
           (liftsToNormal || !contract.losesSubnormalResults());
}

int productParts(const Contract& contract) {
    constexpr int mostParts = 7;
    const int width = productRangeOf(contract).width();
    return std::min((sweptRangeOf(contract).width() + width - 1) / width, mostParts);
}

Operands makeSpecialOperands(const Contract& contract, const Launch& launch) {
    Operands operands = SpecialMaker(contract, launch).make();
    operands.alpha = launch.alpha == Alpha::Zero ? 0 : operands.alpha;
    return operands;
}

} // namespace kernelpin::gemm

#include "harness/gemm/oracle/reference.hpp"

#include "harness/gemm/oracle/complex_reference.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace kernelpin::gemm {
namespace {

double scalarOrOne(const Matrix& scale) {
    return scale.empty() ? 1 : scale.values.front();
}

void scaleBy(std::span<double> sums, const Matrix& factors, bool alongN, std::size_t column) {
    for (std::size_t row = 0; row < sums.size() && !factors.empty(); ++row) {
        sums[row] *= factors.values[factors.rows == 1 ? 0 : (alongN ? column : row)];
    }
}

double convert(const NumberFormat& format, double value) {
    // TensileLite truncates to i32, though it rounds to i8.
    return format.round(format.type == NumberType::I32 ? std::trunc(value) : value);
}

/// What stochastic rounding may give: the nearest values that are no greater and no less.
std::array<double, 2> neighboursOf(const NumberFormat& format, double value) {
    if (value == 0 || !std::isfinite(value)) {
        return {format.round(value), format.round(value)};
    }
    const double step = std::ldexp(1, std::max(std::ilogb(value), format.minExponent) - format.precision + 1);
    return {format.round(std::floor(value / step) * step), format.round(std::ceil(value / step) * step)};
}

bool facesNonFinite(const Contract& contract, const Operands& operands) {
    const std::optional<Side> sparse = contract.features.sparse;
    return sparse && !std::ranges::all_of((sparse == Side::A ? operands.b : operands.a).values,
                                          [](double value) { return std::isfinite(value); });
}

Matrix multipliedInput(const Contract& contract, const Launch& launch, const Operands& operands, Side side) {
    const bool isA = side == Side::A;
    const auto& type = isA ? contract.convertedA : contract.convertedB;
    const auto& scaling = isA ? contract.blockScalingA : contract.blockScalingB;
    if (!type && !scaling) {
        return {};
    }
    Matrix matrix = isA ? operands.a : operands.b;
    // A dithered input is all of its result, which `finish` rounds both ways.
    if (type && !launch.isSpecial(Special::Kind::DitheredInput)) {
        const bool scalesFirst = contract.scalesFirst(isA ? contract.typeA : contract.typeB, type);
        const double scale = scalesFirst ? scalarOrOne(isA ? operands.scaleA : operands.scaleB) : 1;
        convertInputs(matrix.values, scale, formatOf(*type));
    }
    const Matrix& scales = isA ? operands.blockScalesA : operands.blockScalesB;
    for (std::size_t batch = 0; batch < scales.batches; ++batch) {
        for (std::size_t column = 0; column < matrix.columns; ++column) {
            for (std::size_t row = 0; row < matrix.rows; ++row) {
                matrix.column(column, batch)[row] *=
                    scales.column((isA ? column : row) / scaling->block, batch)[isA ? row : column];
            }
        }
    }
    return matrix;
}

} // namespace

bool Expected::admits(double value) const {
    if (std::isnan(value)) {
        return orNan || std::isnan(least);
    }
    return onlyEnds ? value == least || value == most : least <= value && value <= most;
}

Reference::Reference(const Contract& contract, const Launch& launch, const Operands& operands)
    : contract_(contract), launch_(launch), operands_(operands), compute_(formatOf(contract.typeCompute)),
      output_(formatOf(contract.typeD)), activationFormat_(formatOf(activationTypeOf(contract))),
      multipliedA_(multipliedInput(contract, launch, operands, Side::A)),
      multipliedB_(multipliedInput(contract, launch, operands, Side::B)),
      skipsPruned_(facesNonFinite(contract, operands)), sums_(operands.rows) {}

void Reference::multiplyKept(std::span<const double> b, std::size_t column, std::size_t batch) {
    const Side side = *contract_.features.sparse;
    const Matrix& a = multipliedA_.empty() ? operands_.a : multipliedA_;
    std::ranges::fill(sums_, 0);
    for (std::size_t k = 0; k < b.size(); ++k) {
        for (std::size_t row = 0; row < sums_.size(); ++row) {
            const bool isKept = operands_.kept.at(side, side == Side::A ? row : column, k, batch) != 0;
            sums_[row] += isKept ? a.column(k, batch)[row] * b[k] : 0;
        }
    }
}

void Reference::multiply(std::size_t column, std::size_t batch, std::size_t depth) {
    if (!launch_.readsAB()) {
        std::ranges::fill(sums_, 0);
        return;
    }
    const Matrix& b = multipliedB_.empty() ? operands_.b : multipliedB_;
    if (skipsPruned_) {
        multiplyKept({b.column(column, batch), depth}, column, batch);
    } else {
        const Matrix& a = multipliedA_.empty() ? operands_.a : multipliedA_;
        std::ranges::copy(product_.column(a, b, column, batch, depth), sums_.begin());
    }
}

std::span<const double> Reference::linearColumn(std::size_t column, std::size_t batch,
                                                std::optional<std::size_t> depth) {
    if (contract_.isComplex()) {
        return sums_ = complexColumn(contract_, launch_, operands_, column, batch, depth.value_or(launch_.size.k));
    }
    multiply(column, batch, depth.value_or(launch_.size.k));
    scaleAndAdd(sums_, column, batch);
    return sums_;
}

void Reference::scaleAndAdd(std::span<double> sums, std::size_t column, std::size_t batch) const {
    for (double& sum : sums) {
        sum *= operands_.alpha;
    }
    if (!contract_.scalesFirst(contract_.typeA, contract_.convertedA)) {
        scaleBy(sums, operands_.scaleA, false, column);
    }
    if (!contract_.scalesFirst(contract_.typeB, contract_.convertedB)) {
        scaleBy(sums, operands_.scaleB, true, column);
    }
    scaleBy(sums, operands_.scaleAlphaVec, launch_.vectorsAlongN, column);
    if (launch_.readsC()) {
        const double beta = operands_.beta * scalarOrOne(operands_.scaleC);
        const double* const c = operands_.c.column(column, batch);
        for (std::size_t row = 0; row < sums.size(); ++row) {
            sums[row] += beta * c[row];
        }
    }
    if (!operands_.bias.empty()) {
        const double* const bias = operands_.bias.column(0, launch_.sharedBias ? 0 : batch);
        for (std::size_t row = 0; row < sums.size(); ++row) {
            sums[row] += bias[launch_.vectorsAlongN ? column : row];
        }
    }
}

bool Reference::plainlyAdmits(std::span<const double> linear, std::span<const double> found) {
    if (launch_.activation != Activation::None || output_.type == NumberType::I32 || launch_.isDithered()) {
        return false;
    }
    finished_.resize(linear.size());
    std::ranges::transform(linear, finished_.begin(),
                           [scale = scalarOrOne(operands_.scaleD)](double value) { return value * scale; });
    output_.round(finished_);
    return std::ranges::equal(finished_, found);
}

Expected Reference::converted(const NumberFormat& format, double least, double most) const {
    if (format.isInteger() && std::isnan(least)) {
        return {-format.largest - 1, format.largest};
    }
    Expected expected{convert(format, least), convert(format, most)};
    if (contract_.dithers(format.type)) {
        expected = {neighboursOf(format, least).front(), neighboursOf(format, most).back()};
    }
    if (!contract_.promises.narrowing && format.bytes == 1 && !format.isInteger()) {
        // OCP's conversion may or may not saturate an infinity.
        expected.least = std::isinf(least) && least < 0 ? least : expected.least;
        expected.most = std::isinf(most) && most > 0 ? most : expected.most;
        expected.orNan = std::isinf(least) || std::isinf(most);
    }
    // Made of bf16, a product has the infinite factor times the other's low part in it, which may be 0.
    expected.orNan |= contract_.features.xf32ByBf16 && launch_.isSpecial(Special::Kind::Factor) && std::isinf(least);
    return expected;
}

std::span<const double> Reference::inputE(std::size_t column, std::size_t batch) const {
    return operands_.e.empty() ? std::span<const double>()
                               : std::span(operands_.e.column(column, batch), operands_.rows);
}

Estimate Reference::activated(double linear, double e) const {
    const double x = compute_.round(linear);
    if (launch_.activation == Activation::None) {
        return {x};
    }
    const bool isGradient = isSlope(launch_.activation);
    Estimate estimate = activate(launch_.activation, activationFormat_.round(isGradient ? e : x),
                                 operands_.activationArguments, activationFormat_.type);
    if (isGradient && std::isinf(x) && std::abs(estimate.value) <= estimate.tolerance) {
        return {0, std::abs(x), true}; // Not even the slope's sign is known.
    }
    if (isGradient) {
        estimate = {x * estimate.value, std::isinf(x) ? 0 : std::abs(x) * estimate.tolerance, estimate.orNan};
    }
    // A curve's value is rounded to its type on the way, and among subnormals that step is the coarser.
    estimate.value = activationFormat_.round(estimate.value);
    estimate.tolerance += estimate.tolerance == 0 ? 0 : activationFormat_.leastStep();
    return estimate;
}

Expected Reference::scaledTo(const NumberFormat& format, const Estimate& estimate) const {
    const double scale = scalarOrOne(operands_.scaleD);
    const double centre = estimate.value * scale;
    const double slack = estimate.tolerance == 0 ? 0 : estimate.tolerance * std::abs(scale);
    Expected expected = converted(format, centre - slack, centre + slack);
    if (estimate.orNan) {
        expected = format.isInteger() ? converted(format, everyPayloadBit, everyPayloadBit) : expected;
        expected.orNan = true;
    }
    return expected;
}

Expected Reference::finish(double linear, double e) const {
    if (launch_.isSpecial(Special::Kind::DitheredInput)) {
        const auto [least, most] = neighboursOf(Input(contract_, launch_.special.side).multiplied, linear);
        return {.least = least, .most = most, .onlyEnds = true};
    }
    return scaledTo(output_, activated(linear, e));
}

Expected Reference::biasTerm(double linear, double e) const {
    return scaledTo(compute_, activated(linear, e));
}

Expected Reference::magnitude(double linear, double e) const {
    if (launch_.isSpecial(Special::Kind::DitheredInput)) {
        return finish(std::abs(linear));
    }
    const Estimate estimate = activated(linear, e);
    if (std::isnan(estimate.value)) {
        return {};
    }
    const NumberFormat& format = formatOf(contract_.features.typeAmax);
    const double centre = std::abs(estimate.value);
    return {estimate.orNan ? 0 : format.round(std::max(centre - estimate.tolerance, 0.0)),
            format.round(centre + estimate.tolerance)};
}

Expected Reference::biasGradient(std::size_t line) const {
    const Side side = *contract_.summedOperand();
    const Matrix& operand = side == Side::A ? operands_.a : operands_.b;
    double sum = 0;
    for (std::size_t k = 0; k < operand.depth(side); ++k) {
        sum += operand.at(side, line, k);
    }
    return converted(formatOf(launch_.biasType), sum, sum);
}

Expected Reference::biasGradient(std::span<const double> terms) const {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    double sum = 0;
    double reach = 0;       // No partial sum of finite terms is larger.
    double unit = infinity; // Each of those is a whole number of it.
    for (const double term : terms) {
        sum += term;
        if (std::isfinite(term) && term != 0) {
            reach += std::abs(term);
            const int leastBit = std::ilogb(term) - std::numeric_limits<double>::digits + 1;
            const auto significand = static_cast<std::uint64_t>(std::scalbn(std::abs(term), -leastBit));
            unit = std::min(unit, std::ldexp(1, leastBit + std::countr_zero(significand)));
        }
    }
    if (reach > compute_.largest) {
        return {-infinity, infinity, true}; // It overflows or not by its order.
    }
    // Each addition is off by at most half a unit in the last place of `reach`, here and in the kernel.
    const bool isExact = compute_.isInteger() || std::ldexp(reach, -compute_.precision) <= unit;
    const double slack = isExact ? 0 : 2 * std::ldexp(reach, -compute_.precision) * (terms.size() - 1);
    return converted(formatOf(launch_.biasType), sum - slack, sum + slack);
}

Expected Reference::auxiliary(double linear) const {
    const double value = compute_.round(linear);
    return converted(formatOf(*contract_.typeE), value, value);
}

} // namespace kernelpin::gemm

#include "harness/verify/reference.hpp"

#include "harness/emulator/code/vectorised.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::verify {
namespace {

/// `Rows` elements of a column of A * B. A fixed count lets the compiler keep the sums in vector registers.
template <std::size_t Rows>
void multiplyRows(const double* a, std::size_t leading, std::span<const double> b, double* result) {
    std::array<double, Rows> sums{};
    for (const double factor : b) {
#pragma GCC unroll 16
        for (std::size_t row = 0; row < Rows; ++row) {
            sums[row] += a[row] * factor;
        }
        a += leading;
    }
    std::ranges::copy(sums, result);
}

double scalarOrOne(const Matrix& scale) {
    return scale.empty() ? 1 : scale.values.front();
}

} // namespace

bool Expected::admits(double value) const {
    return std::isnan(least) ? std::isnan(value) : least <= value && value <= most;
}

Reference::Reference(const Contract& contract, const Launch& launch, const Operands& operands)
    : launch_(launch), operands_(operands), compute_(formatOf(contract.typeCompute)), output_(formatOf(contract.typeD)),
      sums_(launch.size.m) {}

double Reference::convert(double value) const {
    // TensileLite truncates to i32, though it rounds to i8.
    return output_.round(output_.type == NumberType::I32 ? std::trunc(value) : value);
}

void Reference::multiply(std::size_t column, std::size_t batch) {
    if (!launch_.readsAB()) {
        std::ranges::fill(sums_, 0);
        return;
    }
    constexpr std::size_t block = 16;
    static const auto multiplyBlock = emulator::vectorised<&multiplyRows<block>>();
    const std::size_t rows = sums_.size();
    const double* const a = operands_.a.column(0, batch);
    const std::span b(operands_.b.column(column, batch), launch_.size.k);
    std::size_t row = 0;
    for (; row + block <= rows; row += block) {
        multiplyBlock(a + row, rows, b, &sums_[row]);
    }
    if (row < rows && rows >= block) {
        multiplyBlock(a + rows - block, rows, b, &sums_[rows - block]);
        return;
    }
    for (; row < rows; ++row) {
        multiplyRows<1>(a + row, rows, b, &sums_[row]);
    }
}

void Reference::scaleBy(const Matrix& factors, bool alongN, std::size_t column) {
    for (std::size_t row = 0; row < sums_.size() && !factors.empty(); ++row) {
        sums_[row] *= factors.values[factors.rows == 1 ? 0 : (alongN ? column : row)];
    }
}

std::span<const double> Reference::linearColumn(std::size_t column, std::size_t batch) {
    multiply(column, batch);
    for (double& sum : sums_) {
        sum *= operands_.alpha;
    }
    scaleBy(operands_.scaleA, false, column);
    scaleBy(operands_.scaleB, true, column);
    scaleBy(operands_.scaleAlphaVec, launch_.vectorsAlongN, column);
    if (launch_.readsC()) {
        const double beta = operands_.beta * scalarOrOne(operands_.scaleC);
        const double* const c = operands_.c.column(column, batch);
        for (std::size_t row = 0; row < sums_.size(); ++row) {
            sums_[row] += beta * c[row];
        }
    }
    if (!operands_.bias.empty()) {
        const double* const bias = operands_.bias.column(0, launch_.sharedBias ? 0 : batch);
        for (std::size_t row = 0; row < sums_.size(); ++row) {
            sums_[row] += bias[launch_.vectorsAlongN ? column : row];
        }
    }
    return sums_;
}

Expected Reference::finish(double linear) const {
    const double scale = scalarOrOne(operands_.scaleD);
    if (launch_.activation == Activation::None) {
        const double value = convert(linear * scale);
        return {value, value};
    }
    const auto [value, tolerance] = activate(launch_.activation, linear, operands_.activationArguments);
    const double centre = compute_.round(value) * scale;
    const double slack = tolerance * std::abs(scale);
    return {convert(centre - slack), convert(centre + slack)};
}

} // namespace kernelpin::verify

#include "harness/gemm/data/complex.hpp"

#include "harness/run/random.hpp"
#include "harness/support/hash.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace kernelpin::gemm {
namespace {

/// A number that has no bit above the value's first or below its last. Zero and NaN give themselves.
double drawLike(double value, Random& random) {
    if (value == 0 || std::isnan(value)) {
        return value;
    }
    constexpr int digits = std::numeric_limits<double>::digits;
    const int top = std::ilogb(value) + 1;
    const int bits = digits - std::countr_zero(static_cast<std::uint64_t>(std::ldexp(std::abs(value), digits - top)));
    return std::ldexp(random.draw(bits), top - bits);
}

void drawImaginaryParts(const Launch& launch, Operands& operands, Random& random) {
    for (Matrix* matrix : {&operands.a, &operands.b, &operands.c}) {
        matrix->imaginary.reserve(matrix->values.size());
        for (const double real : matrix->values) {
            matrix->imaginary.push_back(drawLike(real, random));
        }
    }
    const bool hidesInImaginary = launch.values == Values::ImaginaryScalars;
    const auto complete = [&](double& real, bool isOne) {
        const double imaginary = isOne && !hidesInImaginary ? 0 : drawLike(real, random);
        real = hidesInImaginary && !isOne ? 0 : real;
        return imaginary;
    };
    operands.imaginaryAlpha = complete(operands.alpha, launch.alpha == Alpha::One);
    operands.imaginaryBeta = complete(operands.beta, launch.beta == Beta::One);
}

/// Each special value stays alone in its part: a line is either real or imaginary. Whether an infinity times a complex
/// number has a NaN in it depends on which products a kernel skips, so infinities give way to NaN.
void turnLines(Matrix& matrix, Side side, Random& random) {
    matrix.imaginary.resize(matrix.values.size());
    for (std::size_t line = 0; line < matrix.lines(side); ++line) {
        const bool isImaginary = random() % 2 == 0;
        for (std::size_t k = 0; k < matrix.depth(side); ++k) {
            double& real = matrix.at(side, line, k);
            double& imaginary = matrix.imaginary[&real - matrix.values.data()];
            if (!std::isfinite(real)) {
                imaginary = real = std::isinf(real) ? everyPayloadBit : real;
            } else if (isImaginary) {
                std::swap(real, imaginary);
            }
        }
    }
}

/// A careless test takes these for 0 or 1, by looking at too little of the imaginary part.
void moveScalarsOffAxis(const Contract& contract, const Launch& launch, Operands& operands) {
    const NumberFormat& compute = formatOf(contract.typeCompute);
    const bool isNearOne = launch.special.part != 0;
    const bool flushes = isNearOne && contract.losesSubnormalResults();
    operands.alpha = isNearOne ? 1 : 0;
    operands.imaginaryAlpha = flushes ? std::ldexp(1, compute.minExponent) : compute.leastStep();
    if (launch.readsC()) {
        operands.beta = operands.alpha;
        operands.imaginaryBeta = operands.imaginaryAlpha;
    }
}

} // namespace

void addImaginaryParts(const Contract& contract, const Launch& launch, Operands& operands) {
    Random random{support::hash64("imaginary " + launch.name)};
    if (launch.values != Values::Special) {
        drawImaginaryParts(launch, operands, random);
        return;
    }
    turnLines(operands.a, Side::A, random);
    turnLines(operands.b, Side::B, random);
    turnLines(operands.c, Side::A, random);
    if (launch.isSpecial(Special::Kind::Scalars) && launch.special.isImaginary) {
        moveScalarsOffAxis(contract, launch, operands);
    }
}

} // namespace kernelpin::gemm

#pragma once

#include "harness/gemm/data/operands.hpp"
#include "harness/gemm/oracle/product.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace kernelpin::gemm {

/// The values of the output type that are right for an element: one, unless the activation is transcendental or the
/// formula leaves it open.
struct Expected {
    double least = 0;
    double most = 0;
    bool orNan = false;
    bool onlyEnds = false; ///< What lies between `least` and `most` is wrong.

    /// Any NaN equals any other, and the zeros are equal.
    bool admits(double value) const;
};

/// D = convert(scaleD * activation(alpha * scales * (A * B) + beta * scaleC * C + bias)), a column at a time.
/// A gradient has no bias there, and multiplies by dgelu(E) in place of the activation.
class Reference {
public:
    Reference(const Contract& contract, const Launch& launch, const Operands& operands);

    /// What the activation is given, from all of K or from its first `depth`. Valid until the next call.
    std::span<const double> linearColumn(std::size_t column, std::size_t batch,
                                         std::optional<std::size_t> depth = std::nullopt);
    /// Makes that of a column of A * B.
    void scaleAndAdd(std::span<double> sums, std::size_t column, std::size_t batch) const;
    /// A column of a gradient's E, whose elements are the `e` below. It is empty for any other kernel.
    std::span<const double> inputE(std::size_t column, std::size_t batch) const;

    Expected finish(double linear, double e = 0) const;
    Expected biasTerm(double linear, double e) const; ///< D before it is converted.
    /// What an element offers to amax, which is taken before scaleD and passes over NaN.
    Expected magnitude(double linear, double e) const;
    /// The sum along K of a row of A or a column of B, as they are stored.
    Expected biasGradient(std::size_t line) const;
    /// The sum of a row of the terms that the kernel stored, in any order.
    Expected biasGradient(std::span<const double> terms) const;
    Expected auxiliary(double linear) const; ///< E.
    /// A quick test of many elements: if it is true, `finish` admits each of `found`. It is false where one needs
    /// thought.
    bool plainlyAdmits(std::span<const double> linear, std::span<const double> found);

private:
    Expected converted(const NumberFormat& format, double least, double most) const;
    Estimate activated(double linear, double e) const;
    Expected scaledTo(const NumberFormat& format, const Estimate& estimate) const;
    void multiplyKept(std::span<const double> b, std::size_t column, std::size_t batch);
    void multiply(std::size_t column, std::size_t batch, std::size_t depth);

    const Contract& contract_;
    const Launch& launch_;
    const Operands& operands_;
    const NumberFormat& compute_;
    const NumberFormat& output_;
    const NumberFormat& activationFormat_;
    /// What the multiplier takes, with block scales applied. Empty where that is what is stored.
    Matrix multipliedA_;
    Matrix multipliedB_;
    /// A sparse operand meets an infinity or a NaN, for which a zero differs from an element that is not there.
    bool skipsPruned_;
    Product product_;
    std::vector<double> sums_;
    std::vector<double> finished_;
};

} // namespace kernelpin::gemm

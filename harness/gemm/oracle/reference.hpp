#pragma once

#include "harness/gemm/data/operands.hpp"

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

    /// Any NaN equals any other, and the zeros are equal.
    bool admits(double value) const;
};

/// D = convert(scaleD * activation(alpha * scales * (A * B) + beta * scaleC * C + bias)), a column at a time.
class Reference {
public:
    Reference(const Contract& contract, const Launch& launch, const Operands& operands);

    /// What the activation is given, from all of K or from its first `depth`. Valid until the next call.
    std::span<const double> linearColumn(std::size_t column, std::size_t batch,
                                         std::optional<std::size_t> depth = std::nullopt);
    /// Makes that of a column of A * B.
    void scaleAndAdd(std::span<double> sums, std::size_t column, std::size_t batch) const;
    Expected finish(double linear) const;
    Expected auxiliary(double linear) const; ///< E.
    /// A quick test of many elements: if it is true, `finish` admits each of `found`. It is false where one needs
    /// thought.
    bool plainlyAdmits(std::span<const double> linear, std::span<const double> found);

private:
    Expected converted(const NumberFormat& format, double least, double most) const;
    void multiply(std::size_t column, std::size_t batch, std::size_t depth);

    const Contract& contract_;
    const Launch& launch_;
    const Operands& operands_;
    const NumberFormat& compute_;
    const NumberFormat& output_;
    /// What the multiplier takes, with block scales applied. Empty where that is what is stored.
    Matrix multipliedA_;
    Matrix multipliedB_;
    std::vector<double> sums_;
    std::vector<double> finished_;
};

} // namespace kernelpin::gemm

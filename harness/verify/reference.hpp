#pragma once

#include "harness/verify/operands.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace kernelpin::verify {

/// The values of the output type that are right for an element: one, unless the activation is transcendental.
struct Expected {
    double least = 0;
    double most = 0;

    /// Any NaN equals any other, and the zeros are equal.
    bool admits(double value) const;
};

/// What converting a value gives.
Expected expectedAs(const NumberFormat& format, double value);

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
    /// A quick test of many elements: if it is true, `finish` admits each of `found`. It is false where one needs
    /// thought.
    bool plainlyAdmits(std::span<const double> linear, std::span<const double> found);

private:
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

} // namespace kernelpin::verify

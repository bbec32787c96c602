#pragma once

#include "harness/verify/operands.hpp"

#include <cstdint>
#include <span>

namespace kernelpin::verify {

/// The values of the output type that are right for an element: one, unless the activation is transcendental.
struct Expected {
    double least = 0;
    double most = 0;

    /// Any NaN equals any other, and the zeros are equal.
    bool admits(double value) const;
};

/// D = convert(scaleD * activation(alpha * scales * (A * B) + beta * scaleC * C + bias)), a column at a time.
class Reference {
public:
    Reference(const Contract& contract, const Launch& launch, const Operands& operands);

    /// What the activation is given. Valid until the next call.
    std::span<const double> linearColumn(std::size_t column, std::size_t batch);
    Expected finish(double linear) const;

private:
    double convert(double value) const;
    void multiply(std::size_t column, std::size_t batch);
    void scaleBy(const Matrix& factors, bool alongN, std::size_t column);

    const Launch& launch_;
    const Operands& operands_;
    const NumberFormat& compute_;
    const NumberFormat& output_;
    std::vector<double> sums_;
};

} // namespace kernelpin::verify

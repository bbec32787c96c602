#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace kernelpin::emulator {

/// A NaN loses to a number, and -0 is below +0.
template <class Real>
Real maximum(Real a, Real b) {
    return a > b || std::isnan(b) || (a == b && std::signbit(b)) ? a : b;
}

template <class Real>
Real minimum(Real a, Real b) {
    return a < b || std::isnan(b) || (a == b && std::signbit(a)) ? a : b;
}

/// IEEE 754's minimum and maximum of 2019, which give NaN if either source is one.
template <class Real>
Real unlessNan(Real result, Real a, Real b) {
    return std::isnan(a) || std::isnan(b) ? a + b : result;
}

/// Rounds towards zero and saturates. NaN gives 0.
template <class Integer>
Integer toInteger(double value) {
    using Limits = std::numeric_limits<Integer>;
    const double number = std::isnan(value) ? 0 : value;
    return static_cast<Integer>(std::min<double>(std::max<double>(number, Limits::min()), Limits::max()));
}

} // namespace kernelpin::emulator

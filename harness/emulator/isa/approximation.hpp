#pragma once

#include "harness/emulator/emulator.hpp"

#include <cstdint>

namespace kernelpin::emulator {

/// What the transcendental unit computes. The logarithm and the exponential are to base 2, and angles are in turns.
enum class Approximated { Reciprocal, ReciprocalRoot, Root, Exponential, Logarithm, Sine, Cosine, Tanh };

/// A result's format, and the error that the ISA allows in it.
struct Promise {
    int mantissaBits;
    int leastNormalExponent;
    double ulps;
    bool isExactAtPowersOfTwo; ///< As in the ISA's examples, which it gives for f16 and f32 alone.
};

constexpr Promise f16Promise{10, -14, 0.51, true};
constexpr Promise cdna3F16Promise{10, -14, 1, true};
constexpr Promise bf16Promise{7, -126, 1, true};
constexpr Promise f32Promise{23, -126, 1, true};
/// 2^29, less the roundings of the host's own answer.
constexpr Promise f64Promise{52, -1022, 0x1p29 - 4, false};

/// The number of the format that is as far from the true result as the promise allows. `seed` and the input's magnitude
/// choose the side.
double approximate(Approximated function, double input, const Promise& promise, std::uint32_t seed);

/// A GPU gives one answer for one input, so the waves of a dispatch must agree. Other grids get other sides.
inline std::uint32_t errorSeedOf(const Dispatch& dispatch) {
    const auto& [x, y, z] = dispatch.workgroups;
    return (x * 31 + y) * 31 + z;
}

} // namespace kernelpin::emulator

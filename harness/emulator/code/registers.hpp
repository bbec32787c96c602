#pragma once

#include "harness/emulator/kernel_image.hpp"

#include <cstdint>
#include <string>

namespace kernelpin::emulator {

/// Every register has one number: VGPRs, then the scalar registers in the order of their gfx9 encodings. AGPRs take the
/// numbers of gfx1250's second bank, as no target has both.
using Register = std::uint16_t;

namespace reg {

constexpr Register bankSize = 256;
constexpr Register firstAgpr = bankSize;
constexpr Register firstScalar = 4 * bankSize;
constexpr unsigned sgprCount = 106;
constexpr Register vcc = firstScalar + 106;
constexpr Register firstTtmp = firstScalar + 108;
constexpr unsigned ttmpCount = 16;
constexpr Register m0 = firstScalar + 124;
constexpr Register exec = firstScalar + 126;
constexpr Register scc = firstScalar + 128;
constexpr Register discarded = scc + 1; ///< A pair that takes what is written to `null`.
constexpr Register end = discarded + 2;

} // namespace reg

struct RegisterRange {
    Register first = 0;
    std::uint16_t count = 0;

    Register end() const { return first + count; }
    bool isVector() const { return first < reg::firstScalar; }
    bool overlaps(RegisterRange other) const { return first < other.end() && other.first < end(); }
    bool operator==(const RegisterRange&) const = default;
};

constexpr RegisterRange execPair{reg::exec, 2};
constexpr RegisterRange vccPair{reg::vcc, 2};

/// The register as assembly spells it.
std::string registerName(Target target, Register number);

} // namespace kernelpin::emulator

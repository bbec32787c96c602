#pragma once

#include <cstdint>
#include <string>

namespace kernelpin::emulator {

/// Every register has one number: VGPRs, then AGPRs, then the scalar registers in the order of their encodings.
using Register = std::uint16_t;

namespace reg {

constexpr Register firstAgpr = 256;
constexpr Register firstScalar = 512;
constexpr unsigned sgprCount = 102;
constexpr Register vcc = firstScalar + 106;
constexpr Register m0 = firstScalar + 124;
constexpr Register exec = firstScalar + 126;
constexpr Register scc = firstScalar + 128;
constexpr Register end = scc + 1;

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
std::string registerName(Register number);

} // namespace kernelpin::emulator

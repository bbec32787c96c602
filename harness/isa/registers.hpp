#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kernelpin::isa {

/// Every register has one number: VGPRs, AGPRs, then the scalar registers in the order of their gfx9 encodings.
/// Saved digests depend on these numbers.
using Register = std::uint16_t;

namespace reg {

constexpr Register bankSize = 256;
constexpr Register firstAgpr = 4 * bankSize;
constexpr Register firstScalar = firstAgpr + bankSize;
constexpr unsigned sgprCount = 106;
constexpr Register flatScratch = firstScalar + 102; ///< A pair, on gfx9. Later targets have SGPRs there.
constexpr Register vcc = firstScalar + 106;
constexpr Register firstTtmp = firstScalar + 108;
constexpr Register m0 = firstScalar + 124;
constexpr Register exec = firstScalar + 126;
constexpr Register scc = firstScalar + 128;
constexpr Register count = scc + 1;

} // namespace reg

struct RegisterRange {
    Register first = 0;
    std::uint16_t count = 0;

    Register end() const { return first + count; }
    bool isVector() const { return first < reg::firstScalar; }
    bool overlaps(RegisterRange other) const { return first < other.end() && other.first < end(); }
    bool covers(RegisterRange other) const { return first <= other.first && other.end() <= end(); }
    bool operator==(const RegisterRange&) const = default;
};

constexpr RegisterRange execPair{reg::exec, 2};
constexpr RegisterRange vccPair{reg::vcc, 2};

/// Such as `v7`, `s[4:5]` or `vcc_lo`.
std::optional<RegisterRange> parseRegisters(std::string_view text);

/// The register as assembly spells it.
std::string registerName(Register number);

} // namespace kernelpin::isa

#pragma once

#include <cstdint>

namespace kernelpin::emulator {

/// How poison passes from an operation's sources to its result.
///
/// Poison in an arithmetic source spoils the whole result. A bitwise source is one of which each result bit sees at
/// most one bit, as in AND, a shift or a select. Trying its poisoned bits as zeros and as ones then shows exactly which
/// result bits depend on them.
struct PoisonRule {
    std::uint8_t bitwiseSources = 0; ///< Bit 0 is the first source.

    constexpr bool isBitwise(unsigned source) const { return (bitwiseSources >> source & 1) != 0; }
};

template <class... Sources>
constexpr PoisonRule bitwiseIn(Sources... sources) {
    return {static_cast<std::uint8_t>(((1U << sources) | ...))};
}

constexpr PoisonRule arithmetic{};
constexpr PoisonRule bitwise = bitwiseIn(0, 1, 2);

} // namespace kernelpin::emulator

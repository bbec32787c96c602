#pragma once

#include "harness/audit/fault_site.hpp"

#include <array>
#include <span>

namespace kernelpin::audit {

/// What the code before it says of an operand.
struct Value {
    enum class Origin {
        Other,
        Quotient,
        Multiple,  ///< A quotient times its divisor.
        Remainder, ///< With at most `excess` added.
        Divisor,   ///< As an f64.
        Reciprocal,
        Correction,    ///< Of a Newton step, and so next to 1.
        Ratio,         ///< An f64 whose whole part is at most `most`.
        Magnitude,     ///< A float, or an f64's high word, without its sign.
        WideMagnitude, ///< That high word ORed with the low one.
        Pointer,       ///< The OR of a pointer's words.
        NanTest,
    };

    std::uint64_t most = UINT32_MAX; ///< Sizes, strides and workgroup ids may be anything.
    Origin origin = Origin::Other;
    std::uint64_t divisorMost = 0; ///< Of a multiple.
    std::uint64_t least = 0;
    std::size_t serial = 0;  ///< Each write of a register has its own. An initial value has none.
    std::size_t divisor = 0; ///< Its serial, for a multiple, a remainder, a divisor or a reciprocal.
    std::uint64_t excess = 0;
};

struct Step {
    Line instruction;
    std::vector<std::string_view> words;
    std::array<Value, 4> operands; ///< As they were before it, in the order of the words.
    Value result;
    int usedBits = 32; ///< The result's higher bits are masked off before they reach anything.
};

/// Follows values once down the text of each kernel, taking no branch.
std::vector<Step> followValues(std::span<const Line> instructions);

/// Whether a mnemonic starts with any of these.
bool startsWithAny(std::string_view mnemonic, std::initializer_list<std::string_view> prefixes);

} // namespace kernelpin::audit

#pragma once

#include "harness/record/listing.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace kernelpin::record {

/// The first word of a trimmed line, and the rest.
std::pair<std::string_view, std::string_view> splitWord(std::string_view line);

struct Token {
    std::string_view text; ///< Empty at the end of the line.
    bool followsComma;     ///< Commas part operands; spaces part modifiers.
};

/// Takes the next operand or modifier off the front of `text`, and drops a `/* remark */` after it.
Token takeToken(std::string_view& text);

/// A decimal or hexadecimal number, which may be negative.
std::optional<std::int64_t> parseInteger(std::string_view text);

struct Constant {
    std::uint32_t bits; ///< The same for `1.0` and `0x3f800000`, and for `-1` and `0xffffffff`.
    std::uint32_t highBits;
    bool isInline; ///< It needs no literal word.
};

std::optional<Constant> parseConstant(std::string_view text, FloatWidth width);

/// Such as `v7`, `s[4:5]` or `vcc_lo`.
std::optional<RegisterUse> parseRegister(std::string_view text);

} // namespace kernelpin::record

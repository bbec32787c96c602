#include "harness/record/tokens.hpp"

#include "harness/support/text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace kernelpin::record {
namespace {

struct InlineFloat {
    std::string_view text;
    std::uint32_t half;
    std::uint32_t single;
    std::uint32_t highWordOfDouble;

    std::uint32_t bits(FloatWidth width) const {
        return width == FloatWidth::Half ? half : width == FloatWidth::Single ? single : highWordOfDouble;
    }
};

constexpr std::array<InlineFloat, 9> inlineFloats = {{
    {"0.5", 0x3800, 0x3f000000, 0x3fe00000},
    {"-0.5", 0xb800, 0xbf000000, 0xbfe00000},
    {"1.0", 0x3c00, 0x3f800000, 0x3ff00000},
    {"-1.0", 0xbc00, 0xbf800000, 0xbff00000},
    {"2.0", 0x4000, 0x40000000, 0x40000000},
    {"-2.0", 0xc000, 0xc0000000, 0xc0000000},
    {"4.0", 0x4400, 0x40800000, 0x40100000},
    {"-4.0", 0xc400, 0xc0800000, 0xc0100000},
    {"0.15915494", 0x3118, 0x3e22f983, 0x3fc45f30}, // 1 / (2 pi)
}};
constexpr std::int32_t leastInlineInteger = -16;
constexpr std::int32_t greatestInlineInteger = 64;

struct RegisterFile {
    std::string_view prefix;
    unsigned first;
    unsigned end;
};

constexpr std::array<RegisterFile, 4> registerFiles = {{
    {"v", reg::vgpr, reg::agpr},
    {"s", reg::sgpr, reg::vcc},
    {"a", reg::agpr, reg::sgpr},
    {"ttmp", reg::ttmp, reg::m0},
}};

constexpr std::array<std::pair<std::string_view, RegisterUse>, 9> namedRegisters = {{
    {"vcc", {reg::vcc, 2}},
    {"vcc_lo", {reg::vcc, 1}},
    {"vcc_hi", {reg::vcc + 1, 1}},
    {"exec", {reg::exec, 2}},
    {"exec_lo", {reg::exec, 1}},
    {"exec_hi", {reg::exec + 1, 1}},
    {"m0", {reg::m0, 1}},
    {"scc", {reg::scc, 1}},
    {"src_scc", {reg::scc, 1}},
}};

bool isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

template <typename Number, typename... Base>
std::optional<Number> parseWhole(std::string_view text, Base... base) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value, base...); // NOLINT(*-stringview-data-usage)
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

Constant integerConstant(std::int64_t value, FloatWidth width) {
    const auto bits = static_cast<std::uint32_t>(value);
    const bool isWide = width == FloatWidth::Double;
    // A 64-bit operand takes 0xffffffff as a literal, and it differs from -1.
    const std::int64_t operand = isWide ? value : static_cast<std::int32_t>(bits);
    const bool isInline =
        (operand >= leastInlineInteger && operand <= greatestInlineInteger) ||
        (!isWide && std::ranges::any_of(inlineFloats, [&](const InlineFloat& f) { return f.bits(width) == bits; }));
    const bool hasHighBits = isWide && (isInline || value > 0);
    return {bits, hasHighBits ? static_cast<std::uint32_t>(value >> 32) : 0, isInline};
}

} // namespace

std::pair<std::string_view, std::string_view> splitWord(std::string_view line) {
    const std::size_t length = std::ranges::find_if(line, isSpace) - line.begin();
    return {line.substr(0, length), support::trimmed(line.substr(length))};
}

Token takeToken(std::string_view& text) {
    Token token{};
    std::size_t start = 0;
    for (; start < text.size() && (isSpace(text[start]) || text[start] == ','); ++start) {
        token.followsComma |= text[start] == ',';
    }
    std::size_t end = start;
    for (int depth = 0; end < text.size(); ++end) {
        const char c = text[end];
        depth += static_cast<int>(c == '[' || c == '(') - static_cast<int>(c == ']' || c == ')');
        if (depth <= 0 && (isSpace(c) || c == ',' || (c == '/' && end > start))) {
            break;
        }
    }
    token.text = text.substr(start, end - start);
    text.remove_prefix(end);
    if (!text.empty() && text.front() != ',') {
        if (const std::string_view rest = support::trimmed(text); rest.starts_with("/*")) {
            const std::size_t close = std::min(rest.find("*/", 2), rest.size());
            text = rest.substr(std::min(close + 2, rest.size()));
        }
    }
    return token;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative ? 1 : 0);
    const auto magnitude =
        text.starts_with("0x") ? parseWhole<std::uint64_t>(text.substr(2), 16) : parseWhole<std::uint64_t>(text, 10);
    if (!magnitude) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(isNegative ? 0 - *magnitude : *magnitude);
}

std::optional<Constant> parseConstant(std::string_view text, FloatWidth width) {
    if (const auto integer = parseInteger(text)) {
        return integerConstant(*integer, width);
    }
    for (const InlineFloat& known : inlineFloats) {
        if (known.text == text) {
            return width == FloatWidth::Double ? Constant{0, known.highWordOfDouble, true}
                                               : Constant{known.bits(width), 0, true};
        }
    }
    if (const auto number = text.find('.') != std::string_view::npos ? parseWhole<float>(text) : std::nullopt) {
        return integerConstant(std::bit_cast<std::uint32_t>(*number), width);
    }
    return std::nullopt;
}

std::optional<RegisterUse> parseRegister(std::string_view text) {
    for (const RegisterFile& file : registerFiles) {
        if (!text.starts_with(file.prefix)) {
            continue;
        }
        std::string_view numbers = text.substr(file.prefix.size());
        if (numbers.starts_with('[') && numbers.ends_with(']')) {
            numbers = numbers.substr(1, numbers.size() - 2);
        }
        const std::size_t colon = numbers.find(':');
        const auto low = parseWhole<std::uint16_t>(numbers.substr(0, colon), 10);
        const auto high =
            colon == std::string_view::npos ? low : parseWhole<std::uint16_t>(numbers.substr(colon + 1), 10);
        if (low && high && *low <= *high && file.first + *high < file.end) {
            return RegisterUse{static_cast<std::uint16_t>(file.first + *low),
                               static_cast<std::uint16_t>(*high - *low + 1)};
        }
    }
    const auto named = std::ranges::find(namedRegisters, text, &decltype(namedRegisters)::value_type::first);
    return named == namedRegisters.end() ? std::nullopt : std::optional(named->second);
}

} // namespace kernelpin::record

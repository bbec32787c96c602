#include "harness/emulator/code/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace kernelpin::emulator {
namespace {

using namespace std::string_view_literals;

bool isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Removes and returns the next word, without the comma that follows an operand. Blanks within brackets do not end it.
std::string_view takeWord(std::string_view& text) {
    const auto start = std::ranges::find_if_not(text, isBlank);
    int depth = 0;
    const auto stop = std::find_if(start, text.end(), [&](char c) {
        depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
        return depth == 0 && isBlank(c);
    });
    std::string_view word(start, stop);
    text = {stop, text.end()};
    if (word.ends_with(',')) {
        word.remove_suffix(1);
    }
    return word;
}

bool unwrap(std::string_view& word, std::string_view open, std::string_view close) {
    if (word.size() <= open.size() + close.size() || !word.starts_with(open) || !word.ends_with(close)) {
        return false;
    }
    word = word.substr(open.size(), word.size() - open.size() - close.size());
    return true;
}

std::int64_t parseInteger(std::string_view word) {
    std::string_view digits = word;
    const bool negative = unwrap(digits, "-", "");
    const int base = unwrap(digits, "0x", "") ? 16 : 10;
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc{} || stop != digits.data() + digits.size()) {
        throw Unmodelled(fmt::format("the value '{}'", word));
    }
    return static_cast<std::int64_t>(negative ? 0 - value : value);
}

/// v3, a[0:15], s[2:3] and the like.
std::optional<RegisterRange> numberedRegisters(std::string_view word) {
    struct File {
        std::string_view prefix;
        unsigned base;
        unsigned limit;
    };
    // A range of VGPRs may run on into the next bank.
    static constexpr File files[] = {{"v", 0, 2 * reg::bankSize},
                                     {"s", reg::firstScalar, reg::sgprCount},
                                     {"a", reg::firstAgpr, reg::bankSize},
                                     {"ttmp", reg::firstTtmp, reg::ttmpCount}};
    const std::size_t prefixSize = word.find_first_of("[0123456789");
    const File* file = std::ranges::find(files, word.substr(0, prefixSize), &File::prefix);
    if (prefixSize == std::string_view::npos || file == std::end(files)) {
        return std::nullopt;
    }
    const auto [prefix, base, limit] = *file;
    std::string_view numbers = word.substr(prefixSize);
    const std::size_t colon = unwrap(numbers, "[", "]") ? numbers.find(':') : std::string_view::npos;
    const std::int64_t first = parseInteger(numbers.substr(0, colon));
    const std::int64_t last = colon == std::string_view::npos ? first : parseInteger(numbers.substr(colon + 1));
    if (first < 0 || last < first || last >= limit) {
        throw Unmodelled(fmt::format("the register {}", word));
    }
    return RegisterRange{static_cast<Register>(base + first), static_cast<std::uint16_t>(last - first + 1)};
}

std::optional<RegisterRange> namedRegisters(std::string_view word) {
    static constexpr std::pair<std::string_view, RegisterRange> names[] = {
        {"vcc", vccPair},     {"vcc_lo", {reg::vcc, 1}},   {"vcc_hi", {reg::vcc + 1, 1}},
        {"exec", execPair},   {"exec_lo", {reg::exec, 1}}, {"exec_hi", {reg::exec + 1, 1}},
        {"m0", {reg::m0, 1}}, {"src_scc", {reg::scc, 1}},
    };
    for (const auto& [name, range] : names) {
        if (name == word) {
            return range;
        }
    }
    return std::nullopt;
}

/// Nothing if the word is not an operand, and so a modifier.
std::optional<Operand> parseOperand(std::string_view word) {
    Operand operand;
    operand.signExtended = unwrap(word, "sext(", ")");
    operand.negated = unwrap(word, "neg(", ")") || (word.size() > 1 && !isDigit(word[1]) && unwrap(word, "-", ""));
    operand.absolute = unwrap(word, "|", "|");
    operand.isWideLiteral = unwrap(word, "lit64(", ")");
    unwrap(word, "lit(", ")");
    if (word == "null") {
        operand.kind = Operand::Kind::Integer;
        operand.isNull = true;
        return operand;
    }
    if (isDigit(word[0]) || word[0] == '-') {
        if (word.find('.') != std::string_view::npos) {
            operand.kind = Operand::Kind::Real;
            std::from_chars(word.data(), word.data() + word.size(), operand.real);
        } else {
            operand.kind = word.starts_with("0x") ? Operand::Kind::Literal : Operand::Kind::Integer;
            operand.integer = parseInteger(word);
        }
        return operand;
    }
    operand.half = unwrap(word, "", ".l")   ? Operand::Half::Low
                   : unwrap(word, "", ".h") ? Operand::Half::High
                                            : Operand::Half::Unnamed;
    std::optional<RegisterRange> registers = numberedRegisters(word);
    if (!registers) {
        registers = namedRegisters(word);
    }
    if (registers) {
        operand.kind = Operand::Kind::Registers;
        operand.registers = *registers;
        return operand;
    }
    return word == "off" ? std::optional(operand) : std::nullopt;
}

} // namespace

std::string_view mnemonicOf(std::string_view text) {
    std::string_view word = takeWord(text);
    for (const std::string_view suffix : {"_dpp"sv, "_e32"sv, "_e64"sv, "_sdwa"sv}) {
        unwrap(word, "", suffix);
    }
    return word;
}

Statement::Statement(std::string_view text) : mnemonic_(mnemonicOf(text)) {
    takeWord(text);
    for (std::string_view word = takeWord(text); !word.empty() && !word.starts_with("//"); word = takeWord(text)) {
        add(word);
    }
}

void Statement::add(std::string_view word) {
    if (operandCount_ == operands_.size() || modifierCount_ == modifiers_.size()) {
        throw Unmodelled("so many operands");
    }
    if (const std::optional<Operand> operand = parseOperand(word)) {
        if (modifierCount_ != 0 && modifiers_[0].name != "hwreg") {
            throw Unmodelled(fmt::format("the operand {}", modifiers_[0].name));
        }
        operands_[operandCount_++] = *operand;
        return;
    }
    // name, name:value or name(value)
    const std::size_t split = std::min(word.find_first_of(":("), word.size());
    std::string_view value = word.substr(split);
    if (!unwrap(value, ":", "")) {
        unwrap(value, "(", ")");
    }
    modifiers_[modifierCount_++] = {word.substr(0, split), value};
}

const Operand& Statement::operand(std::size_t index) const {
    if (index >= operandCount_) {
        throw Unmodelled(modifierCount_ != 0 ? fmt::format("the operand {}", modifiers_[0].name)
                                             : fmt::format("{} with {} operands", mnemonic_, operandCount_));
    }
    return operands_[index];
}

std::optional<std::string_view> Statement::takeText(std::string_view name) {
    for (std::size_t i = 0; i < modifierCount_; ++i) {
        if (modifiers_[i].name == name) {
            const std::string_view value = modifiers_[i].value;
            modifiers_[i] = modifiers_[--modifierCount_];
            return value;
        }
    }
    return std::nullopt;
}

std::int64_t fieldValue(std::int64_t value) {
    if (!std::in_range<std::int32_t>(value) && !std::in_range<std::uint32_t>(value)) {
        throw Unmodelled(fmt::format("the value {}", value));
    }
    return value;
}

std::int64_t Statement::takeInteger(std::string_view name, std::int64_t absent) {
    const std::optional<std::string_view> value = takeText(name);
    return value ? fieldValue(parseInteger(*value)) : absent;
}

unsigned Statement::takeBits(std::string_view name, unsigned absent) {
    const std::optional<std::string_view> list = takeText(name);
    if (!list) {
        return absent;
    }
    unsigned bits = 0;
    unsigned bit = 1;
    for (const char c : *list) {
        if (isDigit(c)) {
            bits |= c == '0' ? 0 : bit;
            bit <<= 1;
        }
    }
    return bits;
}

void Statement::requireAllTaken() const {
    if (modifierCount_ != 0) {
        throw Unmodelled(fmt::format("'{}' on {}", modifiers_[0].name, mnemonic_));
    }
}

} // namespace kernelpin::emulator

#include "harness/isa/registers.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace kernelpin::isa {
namespace {

struct File {
    std::string_view prefix;
    Register first;
    Register end;
};

constexpr File files[] = {{"v", 0, reg::firstAgpr},
                          {"s", reg::firstScalar, reg::vcc},
                          {"a", reg::firstAgpr, reg::firstScalar},
                          {"ttmp", reg::firstTtmp, reg::m0}};

struct Named {
    std::string_view name;
    RegisterRange range;
};

constexpr Named names[] = {
    {"vcc", vccPair},
    {"vcc_lo", {reg::vcc, 1}},
    {"vcc_hi", {reg::vcc + 1, 1}},
    {"exec", execPair},
    {"exec_lo", {reg::exec, 1}},
    {"exec_hi", {reg::exec + 1, 1}},
    {"m0", {reg::m0, 1}},
    {"scc", {reg::scc, 1}},
    {"src_scc", {reg::scc, 1}},
    {"flat_scratch", {reg::flatScratch, 2}},
    {"flat_scratch_lo", {reg::flatScratch, 1}},
    {"flat_scratch_hi", {reg::flatScratch + 1, 1}},
};

std::optional<std::uint16_t> numberIn(std::string_view text) {
    std::uint16_t value = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && stop == text.end() ? std::optional(value) : std::nullopt;
}

} // namespace

std::optional<RegisterRange> parseRegisters(std::string_view text) {
    for (const File& file : files) {
        if (!text.starts_with(file.prefix.front()) || !text.starts_with(file.prefix)) {
            continue;
        }
        std::string_view numbers = text.substr(file.prefix.size());
        std::size_t colon = std::string_view::npos;
        if (numbers.starts_with('[') && numbers.ends_with(']')) {
            numbers = numbers.substr(1, numbers.size() - 2);
            colon = numbers.find(':');
        }
        const auto low = numberIn(numbers.substr(0, colon));
        const auto high = colon == std::string_view::npos ? low : numberIn(numbers.substr(colon + 1));
        if (low && high && *low <= *high && file.first + *high < file.end) {
            return RegisterRange{static_cast<Register>(file.first + *low),
                                 static_cast<std::uint16_t>(*high - *low + 1)};
        }
    }
    const Named* named = std::ranges::find(names, text, &Named::name);
    return named == std::end(names) ? std::nullopt : std::optional(named->range);
}

std::string registerName(Register number) {
    for (const File& file : files) {
        if (number >= file.first && number < file.end) {
            return fmt::format("{}{}", file.prefix, number - file.first);
        }
    }
    const Named* named = std::ranges::find(names, RegisterRange{number, 1}, &Named::range);
    return std::string(named == std::end(names) ? "null" : named->name);
}

} // namespace kernelpin::isa

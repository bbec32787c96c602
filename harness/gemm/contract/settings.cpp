#include "harness/gemm/contract/settings.hpp"

#include <cmath>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <optional>

namespace kernelpin::gemm {
namespace {

using nlohmann::json;

std::optional<int> integerWithin(const json& value, int least, int most) {
    if (!value.is_number() && !value.is_boolean()) {
        return std::nullopt;
    }
    const double number = value.is_boolean() ? static_cast<double>(value.get<bool>()) : value.get<double>();
    const bool fits = number >= least && number <= most && number == std::floor(number);
    return fits ? std::optional(static_cast<int>(number)) : std::nullopt;
}

} // namespace

const json& Settings::operator[](std::string_view key) const {
    static const json absent;
    const auto found = map_.find(key);
    return found == map_.end() ? absent : *found;
}

bool Settings::has(std::string_view key) const {
    return !(*this)[key].is_null();
}

bool Settings::flag(std::string_view key, bool otherwise) const {
    const std::optional<int> value = has(key) ? integerWithin((*this)[key], 0, 1) : static_cast<int>(otherwise);
    if (!value) {
        refuse(key, "true or false");
    }
    return *value != 0;
}

int Settings::integer(std::string_view key, int otherwise, int least, int most) const {
    const std::optional<int> value = has(key) ? integerWithin((*this)[key], least, most) : otherwise;
    if (!value) {
        refuse(key, fmt::format("a whole number from {} to {}", least, most));
    }
    return *value;
}

std::string Settings::text(std::string_view key, std::string_view otherwise) const {
    if (has(key) && !(*this)[key].is_string()) {
        refuse(key, "a word");
    }
    return has(key) ? (*this)[key].get<std::string>() : std::string(otherwise);
}

std::vector<std::uint32_t> Settings::counts(std::string_view key, int most) const {
    std::vector<std::uint32_t> numbers;
    for (const json& item : (*this)[key]) {
        const std::optional<int> number = integerWithin(item, 1, most);
        if (!number || !(*this)[key].is_array()) {
            refuse(key, fmt::format("a list of whole numbers from 1 to {}", most));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

Settings Settings::map(std::string_view key) const {
    if (has(key) && !(*this)[key].is_object()) {
        refuse(key, "a map");
    }
    return Settings((*this)[key]);
}

void Settings::refuse(std::string_view key, std::string_view expected) const {
    throw BadSetting(key, has(key) ? fmt::format("{} must be {}, not {}", key, expected, shown((*this)[key]))
                                   : fmt::format("{} is missing; it must be {}", key, expected));
}

bool isSwitchedOn(const json& value) {
    if (value.is_string()) {
        const auto& word = value.get_ref<const std::string&>();
        return !word.empty() && word != "None" && word != "none" && word != "Disabled";
    }
    return !value.empty() && !integerWithin(value, 0, 0);
}

std::string shown(const json& value) {
    constexpr std::size_t longest = 60;
    const std::string text = value.dump(-1, ' ', true, json::error_handler_t::replace);
    return text.size() > longest ? fmt::format("{}...", std::string_view(text).substr(0, longest)) : text;
}

} // namespace kernelpin::gemm

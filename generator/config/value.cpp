#include "generator/config/value.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

namespace kernelpin::config {
namespace {

std::string spell(bool flag) {
    return flag ? "1" : "0";
}

std::string spell(const Value::List& items) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const Value& item : items) {
        texts.push_back(toString(item));
    }
    return fmt::format("[{}]", fmt::join(texts, ","));
}

std::string spell(const auto& scalar) {
    return fmt::to_string(scalar);
}

} // namespace

std::string toString(const Value& value) {
    return std::visit([](const auto& content) { return spell(content); }, value.content);
}

void assign(Settings& settings, const Setting& setting) {
    const auto place = std::ranges::lower_bound(settings, setting.name, {}, &Setting::name);
    if (place != settings.end() && place->name == setting.name) {
        place->value = setting.value;
    } else {
        settings.insert(place, setting);
    }
}

const Value* find(const Settings& settings, std::string_view name) {
    const auto found = std::ranges::find(settings, name, &Setting::name);
    return found == settings.end() ? nullptr : &found->value;
}

std::string toString(const Settings& settings) {
    std::string text;
    for (const Setting& setting : settings) {
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", setting.name, toString(setting.value));
    }
    return text;
}

bool equalsIgnoringCase(std::string_view left, std::string_view right) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(left, right, {}, lower, lower);
}

} // namespace kernelpin::config

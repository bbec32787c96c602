#include "harness/launch_file/fields.hpp"

#include "generator/config/value.hpp"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>

namespace kernelpin::launch_file {
namespace {

using config::equalsIgnoringCase;
using config::require;

std::string describe(const Node& node) {
    switch (node.kind) {
    case Node::Kind::Scalar: return fmt::format("'{}'", node.text);
    case Node::Kind::List: return "a list";
    case Node::Kind::Map: return "a map";
    default: return "empty";
    }
}

} // namespace

Fields::Fields(const Node& map, std::string what) : map_(map), what_(std::move(what)) {
    require(map.is(Node::Kind::Map), map, "{} must be a map of keys, but is {}", what_, describe(map));
    std::set<std::string_view> keys;
    for (const Node::Entry& entry : map.written) {
        require(keys.insert(entry.key->text).second, *entry.key, "`{}` is given twice", entry.key->text);
    }
}

const Node* Fields::find(std::string_view key) {
    asked_.insert(key);
    const auto found = std::ranges::find(map_.entries, key, [](const Node::Entry& entry) { return entry.key->text; });
    return found == map_.entries.end() ? nullptr : found->value.get();
}

const Node& Fields::get(std::string_view key) {
    const Node* value = find(key);
    if (value == nullptr) {
        throw config::ConfigError(map_.position, fmt::format("{} needs `{}`", what_, key));
    }
    return *value;
}

void Fields::finish() const {
    for (const Node::Entry& entry : map_.entries) {
        if (!asked_.contains(entry.key->text)) {
            throw config::ConfigError(
                entry.key->position,
                fmt::format("`{}` is no key of {}, which takes {}", entry.key->text, what_, fmt::join(asked_, ", ")));
        }
    }
}

const std::string& readText(const Node& node, std::string_view key) {
    require(node.is(Node::Kind::Scalar) && !node.text.empty() && node.text.find('\0') == std::string::npos, node,
            "`{}` must be text, but is {}", key, describe(node));
    return node.text;
}

bool readFlag(const Node& node, std::string_view key) {
    const bool isSet = equalsIgnoringCase(node.text, "true");
    require(isSet || equalsIgnoringCase(node.text, "false"), node, "`{}` must be true or false, but is {}", key,
            describe(node));
    return isSet;
}

run::Number readNumber(const Node& node, std::string_view key) {
    if (equalsIgnoringCase(node.text, "true") || equalsIgnoringCase(node.text, "false")) {
        return readFlag(node, key) ? 1 : 0;
    }
    std::string text = node.text;
    std::erase(text, '_');
    // YAML writes a dot before inf and nan.
    if (const std::size_t dot = text.find('.');
        dot <= 1 && dot + 1 < text.size() && text.find_first_of("0123456789") == std::string::npos) {
        text.erase(dot, 1);
    }
    char* end = nullptr;
    const run::Number value = std::strtold(text.c_str(), &end);
    require(!text.empty() && end == text.c_str() + text.size(), node, "`{}` must be a number, but is {}", key,
            describe(node));
    return value;
}

run::Number readValue(const Node& node, std::string_view key, const run::ElementType& type) {
    const run::Number value = readNumber(node, key);
    const bool isRounded = type.isFloat() && std::isfinite(value);
    // An 8-bit float saturates, which would hide a value that is far too large.
    const bool fits = isRounded
                          ? std::isfinite(type.round(value)) && (type.bytes > 1 || std::abs(value) <= type.greatest())
                          : type.holds(value);
    require(fits, node, "{} is no value of {}", node.text, type.name);
    return isRounded ? type.round(value) : value;
}

std::uint64_t readWhole(const Node& node, std::string_view key, std::uint64_t least, std::uint64_t most) {
    const run::Number value = readNumber(node, key);
    require(value >= least && value <= most && value == std::floor(value), node,
            "`{}` takes a whole number from {} to {}, not {}", key, least, most, node.text);
    return static_cast<std::uint64_t>(value);
}

run::Shape readWholes(const Node& node, std::string_view key, std::size_t count, std::uint64_t least,
                      std::uint64_t most) {
    if (!node.is(Node::Kind::List)) {
        return {readWhole(node, key, least, most)};
    }
    require(node.items.size() <= count, node, "`{}` takes at most {} numbers", key, count);
    run::Shape numbers;
    for (const Node::Pointer& item : node.items) {
        numbers.push_back(readWhole(*item, key, least, most));
    }
    return numbers;
}

const std::vector<Node::Pointer>& readList(const Node& node, std::string_view key) {
    require(node.is(Node::Kind::List), node, "`{}` must be a list, but is {}", key, describe(node));
    return node.items;
}

} // namespace kernelpin::launch_file

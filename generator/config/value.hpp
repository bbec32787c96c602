#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kernelpin::config {

/// A parameter's value in its one spelling: `True` and `1` are the same flag, `h` and `H` the same data type.
struct Value {
    using List = std::vector<Value>;

    std::variant<bool, int, double, std::string, List> content;

    bool operator==(const Value&) const = default;
};

/// "1" for a set flag, "0.5", "MultipleBuffer", "[16,16,1]". Baselines hold this text, so it never changes.
std::string toString(const Value& value);

/// A parameter as a config sets it.
struct Setting {
    std::string name;
    Value value;

    bool operator==(const Setting&) const = default;
};

/// Sorted by name, with no name twice.
using Settings = std::vector<Setting>;

/// Adds the setting, or replaces the one of that name.
void assign(Settings& settings, const Setting& setting);

/// The value of this name, or null.
const Value* find(const Settings& settings, std::string_view name);

/// "DepthU=32 SourceSwap=1".
std::string toString(const Settings& settings);

bool equalsIgnoringCase(std::string_view left, std::string_view right);

} // namespace kernelpin::config

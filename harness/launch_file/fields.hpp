// The values of a launch file. All of these throw ConfigError.
#pragma once

#include "generator/config/document.hpp"
#include "harness/run/array.hpp"

#include <set>

namespace kernelpin::launch_file {

using config::Node;

/// The keys of a map, taken one by one, so that none is left unread.
class Fields {
public:
    /// `what` is such as "a launch".
    Fields(const Node& map, std::string what);

    /// Null if the key is absent.
    const Node* find(std::string_view key);
    const Node& get(std::string_view key);
    /// Refuses a key that nothing asked for.
    void finish() const;

    const Node& node() const { return map_; }

private:
    const Node& map_;
    std::string what_;
    std::set<std::string_view> asked_;
};

const std::string& readText(const Node& node, std::string_view key);
bool readFlag(const Node& node, std::string_view key);
/// A decimal or hexadecimal number, `.inf`, `.nan`, `true` or `false`.
run::Number readNumber(const Node& node, std::string_view key);
/// A float is rounded to the type. A number beyond its range is refused.
run::Number readValue(const Node& node, std::string_view key, const run::ElementType& type);
std::uint64_t readWhole(const Node& node, std::string_view key, std::uint64_t least, std::uint64_t most);
/// A list of at most `count`, or one number for a list of one.
run::Shape readWholes(const Node& node, std::string_view key, std::size_t count, std::uint64_t least,
                      std::uint64_t most);
const std::vector<Node::Pointer>& readList(const Node& node, std::string_view key);

} // namespace kernelpin::launch_file

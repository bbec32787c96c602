#pragma once

#include <compare>
#include <cstddef>
#include <fmt/core.h>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::config {

constexpr std::size_t maxFileBytes = 4 << 20;
constexpr std::size_t maxNesting = 32;
/// Counted as if each alias were written out.
constexpr std::size_t maxNodes = 2'000'000;

/// Both count from 1.
struct Position {
    int line = 1;
    int column = 1;

    auto operator<=>(const Position&) const = default;
};

/// A config that cannot be read.
class ConfigError : public std::runtime_error {
public:
    ConfigError(Position at, const std::string& cause);

    Position position;
};

/// YAML as it was written. An alias is the very node that it names.
struct Node {
    enum class Kind { Null, Scalar, List, Map };
    using Pointer = std::shared_ptr<const Node>;

    struct Entry {
        Pointer key;
        Pointer value;
    };

    Kind kind = Kind::Null;
    Position position;
    std::string text;           ///< Of a scalar.
    bool isQuoted = false;      ///< Of a scalar.
    bool isFlow = false;        ///< Of a list or map: written in brackets.
    bool holdsAnchor = false;   ///< It, or a node within it, has an anchor.
    std::vector<Pointer> items; ///< Of a list.
    std::vector<Entry> written; ///< Of a map: with its repeated keys and `<<` keys.
    /// Of a map, as Python sees it: merges are made, and a repeated key has its first place and its last value.
    std::vector<Entry> entries;

    /// The value of a map's key. A missing key gives a null node.
    const Node& operator[](std::string_view key) const;
    bool is(Kind other) const { return kind == other; }
};

/// Throws ConfigError.
Node::Pointer parseDocument(std::string_view text);

/// Drops repeated keys as a Python dictionary does: each keeps its first place and its last value.
std::vector<Node::Entry> laterWins(const std::vector<Node::Entry>& entries);

void requireFormatted(bool condition, Position position, fmt::string_view cause, fmt::format_args arguments);

/// Throws a ConfigError with this cause unless the condition holds.
template <typename... Arguments>
void require(bool condition, const Node& at, fmt::format_string<const Arguments&...> cause,
             const Arguments&... arguments) {
    requireFormatted(condition, at.position, cause, fmt::make_format_args(arguments...));
}

} // namespace kernelpin::config

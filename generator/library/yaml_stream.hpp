#pragma once

#include "generator/config/tree_builder.hpp"

#include <cstddef>
#include <memory>
#include <string_view>

struct yaml_parser_s; // NOLINT(readability-identifier-naming): libyaml's name.

namespace kernelpin::library {

/// Reads YAML an event at a time, so that a caller can stop early or take a long list item by item. It uses libyaml,
/// because with yaml-cpp the parser would take most of the time that a large library needs.
class YamlStream {
public:
    /// The text must outlive the stream. `mostHeld` limits the values that are in the tree at once.
    explicit YamlStream(std::string_view text, std::size_t mostHeld = config::maxNodes);
    ~YamlStream();
    YamlStream(const YamlStream&) = delete;
    YamlStream& operator=(const YamlStream&) = delete;

    /// Adds one event to the tree, and tells whether there are more. Throws ConfigError.
    bool step();

    config::TreeBuilder& tree() { return tree_; }
    /// The key whose value the open map at this level is reading. Empty if it is reading none.
    std::string_view openKey(std::size_t level) const;

private:
    config::Position positionOfFault() const;

    std::string_view text_;
    std::unique_ptr<yaml_parser_s> parser_;
    config::TreeBuilder tree_;
};

} // namespace kernelpin::library

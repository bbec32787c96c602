#pragma once

#include "generator/config/tree_builder.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct yaml_parser_s; // NOLINT(readability-identifier-naming): libyaml's name.

namespace kernelpin::config {

/// The lines of UTF-8 text as a Position counts them, without their breaks. The last may be empty.
std::vector<std::string_view> yamlLinesOf(std::string_view text);

/// Of a byte of UTF-8. A Position's column counts these.
inline bool startsCharacter(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// Reads YAML an event at a time, so that a caller can stop early or take a long list item by item. It uses libyaml,
/// as TensileLite does.
class YamlStream {
public:
    /// The text must outlive the stream.
    explicit YamlStream(std::string_view text, TreeLimits limits);
    ~YamlStream();
    YamlStream(const YamlStream&) = delete;
    YamlStream& operator=(const YamlStream&) = delete;

    /// Adds one event to the tree, and tells whether there are more. Throws ConfigError.
    bool step();

    TreeBuilder& tree() { return tree_; }
    /// The key whose value the open map at this level is reading. Empty if it is reading none.
    std::string_view openKey(std::size_t level) const;

private:
    std::unique_ptr<yaml_parser_s> parser_;
    TreeBuilder tree_;
};

} // namespace kernelpin::config

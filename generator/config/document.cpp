#include "generator/config/document.hpp"

#include "generator/config/yaml_stream.hpp"

#include <algorithm>
#include <unordered_map>

namespace kernelpin::config {

ConfigError::ConfigError(Position at, const std::string& cause) : std::runtime_error(cause), position(at) {}

const Node& Node::operator[](std::string_view key) const {
    static const Node missing;
    const auto found = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key->text == key; });
    return found != entries.end() ? *found->value : missing;
}

Node::Pointer parseDocument(std::string_view text) {
    YamlStream stream(text, {});
    while (stream.step()) {
    }
    return stream.tree().root();
}

std::vector<Node::Entry> laterWins(const std::vector<Node::Entry>& entries) {
    std::vector<Node::Entry> kept;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const Node::Entry& entry : entries) {
        const auto [place, isNew] = places.emplace(entry.key->text, kept.size());
        kept.resize(kept.size() + (isNew ? 1 : 0));
        kept[place->second] = entry;
    }
    return kept;
}

void requireFormatted(bool condition, Position position, fmt::string_view cause, fmt::format_args arguments) {
    if (!condition) {
        throw ConfigError(position, fmt::vformat(cause, arguments));
    }
}

} // namespace kernelpin::config

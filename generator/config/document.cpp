#include "generator/config/document.hpp"

#include "generator/config/tree_builder.hpp"

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace kernelpin::config {
namespace {

Position positionOf(const YAML::Mark& mark) {
    return {std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1};
}

std::string nameOf(YAML::anchor_t anchor) {
    return anchor == YAML::NullAnchor ? "" : std::to_string(anchor);
}

class EventReader : public YAML::EventHandler {
public:
    Node::Pointer root() const { return tree_.root(); }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        tree_.open({.position = positionOf(mark)}, nameOf(anchor));
        tree_.close();
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        tree_.open({.kind = Node::Kind::Scalar, .position = positionOf(mark), .text = text, .isQuoted = tag == "!"},
                   nameOf(anchor));
        tree_.close();
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        tree_.alias(positionOf(mark), nameOf(anchor));
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        tree_.open(
            {.kind = Node::Kind::List, .position = positionOf(mark), .isFlow = style == YAML::EmitterStyle::Flow},
            nameOf(anchor));
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        tree_.open({.kind = Node::Kind::Map, .position = positionOf(mark), .isFlow = style == YAML::EmitterStyle::Flow},
                   nameOf(anchor));
    }

    void OnSequenceEnd() override { tree_.close(); }
    void OnMapEnd() override { tree_.close(); }

private:
    TreeBuilder tree_;
};

} // namespace

ConfigError::ConfigError(Position at, const std::string& cause) : std::runtime_error(cause), position(at) {}

const Node& Node::operator[](std::string_view key) const {
    static const Node missing;
    const auto found = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key->text == key; });
    return found != entries.end() ? *found->value : missing;
}

Node::Pointer parseDocument(std::string_view text) {
    // YAML allows a carriage return alone to end lines, but yaml-cpp does not.
    std::string lines(text);
    std::ranges::replace(lines, '\r', text.find('\n') == std::string_view::npos ? '\n' : '\r');
    std::istringstream stream(lines);
    EventReader builder;
    try {
        YAML::Parser parser(stream);
        require(parser.HandleNextDocument(builder), {}, "the file is empty");
        parser.HandleNextDocument(builder);
    } catch (const YAML::Exception& error) {
        throw ConfigError(positionOf(error.mark), "this is not YAML: " + error.msg);
    }
    return builder.root();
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

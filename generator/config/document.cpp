// Builds the tree from yaml-cpp's events. Its own tree would hide repeated keys, and cannot bound alias expansion.
#include "generator/config/document.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <sstream>
#include <unordered_map>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace kernelpin::config {
namespace {

Position positionOf(const YAML::Mark& mark) {
    return {std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1};
}

/// A map's own keys win over merged ones, and an earlier merged map over a later one.
std::vector<Node::Entry> resolveEntries(const Node& map) {
    std::vector<Node::Entry> merged;
    std::vector<Node::Entry> own;
    for (const Node::Entry& entry : map.written) {
        require(entry.key->is(Node::Kind::Scalar), *entry.key, "a key must be a name");
        if (entry.key->text != "<<" || entry.key->isQuoted) {
            own.push_back(entry);
            continue;
        }
        const auto sources = entry.value->is(Node::Kind::List) ? entry.value->items : std::vector{entry.value};
        for (const Node::Pointer& source : std::views::reverse(sources)) {
            require(source->is(Node::Kind::Map), *entry.key, "<< must name a map, or a list of maps");
            merged.insert(merged.end(), source->entries.begin(), source->entries.end());
        }
    }
    merged.insert(merged.end(), own.begin(), own.end());
    return laterWins(merged);
}

class TreeBuilder : public YAML::EventHandler {
public:
    Node::Pointer root() const { return root_; }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        open({.position = positionOf(mark)}, anchor);
        close();
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        open({.kind = Node::Kind::Scalar, .position = positionOf(mark), .text = text, .isQuoted = tag == "!"}, anchor);
        close();
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const Node here{.position = positionOf(mark)};
        require(anchors_.contains(anchor), here, "this alias is inside the value that it names");
        const Subtree& named = anchors_[anchor];
        count(here, named.nodes, named.height);
        attach(named);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open({.kind = Node::Kind::List, .position = positionOf(mark), .isFlow = style == YAML::EmitterStyle::Flow},
             anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open({.kind = Node::Kind::Map, .position = positionOf(mark), .isFlow = style == YAML::EmitterStyle::Flow},
             anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    /// A node, with its size when aliases are written out.
    struct Subtree {
        std::shared_ptr<Node> node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::size_t nodes = 1;
        std::size_t height = 1;
    };

    void count(const Node& at, std::size_t nodes, std::size_t height) {
        nodes_ += nodes;
        require(open_.size() + height <= maxNesting, at, "values are nested more than {} deep", maxNesting);
        require(nodes_ <= maxNodes, at, "with its aliases written out, the file has over {} values", maxNodes);
    }

    void open(Node node, YAML::anchor_t anchor) {
        count(node, 1, 1);
        node.holdsAnchor = anchor != YAML::NullAnchor;
        open_.push_back({std::make_shared<Node>(std::move(node)), anchor});
    }

    void close() {
        const Subtree done = std::move(open_.back());
        open_.pop_back();
        done.node->entries = resolveEntries(*done.node);
        if (done.anchor != YAML::NullAnchor) {
            anchors_[done.anchor] = done;
        }
        if (open_.empty()) {
            const bool isFirst = root_ == nullptr;
            require(isFirst || done.node->is(Node::Kind::Null), *done.node, "a config is one YAML document, not two");
            root_ = isFirst ? done.node : root_;
        } else {
            attach(done);
        }
    }

    void attach(const Subtree& child) {
        Subtree& parent = open_.back();
        parent.node->holdsAnchor = parent.node->holdsAnchor || child.node->holdsAnchor;
        parent.nodes += child.nodes;
        parent.height = std::max(parent.height, child.height + 1);
        std::vector<Node::Entry>& written = parent.node->written;
        if (parent.node->is(Node::Kind::List)) {
            parent.node->items.push_back(child.node);
        } else if (written.empty() || written.back().value != nullptr) {
            written.push_back({child.node, nullptr});
        } else {
            written.back().value = child.node;
        }
    }

    Node::Pointer root_;
    std::vector<Subtree> open_;
    std::map<YAML::anchor_t, Subtree> anchors_;
    std::size_t nodes_ = 0;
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
    TreeBuilder builder;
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

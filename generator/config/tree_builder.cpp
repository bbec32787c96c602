#include "generator/config/tree_builder.hpp"

#include <algorithm>
#include <ranges>

namespace kernelpin::config {
namespace {

/// An anchor takes about as much memory as this many values.
constexpr std::size_t nodesPerAnchor = 2;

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

} // namespace

void TreeBuilder::open(Node node, const std::string& anchor) {
    const std::size_t nodes = 1 + node.text.size() / bytesPerNode;
    count(node, nodes, 1);
    node.holdsAnchor = !anchor.empty();
    anchors_.erase(anchor);
    open_.push_back({std::make_shared<Node>(std::move(node)), anchor, nodes});
    store(open_.back(), nodes + (anchor.empty() ? 0 : nodesPerAnchor));
}

void TreeBuilder::close() {
    Subtree done = std::move(open_.back());
    open_.pop_back();
    if (done.node->is(Node::Kind::Map)) {
        done.node->entries = resolveEntries(*done.node);
        // Merged keys are copies.
        store(done, done.node->entries.size() - std::min(done.node->entries.size(), done.node->written.size()));
    }
    if (!done.anchor.empty()) {
        done.owned = 0;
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

void TreeBuilder::alias(Position position, const std::string& anchor) {
    const Node here{.position = position};
    const bool isOpen = std::ranges::count(open_, anchor, &Subtree::anchor) != 0;
    require(!isOpen, here, "this alias is inside the value that it names");
    require(anchors_.contains(anchor) && !open_.empty(), here, "no anchor of this name comes before the alias");
    const Subtree& named = anchors_[anchor];
    count(here, named.nodes, named.height);
    attach(named);
}

Node::Pointer TreeBuilder::takeItem() {
    std::vector<Node::Pointer>& items = open_.back().node->items;
    if (items.empty()) {
        return nullptr;
    }
    Node::Pointer item = std::move(items.back());
    items.pop_back();
    taken_ += lastAttached_;
    stored_ -= lastOwned_;
    open_.back().owned -= lastOwned_;
    return item;
}

void TreeBuilder::count(const Node& at, std::size_t nodes, std::size_t height) {
    nodes_ += nodes;
    require(open_.size() + height <= maxNesting, at, "values are nested more than {} deep", maxNesting);
    const std::size_t most = std::min(limits_.inAll, taken_ + limits_.expanded);
    require(nodes_ <= most, at, "with its aliases written out, the file has over {} values", most);
}

void TreeBuilder::store(Subtree& owner, std::size_t nodes) {
    owner.owned += nodes;
    stored_ += nodes;
    require(stored_ <= limits_.written, *owner.node, "the file has over {} values", limits_.written);
}

void TreeBuilder::attach(const Subtree& child) {
    Subtree& parent = open_.back();
    parent.node->holdsAnchor = parent.node->holdsAnchor || child.node->holdsAnchor;
    parent.nodes += child.nodes;
    parent.height = std::max(parent.height, child.height + 1);
    parent.owned += child.owned;
    lastAttached_ = child.nodes;
    lastOwned_ = child.owned;
    std::vector<Node::Entry>& written = parent.node->written;
    if (parent.node->is(Node::Kind::List)) {
        parent.node->items.push_back(child.node);
    } else if (written.empty() || written.back().value != nullptr) {
        require(written.size() < maxKeys, *child.node, "a map has over {} keys", maxKeys);
        written.push_back({child.node, nullptr});
    } else {
        written.back().value = child.node;
    }
}

} // namespace kernelpin::config

#pragma once

#include "generator/config/document.hpp"

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace kernelpin::config {

/// Builds Nodes from a YAML parser's events. A parser's own tree would hide repeated keys, and cannot bound alias
/// expansion. Every call may throw ConfigError.
class TreeBuilder {
public:
    /// Both limits count values as if each alias were written out. `inAll` includes the items that were taken.
    explicit TreeBuilder(std::size_t held = maxNodes, std::size_t inAll = maxNodes)
        : mostHeld_(held), mostInAll_(inAll) {}

    /// Starts a value. `anchor` is empty if it has none.
    void open(Node node, const std::string& anchor);
    void close();
    void alias(Position position, const std::string& anchor);

    /// Null until the first document is complete.
    Node::Pointer root() const { return root_; }

    /// How many lists and maps are open.
    std::size_t depth() const { return open_.size(); }
    /// One of them as far as it has been read; 0 is the outermost.
    const Node& openNode(std::size_t level) const { return *open_.at(level).node; }
    /// Removes the item that the innermost list has just gained, so that a long list need not be held. Null if there
    /// is none.
    Node::Pointer takeItem();

private:
    /// A node, with its size when aliases are written out.
    struct Subtree {
        std::shared_ptr<Node> node;
        std::string anchor;
        std::size_t nodes = 1;
        std::size_t height = 1;
    };

    void count(const Node& at, std::size_t nodes, std::size_t height);
    void attach(const Subtree& child);

    std::size_t mostHeld_;
    std::size_t mostInAll_;
    Node::Pointer root_;
    std::vector<Subtree> open_;
    std::map<std::string, Subtree> anchors_;
    std::size_t nodes_ = 0;
    std::size_t taken_ = 0;
    std::size_t lastAttached_ = 0;
};

} // namespace kernelpin::config

#pragma once

#include "generator/config/document.hpp"

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace kernelpin::config {

constexpr std::size_t maxWrittenNodes = 1'000'000;
constexpr std::size_t maxKeys = 10'000; ///< In one map.
/// A scalar counts as one more value for each run of this many bytes, as its readers copy it wherever an alias names
/// it.
constexpr std::size_t bytesPerNode = 32;

/// How many values a document may have.
struct TreeLimits {
    std::size_t written = maxWrittenNodes; ///< In memory at once.
    std::size_t expanded = maxNodes;       ///< In the tree at once, as if each alias were written out.
    std::size_t inAll = maxNodes;          ///< The same, with the items that were taken.

    /// For a text whose long lists are taken item by item. Without aliases, a value takes at least one byte.
    static TreeLimits streamed(std::size_t bytes) { return {.inAll = maxNodes + bytes}; }
};

/// Builds Nodes from a YAML parser's events. A parser's own tree would hide repeated keys, and cannot bound alias
/// expansion. Every call may throw ConfigError.
class TreeBuilder {
public:
    explicit TreeBuilder(TreeLimits limits) : limits_(limits) {}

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
        std::size_t owned = 0; ///< The values that go when it goes: those that no anchor keeps.
    };

    void count(const Node& at, std::size_t nodes, std::size_t height);
    void store(Subtree& owner, std::size_t nodes);
    void attach(const Subtree& child);

    TreeLimits limits_;
    Node::Pointer root_;
    std::vector<Subtree> open_;
    std::map<std::string, Subtree> anchors_;
    std::size_t nodes_ = 0;
    std::size_t taken_ = 0;
    std::size_t stored_ = 0;
    std::size_t lastAttached_ = 0;
    std::size_t lastOwned_ = 0;
};

} // namespace kernelpin::config

#include "harness/emulator/checks/vector_clock.hpp"

#include <algorithm>
#include <array>

namespace kernelpin::emulator {
namespace {

constexpr unsigned branches = 8;

} // namespace

/// One workgroup. The root is workgroup 0, and workgroup n is number (n - 1) / 8 in the branch (n - 1) % 8.
struct VectorClock::Node {
    std::array<Epoch, mostWavesInWorkgroup> epochs{};
    std::array<Tree, branches> children;

    bool operator==(const Node&) const = default;
};

const VectorClock::Node* VectorClock::nodeOf(std::uint64_t workgroup) const {
    const Node* node = root_.get();
    for (std::uint64_t rest = workgroup; node != nullptr && rest != 0; rest = (rest - 1) / branches) {
        node = node->children[(rest - 1) % branches].get();
    }
    return node;
}

bool VectorClock::knows(WaveId id, Epoch epoch) const {
    const Node* node = nodeOf(id.workgroup);
    return node != nullptr && node->epochs[id.wave] >= epoch;
}

VectorClock VectorClock::partOf(std::uint64_t workgroup) const {
    VectorClock part;
    const Node* node = nodeOf(workgroup);
    for (unsigned wave = 0; node != nullptr && wave < mostWavesInWorkgroup; ++wave) {
        if (node->epochs[wave] != 0) {
            part.learn({workgroup, wave}, node->epochs[wave]);
        }
    }
    return part;
}

void VectorClock::learn(WaveId id, Epoch epoch) {
    root_ = raised(root_, id, epoch);
}

VectorClock::Tree VectorClock::raised(const Tree& tree, WaveId id, Epoch epoch) {
    const auto node = tree != nullptr ? std::make_shared<Node>(*tree) : std::make_shared<Node>();
    if (id.workgroup == 0) {
        node->epochs[id.wave] = std::max(node->epochs[id.wave], epoch);
    } else {
        Tree& child = node->children[(id.workgroup - 1) % branches];
        child = raised(child, {(id.workgroup - 1) / branches, id.wave}, epoch);
    }
    return node;
}

VectorClock::Tree VectorClock::joined(const Tree& first, const Tree& second) {
    if (first == second || first == nullptr || second == nullptr) {
        return second != nullptr ? second : first;
    }
    Node node;
    for (unsigned wave = 0; wave < mostWavesInWorkgroup; ++wave) {
        node.epochs[wave] = std::max(first->epochs[wave], second->epochs[wave]);
    }
    for (unsigned branch = 0; branch < branches; ++branch) {
        node.children[branch] = joined(first->children[branch], second->children[branch]);
    }
    if (node == *second) {
        return second;
    }
    return node == *first ? first : std::make_shared<const Node>(std::move(node));
}

} // namespace kernelpin::emulator

#pragma once

#include <cstdint>
#include <memory>

namespace kernelpin::emulator {

constexpr unsigned mostWavesInWorkgroup = 32;

struct WaveId {
    std::uint64_t workgroup = 0; ///< Its place in the grid.
    unsigned wave = 0;

    bool operator==(const WaveId&) const = default;
};

/// A wave's own time. It starts at 1.
using Epoch = std::uint32_t;

/// For each wave, the latest of its epochs that is known to have passed.
///
/// Copies share their parts, and learning costs only where two clocks differ. So a counter that every workgroup of a
/// large grid raises does not take quadratic time or memory.
class VectorClock {
public:
    bool knows(WaveId id, Epoch epoch) const;
    void learn(WaveId id, Epoch epoch);
    void learn(const VectorClock& other) {
        if (other.root_ != nullptr && other.root_ != root_) {
            root_ = joined(root_, other.root_);
        }
    }
    /// What it knows of one workgroup.
    VectorClock partOf(std::uint64_t workgroup) const;

private:
    struct Node;
    using Tree = std::shared_ptr<const Node>;

    const Node* nodeOf(std::uint64_t workgroup) const;
    static Tree joined(const Tree& first, const Tree& second);
    static Tree raised(const Tree& tree, WaveId id, Epoch epoch);

    Tree root_;
};

} // namespace kernelpin::emulator

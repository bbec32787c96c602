#pragma once

#include "harness/emulator/machine/wave.hpp"

namespace kernelpin::emulator {

/// Notices when a trip round a loop leaves a wave exactly as it was.
/// It looks only now and then, and at the vector registers only once the scalar ones have stood still.
class SpinDetector {
public:
    enum class Verdict {
        Moving,
        Polling,  ///< The loop reads memory afresh, so another wave's store may end it.
        Spinning, ///< At most a store from its own workgroup can.
    };

    void reset() { jumps_ = 0; }
    /// Whether this backward jump needs a `look`.
    bool countJump(const Wave& wave) {
        ++jumps_;
        return jumps_ % jumpsBetweenLooks == 0 ||
               (jumps_ > jumpsBetweenLooks && isWatching_ && wave.current == branch_);
    }
    /// `changes` rises whenever anything that the wave can read may have changed.
    Verdict look(const Wave& wave, std::uint64_t changes);

private:
    static constexpr std::uint64_t jumpsBetweenLooks = 64;

    void remember(const Wave& wave, std::uint64_t changes);

    std::uint64_t jumps_ = 0;
    InstructionIndex branch_ = 0;
    ScalarFile scalars_;
    Mode mode_;
    std::uint64_t changes_ = 0;
    std::uint64_t freshReads_ = 0;
    std::optional<std::uint64_t> vectorHash_;
    bool isWatching_ = false;
};

} // namespace kernelpin::emulator

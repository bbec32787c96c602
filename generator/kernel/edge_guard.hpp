#pragma once

#include "generator/kernel/vocabulary.hpp"

#include <map>

namespace kernelpin::kernel {

/// Guards the end of a line, which a descriptor's range check cannot see. An access beyond it gets the top bit of its
/// offset set, which no window reaches: a load then gives zero and a store does nothing. This takes no lane mask, and
/// so no wait states. What a guard computes is reused, so it must stay on one straight path.
class EdgeGuard {
public:
    /// The line has `length` elements, and each lane counts from its own `start`.
    EdgeGuard(Builder& b, Reg length, Reg start)
        : b_(b), overrun_(b.vector(Op::VSubrevU32, {length, start})), topBit_(b.scalar(Op::SMovB32, {0x80000000U})) {}

    Reg guard(Reg offset, int position) {
        // The room after this element is -overrun - position - 1, which is negative beyond the end.
        if (!room_.contains(position)) {
            room_[position] = b_.vector(Op::VSubU32, {-position - 1, overrun_});
        }
        return b_.vector(Op::VAndOrB32, {room_[position], topBit_, offset});
    }

private:
    Builder& b_;
    Reg overrun_;
    Reg topBit_;
    std::map<int, Reg> room_;
};

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/split/partial_sums.hpp"

namespace kernelpin::kernel {

/// A 32-bit word through which waves of different workgroups tell each other that partial sums are stored. Its window
/// is that one word, so the range check leaves each access to lane 0, with no lane mask.
class Signal {
public:
    /// Emits the descriptor for word number `index`.
    Signal(Builder& b, const Entry& entry, const Seat& seat, Reg index);

    /// Makes the wave's stores visible to the device, and then adds `amount`.
    void raise(Operand amount);
    /// The same with 1. Returns the count before it, as a scalar.
    Reg countArrival();
    /// Spins until one of `bits` is set.
    void await(Reg bits);
    /// From here on the wave sees what those who raised the signal had stored. Takes `amount` off again, so that the
    /// next launch finds zero.
    void consume(Reg amount);

private:
    void add(Operand amount);

    Builder& b_;
    Reg descriptor_;
    Address address_;
};

} // namespace kernelpin::kernel

#include "generator/kernel/split/signal.hpp"

#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {

Signal::Signal(Builder& b, const Entry& entry, const Seat& seat, Reg index)
    : b_(b), descriptor_(newDescriptor(b)), address_{b.vector(Op::VLshlrevB32, {log2Of(wordBytes), seat.lane}), 0} {
    offsetPointer(b, descriptor_, entry, Argument::Signals, timesPowerOfTwo(b, index, wordBytes), 0);
    sizeWindow(b, descriptor_, wordBytes);
}

void Signal::add(Operand amount) {
    addToBuffer(b_, DataType::I32, b_.vector(Op::VMovB32, {amount}), descriptor_, address_);
}

void Signal::raise(Operand amount) {
    b_.emit(Op::ReleaseFence);
    add(amount);
}

Reg Signal::countArrival() {
    const Reg count = b_.vector(Op::VMovB32, {1});
    b_.emit(Op::ReleaseFence);
    accessBuffer(b_, Op::BufferFetchAddU32, count, descriptor_, address_);
    return b_.scalar(Op::VReadfirstlaneB32, {count});
}

void Signal::await(Reg bits) {
    const Label poll = b_.label("poll");
    const Label raised = b_.label("raised");
    const Reg word = b_.vgpr();
    b_.place(poll);
    loadBuffer(b_, word, wordBytes, descriptor_, address_, {.coherent = true});
    b_.branchIf(Op::SCmpLgU32, b_.scalar(Op::SAndB32, {b_.scalar(Op::VReadfirstlaneB32, {word}), bits}), 0, raised);
    b_.emit(Op::SSleep, {1});
    b_.emit(Op::SBranch, {poll});
    b_.place(raised);
}

void Signal::consume(Reg amount) {
    b_.emit(Op::AcquireFence);
    add(b_.scalar(Op::SSubU32, {0, amount}));
}

} // namespace kernelpin::kernel

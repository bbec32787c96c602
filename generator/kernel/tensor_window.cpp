#include "generator/kernel/tensor_window.hpp"

#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {

Reg newDescriptor(Builder& b) {
    // A data format of 0 would mark the buffer as unbound; this one is "32 bits".
    constexpr int dataFormat32 = 4 << 15;
    const Reg descriptor = b.sgpr(4);
    b.emit(Op::SMovB32, {descriptor[3], dataFormat32});
    return descriptor;
}

void offsetPointer(Builder& b, Reg destination, const Entry& entry, Argument pointer, Operand low, Operand high) {
    b.emit(Op::SAddU32, {destination[0], entry.word(pointer, 0), low});
    b.emit(Op::SAddcU32, {destination[1], entry.word(pointer, 1), high});
}

void addressElement(Builder& b, Reg destination, const Entry& entry, const WorkItem& work, TensorArguments tensor,
                    int elementBytes, std::optional<Reg> position, std::optional<Reg> line) {
    std::optional<Reg> elements;
    const auto addProduct = [&](std::optional<Reg> count, Argument stride) {
        if (count) {
            const Reg product = multiplyWide(b, *count, entry.word(stride));
            if (elements) {
                addWide(b, product, (*elements)[0], (*elements)[1]);
            }
            elements = product;
        }
    };
    addProduct(line, tensor.leading);
    addProduct(work.batch, tensor.batchStride);
    if (!elements) {
        elements = multiplyWide(b, *position, elementBytes);
    } else {
        if (position) {
            addWide(b, *elements, *position, 0);
        }
        elements = timesPowerOfTwo(b, *elements, elementBytes);
    }
    offsetPointer(b, destination, entry, tensor.pointer, (*elements)[0], (*elements)[1]);
}

void limitWindow(Builder& b, Reg descriptor, Operand lastLine, Reg leadingBytes, Operand lineBytes) {
    b.emit(Op::SAddU32, {descriptor[2], b.scalar(Op::SMulI32, {lastLine, leadingBytes}), lineBytes});
}

} // namespace kernelpin::kernel

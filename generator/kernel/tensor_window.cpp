#include "generator/kernel/tensor_window.hpp"

#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {

Reg newDescriptor(Builder& b) {
    const Reg descriptor = b.sgpr(4);
    b.emit(Op::SMovB32, {descriptor[3], b.target().descriptorFlags});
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

void sizeWindow(Builder& b, Reg descriptor, Op op, Operand left, Operand right) {
    b.emit(op, {descriptor[2], left, right});
    if (b.target().wideDescriptor) {
        // The size starts at bit 57, so its low bits share a word with the top of the base.
        constexpr int baseBits = 57 - 32;
        const Reg base = b.scalar(Op::SAndB32, {descriptor[1], (1 << baseBits) - 1});
        b.emit(Op::SOrB32, {descriptor[1], base, b.scalar(Op::SLshlB32, {descriptor[2], baseBits})});
        b.emit(Op::SLshrB32, {descriptor[2], descriptor[2], 32 - baseBits});
    }
}

void limitWindow(Builder& b, Reg descriptor, Operand lastLine, Reg leadingBytes, Operand lineBytes) {
    sizeWindow(b, descriptor, Op::SAddU32, b.scalar(Op::SMulI32, {lastLine, leadingBytes}), lineBytes);
}

} // namespace kernelpin::kernel

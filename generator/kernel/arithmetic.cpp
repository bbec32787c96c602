#include "generator/kernel/arithmetic.hpp"

namespace kernelpin::kernel {
namespace {

Reg realOf(Reg number) {
    return number.slice(0, number.count / 2);
}

Reg imaginaryOf(Reg number) {
    return number.slice(number.count / 2, number.count / 2);
}

} // namespace

Reg Arithmetic::product(Reg left, Reg right) {
    return b_.vector(pick(Op::VMulF32, Op::VMulF64, Op::VMulLoU32), {left, right}, right.count);
}

Reg Arithmetic::minimum(Reg left, Reg right) {
    return b_.vector(pick(Op::VMinF32, Op::VMinF64, Op::VMinI32), {left, right}, right.count);
}

void Arithmetic::multiply(Reg value, Reg factor) {
    if (!config::isComplex(type_)) {
        b_.emit(pick(Op::VMulF32, Op::VMulF64, Op::VMulLoU32), {value, factor, value});
        return;
    }
    const Reg ofImaginaries = parts().product(imaginaryOf(factor), imaginaryOf(value));
    parts().multiply(imaginaryOf(value), realOf(factor));
    parts().addProduct(imaginaryOf(value), imaginaryOf(factor), realOf(value));
    parts().fuse(realOf(value), realOf(factor), realOf(value), -ofImaginaries);
}

void Arithmetic::add(Reg value, Reg term) {
    if (config::isComplex(type_)) {
        parts().add(realOf(value), realOf(term));
        parts().add(imaginaryOf(value), imaginaryOf(term));
    } else {
        b_.emit(pick(Op::VAddF32, Op::VAddF64, Op::VAddU32), {value, term, value});
    }
}

void Arithmetic::addProduct(Reg value, Reg left, Reg right) {
    if (type_ == DataType::I32) {
        add(value, product(left, right));
    } else if (config::isComplex(type_)) {
        parts().addProduct(realOf(value), realOf(left), realOf(right));
        parts().addProduct(imaginaryOf(value), realOf(left), imaginaryOf(right));
        parts().fuse(realOf(value), imaginaryOf(left), -imaginaryOf(right), realOf(value));
        parts().addProduct(imaginaryOf(value), imaginaryOf(left), realOf(right));
    } else {
        fuse(value, left, right, value);
    }
}

void Arithmetic::takeAbsolute(Reg value) {
    if (type_ == DataType::I32) {
        b_.emit(Op::VMaxI32, {value, b_.vector(Op::VSubU32, {0, value}), value});
    } else {
        const Reg top = value[value.count - 1];
        b_.emit(Op::VAndB32, {top, 0x7fffffff, top});
    }
}

void Arithmetic::select(Reg value, Reg mask, Reg chosen, Operand otherwise) {
    for (int part = 0; part < value.count; ++part) {
        b_.emit(Op::VCndmaskB32,
                {value[part], otherwise.isRegister() ? otherwise.reg[part] : otherwise, chosen[part], mask});
    }
}

} // namespace kernelpin::kernel

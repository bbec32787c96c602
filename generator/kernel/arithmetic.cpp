#include "generator/kernel/arithmetic.hpp"

namespace kernelpin::kernel {

Reg Arithmetic::product(Reg left, Reg right) {
    return b_.vector(pick(Op::VMulF32, Op::VMulF64, Op::VMulLoU32), {left, right}, right.count);
}

Reg Arithmetic::minimum(Reg left, Reg right) {
    return b_.vector(pick(Op::VMinF32, Op::VMinF64, Op::VMinI32), {left, right}, right.count);
}

void Arithmetic::addProduct(Reg value, Reg left, Reg right) {
    if (type_ == DataType::I32) {
        add(value, product(left, right));
    } else {
        b_.emit(type_ == DataType::F32 ? Op::VFmaF32 : Op::VFmaF64, {value, left, right, value});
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

#pragma once

#include "generator/kernel/vocabulary.hpp"

namespace kernelpin::kernel {

/// Vector arithmetic in the compute type. Each operation replaces its first operand. Complex numbers have
/// `multiply`, `add` and `addProduct`.
class Arithmetic {
public:
    Arithmetic(Builder& b, DataType type) : b_(b), type_(type) {}

    Reg product(Reg left, Reg right);
    Reg minimum(Reg left, Reg right);

    void multiply(Reg value, Reg factor);
    void add(Reg value, Reg term);
    void addProduct(Reg value, Reg left, Reg right);
    void clampBelow(Reg value, Operand least) {
        b_.emit(pick(Op::VMaxF32, Op::VMaxF64, Op::VMaxI32), {value, least, value});
    }
    void clampAbove(Reg value, Reg most) { b_.emit(pick(Op::VMinF32, Op::VMinF64, Op::VMinI32), {value, most, value}); }
    void takeAbsolute(Reg value);

    /// A lane mask.
    Reg greater(Reg left, Operand right) {
        return b_.mask(pick(Op::VCmpGtF32, Op::VCmpGtF64, Op::VCmpGtI32), left, right);
    }
    /// `otherwise` is a register or zero.
    void select(Reg value, Reg mask, Reg chosen, Operand otherwise);

private:
    /// On the parts of this one's complex numbers.
    Arithmetic parts() const { return {b_, config::partOf(type_)}; }
    void fuse(Reg result, Reg left, Operand right, Operand addend) {
        b_.emit(type_ == DataType::F32 ? Op::VFmaF32 : Op::VFmaF64, {result, left, right, addend});
    }
    Op pick(Op f32, Op f64, Op i32) const {
        return type_ == DataType::F32 ? f32 : (type_ == DataType::F64 ? f64 : i32);
    }

    Builder& b_;
    DataType type_;
};

inline void clearRegisters(Builder& b, Reg tuple) {
    for (int part = 0; part < tuple.count; ++part) {
        b.emit(Op::VMovB32, {tuple[part], 0});
    }
}

} // namespace kernelpin::kernel

#include "generator/kernel/loop/bfloat16_split.hpp"

namespace kernelpin::kernel {

Reg splitIntoBfloat16(Builder& b, std::span<const Reg> values, bool keepsValues) {
    const int count = static_cast<int>(values.size());
    const Reg tuple = b.vgpr(keepsValues ? 2 * count : count);
    for (int index = 0; index < tuple.count - count; ++index) {
        b.emit(Op::VMovB32, {tuple[index], values[index]});
    }
    const Bfloat16Parts parts(tuple, count);
    for (int pair = 0; pair < count / 2; ++pair) {
        const Reg first = values[2 * pair];
        const Reg second = values[2 * pair + 1];
        b.emit(Op::VCvtPkBf16F32, {parts.high[pair], first, second});
        const Reg firstRest = b.vector(Op::VSubF32, {first, b.vector(Op::VLshlrevB32, {16, parts.high[pair]})});
        const Reg secondRest = b.vector(Op::VSubF32, {second, b.vector(Op::VAndB32, {0xffff0000U, parts.high[pair]})});
        b.emit(Op::VCvtPkBf16F32, {parts.low[pair], firstRest, secondRest});
    }
    return tuple;
}

} // namespace kernelpin::kernel

#include "generator/kernel/loop/complex_fragments.hpp"

#include <utility>

namespace kernelpin::kernel {

ComplexFragment ComplexFragments::partsOf(Side side, Reg fragment) {
    if (const auto found = known_.find(fragment.index); found != known_.end()) {
        return found->second;
    }
    const bool conjugates = side == Side::A ? solution_.problem.conjugateA : solution_.problem.conjugateB;
    ComplexFragment parts{gather(fragment, 0), gather(fragment, 1)};
    if (side == Side::A || conjugates) {
        parts.minusImaginary = negated(parts.imaginary);
    }
    if (conjugates) {
        std::swap(parts.imaginary, parts.minusImaginary);
    }
    return known_[fragment.index] = parts;
}

Reg ComplexFragments::gather(Reg fragment, int part) {
    const int width = solution_.registersPerPart();
    if (solution_.matrix->inputsPerLane() == 1) {
        return fragment.slice(part * width, width);
    }
    // The only instruction that takes several elements from a lane is of f32.
    const Reg parts = b_.vgpr(fragment.count / 2);
    for (int index = 0; index < parts.count; ++index) {
        b_.emit(Op::VMovB32, {parts[index], fragment[2 * index + part]});
    }
    return parts;
}

/// Few matrix instructions can negate a source themselves.
Reg ComplexFragments::negated(Reg parts) {
    const int width = solution_.registersPerPart();
    const Reg result = b_.vgpr(parts.count);
    for (int first = 0; first < parts.count; first += width) {
        b_.emit(width == 1 ? Op::VMulF32 : Op::VMulF64, {result.slice(first, width), -1.0F, parts.slice(first, width)});
    }
    return result;
}

} // namespace kernelpin::kernel

#include "generator/kernel/scales.hpp"

#include "generator/kernel/arithmetic.hpp"

namespace kernelpin::kernel {
namespace {

Argument scaleOf(const InputTile& tile) {
    return tile.side == Side::A ? Argument::ScaleA : Argument::ScaleB;
}

Reg scalarOne(Builder& b, DataType type) {
    if (type != DataType::F64) {
        return b.scalar(Op::SMovB32, {type == DataType::F32 ? Operand(1.0F) : Operand(1)});
    }
    constexpr int highWordOfOne = 0x3ff00000;
    const Reg one = b.sgpr(2);
    b.emit(Op::SMovB32, {one[0], 0});
    b.emit(Op::SMovB32, {one[1], highWordOfOne});
    return one;
}

/// The scalar unit cannot multiply floats, so a product is made in vector registers.
Reg timesScales(Builder& b, const Solution& solution, const Entry& entry, Argument number,
                const std::vector<Argument>& pointers) {
    const Reg plain = entry.number(b, number);
    if (pointers.empty()) {
        return plain;
    }
    std::vector<Reg> scales(pointers.size());
    std::ranges::transform(pointers, scales.begin(),
                           [&](Argument pointer) { return loadScale(b, solution, entry, pointer); });
    const Reg product = b.vgpr(plain.count);
    for (int part = 0; part < plain.count; ++part) {
        b.emit(Op::VMovB32, {product[part], plain[part]});
    }
    for (const Reg scale : scales) {
        Arithmetic(b, solution.problem.compute).multiply(product, scale);
    }
    return product;
}

} // namespace

void branchIfNull(Builder& b, const Entry& entry, Argument pointer, Label target) {
    b.scalar(Op::SOrB32, {entry.word(pointer, 0), entry.word(pointer, 1)});
    b.emit(Op::SCbranchScc0, {target});
}

Reg loadScale(Builder& b, const Solution& solution, const Entry& entry, Argument pointer) {
    const Reg scale = scalarOne(b, solution.problem.compute);
    const Label known = b.label("scale_known");
    branchIfNull(b, entry, pointer, known);
    const Reg address = b.sgpr(2);
    b.emit(Op::SMovB32, {address[0], entry.word(pointer, 0)});
    b.emit(Op::SMovB32, {address[1], entry.word(pointer, 1)});
    b.emit(scale.count == 1 ? Op::SLoadDword : Op::SLoadDwordx2, {scale, address, 0});
    b.place(known);
    return scale;
}

std::optional<Reg> scaleBeforeNarrowing(Builder& b, const Solution& solution, const Entry& entry,
                                        const InputTile& tile) {
    if (solution.problem.scaleAB != config::InputScales::Scalar || !tile.isNarrowed()) {
        return std::nullopt;
    }
    return loadScale(b, solution, entry, scaleOf(tile));
}

Reg scaledAlpha(Builder& b, const Solution& solution, const Entry& entry) {
    std::vector<Argument> pointers;
    for (const InputTile& tile : solution.inputs) {
        if (solution.problem.scaleAB == config::InputScales::Scalar && !tile.isNarrowed()) {
            pointers.push_back(scaleOf(tile));
        }
    }
    return timesScales(b, solution, entry, Argument::Alpha, pointers);
}

Reg scaledBeta(Builder& b, const Solution& solution, const Entry& entry) {
    return timesScales(b, solution, entry, Argument::Beta, {Argument::ScaleC});
}

} // namespace kernelpin::kernel

#include "generator/kernel/gradient.hpp"

#include "generator/kernel/activation.hpp"
#include "generator/kernel/conversion.hpp"

namespace kernelpin::kernel {
namespace {

/// A batch of E in f32, in the order of the results.
std::vector<Reg> loadBatch(Builder& b, const StorePlan& plan, const BatchPlace& place, OutputWindow& e) {
    std::vector<Reg> vectors(plan.vectors());
    std::ranges::generate(vectors, [&] { return b.vgpr(plan.width); });
    const int bytes = e.elementBytes();
    std::vector<std::pair<Reg, Reg>> loaded;
    const auto load = [&](const OutputWindow::Piece& piece) {
        const Reg wide = vectors[piece.vector].slice(piece.first, piece.count);
        const bool fitsInPlace = bytes == 4 || piece.count == 1;
        const Reg data = fitsInPlace ? wide : b.vgpr(registersFor(piece.count * bytes));
        loadBuffer(b, data, piece.count * bytes, e.descriptor(), piece.address, e.cache());
        loaded.emplace_back(wide, data);
    };
    const auto widenLoaded = [&] {
        for (const auto& [wide, data] : loaded) {
            for (int index = 0; index < wide.count; ++index) {
                widen(b, e.type(), DataType::F32, data, index, wide[index]);
            }
        }
        loaded.clear();
    };
    e.forEachPiece(place, load, widenLoaded);

    std::vector<Reg> values;
    for (const Reg vector : vectors) {
        for (int index = 0; index < vector.count; ++index) {
            values.push_back(vector[index]);
        }
    }
    return values;
}

} // namespace

void applyActivationGradient(Builder& b, const Solution& solution, const Entry& entry, const StorePlan& plan,
                             const BatchPlace& place, OutputWindow& e, std::span<const Reg> values) {
    b.comment("The gradient of the activation");
    const Label done = b.label("gradient_applied");
    skipWithoutActivation(b, entry, done);
    const std::vector<Reg> slopes = loadBatch(b, plan, place, e);
    emitSlope(b, solution, entry, slopes, done);
    for (std::size_t index = 0; index < values.size(); ++index) {
        b.emit(Op::VMulF32, {values[index], slopes[index], values[index]});
    }
    b.place(done);
}

} // namespace kernelpin::kernel

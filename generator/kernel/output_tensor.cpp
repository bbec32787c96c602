#include "generator/kernel/output_tensor.hpp"

namespace kernelpin::kernel {

OutputTensor::OutputTensor(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                           const StorePlan& plan, Output output)
    : b_(b), adds_(solution.stores.addsToD), window_(b, solution, entry, outputTile, plan, output),
      converts_(window_.type() != solution.problem.compute),
      narrowing_(b, *solution.target, solution.problem.compute, window_.type(), plan.width,
                 output == Output::D ? ditherFor(b, solution, entry, window_.type(), Dither::Stream::D)
                                     : std::nullopt) {}

void OutputTensor::store(const BatchPlace& place, std::span<const Reg> vectors) {
    std::vector<Reg> packed(vectors.size());
    std::ranges::transform(vectors, packed.begin(), [&](Reg vector) { return narrowing_.pack(vector); });
    storePacked(place, packed);
}

void OutputTensor::storeCopy(const BatchPlace& place, std::span<const Reg> vectors) {
    if (!converts_) {
        storePacked(place, vectors);
        return;
    }
    std::vector<Reg> packed;
    for (const Reg vector : vectors) {
        const Reg copy = b_.vgpr(vector.count);
        for (int index = 0; index < vector.count; ++index) {
            b_.emit(Op::VMovB32, {copy[index], vector[index]});
        }
        packed.push_back(narrowing_.pack(copy, b_.vgpr(registersFor(vector.count * window_.elementBytes()))));
    }
    storePacked(place, packed);
}

void OutputTensor::storePacked(const BatchPlace& place, std::span<const Reg> packed) {
    const int bytes = window_.elementBytes();
    const auto store = [&](const OutputWindow::Piece& piece) {
        storeBuffer(b_, {packed[piece.vector], piece.first * bytes, piece.count * bytes}, window_.descriptor(),
                    piece.address, window_.cache());
    };
    const auto add = [&](const OutputWindow::Piece& piece) {
        const int registers = registersFor(bytes);
        Address address = piece.address;
        for (int index = piece.first; index < piece.first + piece.count; ++index, address.offset += bytes) {
            addToBuffer(b_, window_.type(), packed[piece.vector].slice(index * registers, registers),
                        window_.descriptor(), address);
        }
    };
    window_.forEachPiece(place, adds_ ? OutputWindow::Access(add) : store, [] {});
}

} // namespace kernelpin::kernel

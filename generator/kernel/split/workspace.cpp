#include "generator/kernel/split/workspace.hpp"

#include "generator/kernel/arithmetic.hpp"
#include "generator/kernel/scalar_math.hpp"

#include <utility>
#include <vector>

namespace kernelpin::kernel {
namespace {

Reg batchElements(Builder& b, const Entry& entry) {
    return b.scalar(Op::SMulI32, {entry.word(Argument::M), entry.word(Argument::N)});
}

} // namespace

Reg bytesOfSlices(Builder& b, const Solution& solution, const Entry& entry, Operand slices) {
    Reg elements = batchElements(b, entry);
    if (solution.problem.batched) {
        elements = b.scalar(Op::SMulI32, {elements, entry.word(Argument::Batches)});
    }
    const int bytes = config::bytesOf(solution.sumType());
    return multiplyWide(b, elements,
                        slices.isRegister() ? Operand(timesPowerOfTwo(b, slices.reg, bytes)) : slices.value * bytes);
}

Entry withSliceAsD(Builder& b, const Solution& solution, const Entry& entry, std::optional<Reg> slice) {
    std::vector<Reg> pointer = entry.pointer(Argument::Workspace);
    if (slice) {
        const Reg start = b.sgpr(2);
        const Reg skipped = bytesOfSlices(b, solution, entry, *slice);
        offsetPointer(b, start, entry, Argument::Workspace, skipped[0], skipped[1]);
        pointer = {start[0], start[1]};
    }
    return entry.with(Argument::D, pointer)
        .with(Argument::LeadingD, {entry.word(Argument::M)})
        .with(Argument::BatchStrideD, {batchElements(b, entry)});
}

void addSlices(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile, Reg slices,
               const SumBatch& batch) {
    b.comment("Add up the slices");
    OutputWindow window(b, sumsOf(solution, solution.sumType()), withSliceAsD(b, solution, entry), outputTile,
                        batch.plan, Output::D);
    const int registers = solution.registersPerResult();
    std::vector<std::pair<Reg, Reg>> loaded;
    const auto load = [&](const OutputWindow::Piece& piece) {
        const Reg sums = batch.vectors[piece.vector].slice(piece.first * registers, piece.count * registers);
        const Reg terms = loaded.emplace_back(sums, b.vgpr(sums.count)).second;
        loadBuffer(b, terms, piece.count * window.elementBytes(), window.descriptor(), piece.address, window.cache());
    };
    const auto addLoaded = [&] {
        for (const auto& [sums, terms] : std::exchange(loaded, {})) {
            for (int first = 0; first < sums.count; first += registers) {
                Arithmetic(b, solution.sumType()).add(sums.slice(first, registers), terms.slice(first, registers));
            }
        }
    };
    const Reg step = bytesOfSlices(b, solution, entry, 1);
    const Reg left = b.scalar(Op::SMovB32, {slices});
    const Label next = b.label("next_slice");
    b.place(next);
    window.forEachPiece(batch.place, load, addLoaded);
    addWide(b, window.descriptor(), step[0], step[1]);
    b.emit(Op::SSubU32, {left, left, 1});
    b.branchIf(Op::SCmpGtI32, left, 0, next);
}

} // namespace kernelpin::kernel

#include "generator/kernel/batch_pointers.hpp"

#include "generator/kernel/launch_words.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/scales.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {
namespace {

constexpr int pointerBytes = 8;

/// The array of a tensor that is not read need not exist.
class BatchPointers {
public:
    BatchPointers(Builder& b, const config::ProblemType& problem, const Entry& entry, Reg batch)
        : b_(b), problem_(problem), entry_(entry), place_(multiplyWide(b, batch, pointerBytes)) {}

    void emit(Tensors tensors) {
        const bool isMain = entry_.has(Argument::A);
        if (isMain) {
            loadInputs();
        }
        // A main kernel that only writes partial sums gets the workspace instead, which is never an array.
        const bool finishesTiles = tensors == Tensors::All && (!isMain || entry_.has(Argument::D));
        if (finishesTiles) {
            loadOutputs();
        }
        addOffset(Argument::A, Argument::BatchOffsetA);
        addOffset(Argument::B, Argument::BatchOffsetB);
        if (finishesTiles) {
            addOffset(Argument::C, Argument::BatchOffsetC);
            addOffset(Argument::D, Argument::BatchOffsetD);
        }
    }

private:
    void loadInputs() {
        const Label known = b_.label("inputs_known");
        b_.branchIf(Op::SCmpEqU32, entry_.word(Argument::K), 0, known);
        if (!problem_.sumsInput()) {
            b_.branchIf(Op::SCmpEqU32, entry_.magnitude(b_, Argument::Alpha), 0, known);
        }
        load(Argument::A, Argument::BatchStrideA);
        load(Argument::B, Argument::BatchStrideB);
        b_.place(known);
    }

    void loadOutputs() {
        if (entry_.has(Argument::D)) {
            load(Argument::D, Argument::BatchStrideD);
        }
        if (problem_.useBeta) {
            const Label known = b_.label("c_known");
            b_.branchIf(Op::SCmpEqU32, entry_.magnitude(b_, Argument::Beta), 0, known);
            load(Argument::C, Argument::BatchStrideC);
            b_.place(known);
        }
        // A launch that chooses arrays leaves the bias strided.
        if (!problem_.stridedBatched && entry_.has(Argument::Bias)) {
            const Label known = b_.label("bias_known");
            branchIfNull(b_, entry_, Argument::Bias, known);
            load(Argument::Bias, Argument::BatchStrideBias);
            b_.place(known);
        }
    }

    /// The halves of a pointer need not be an aligned pair, so each has a load of its own.
    void load(Argument pointer, Argument batchStride) {
        const Reg address = b_.sgpr(2);
        offsetPointer(b_, address, entry_, pointer, place_[0], place_[1]);
        for (const int half : {0, 1}) {
            b_.emit(Op::SLoadDword, {entry_.word(pointer, half), address, half * pointerBytes / 2});
        }
        b_.emit(Op::SMovB32, {entry_.word(batchStride), 0});
    }

    void addOffset(Argument pointer, Argument offset) {
        if (entry_.has(offset)) {
            b_.emit(Op::SAddU32, {entry_.word(pointer, 0), entry_.word(pointer, 0), entry_.word(offset, 0)});
            b_.emit(Op::SAddcU32, {entry_.word(pointer, 1), entry_.word(pointer, 1), entry_.word(offset, 1)});
        }
    }

    Builder& b_;
    const config::ProblemType& problem_;
    const Entry& entry_;
    Reg place_;
};

} // namespace

void pointAtBatch(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Tensors tensors) {
    const bool isStrided = solution.problem.stridedBatched;
    if (!outputTile.batch || (isStrided && !entry.has(Argument::BatchOffsetD))) {
        return;
    }
    b.comment("The pointers of this batch");
    const Label known = b.label("batch_known");
    if (isStrided && entry.has(Argument::BatchMode)) {
        b.branchIf(Op::SCmpEqU32, entry.word(Argument::BatchMode), 0, known);
    } else if (isStrided) {
        b.branchIf(Op::SCmpLgU32, readField(b, entry, argumentSource), static_cast<int>(ArgumentSource::PointerArrays),
                   known);
    }
    BatchPointers(b, solution.problem, entry, *outputTile.batch).emit(tensors);
    b.place(known);
}

} // namespace kernelpin::kernel

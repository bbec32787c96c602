// The epilogue is a loop over batches of results. Only the copy out of the accumulators differs from batch to batch, so
// edges, bias types and activations each appear once, however large the tile.
#include "generator/kernel/epilogue.hpp"

#include "generator/kernel/activation.hpp"
#include "generator/kernel/arithmetic.hpp"
#include "generator/kernel/conversion.hpp"
#include "generator/kernel/matrix_layout.hpp"
#include "generator/kernel/output_window.hpp"
#include "generator/kernel/row_vector.hpp"

namespace kernelpin::kernel {
namespace {

class Epilogue {
public:
    Epilogue(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work)
        : b_(b), solution_(solution), problem_(solution.problem), entry_(entry), plan_(planStores(solution)),
          math_(b, problem_.compute), narrowing_(b, *solution.target, problem_.compute, problem_.output, plan_.width),
          d_(b, solution, entry, work, plan_, {Argument::D, Argument::LeadingD, Argument::BatchStrideD}),
          alpha_(entry.number(b, Argument::Alpha)),
          origin_{resultRowOfThread(solution, solution.a()).emit(b, entry.threadId, solution.threads),
                  resultRowOfThread(solution, solution.b()).emit(b, entry.threadId, solution.threads)} {
        if (problem_.useBeta) {
            c_.emplace(b, solution, entry, work, plan_,
                       TensorArguments{Argument::C, Argument::LeadingC, Argument::BatchStrideC});
        }
        if (problem_.useScaleAlphaVec) {
            scale_.emplace(b, solution, entry, work, Argument::ScaleAlphaVec, std::vector{problem_.compute});
        }
        if (problem_.useBias) {
            bias_.emplace(b, solution, entry, work, Argument::Bias, solution::storableBiasTypes(problem_));
        }
        const int registers = solution.registersPerResult();
        for (std::size_t index = 0; index < plan_.rows.size() * plan_.columns.size(); ++index) {
            vectors_.push_back(b.vgpr(plan_.width * registers));
            for (int place = 0; place < plan_.width; ++place) {
                values_.push_back(vectors_.back().slice(place * registers, registers));
            }
        }
    }

    void emit(Accumulators& accumulators) {
        const int batches = static_cast<int>(plan_.batches.size());
        if (batches == 1) {
            takeBatch(accumulators, 0);
            finishBatch();
            return;
        }
        const Reg counter = b_.scalar(Op::SMovB32, {0});
        const Label loop = b_.label("next_batch");
        const Label taken = b_.label("batch_taken");
        b_.place(loop);
        takeOneOf(accumulators, counter, 0, batches, taken);
        b_.place(taken);
        finishBatch();
        b_.emit(Op::SAddU32, {counter, counter, 1});
        b_.branchIf(Op::SCmpLtI32, counter, batches, loop);
    }

private:
    /// A binary search for the batch in [begin, end) that `counter` names.
    void takeOneOf(Accumulators& accumulators, Reg counter, int begin, int end, Label taken) {
        if (end - begin == 1) {
            takeBatch(accumulators, begin);
            return;
        }
        const int middle = (begin + end) / 2;
        const Label upper = b_.label("later_batch");
        b_.branchIf(Op::SCmpGtI32, counter, middle - 1, upper);
        takeOneOf(accumulators, counter, begin, middle, taken);
        b_.emit(Op::SBranch, {taken});
        b_.place(upper);
        takeOneOf(accumulators, counter, middle, end, taken);
    }

    void takeBatch(Accumulators& accumulators, int index) {
        const StorePlan::Batch& batch = plan_.batches[index];
        const StorePlan::Batch& previous = plan_.batches[std::max(0, index - 1)];
        if (batch.row != previous.row) {
            b_.emit(Op::VAddU32, {origin_.row, batch.row - previous.row, origin_.row});
        }
        if (batch.column != previous.column) {
            b_.emit(Op::VAddU32, {origin_.column, batch.column - previous.column, origin_.column});
        }
        for (std::size_t value = 0; value < values_.size(); ++value) {
            const auto [fragmentA, fragmentB, element] = batch.sources[value];
            accumulators.copyOut(values_[value], fragmentA, fragmentB, element);
        }
    }

    void finishBatch() {
        b_.comment("Alpha");
        const DataType sumType = problem_.input == DataType::I8 ? DataType::I32 : problem_.compute;
        for (const Reg value : values_) {
            widen(b_, sumType, problem_.compute, value, 0, value);
            math_.multiply(value, alpha_);
        }
        if (scale_) {
            b_.comment("The factors of alpha");
            applyByRow(*scale_, &Arithmetic::multiply);
        }
        if (c_) {
            addC();
        }
        if (bias_) {
            b_.comment("Bias");
            applyByRow(*bias_, &Arithmetic::add);
        }
        if (problem_.activation != config::ActivationSet::None) {
            emitActivation(b_, solution_, entry_, values_);
        }
        storeD();
    }

    void applyByRow(RowVector& vector, void (Arithmetic::*operation)(Reg, Reg)) {
        const Label absent = b_.label("absent");
        vector.branchIfNull(absent);
        const std::vector<Reg> byRow = vector.load(plan_, origin_.row);
        const std::size_t perRowVector = plan_.columns.size() * plan_.width;
        for (std::size_t index = 0; index < values_.size(); ++index) {
            (math_.*operation)(values_[index], byRow[index / perRowVector * plan_.width + index % plan_.width]);
        }
        b_.place(absent);
    }

    void addC() {
        b_.comment("With beta zero, C may hold NaN or not exist");
        const Label done = b_.label("c_added");
        b_.branchIf(Op::SCmpEqU32, entry_.magnitude(b_, Argument::Beta), 0, done);
        const Reg beta = entry_.number(b_, Argument::Beta);
        const int bytes = config::bytesOf(problem_.output);
        std::vector<std::pair<OutputWindow::Piece, Reg>> loaded;
        const auto load = [&](const OutputWindow::Piece& piece) {
            const Reg data = loaded.emplace_back(piece, b_.vgpr(registersFor(piece.count * bytes))).second;
            loadBuffer(b_, data, piece.count * bytes, c_->descriptor(), piece.address);
        };
        const auto addLoaded = [&] {
            for (const auto& [piece, data] : loaded) {
                for (int index = 0; index < piece.count; ++index) {
                    math_.addProduct(values_[piece.vector * plan_.width + piece.first + index], beta,
                                     widen(b_, problem_.output, problem_.compute, data, index));
                }
            }
            loaded.clear();
        };
        c_->forEachPiece(origin_, load, addLoaded);
        b_.place(done);
    }

    void storeD() {
        b_.comment("D");
        std::vector<Reg> packed(vectors_.size());
        std::ranges::transform(vectors_, packed.begin(), [&](Reg vector) { return narrowing_.pack(vector); });
        const int bytes = config::bytesOf(problem_.output);
        const auto store = [&](const OutputWindow::Piece& piece) {
            storeBuffer(b_, {packed[piece.vector], piece.first * bytes, piece.count * bytes}, d_.descriptor(),
                        piece.address);
        };
        d_.forEachPiece(origin_, store, [] {});
    }

    Builder& b_;
    const Solution& solution_;
    const config::ProblemType& problem_;
    const Entry& entry_;
    StorePlan plan_;
    Arithmetic math_;
    Narrowing narrowing_;
    OutputWindow d_;
    Reg alpha_;
    BatchOrigin origin_;
    std::optional<OutputWindow> c_;
    std::optional<RowVector> scale_;
    std::optional<RowVector> bias_;
    std::vector<Reg> vectors_; ///< The batch, a tuple for each store.
    std::vector<Reg> values_;  ///< The same registers, a value at a time.
};

} // namespace

void emitEpilogue(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work,
                  Accumulators& accumulators) {
    b.comment("Epilogue");
    Epilogue(b, solution, entry, work).emit(accumulators);
}

} // namespace kernelpin::kernel

// The epilogue is a loop over batches of results. Only the copy out of the accumulators differs from batch to batch, so
// edges, bias types and activations each appear once, however large the tile.
#include "generator/kernel/epilogue.hpp"

#include "generator/kernel/activation.hpp"
#include "generator/kernel/arithmetic.hpp"
#include "generator/kernel/gradient.hpp"
#include "generator/kernel/local_split.hpp"
#include "generator/kernel/output_tensor.hpp"
#include "generator/kernel/row_vector.hpp"
#include "generator/kernel/scales.hpp"
#include "generator/kernel/store_remap.hpp"

namespace kernelpin::kernel {
namespace {

using config::Direction;

/// The registers of one batch.
struct BatchRegisters {
    BatchRegisters(Builder& b, const Solution& solution, const StorePlan& plan) {
        const int registers = solution.registersPerResult();
        for (int index = 0; index < plan.vectors(); ++index) {
            vectors.push_back(b.vgpr(plan.width * registers));
            for (int place = 0; place < plan.width; ++place) {
                values.push_back(vectors.back().slice(place * registers, registers));
            }
        }
    }

    std::vector<Reg> vectors; ///< A tuple for each store.
    std::vector<Reg> values;  ///< The same registers, a value at a time.
};

void waitForOtherWaves(Builder& b, const Solution& solution) {
    if (solution.stores.wavesMeet && solution.threads > solution.target->waveSize) {
        b.emit(Op::SBarrier);
    }
}

std::optional<StoreRemap> remapOf(Builder& b, const Solution& solution, const Entry& entry, const StorePlan& held) {
    if (solution.parameters.storeRemapVectorWidth == 0) {
        return std::nullopt;
    }
    // The waves' areas lie over tiles that slower waves may still be reading.
    waitForOtherWaves(b, solution);
    return StoreRemap(b, solution, entry, held);
}

/// Where the epilogue finds its sums: in one of the first two.
struct Sums {
    Accumulators* accumulators = nullptr;
    AddSums add;
    std::optional<BatchOrigin> origin; ///< Of a thread's only vector, where the matrix instruction does not place it.
};

StorePlan planOf(const Solution& solution, const Sums& sums) {
    if (!sums.origin) {
        return planStores(solution);
    }
    return {.width = solution.parameters.storeVectorWidth, .rows = {0}, .columns = {0}, .batches = {{0, 0}}};
}

class Epilogue {
public:
    Epilogue(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile, const Sums& sums,
             Amax* amax = nullptr)
        : b_(b), solution_(solution), problem_(solution.problem), entry_(entry), outputTile_(outputTile), amax_(amax),
          sums_(sums), held_(planOf(solution, sums)), remap_(remapOf(b, solution, entry, held_)),
          plan_(remap_ ? remap_->plan() : held_), math_(b, problem_.compute),
          d_(b, solution, entry, outputTile, plan_, Output::D),
          alpha_(solution.stores.scalesSums ? scaledAlpha(b, solution, entry) : Reg{}),
          origin_(sums.origin ? *sums.origin
                              : BatchOrigin{rowOfFirstSplit(b, solution, entry.threadId,
                                                            plan_.firstRow.emit(b, entry.threadId, solution.threads),
                                                            outputTile.along(Side::A).rows),
                                            plan_.firstColumn.emit(b, entry.threadId, solution.threads)}),
          taken_(b, solution, held_), batch_(remap_ ? BatchRegisters(b, solution, plan_) : taken_) {
        if (problem_.useBeta) {
            c_.emplace(b, solution, entry, outputTile, plan_, Output::C);
        }
        if (problem_.auxiliary && problem_.gradient) {
            givenE_.emplace(b, solution, entry, outputTile, plan_, Output::E);
        } else if (problem_.auxiliary) {
            e_.emplace(b, solution, entry, outputTile, plan_, Output::E);
        }
        if (problem_.sumsOfD()) {
            biasTerms_.emplace(b, solution, entry, outputTile, plan_, Output::BiasTerms);
        }
        if (problem_.useScaleCD) {
            scaleD_ = loadScale(b, solution, entry, Argument::ScaleD);
            scaledBeta_ = c_ ? std::optional(scaledBeta(b, solution, entry)) : std::nullopt;
        }
    }

    void emit() {
        const int batches = static_cast<int>(held_.batches.size());
        if (batches == 1) {
            takeBatch(0);
            finishBatch();
            return;
        }
        const Reg counter = b_.scalar(Op::SMovB32, {0});
        const Label loop = b_.label("next_batch");
        const Label taken = b_.label("batch_taken");
        b_.place(loop);
        takeOneOf(counter, 0, batches, taken);
        b_.place(taken);
        finishBatch();
        b_.emit(Op::SAddU32, {counter, counter, 1});
        b_.branchIf(Op::SCmpLtI32, counter, batches, loop);
    }

private:
    /// A binary search for the batch in [begin, end) that `counter` names.
    void takeOneOf(Reg counter, int begin, int end, Label taken) {
        if (end - begin == 1) {
            takeBatch(begin);
            return;
        }
        const int middle = (begin + end) / 2;
        const Label upper = b_.label("later_batch");
        b_.branchIf(Op::SCmpGtI32, counter, middle - 1, upper);
        takeOneOf(counter, begin, middle, taken);
        b_.emit(Op::SBranch, {taken});
        b_.place(upper);
        takeOneOf(counter, middle, end, taken);
    }

    void takeBatch(int index) {
        const StorePlan::Batch& batch = held_.batches[index];
        const StorePlan::Batch& previous = held_.batches[std::max(0, index - 1)];
        if (batch.row != previous.row) {
            b_.emit(Op::VAddU32, {origin_.row, batch.row - previous.row, origin_.row});
        }
        if (batch.column != previous.column) {
            b_.emit(Op::VAddU32, {origin_.column, batch.column - previous.column, origin_.column});
        }
        if (sums_.accumulators == nullptr) {
            return;
        }
        for (std::size_t value = 0; value < taken_.values.size(); ++value) {
            const auto [fragmentA, fragmentB, element] = batch.sources[value];
            sums_.accumulators->copyOut(taken_.values[value], fragmentA, fragmentB, element);
        }
    }

    void finishBatch() {
        if (sums_.add) {
            fetchSums();
        } else if (remap_) {
            remap_->exchange(taken_.vectors, batch_.vectors);
        }
        if (solution_.stores.scalesSums) {
            scaleSums();
        }
        const BatchPlace place(b_, outputTile_, origin_, raggedReach(b_, solution_, outputTile_, plan_));
        if (c_) {
            addC(place);
        }
        if (problem_.addsBias()) {
            b_.comment("Bias");
            applyVector(Argument::Bias, problem_.biasDirection, &Arithmetic::add);
        }
        if (e_) {
            b_.comment("E");
            e_->storeCopy(place, batch_.vectors);
        }
        if (givenE_) {
            applyActivationGradient(b_, solution_, entry_, plan_, place, *givenE_, batch_.values);
        } else if (problem_.activation != config::ActivationSet::None) {
            emitActivation(b_, solution_, entry_, batch_.values);
        }
        if (amax_ != nullptr) {
            amax_->take(plan_, place, batch_.values);
        }
        b_.comment("D");
        if (scaleD_) {
            for (const Reg value : batch_.values) {
                math_.multiply(value, *scaleD_);
            }
        }
        if (biasTerms_) {
            const Label stored = b_.label("terms_stored");
            branchIfNull(b_, entry_, Argument::BiasTerms, stored);
            biasTerms_->storeCopy(place, batch_.vectors);
            b_.place(stored);
        }
        d_.store(place, batch_.vectors);
        pause();
    }

    void fetchSums() {
        for (const Reg vector : batch_.vectors) {
            clearRegisters(b_, vector);
        }
        const BatchPlace place(b_, outputTile_, origin_, raggedReach(b_, solution_, outputTile_, plan_));
        sums_.add({plan_, place, batch_.vectors});
    }

    void scaleSums() {
        b_.comment("Alpha");
        for (const Reg value : batch_.values) {
            widen(b_, solution_.sumType(), problem_.compute, value, 0, value);
            math_.multiply(value, alpha_);
        }
        if (problem_.scaleAB == config::InputScales::Vector) {
            b_.comment("The scales of A and B");
            applyVector(Argument::ScaleA, Direction::M, &Arithmetic::multiply);
            applyVector(Argument::ScaleB, Direction::N, &Arithmetic::multiply);
        }
        if (problem_.useScaleAlphaVec) {
            b_.comment("The factors of alpha");
            applyVector(Argument::ScaleAlphaVec, problem_.scaleAlphaVecDirection, &Arithmetic::multiply);
        }
    }

    void applyVector(Argument pointer, Direction direction, void (Arithmetic::*operation)(Reg, Reg)) {
        const auto applyAlong = [&](Side side) {
            const std::vector<Reg> elements =
                RowVector(b_, solution_, entry_, outputTile_, pointer, side).load(plan_, origin_);
            for (std::size_t index = 0; index < elements.size(); ++index) {
                (math_.*operation)(batch_.values[index], elements[index]);
            }
        };
        const Label applied = b_.label("applied");
        branchIfNull(b_, entry_, pointer, applied);
        if (direction == Direction::Either) {
            const Label alongN = b_.label("along_n");
            b_.branchIf(Op::SCmpLgU32, entry_.word(Argument::FactorDim), 0, alongN);
            applyAlong(Side::A);
            b_.emit(Op::SBranch, {applied});
            b_.place(alongN);
        }
        applyAlong(direction == Direction::M ? Side::A : Side::B);
        b_.place(applied);
    }

    void addC(const BatchPlace& place) {
        b_.comment("With beta zero, C may hold NaN or not exist");
        const Label done = b_.label("c_added");
        b_.branchIf(Op::SCmpEqU32, entry_.magnitude(b_, Argument::Beta), 0, done);
        const Reg beta = scaledBeta_ ? *scaledBeta_ : entry_.number(b_, Argument::Beta);
        const int bytes = config::bytesOf(problem_.output);
        std::vector<std::pair<OutputWindow::Piece, Reg>> loaded;
        const auto load = [&](const OutputWindow::Piece& piece) {
            const Reg data = loaded.emplace_back(piece, b_.vgpr(registersFor(piece.count * bytes))).second;
            loadBuffer(b_, data, piece.count * bytes, c_->descriptor(), piece.address, c_->cache());
        };
        const auto addLoaded = [&] {
            for (const auto& [piece, data] : loaded) {
                for (int index = 0; index < piece.count; ++index) {
                    math_.addProduct(batch_.values[piece.vector * plan_.width + piece.first + index], beta,
                                     widen(b_, problem_.output, problem_.compute, data, index));
                }
            }
            loaded.clear();
        };
        c_->forEachPiece(place, load, addLoaded);
        b_.place(done);
    }

    /// Spreads the stores out in time, and keeps the waves' stores to neighbouring memory together.
    void pause() {
        // The instruction takes seven bits.
        constexpr int longestSleep = 127;
        if (const int length = solution_.parameters.storeSyncOpt; length > 0) {
            b_.emit(Op::SSleep, {std::min(length - 1, longestSleep)});
            waitForOtherWaves(b_, solution_);
        }
    }

    Builder& b_;
    const Solution& solution_;
    const config::ProblemType& problem_;
    const Entry& entry_;
    const OutputTile& outputTile_;
    Amax* amax_;
    const Sums& sums_;
    StorePlan held_; ///< How the accumulators hold the results.
    std::optional<StoreRemap> remap_;
    const StorePlan& plan_; ///< How lanes hold them from alpha on.
    Arithmetic math_;
    OutputTensor d_;
    Reg alpha_;
    BatchOrigin origin_;
    BatchRegisters taken_;
    BatchRegisters batch_;
    std::optional<OutputWindow> c_;
    std::optional<OutputTensor> e_;
    std::optional<OutputWindow> givenE_; ///< A gradient reads it.
    std::optional<OutputTensor> biasTerms_;
    std::optional<Reg> scaledBeta_;
    std::optional<Reg> scaleD_;
};

} // namespace

void raisePriorityForLoop(Builder& b, const Solution& solution) {
    constexpr int highest = 3;
    if (solution.parameters.storePriorityOpt) {
        b.emit(Op::SSetprio, {highest});
    }
}

void emitEpilogue(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Accumulators& accumulators, Amax* amax) {
    b.comment("Epilogue");
    if (solution.parameters.storePriorityOpt) {
        b.emit(Op::SSetprio, {0});
    }
    Epilogue(b, solution, entry, outputTile, {&accumulators}, amax).emit();
}

void emitEpilogueOfSums(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                        const AddSums& addSums) {
    Epilogue(b, solution, entry, outputTile, {.add = addSums}).emit();
}

void emitEpilogueOfVector(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                          BatchOrigin origin, const AddSums& addSums) {
    Epilogue(b, solution, entry, outputTile, {.add = addSums, .origin = origin}).emit();
}

} // namespace kernelpin::kernel

#include "generator/kernel/helpers/helper_arguments.hpp"

#include "generator/solution/convention.hpp"

#include <utility>

namespace kernelpin::kernel {
namespace {

using config::Direction;
using enum Argument;

/// The host packs arguments with no alignment, unless it says so.
class Layout {
public:
    explicit Layout(const config::ProblemType& problem) : problem_(problem) {}

    void add(Argument argument, std::string_view name, int bytes, bool present = true) {
        if (present) {
            slots_.push_back({argument, name, false, end_, bytes});
            end_ += bytes;
        }
    }
    void word(Argument argument, std::string_view name, bool present = true) { add(argument, name, 4, present); }
    void number(Argument argument, std::string_view name) { add(argument, name, config::bytesOf(problem_.compute)); }
    void pointer(Argument argument, std::string_view name, bool present = true) {
        add(argument, name, 8, present);
        if (present) {
            slots_.back().isPointer = true;
        }
    }
    void align(int bytes) { end_ = solution::roundUp(end_, bytes); }

    void scales() {
        pointer(ScaleA, "scale_a", problem_.scaleAB != config::InputScales::None);
        pointer(ScaleB, "scale_b", problem_.scaleAB != config::InputScales::None);
        pointer(ScaleC, "scale_c", problem_.useScaleCD);
        pointer(ScaleD, "scale_d", problem_.useScaleCD);
        pointer(ScaleAlphaVec, "scale_alpha_vec", problem_.useScaleAlphaVec);
    }
    void stridesOfD() {
        word(LeadingD, "leading_d");
        word(BatchStrideD, "batch_stride_d", problem_.batched);
    }
    /// They follow from the sizes.
    void stridesOfWorkspace() {
        word(Unread, "leading_workspace");
        word(Unread, "batch_stride_workspace", problem_.batched);
    }
    void stridesOfC() {
        word(LeadingC, "leading_c");
        word(BatchStrideC, "batch_stride_c", problem_.batched);
    }
    void sizes() {
        word(M, "size_m");
        word(N, "size_n");
        word(Batches, "batches", problem_.batched);
    }

    std::vector<ArgumentSlot> finish() { return std::move(slots_); }

private:
    const config::ProblemType& problem_;
    std::vector<ArgumentSlot> slots_;
    int end_ = 0;
};

std::vector<ArgumentSlot> betaOnlyLayout(const solution::Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    Layout layout(problem);
    if (solution.split.reduction == solution::Reduction::AtomicsInWorkspace) {
        layout.pointer(Workspace, "workspace");
        layout.pointer(C, "C");
        layout.stridesOfWorkspace();
        layout.stridesOfC();
    } else {
        layout.pointer(D, "D");
        layout.pointer(C, "C");
        layout.pointer(Bias, "bias", problem.useBias);
        layout.scales();
        layout.stridesOfD();
        layout.stridesOfC();
        layout.word(BatchStrideBias, "batch_stride_bias", problem.useBias);
        layout.word(FactorDim, "factor_dim", problem.vectorDirection() == Direction::Either);
    }
    layout.sizes();
    layout.number(Beta, "beta");
    return layout.finish();
}

std::vector<ArgumentSlot> tableLayout(const config::ProblemType& problem) {
    Layout layout(problem);
    layout.pointer(GroupStarts, "first_threads");
    layout.pointer(Unread, "user_arguments");
    layout.pointer(GroupArguments, "records");
    layout.word(GemmCount, "gemm_count");
    return layout.finish();
}

std::vector<ArgumentSlot> biasReductionLayout(const config::ProblemType& problem) {
    Layout layout(problem);
    layout.pointer(Workspace, "workspace");
    layout.pointer(Bias, "bias");
    layout.word(M, "size_m");
    layout.word(N, "size_n");
    layout.word(LeadingD, "leading_workspace");
    return layout.finish();
}

} // namespace

std::vector<ArgumentSlot> conversionLayout(const solution::Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    const solution::Convention& convention = solution::conventionOf(solution.parameters.runtime);
    const bool hasBias = problem.useBias && !problem.sumsOfD();
    const bool activates = problem.activation != config::ActivationSet::None;
    Layout layout(problem);
    layout.pointer(E, "E", problem.auxiliary.has_value());
    layout.pointer(D, "D");
    layout.pointer(Workspace, "workspace");
    layout.pointer(C, "C");
    layout.pointer(Bias, "bias", hasBias);
    layout.scales();
    layout.number(Alpha, "alpha");
    layout.number(Beta, "beta");
    layout.add(ActivationFirst, "activation_first", activationArgumentBytes(problem), activates);
    layout.add(ActivationSecond, "activation_second", activationArgumentBytes(problem), activates);
    layout.word(Activation, "activation", activates);
    layout.word(LeadingE, "leading_e", problem.auxiliary.has_value());
    layout.word(BatchStrideE, "batch_stride_e", problem.auxiliary && problem.batched);
    layout.stridesOfD();
    layout.stridesOfWorkspace();
    layout.stridesOfC();
    layout.word(BatchStrideBias, "batch_stride_bias", hasBias);
    layout.sizes();
    layout.word(Slices, "slices");
    layout.word(FactorDim, "factor_dim",
                (hasBias && problem.biasDirection == Direction::Either) ||
                    (problem.useScaleAlphaVec &&
                     (convention.passesIdleFactorDim || problem.scaleAlphaVecDirection == Direction::Either)));
    if (convention.convertsBatchMode && !problem.groupedGemm) {
        layout.word(BatchMode, "batch_mode");
        layout.word(BatchPadding, "batch_padding");
        layout.align(8);
        layout.add(BatchOffsetD, "batch_offset_d", 8);
        layout.add(BatchOffsetC, "batch_offset_c", 8);
    }
    layout.word(Seed, "seed", problem.stochasticRounding);
    return layout.finish();
}

std::vector<ArgumentSlot> helperLayout(const solution::HelperPlan& plan) {
    const config::ProblemType& problem = plan.solution.problem;
    switch (plan.kind) {
    case solution::HelperKind::BetaOnly: return betaOnlyLayout(plan.solution);
    case solution::HelperKind::BiasReduction: return biasReductionLayout(problem);
    default: return problem.groupedGemm ? tableLayout(problem) : conversionLayout(plan.solution);
    }
}

} // namespace kernelpin::kernel

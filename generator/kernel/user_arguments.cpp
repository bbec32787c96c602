#include "generator/kernel/user_arguments.hpp"

#include <algorithm>
#include <array>

namespace kernelpin::kernel {
namespace {

using enum Argument;

struct Field {
    Argument argument;
    int offset;
};

/// Alpha and beta have room for 16 bytes. The struct calls the bias's stride `reserved`.
constexpr auto fields = std::to_array<Field>({
    {M, 0},
    {N, 4},
    {Batches, 8},
    {K, 12},
    {D, 16},
    {C, 24},
    {A, 32},
    {B, 40},
    {LeadingD, 48},
    {BatchStrideD, 52},
    {LeadingC, 56},
    {BatchStrideC, 60},
    {LeadingA, 64},
    {BatchStrideA, 68},
    {LeadingB, 72},
    {BatchStrideB, 76},
    {Alpha, 80},
    {Beta, 96},
    {ScaleA, 112},
    {ScaleB, 120},
    {ScaleC, 128},
    {ScaleD, 136},
    {ScaleAlphaVec, 144},
    {Bias, 152},
    {BiasType, 160},
    {BatchStrideBias, 164},
    {E, 168},
    {LeadingE, 176},
    {BatchStrideE, 180},
    {ActivationFirst, 184},
    {ActivationSecond, 188},
    {Activation, 192},
});

/// A split in one kernel finds these from the arguments of the whole group.
constexpr std::array ofTheGroup{Workspace, Signals, Unread};

} // namespace

std::optional<int> userOffsetOf(Argument argument) {
    const auto field = std::ranges::find(fields, argument, &Field::argument);
    return field != fields.end() ? std::optional(field->offset) : std::nullopt;
}

bool takesUserArguments(const solution::Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    // The host puts in the struct no arrays of pointers, and only floats for an activation. It cannot launch a second
    // kernel with it.
    const bool activatesInFloat = problem.activation == config::ActivationSet::None ||
                                  problem.activationType.value_or(problem.compute) == config::DataType::F32;
    if (!problem.groupedGemm || !problem.supportUserArgs || !problem.stridedBatched || !activatesInFloat ||
        solution.split.reduction == solution::Reduction::SecondKernel) {
        return false;
    }
    return std::ranges::all_of(argumentLayout(solution), [](const ArgumentSlot& slot) {
        return slot.offset < headerBytes || userOffsetOf(slot.argument) ||
               std::ranges::count(ofTheGroup, slot.argument) != 0;
    });
}

} // namespace kernelpin::kernel

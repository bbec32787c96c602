#include "generator/kernel/argument_layout.hpp"

#include "generator/solution/convention.hpp"

#include <map>

namespace kernelpin::kernel {
namespace {

using solution::ArgumentGroup;

constexpr auto header = std::to_array<ArgumentSlot>({
    {Argument::GemmCount, "gemm_count", false, 0, 4},
    {Argument::SplitAndStagger, "split_and_stagger", false, 4, 4},
    {Argument::Mapping, "workgroup_mapping", false, 8, 4},
    {Argument::Workgroups, "workgroups", false, 12, 4},
});

void append(std::vector<ArgumentSlot>& layout, ArgumentSlot slot) {
    slot.offset = argumentBytes(layout);
    layout.push_back(slot);
}

} // namespace

std::vector<ArgumentSlot> groupLayout() {
    std::vector<ArgumentSlot> layout(header.begin(), header.end());
    for (const Argument pointer : {Argument::GroupArguments, Argument::GroupCounters, Argument::GroupWorkspace}) {
        append(layout, {.argument = pointer, .isPointer = true, .bytes = 8});
    }
    return layout;
}

std::vector<ArgumentSlot> argumentLayout(const solution::Solution& solution) {
    using enum Argument;
    const config::ProblemType& problem = solution.problem;
    const solution::Split& split = solution.split;
    const solution::Convention& convention = solution::conventionOf(solution.parameters.runtime);
    const bool streams = split.streams();
    const bool hasFlags = streams && !solution.parameters.streamKAtomic &&
                          (convention.passesIdleWorkspace || !solution.parameters.streamKForceDpOnly);
    const bool hasCounters = split.reduction == solution::Reduction::LastArrival;
    const bool slicesReplaceD = split.hasSlices && split.reduction != solution::Reduction::AtomicsInD;
    std::map<ArgumentGroup, std::vector<ArgumentSlot>> groups;
    ArgumentGroup group = ArgumentGroup::Problem;
    const auto add = [&](bool present, Argument argument, std::string_view name, int bytes, bool isPointer) {
        if (present) {
            groups[group].push_back({argument, name, isPointer, 0, bytes});
        }
    };
    const auto word = [&](Argument argument, std::string_view name, bool present = true) {
        add(present, argument, name, 4, false);
    };
    const auto pointer = [&](Argument argument, std::string_view name, bool present = true) {
        add(present, argument, name, 8, true);
    };
    const auto number = [&](Argument argument, std::string_view name, bool present = true) {
        add(present, argument, name, config::bytesOf(problem.compute), false);
    };
    const bool scalesA = problem.microscaling[0].block > 0;
    const bool scalesB = problem.microscaling[1].block > 0;
    const bool isSparse = solution.sparseSide().has_value();
    const bool activates = problem.activation != config::ActivationSet::None;

    word(M, "size_m");
    word(N, "size_n");
    word(Batches, "batches", problem.batched);
    word(K, "size_k");
    pointer(slicesReplaceD ? Workspace : D, "D");
    pointer(C, "C");
    pointer(A, "A");
    pointer(BlockScalesA, "MXSA", scalesA);
    pointer(B, "B");
    pointer(BlockScalesB, "MXSB", scalesB);
    pointer(SparseIndex, "metadata", isSparse);
    pointer(Workspace, "workspace", hasFlags);
    pointer(Signals, "flags", hasFlags);
    word(LeadingD, "leading_d");
    word(BatchStrideD, "batch_stride_d", problem.batched);
    word(LeadingC, "leading_c");
    word(BatchStrideC, "batch_stride_c", problem.batched);
    word(LeadingA, "leading_a");
    word(BatchStrideA, "batch_stride_a", problem.batched);
    word(LeadingBlockScalesA, "leading_mxsa", scalesA);
    word(BatchStrideBlockScalesA, "batch_stride_mxsa", scalesA && problem.batched);
    word(LeadingB, "leading_b");
    word(BatchStrideB, "batch_stride_b", problem.batched);
    word(LeadingBlockScalesB, "leading_mxsb", scalesB);
    word(BatchStrideBlockScalesB, "batch_stride_mxsb", scalesB && problem.batched);
    word(LeadingSparseIndex, "leading_metadata", isSparse);
    word(BatchStrideSparseIndex, "batch_stride_metadata", isSparse && problem.batched);
    number(Alpha, "alpha");
    number(Beta, "beta", problem.useBeta);
    group = ArgumentGroup::Epilogue;
    pointer(ScaleA, "scale_a", problem.scaleAB != config::InputScales::None);
    pointer(ScaleB, "scale_b", problem.scaleAB != config::InputScales::None);
    pointer(ScaleC, "scale_c", problem.useScaleCD);
    pointer(ScaleD, "scale_d", problem.useScaleCD);
    pointer(ScaleAlphaVec, "scale_alpha_vec", problem.useScaleAlphaVec);
    pointer(problem.sumsOfD() ? BiasTerms : Bias, "bias", problem.useBias);
    word(BiasType, "bias_type", problem.useBias && !problem.sumsOfD());
    word(BatchStrideBias, "batch_stride_bias", problem.useBias && !problem.sumsOfD());
    word(FactorDim, "factor_dim", problem.vectorDirection() == config::Direction::Either);
    pointer(E, "E", problem.auxiliary.has_value());
    word(LeadingE, "leading_e", problem.auxiliary.has_value());
    word(BatchStrideE, "batch_stride_e", problem.auxiliary && problem.batched);
    const int activationBytes = activationArgumentBytes(problem);
    add(activates, ActivationFirst, "activation_first", activationBytes, false);
    add(activates, ActivationSecond, "activation_second", activationBytes, false);
    word(Activation, "activation", activates);
    pointer(Amax, "amax", problem.amax.has_value());
    pointer(AmaxWorkspace, "amax_workspace", problem.amax.has_value());
    pointer(Signals, "amax_counter", problem.amax.has_value());
    group = ArgumentGroup::Counters;
    pointer(D, "real_d", hasCounters);
    pointer(Signals, "counters", hasCounters);
    word(Unread, "zero", hasCounters);
    group = ArgumentGroup::RowMagic;
    word(Unread, "tiles_m_magic", streams);
    word(Unread, "tiles_m_shift", streams);
    group = ArgumentGroup::TileTrips;
    word(TripsPerTile, "trips_per_tile", streams);
    word(Unread, "trips_per_tile_magic", streams);
    word(Unread, "trips_per_tile_shift", streams);
    group = ArgumentGroup::BatchMagic;
    word(Unread, "tiles_magic", streams);
    word(Unread, "tiles_shift", streams);
    group = ArgumentGroup::TotalTrips;
    word(TotalTrips, "total_trips", streams);
    group = ArgumentGroup::Shares;
    word(TripsPerWorkgroup, "trips_per_workgroup", streams);
    word(Unread, "stream_k_grid", streams && split.dealsWholeTiles());
    word(SplitTiles, "split_tiles", streams && split.dealsWholeTiles());
    group = ArgumentGroup::ExtraTrips;
    word(ExtraTrips, "extra_trips", streams && split.dealsWholeTiles());
    group = ArgumentGroup::BatchOffsets;
    add(!problem.groupedGemm, BatchOffsetD, "batch_offset_d", 8, false);
    add(!problem.groupedGemm, BatchOffsetC, "batch_offset_c", 8, false);
    add(!problem.groupedGemm, BatchOffsetA, "batch_offset_a", 8, false);
    add(!problem.groupedGemm, BatchOffsetB, "batch_offset_b", 8, false);
    group = ArgumentGroup::Seed;
    word(Seed, "seed", problem.stochasticRounding);

    std::vector<ArgumentSlot> layout(header.begin(), header.end());
    for (const ArgumentGroup passed : convention.arguments) {
        for (const ArgumentSlot& slot : groups[passed]) {
            append(layout, slot);
        }
    }
    return layout;
}

} // namespace kernelpin::kernel

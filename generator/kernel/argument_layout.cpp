#include "generator/kernel/argument_layout.hpp"

namespace kernelpin::kernel {

std::vector<ArgumentSlot> argumentLayout(const solution::Solution& solution) {
    using enum Argument;
    const config::ProblemType& problem = solution.problem;
    const solution::Split& split = solution.split;
    const bool isMain = solution.stage == solution::Stage::Main;
    const bool streams = split.streams();
    const bool hasFlags = streams && !solution.parameters.streamKAtomic;
    const bool hasCounters = split.reduction == solution::Reduction::LastArrival;
    const bool slicesReplaceD = isMain && split.hasSlices && split.reduction != solution::Reduction::AtomicsInD;
    std::vector<ArgumentSlot> slots;
    int offset = 0;
    const auto add = [&](bool present, Argument argument, std::string_view name, int bytes, bool isPointer) {
        if (present) {
            slots.push_back({argument, name, isPointer, offset, bytes});
            offset += bytes;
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
    const bool activates = problem.activation != config::ActivationSet::None;

    word(GemmCount, "gemm_count");
    word(SplitAndStagger, "split_and_stagger");
    word(Mapping, "workgroup_mapping");
    word(Workgroups, "workgroups");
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
    number(Alpha, "alpha");
    number(Beta, "beta", problem.useBeta);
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
    // The host widens bf16 arguments to f32, but not f16 ones.
    const int activationBytes = problem.activationType == config::DataType::F16 ? 2 : config::bytesOf(problem.compute);
    add(activates, ActivationFirst, "activation_first", activationBytes, false);
    add(activates, ActivationSecond, "activation_second", activationBytes, false);
    word(Activation, "activation", activates);
    pointer(Amax, "amax", problem.amax.has_value());
    pointer(AmaxWorkspace, "amax_workspace", problem.amax.has_value());
    pointer(Signals, "amax_counter", problem.amax.has_value());
    pointer(D, "real_d", hasCounters);
    pointer(Signals, "counters", hasCounters);
    word(Unread, "zero", hasCounters);
    word(Unread, "tiles_m_magic", streams);
    word(Unread, "tiles_m_shift", streams);
    word(TripsPerTile, "trips_per_tile", streams);
    word(Unread, "trips_per_tile_magic", streams);
    word(Unread, "trips_per_tile_shift", streams);
    word(Unread, "tiles_magic", streams);
    word(Unread, "tiles_shift", streams);
    word(TotalTrips, "total_trips", streams);
    word(TripsPerWorkgroup, "trips_per_workgroup", streams);
    word(Unread, "stream_k_grid", streams && split.dealsWholeTiles());
    word(SplitTiles, "split_tiles", streams && split.dealsWholeTiles());
    word(ExtraTrips, "extra_trips", streams && split.dealsWholeTiles());
    word(Seed, "seed", problem.stochasticRounding);
    pointer(Workspace, "workspace", !isMain);
    return slots;
}

} // namespace kernelpin::kernel

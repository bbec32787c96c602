#pragma once

#include "generator/solution/solution.hpp"

#include <string_view>
#include <vector>

namespace kernelpin::kernel {

/// TensileLite's kernel arguments, version 2.
enum class Argument {
    GemmCount,
    SplitAndStagger,
    Mapping,
    Workgroups,
    M,
    N,
    Batches,
    K,
    D,
    C,
    A,
    B,
    BlockScalesA,
    BlockScalesB,
    LeadingBlockScalesA,
    BatchStrideBlockScalesA,
    LeadingBlockScalesB,
    BatchStrideBlockScalesB,
    SparseIndex,
    LeadingSparseIndex,
    BatchStrideSparseIndex,
    LeadingD,
    BatchStrideD,
    LeadingC,
    BatchStrideC,
    LeadingA,
    BatchStrideA,
    LeadingB,
    BatchStrideB,
    Alpha,
    Beta,
    ScaleA,
    ScaleB,
    ScaleC,
    ScaleD,
    ScaleAlphaVec,
    Bias,
    BiasTerms, ///< In place of a bias whose gradient is taken from D: the part of the workspace that the host sums.
    BiasType,
    BatchStrideBias,
    FactorDim,
    E,
    LeadingE,
    BatchStrideE,
    ActivationFirst,
    ActivationSecond,
    Activation,
    Amax,
    AmaxWorkspace,
    Seed,
    Workspace,
    Signals, ///< Stream-K's flags, the counters of a split in one kernel, or that of OutputAmaxD.
    TripsPerTile,
    TotalTrips,
    TripsPerWorkgroup,
    SplitTiles,
    ExtraTrips,
    BatchOffsetD,
    BatchOffsetC,
    BatchOffsetA,
    BatchOffsetB,
    BatchMode,    ///< Not zero if a conversion kernel's C and D are arrays of pointers.
    BatchPadding, ///< The elements that round each of their batches up to whole workgroups.
    Slices,
    GroupStarts,
    GroupArguments,
    GroupCounters,
    GroupWorkspace,
    Unread, ///< The host passes it, and these kernels have no use for it.
};

struct ArgumentSlot {
    Argument argument;
    std::string_view name;
    bool isPointer;
    int offset;
    int bytes;
};

/// Every launch starts with the same four words.
constexpr int headerBytes = 16;

/// The arguments of one GEMM, in its runtime's order, packed with no alignment.
std::vector<ArgumentSlot> argumentLayout(const solution::Solution& solution);

/// The arguments of a grouped launch.
std::vector<ArgumentSlot> groupLayout();

/// The host widens bf16 arguments to f32, but not f16 ones.
inline int activationArgumentBytes(const config::ProblemType& problem) {
    return problem.activationType == config::DataType::F16 ? 2 : config::bytesOf(problem.compute);
}

inline int argumentBytes(const std::vector<ArgumentSlot>& layout) {
    return layout.back().offset + layout.back().bytes;
}

/// With PreloadKernArgs, the leading dwords of the arguments that arrive in scalar registers.
constexpr int preloadedDwords = 11;

/// Scalar registers that are filled before the workgroup id: the argument address, then any preloaded dwords.
constexpr int userSgprs(bool preloads) {
    return 2 + (preloads ? preloadedDwords : 0);
}

} // namespace kernelpin::kernel

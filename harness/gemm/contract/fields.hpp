#pragma once

#include "harness/gemm/contract/contract.hpp"

#include <span>
#include <string_view>
#include <vector>

// The values that a host puts into a GEMM's argument block.
namespace kernelpin::gemm {

enum class Field : std::uint8_t {
    // Of the launch as a whole.
    GemmCount,
    SplitAndStagger,
    Mapping,
    Workgroups,
    GroupTable, ///< Or the user's structs, where a host has one pointer for both.
    UsersStructs,
    Seed,

    M,
    N,
    Batches,
    K,
    D,
    C,
    A,
    ScalesOfA,
    B,
    ScalesOfB,
    SparseMetadata,
    Workspace,
    Flags,
    LeadingD,
    BatchStrideD,
    LeadingC,
    BatchStrideC,
    LeadingA,
    BatchStrideA,
    LeadingScalesOfA,
    BatchStrideScalesOfA,
    LeadingB,
    BatchStrideB,
    LeadingScalesOfB,
    BatchStrideScalesOfB,
    LeadingMetadata,
    BatchStrideMetadata,
    Alpha,
    Beta,
    ScaleA,
    ScaleB,
    ScaleC,
    ScaleD,
    ScaleAlphaVec,
    Bias,
    BiasType,
    BiasStride,
    FactorDim,
    E,
    LeadingE,
    BatchStrideE,
    ActivationAlpha,
    ActivationBeta,
    ActivationSelector,
    Amax,
    AmaxWorkspace,
    AmaxCounter,
    RealD,
    Counters,
    SplitZero,
    TilesMagic,
    TilesShift,
    TileIterations,
    IterationsMagic,
    IterationsShift,
    BatchTilesMagic,
    BatchTilesShift,
    AllIterations,
    WorkgroupIterations,
    StreamKGrid,
    SplitTiles,
    ExtraIterations,
    // In bytes, into each matrix of a pointer array.
    BatchOffsetD,
    BatchOffsetC,
    BatchOffsetA,
    BatchOffsetB,

    // Only follow-ups and helpers get these.
    FollowUpWorkspace,
    LeadingWorkspace,
    BatchStrideWorkspace,
    Slices,
    BatchMode,
    BatchPadding,
};

constexpr bool isOfWholeLaunch(Field field) {
    return field <= Field::Seed;
}

constexpr bool isBatchOffset(Field field) {
    return field >= Field::BatchOffsetD && field <= Field::BatchOffsetB;
}

/// A follow-up sees the real C and D where the main kernel may see the workspace, and is given that last. The other
/// three are the host's helpers.
enum class Recipient { MainKernel, FollowUp, BetaOnly, Conversion, Reduction };

/// For people.
std::string_view nameOf(Field field);
/// From the name that TensileLite gives it in `.args`.
std::optional<Field> fieldNamed(std::string_view name);
/// Whether it is a whole number, as against a pointer or a value of the compute type.
bool isWord(Field field);
std::uint32_t bytesOf(const Contract& contract, Field field);

/// What a host of argument version 2 passes for this problem type, in order. With fewer header words, what an
/// earlier one does.
std::vector<Field> fieldsOf(const Contract& contract, std::uint32_t headerWords);
/// Those of a single GEMM, or of each GEMM in the host's table of a group.
std::vector<Slot> slotsOf(const Contract& contract, Recipient recipient);

/// What the kernel needs, and hipBLASLt's public struct for one GEMM of a group has no place for. Empty if nothing.
std::string_view usersStructLacks(const Contract& contract);

/// Side by side: hosts do not align them.
std::vector<Slot> slotsOf(const Contract& contract, std::span<const Field> fields);

} // namespace kernelpin::gemm

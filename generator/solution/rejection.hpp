#pragma once

#include "generator/solution/diagnostic.hpp"

#include <span>

namespace kernelpin::solution {

/// Why a candidate is invalid. Each has a stable code.
enum class Rejection {
    TypeCombination,
    TypeNotOnTarget,
    AccumulateTooNarrow,
    VectorDirectionsDiffer,
    WaveSize,
    WorkgroupNotWholeWaves,
    MatrixInstructionMalformed,
    MatrixInstructionNotOnTarget,
    DepthNotMatrixMultiple,
    TransposeLdsWithoutKContiguous,
    WaveTileNotVectorMultiple,
    AccessTooWide,
    LocalReadTooNarrow,
    WideLocalReadNeedsTransposeLds,
    DepthNotLocalReadMultiple,
    SkinnyReadOnWideTile,
    TileNotDivisibleIntoLoads,
    TileLineTooLong,
    DirectToLdsLayout,
    DirectToVgprLayout,
    LocalSplitTooLarge,
    InterleaveLayout,
    RingShiftLayout,
    FeatureNotOnTarget,
    LoadInstructionConflict,
    PackedLayout,
    SparseLayout,
    SwizzleLayout,
    MxScaleCombination,
    MxScaleFormat,
    MxLocalReadTooNarrow,
    TdmLayout,
    TdmPadNotEncodable,
    TdmIterateNeedsPadBlock,
    TdmIterateBlock,
    StoreWidthNotContiguous,
    GlobalPrefetchTooDeep,
    LocalPrefetchTooDeep,
    StaggerStrideBelowDepth,
    SplitZeroWithoutStreamK,
    StreamKSettingsConflict,
    AtomicsNeedPlainOutput,
    AtomicsNotOnTarget,
    ReductionConflict,
    DieGroupNotMultiple,
    GroupLacksArgument,
    PointerArraysConflict,
    LdsPadMisaligned,
    OneLdsBufferWithoutPrefetch,
    OneLdsBufferWithDirectLoads,
    LdsOverflow,
    RegisterOverflow,
    LoopTooLong,
};

struct RejectionInfo {
    Rejection rejection;
    std::string_view code;
    std::string_view meaning;
};

/// Every rejection, in the order of the enumeration.
std::span<const RejectionInfo> allRejections();

/// The message reads "`parameter` `value`: `cause`."
Diagnostic reject(Rejection rejection, std::string_view parameter, std::string_view value, std::string_view cause);
Diagnostic reject(Rejection rejection, std::string_view parameter, int value, std::string_view cause);

Diagnostic unsupported(std::string_view parameter, std::string_view value);

} // namespace kernelpin::solution

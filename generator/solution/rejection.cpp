#include "generator/solution/rejection.hpp"

#include <fmt/core.h>

namespace kernelpin::solution {
namespace {

using enum Rejection;

constexpr RejectionInfo rejections[]{
    {TypeCombination, "type-combination", "The input, output, compute and bias types do not form a GEMM."},
    {TypeNotOnTarget, "type-not-on-target", "The target has no 8-bit floats, or no microscaled types."},
    {AccumulateTooNarrow, "accumulate-too-narrow", "Inputs under 32 bits need `HighPrecisionAccumulate`."},
    {VectorDirectionsDiffer, "vector-directions-differ", "`UseBias` and `UseScaleAlphaVec` are both on, and differ."},
    {WaveSize, "wave-size", "The target does not run waves of this size."},
    {WorkgroupNotWholeWaves, "workgroup-not-whole-waves",
     "`WorkGroup` is not a whole number of waves, or exceeds 1024 threads."},
    {MatrixInstructionMalformed, "matrix-instruction-malformed",
     "The block, tile or wave counts of `MatrixInstruction` are out of range."},
    {MatrixInstructionNotOnTarget, "matrix-instruction-not-on-target",
     "The target has no matrix instruction of this shape for the input type."},
    {DepthNotMatrixMultiple, "depth-not-matrix-multiple", "`DepthU` is not a whole number of matrix instructions."},
    {TransposeLdsWithoutKContiguous, "transpose-lds-without-k-contiguous",
     "`TransposeLDS` 1 needs A or B to be contiguous along K."},
    {WaveTileNotVectorMultiple, "wave-tile-not-vector-multiple", "A vector width does not divide its wave tile."},
    {AccessTooWide, "access-too-wide", "A vector would exceed 16 bytes."},
    {LocalReadTooNarrow, "local-read-too-narrow", "A local read gives less than one matrix instruction takes."},
    {WideLocalReadNeedsTransposeLds, "wide-local-read-needs-transpose-lds",
     "A local read that serves several matrix instructions needs K to be contiguous in LDS."},
    {DepthNotLocalReadMultiple, "depth-not-local-read-multiple", "`DepthU` is not a whole number of local reads."},
    {SkinnyReadOnWideTile, "skinny-read-on-wide-tile",
     "A global read width of -2 needs a tile that is one instruction wide and contiguous across that width."},
    {TileNotDivisibleIntoLoads, "tile-not-divisible-into-loads",
     "A tile does not split into equal loads for every thread."},
    {TileLineTooLong, "tile-line-too-long", "A contiguous line of a tile exceeds 4096 bytes."},
    {DirectToLdsLayout, "direct-to-lds-layout",
     "A wave's load would not be one unchanged run of bytes in LDS, or the target has no such load."},
    {DirectToVgprLayout, "direct-to-vgpr-layout",
     "Under `DirectToVgpr`, the loads would not give each lane its own fragments."},
    {LocalSplitTooLarge, "local-split-too-large",
     "The splits of `WorkGroup` exceed 1024 threads, or do not divide `DepthU`."},
    {InterleaveLayout, "interleave-layout",
     "`BAddrInterleave` needs B to be contiguous along K, and loaded by several lanes a line."},
    {RingShiftLayout, "ring-shift-layout", "`KRingShift` needs a TN problem and `BAddrInterleave`."},
    {FeatureNotOnTarget, "feature-not-on-target",
     "The target has no tensor data mover, no transposing LDS reads, or no prefetch to L2."},
    {LoadInstructionConflict, "load-instruction-conflict",
     "`TDMInst`, `MXLoadInst` and the direct loads do not agree on one way to load."},
    {PackedLayout, "packed-layout", "fp4 or fp6 would have to be transposed without a transposing read."},
    {SparseLayout, "sparse-layout", "`SourceSwap` or `DirectToVgpr` does not suit a sparse input."},
    {SwizzleLayout, "swizzle-layout",
     "A swizzled input is not contiguous along K, or its tile is not whole bands of rows and runs of K."},
    {MxScaleCombination, "mx-scale-combination",
     "The target has no instruction for these block sizes and scale types."},
    {MxScaleFormat, "mx-scale-format",
     "`MXScaleFormat` does not suit the target, the way of loading or the macro tile."},
    {MxLocalReadTooNarrow, "mx-local-read-too-narrow",
     "A local read of in-memory-swizzled scales is narrower than one scale block."},
    {TdmLayout, "tdm-layout",
     "The tensor data mover would have to transpose a tile, or iterate over one with rows contiguous."},
    {TdmPadNotEncodable, "tdm-pad-not-encodable", "The mover's descriptor cannot state this LDS padding."},
    {TdmIterateNeedsPadBlock, "tdm-iterate-needs-pad-block",
     "An input is in iterate mode, and its `LdsBlockSizePerPad` resolves to 0."},
    {TdmIterateBlock, "tdm-iterate-block",
     "In iterate mode, the pad block does not cut a wave's rows into equal repetitions."},
    {StoreWidthNotContiguous, "store-width-not-contiguous",
     "`StoreVectorWidth` does not divide the run of rows that a lane holds."},
    {GlobalPrefetchTooDeep, "global-prefetch-too-deep",
     "`PrefetchGlobalRead` above 2 needs both A and B to be loaded straight to LDS."},
    {LocalPrefetchTooDeep, "local-prefetch-too-deep", "`PrefetchLocalRead` reaches beyond the next loop trip."},
    {StaggerStrideBelowDepth, "stagger-stride-below-depth",
     "Before version 5.0.0, `StaggerUStride` must exceed half of one loop trip."},
    {SplitZeroWithoutStreamK, "split-zero-without-stream-k", "From version 5.0.0, `GlobalSplitU` 0 needs Stream-K."},
    {StreamKSettingsConflict, "stream-k-settings-conflict",
     "Two Stream-K settings, or the two names of one, contradict each other."},
    {AtomicsNeedPlainOutput, "atomics-need-plain-output",
     "`StreamKAtomic` needs a D of the compute type, with no activation and no E. "
     "`SingleBuffer` cannot scale C in the workspace."},
    {AtomicsNotOnTarget, "atomics-not-on-target", "The target has no atomic addition for the compute type."},
    {ReductionConflict, "reduction-conflict",
     "`OutputAmaxD` or the gradient of a bias does not go with this way of splitting K or of storing D."},
    {DieGroupNotMultiple, "die-group-not-multiple",
     "`WorkGroupMappingXCCGroup` is not a multiple of `WorkGroupMappingXCC`."},
    {GroupLacksArgument, "group-lacks-argument",
     "A grouped launch has no argument, or no further kernel, for something that the candidate needs."},
    {PointerArraysConflict, "pointer-arrays-conflict",
     "`StridedBatched` is off with no batches, with block scales, with `MultipleBufferSingleKernel`, "
     "or with E in a conversion kernel."},
    {LdsPadMisaligned, "lds-pad-misaligned", "LDS padding would split or misalign an access."},
    {OneLdsBufferWithoutPrefetch, "one-lds-buffer-without-prefetch",
     "`1LDSBuffer` is on, but without `PrefetchGlobalRead` there is no second buffer to give up."},
    {OneLdsBufferWithDirectLoads, "one-lds-buffer-with-direct-loads",
     "Loads that write LDS two trips ahead need two buffers."},
    {LdsOverflow, "lds-overflow", "The tiles do not fit in LDS."},
    {RegisterOverflow, "register-overflow", "The kernel needs more registers than a wave can have."},
    {LoopTooLong, "loop-too-long", "The unrolled loop is longer than a branch can reach."},
};

} // namespace

std::span<const RejectionInfo> allRejections() {
    return rejections;
}

Diagnostic reject(Rejection rejection, std::string_view parameter, std::string_view value, std::string_view cause) {
    return {std::string(allRejections()[static_cast<int>(rejection)].code), std::string(parameter), std::string(value),
            fmt::format("{} {}: {}.", parameter, value, cause)};
}

Diagnostic reject(Rejection rejection, std::string_view parameter, int value, std::string_view cause) {
    return reject(rejection, parameter, std::to_string(value), cause);
}

Diagnostic unsupported(std::string_view parameter, std::string_view value) {
    return {std::string(unsupportedCode), std::string(parameter), std::string(value),
            fmt::format("{} {}: valid in TensileLite, but not built here.", parameter, value)};
}

} // namespace kernelpin::solution

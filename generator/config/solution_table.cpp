// The keys of BenchmarkCommonParameters, ForkParameters and Groups. To build a parameter, give it a field in
// Parameters and name that field in its row. Domains are the union of what TensileLite's releases allow.
#include "generator/config/table.hpp"

namespace kernelpin::config {
namespace {

using namespace domain;
using P = Parameters;

constexpr Domain offOrOn = oneOf({0, 1});
constexpr Domain automaticOffOrOn = oneOf({automatic, 0, 1});
constexpr Domain globalReadWidths = oneOf({-2, automatic, 1, 2, 3, 4, 6, 8, 16, 32});
constexpr Domain localReadWidths = oneOf({automatic, 1, 2, 4, 8, 16, 32});
constexpr Domain vectorWidths = oneOf({automatic, 1, 2, 3, 4, 6, 8});
/// gfx1250's configs may name any pad that the mover can encode: up to 512 bytes, of fp4.
constexpr Domain ldsPads = range(automatic, 1024);
constexpr Domain ldsPadBlocks = range(16, 8192, {automatic, 0});
constexpr Domain sizeMultiples = oneOf({1, 2, 4, 8, 16, 32, 64, 128, 256});
constexpr Domain cacheBits = range(0, 7);
constexpr Domain xccCounts = range(2, 8, {0});

// clang-format off
constexpr auto established = std::to_array<Parameter>({
    // The tile.
    {"MatrixInstruction", integers({0, 4, 9}), "[]",
     "The instruction's M, N, K and blocks; then blocks along M, "
     "instructions a wave along M and N, waves along M and N. "
     "With four numbers or none, WorkGroup and ThreadTile give the tile.",
     &P::matrixInstruction, Role::Code, ""},
    {.name = "DepthU", .domain = range(2, 1024, {automatic}), .byDefault = 16,
     .description = "Elements of K in one trip of the main loop; -1 takes the deepest power of two that gives a kernel.",
     .field = &P::depthU, .token = "", .laterDefault = automatic},
    {"WorkGroup", integers({3}, 1, 1024), "[16,16,1]",
     "Threads along M and N, which a nine-number MatrixInstruction replaces, and the split of K within a workgroup.",
     &P::localSplitU, Role::Code, "LSU"},
    {"ThreadTile", integers({2}, 1, 1024), "[4,4]",
     "Results for each thread along M and N. A nine-number MatrixInstruction replaces it.",
     Interpreted{}, Role::Code, ""},
    {.name = "WavefrontSize", .domain = oneOf({automatic, 32, 64}), .byDefault = 64,
     .description = "Lanes in a wave; -1 takes the target's.", .field = &P::wavefrontSize, .laterDefault = automatic},
    {"MacroTile", integers({2}, 1, 1024), {}, "Results for each workgroup along M and N."},
    {"InnerUnroll", oneOf({1, 2, 4, 8, 16, 32, 64}), 1, "Steps of K whose LDS reads are issued together.",
     &P::innerUnroll},
    {"MIArchVgpr", flag, 0, "Accumulate in ordinary vector registers. Always on where there are no others.",
     &P::miArchVgpr},
    {"SourceSwap", flag, 0,
     "Exchange the matrix instruction's operands, so that neighbouring lanes hold neighbouring rows.",
     &P::sourceSwap},
    {"VectorWidthA", vectorWidths, automatic, "Consecutive rows of the tile that one lane takes.", &P::vectorWidthA},
    {"VectorWidthB", vectorWidths, automatic, "Consecutive columns of the tile that one lane takes.", &P::vectorWidthB},

    // The main loop.
    {"PrefetchGlobalRead", range(0, 16), 1, "Loop trips by which loads from memory run ahead.", &P::prefetchGlobalRead},
    {"PrefetchLocalRead", range(0, 128), 1, "Steps of K by which LDS reads run ahead.", &P::prefetchLocalRead},
    {"ClusterLocalRead", offOrOn, 1, "Give each step of K its own registers, so that LDS reads can be issued early.",
     &P::clusterLocalRead},
    {"ScheduleIterAlg", range(0, 4), 3, "How finely loads and LDS traffic are spread among the matrix instructions.",
     &P::scheduleIterAlg},
    {"ExpandPointerSwap", flag, 1, "Unroll the loop twice, so that each LDS buffer has constant offsets.",
     &P::expandPointerSwap},
    {"ScheduleGlobalRead", offOrOn, 1, "Spread loads from memory through the loop body.", &P::scheduleGlobalRead},
    {"ScheduleLocalWrite", offOrOn, 1, "Spread LDS writes through the loop body.", &P::scheduleLocalWrite},
    {"GlobalReadPerMfma", fraction(0.01, 31.99), 1, "Loads from memory for each matrix instruction.",
     &P::globalReadPerMfma},
    {"LocalWritePerMfma", fraction(0.01, 31.99, {automatic}), automatic, "LDS writes for each matrix instruction.",
     &P::localWritePerMfma},
    {"UnrollLoopSwapGlobalReadOrder", offOrOn, 0, "Add a copy of the loop that loads B before A.",
     &P::alternateReadOrder},
    {"SuppressNoLoadLoop", flag, 0, "Finish in the main loop, with its loads masked, and emit no draining copy.",
     Hint{"The drain is always a copy."}},
    {"OptNoLoadLoop", range(0, 2), 1, "Add a last trip that is specialised for alpha 1 and beta 0.",
     Hint{"One epilogue follows the loop, whatever alpha and beta are."}},
    {"ForceDisableShadowInit", flag, 0, "Do not set up the epilogue while the first loads are in flight.",
     Hint{"The epilogue is always set up after the loop, so that it holds no register during it."}},

    // Loads from memory.
    {"GlobalReadVectorWidthA", globalReadWidths, automatic, "Elements of A in one load.", &P::globalReadVectorWidthA},
    {"GlobalReadVectorWidthB", globalReadWidths, automatic, "Elements of B in one load.", &P::globalReadVectorWidthB},
    {"NumLoadsCoalescedA", range(-1, 64), 1, "Loads that together span the contiguous side of A's tile.",
     &P::numLoadsCoalescedA},
    {"NumLoadsCoalescedB", range(-1, 64), 1, "Loads that together span the contiguous side of B's tile.",
     &P::numLoadsCoalescedB},
    {"WaveSeparateGlobalReadA", range(0, 2), 0, "How A's tile is divided among the waves that load it.",
     &P::waveSeparateGlobalReadA},
    {"WaveSeparateGlobalReadB", range(0, 2), 0, "How B's tile is divided among the waves that load it.",
     &P::waveSeparateGlobalReadB},
    {"WaveSeparateGlobalReadMetadata", range(0, 2), 0, "The same for the index of a sparse operand.",
     Hint{"TensileLite overwrites it, so no value changes its kernel either."}},
    {"BufferLoad", flag, 1, "Load through buffer descriptors, not flat addresses."},
    {"Use64bShadowLimit", flag, 1, "Track the end of A and B in 64 bits.",
     Hint{"A descriptor covers one tile and moves with the trips, so no end is tracked."}},
    {"UseSgprForGRO", automaticOffOrOn, automatic, "Keep the distances between a lane's loads in scalar registers.",
     &P::useSgprForGro},
    {"UseInstOffsetForGRO", automaticOffOrOn, 0, "Keep those distances in the instructions' offset fields.",
     Hint{"A load straight to LDS always takes its place there from m0."}},
    {"DirectToLds", range(0, 3), 0, "Load straight into LDS: both operands, A alone or B alone.", &P::directToLds},
    {"DirectToVgprA", flag, 0, "Load A into the matrix instruction's registers, bypassing LDS.", &P::directToVgprA},
    {"DirectToVgprB", flag, 0, "Load B into the matrix instruction's registers, bypassing LDS.", &P::directToVgprB},
    {"DirectToVgprSparseMetadata", flag, 0, "The same for the index of a sparse operand.",
     &P::directToVgprSparseMetadata},
    {"ConvertAfterDS", flag, 0, "Convert an operand to DataType after LDS, not before.", &P::convertAfterDs},

    // LDS.
    {"TransposeLDS", range(-1, 2), automatic,
     "What is contiguous in LDS: M and N (0), whatever is in memory (1), or K (2).", &P::transposeLds},
    {"LocalReadVectorWidth", localReadWidths, automatic, "Elements of K in one LDS read.", &P::localReadVectorWidth},
    {"1LDSBuffer", automaticOffOrOn, 0, "Keep one LDS buffer, not two.", &P::oneLdsBuffer},
    {"LdsPadA", ldsPads, automatic, "Elements in each gap that spreads A over the LDS banks.", &P::ldsPadA},
    {"LdsPadB", ldsPads, automatic, "Elements in each gap that spreads B over the LDS banks.", &P::ldsPadB},
    {"LdsBlockSizePerPadA", ldsPadBlocks, automatic, "Bytes of A between gaps; 0 for a gap after each row.",
     &P::ldsBlockSizePerPadA},
    {"LdsBlockSizePerPadB", ldsPadBlocks, automatic, "Bytes of B between gaps; 0 for a gap after each row.",
     &P::ldsBlockSizePerPadB},
    {.name = "LdsPadMetadata", .domain = ldsPads, .byDefault = 0,
     .description = "Bytes in each gap of a sparse operand's index.", .field = &P::ldsPadMetadata,
     .laterDefault = automatic},
    {.name = "LdsBlockSizePerPadMetadata", .domain = ldsPadBlocks, .byDefault = 0,
     .description = "Bytes of that index between gaps.", .field = &P::ldsBlockSizePerPadMetadata,
     .laterDefault = automatic},
    {.name = "MaxOccupancy", .domain = range(1, 64), .byDefault = 40,
     .description = "Claim spare LDS, so that at most this many workgroups share a compute unit.",
     .field = &P::maxOccupancy, .laterDefault = 64},

    // The epilogue.
    {"StoreVectorWidth", vectorWidths, automatic, "Elements of D in one store.", &P::storeVectorWidth},
    {"VectorStore", automaticOffOrOn, automatic, "Allow stores of more than one element.", &P::vectorStore},
    {"BufferStore", flag, 1, "Store through buffer descriptors, not flat addresses."},
    {"StoreRemapVectorWidth", oneOf({automatic, 0, 1, 2, 4, 8}), 0, "Pass D through LDS, for stores of this width.",
     &P::storeRemapVectorWidth},
    {"NumElementsPerBatchStore", range(-1, 255), 0, "The most store vectors that the epilogue has in hand at once.",
     &P::numElementsPerBatchStore},
    {"StorePriorityOpt", flag, 0, "Run the epilogue at a lower priority than the main loop.", &P::storePriorityOpt},
    {"StoreSyncOpt", range(0, 255), 0, "Sleep this long and meet at a barrier after each batch of stores.",
     &P::storeSyncOpt},
    {"GroupLoadStore", flag, 0, "Issue the epilogue's loads, and its stores, back to back.",
     Hint{"A batch always issues its loads together, and its stores together."}},
    {"InterleaveAlpha", range(0, 2), 0, "Multiply by alpha among the stores, not before them.",
     Hint{"Each batch is multiplied before it is stored."}},
    {"ActivationFused", flag, 1, "Apply the activation in this kernel, not in a second one."},
    {"ActivationFuncCall", flag, 1, "Call each activation as a subroutine, not inline.",
     Hint{"The epilogue is a loop that holds each activation once, so a call has no copies to save."}},
    {"ActivationAlt", flag, 0, "Use TensileLite's second implementation of the activations."},
    {"WorkGroupReduction", flag, 0, "Reduce a bias gradient within the workgroup."},

    // Cache policy.
    {"NonTemporal", range(-1, 7), -1, "Cache bits for A, B, C and D; -1 leaves them to each.", &P::nonTemporal},
    {"NonTemporalA", cacheBits, 0, "Cache bits for A.", &P::nonTemporalA},
    {"NonTemporalB", cacheBits, 0, "Cache bits for B.", &P::nonTemporalB},
    {"NonTemporalC", cacheBits, 0, "Cache bits for C.", &P::nonTemporalC},
    {"NonTemporalD", cacheBits, 0, "Cache bits for D.", &P::nonTemporalD},
    {"NonTemporalE", cacheBits, 0, "Cache bits for E.", &P::nonTemporalE},
    {"NonTemporalWS", cacheBits, 0, "Cache bits for the workspace.",
     &P::nonTemporalWorkspace},
    {"NonTemporalMetadata", cacheBits, 0, "Cache bits for the index of a sparse operand.", &P::nonTemporalMetadata},

    // The launch.
    {"PreloadKernArgs", flag, 1, "Have the firmware put the first arguments in scalar registers.", &P::preloadKernArgs},
    {"WorkGroupMapping", range(-1024, 1024), 8, "Walk the tiles in bands this wide: along N, or along M if negative.",
     &P::workGroupMapping, Role::Launch},
    {"StaggerU", oneOf({0, 2, 4, 8, 16, 32, 64}), 32, "How many different places in K the workgroups start from.",
     &P::staggerU, Role::Launch},
    {"StaggerUStride", oneOf({automatic, 0, 16, 32, 64, 128, 256, 512, 1024, 2048}), 256, "Bytes between those places.",
     &P::staggerUStride, Role::Launch},
    {"StaggerUMapping", range(0, 4), 0, "Which of a workgroup's indices chooses its place.",
     &P::staggerUMapping, Role::Launch},
    {"WorkGroupMappingXCC", oneOf({automatic, 1, 2, 4, 8, 16, 32}), 1,
     "Keep neighbouring tiles on one of this many dies; -1 takes the target's.", &P::workGroupMappingXcc},
    {"WorkGroupMappingXCCGroup", range(-1, 1023), automatic, "Workgroups in each such renumbering.",
     &P::workGroupMappingXccGroup, Role::Launch},
    {"MagicDivAlg", range(0, 2), 2, "How to divide by a size that is known only at launch."},

    // Splitting K among workgroups.
    {"GlobalSplitU", range(-1, 1024), 1, "Workgroups that share the K of one tile.", &P::globalSplitU},
    {"GlobalSplitUAlgorithm", words({"SingleBuffer", "MultipleBuffer", "MultipleBufferSingleKernel", "AtomicDest"}),
     "MultipleBuffer", "How their partial sums are added up.", Interpreted{}},
    {"GlobalSplitUCoalesced", flag, 0, "Give each of them one unbroken stretch of K.",
     &P::splitCoalesced, Role::Launch},
    {"GlobalSplitUWorkGroupMappingRoundRobin", flag, 0, "Number them by share of K first, and by tile second.",
     &P::splitRoundRobin, Role::Launch},
    {"StreamK", range(0, 5), 0, "Deal loop trips, not tiles, to a fixed number of workgroups.", &P::streamK},
    {"StreamKAtomic", offOrOn, 0, "Add up shared tiles with atomics, not through a workspace.", &P::streamKAtomic},
    {"StreamKXCCMapping", xccCounts, 0, "Keep neighbouring Stream-K workgroups on one of this many dies.",
     &P::streamKXccMapping},
    {"DebugStreamK", range(0, 3), 0, "Leave out the fix-up (1), the partial stores (2) or both.", &P::debugStreamK},

    // What the caller promises.
    {"AssertFree0ElementMultiple", sizeMultiples, 1, "M is a multiple of this.",
     &P::assertFree0ElementMultiple, Role::Code, "AF0EM"},
    {"AssertFree1ElementMultiple", sizeMultiples, 1, "N is a multiple of this.",
     &P::assertFree1ElementMultiple, Role::Code, "AF1EM"},
    {"AssertSummationElementMultiple", sizeMultiples, 1,
     "K is a multiple of this.", &P::assertSummationElementMultiple},
    {"AssertAIGreaterThanEqual", number, -1, "The least arithmetic intensity of a problem."},
    {"AssertAILessThanEqual", number, -1, "The greatest arithmetic intensity of a problem."},

    // The rest.
    {"KernelLanguage", words({"Assembly"}), "Assembly", "What kernels are written in.", Interpreted{}, Role::Code, ""},
    {"ISA", integers({3}), {}, "The target, as three numbers."},
    {"Sparse", range(0, 2), 0, "Which operand is 2:4 sparse."},
    {"CustomKernelName", text, "", "A hand-written kernel to use as it is."},
    {"InternalSupportParams", anything, "[]", "Which arguments a hand-written kernel understands."},
    {"NoReject", flag, 0, "Keep a solution that derivation would reject."},
    {"MinVgprNumber", range(0, 255), 0, "Reject a kernel with fewer vector registers."},
    {"MaxVgprNumber", range(0, 256), 256, "Reject a kernel with more vector registers."},
    {"TotalVgprNumber", range(0, 512), 512, "Reject a kernel with more vector and accumulation registers."},
});

constexpr auto later = std::to_array<Parameter>({
    // The main loop.
    {"PrefetchGlobalReadA", range(-1, 16), {}, "PrefetchGlobalRead for A alone."},
    {"PrefetchGlobalReadB", range(-1, 16), {}, "PrefetchGlobalRead for B alone."},
    {"PrefetchGL2", range(0, 2), 0, "Further loop trips by which the L2 cache is warmed.", &P::prefetchGl2,
     Role::Code, "PGL"},
    {"PrefetchGL2Inc64Bit", flag, 0, "Advance that prefetch in 64 bits.",
     Hint{"It always is."}},
    {"PrefetchGL2SAddr", flag, 0, "Address that prefetch from a scalar base.",
     Hint{"It always is."}},
    {"HalfPLR", range(0, 3), 0, "Read LDS half a step ahead, for A, B or both.",
     Hint{"It saves registers. Here a kernel that lacks them reads at each product instead."}},
    {"UsePLRPack", offOrOn, 0, "Pack operands a step ahead too.",
     Hint{"Packing is scheduled with the rest of the loop."}},
    {"SwapGlobalReadOrder", offOrOn, 0, "Load B before A.", &P::swapReadOrder},
    {"ScheduleGROverBarrier", automaticOffOrOn, automatic, "Let loads into LDS move across the barrier.",
     Hint{"Such a load starts as soon as its buffer is free."}},
    {"MinGRIncPerMfma", range(1, 9, {automatic}), automatic, "The fewest address updates for each matrix instruction.",
     Hint{"Address updates are scheduled with the rest of the loop."}},
    {"ExtraLatencyForLR", range(-80, 16), 0, "Cycles added to the scheduler's estimate for an LDS read.",
     Hint{"It corrects an estimate in TensileLite's scheduler."}},
    {"ExtraMiLatencyLeft", oneOf({automatic, 0, 1, 2, 3, 4, 6, 8}), automatic,
     "Cycles added to the room that the scheduler sees after a matrix instruction.",
     Hint{"It corrects an estimate in TensileLite's scheduler."}},
    {"UseCustomMainLoopSchedule", automaticOffOrOn, automatic, "Use a hand-written schedule, where there is one.",
     Hint{"There are no hand-written schedules."}},
    {"UseSubtileImpl", flag, 0,
     "Take the values that TensileLite's subtile kernels force: vector widths of 1, no SourceSwap or "
     "ClusterLocalRead, and TDMIterateMode -1 for 0.", &P::useSubtileImpl},
    {"TailloopInNll", flag, 0, "Handle the K tail in the draining trips.",
     Hint{"The K tail has one form."}},
    {"PostLoopStoreInNll", flag, 1, "In a subtile kernel, start storing during the draining trips.",
     Hint{"Stores always follow the loop."}},
    {"InitCIterWmma", automaticOffOrOn, automatic, "Clear the accumulators with the first matrix instructions.",
     Hint{"The accumulators are always cleared before the loop."}},
    {"UseDualFMAC", flag, 0, "Pair multiply-adds in a kernel with no matrix instruction."},
    {"WaveSplitK", flag, 0, "Split K among the lanes of a wave."},
    {"SwInstructionPrefetch", range(-1, 2), 1, "Prefetch the kernel's own code, by relative or absolute address.",
     Hint{"No kernel prefetches its own code."}},
    {"BAddrInterleave", flag, 0, "Have neighbouring workgroups take their columns of B in turn.", &P::bAddrInterleave},
    {"KRingShift", flag, 0, "Rotate the walk along K, so that loads of B start on a cache line.", &P::kRingShift},

    // LDS.
    {"MaxLDS", oneOf({automatic, 65536, 163840, 327680}), automatic, "The most LDS that a kernel may use, in bytes."},
    {"LocalReadVectorWidthA", localReadWidths, automatic, "LocalReadVectorWidth for A alone.",
     &P::localReadVectorWidthA},
    {"LocalReadVectorWidthB", localReadWidths, automatic, "LocalReadVectorWidth for B alone.",
     &P::localReadVectorWidthB},
    {"LDSTrInst", flag, 0, "Use the LDS reads that transpose.", &P::ldsTrInst},
    {"LDSTrStoreShuffle", range(0, 2), 0, "Reorder results after such reads, for wide stores."},
    {"LDSSegmentInterleave", automaticOffOrOn, 0, "Put the halves of an operand in different 64 KiB parts of LDS.",
     Hint{"It only chooses addresses in LDS, where each tile here lies in one piece."}},
    {"LDSSegmentBRotate", offOrOn, 0, "Have half of the waves read those parts of B in the other order.",
     Hint{"All waves read in one order."}},
    {"DtlPlusLdsBuf", automaticOffOrOn, automatic, "Give DirectToLds one more buffer.", &P::dtlPlusLdsBuf},
    {"DirectToLdsMetadata", offOrOn, 1, "Extend DirectToLds to the index of a sparse operand.",
     &P::directToLdsMetadata},
    {"TransposeLDSMetadata", automaticOffOrOn, automatic, "TransposeLDS for that index.", &P::transposeLdsMetadata},

    // Microscaled types.
    {"MXLoadInst", words({"Auto", "TDM", "BufferLoad", "GlobalLoad"}), "Auto", "How data and scales are loaded.",
     Interpreted{}},
    {"MXScaleFormat", words({"Auto", "NoSwizzle", "HostPreSwizzle", "InMemorySwizzle", "HostPreSwizzle128x4"}), "Auto",
     "How scales lie in memory. HostPreSwizzle128x4 is not built.", Interpreted{}},
    {"LdsPadMXSA", ldsPads, automatic, "LdsPadA for A's scales.", &P::ldsPadMxsA},
    {"LdsPadMXSB", ldsPads, automatic, "LdsPadB for B's scales.", &P::ldsPadMxsB},
    {"LdsBlockSizePerPadMXSA", ldsPadBlocks, automatic, "LdsBlockSizePerPadA for A's scales.",
     &P::ldsBlockSizePerPadMxsA},
    {"LdsBlockSizePerPadMXSB", ldsPadBlocks, automatic, "LdsBlockSizePerPadB for B's scales.",
     &P::ldsBlockSizePerPadMxsB},
    {"DirectToVgprMXSA", flag, 0, "DirectToVgprA for A's scales."},
    {"DirectToVgprMXSB", flag, 0, "DirectToVgprB for B's scales."},
    {"Use64bShadowLimitMX", flag, 0, "Use64bShadowLimit for the scales.",
     Hint{"Scales are loaded as A and B are."}},

    // The tensor data mover.
    {"TDMInst", range(0, 3), 0, "Load A and B with the tensor data mover (3).", &P::tdmInst},
    {"TDMIterateMode", range(-1, 3), 0, "Pad A, B or both by repeating a smaller transfer.", &P::tdmIterateMode},
    {"TDMSplit", flag, 0, "Move each tile in two halves.",
     Hint{"A wave moves its share of a tile with one instruction."}},
    {"TDMFuse", range(0, 3), 0, "Which tensors share a descriptor.",
     Hint{"A always shares with B, and its scales with those of B."}},
    {"TDMLoadWaveSync", flag, 0, "Meet at a barrier between urgent transfers and the rest.",
     Hint{"All transfers of a tile are equally urgent."}},
    {"TDMPlusLdsBuf", automaticOffOrOn, 0, "Give the mover a third LDS buffer.", &P::tdmPlusLdsBuf},
    {"TDMStoreInst", range(0, 3), 0, "Which tiles of D the mover stores."},

    // The epilogue.
    {"CompactLoopStore", flag, 0, "Loop over the batches of stores, and do not unroll them.",
     Hint{"The batches are always unrolled."}},
    {"AdaptiveGemm", offOrOn, 0, "Choose among several store widths at run time.",
     Hint{"StoreVectorWidth and the asserted multiples settle the widths."}},
    {"AdaptiveGemmGSUA", offOrOn, 0, "Choose GlobalSplitUAlgorithm at run time."},
    {"AdaptiveGemmNTAB", offOrOn, 0, "Choose the cache bits for A and B at run time."},
    {"MbskPrefetchMethod", automaticOffOrOn, automatic, "The order in which one kernel fetches partial sums.",
     Hint{"The last workgroup always fetches them in one order."}},

    // Cache policy.
    {"NonTemporalGate", cacheBits, 0, "Cache bits for the gate."},
    {"NonTemporalMXSA", cacheBits, 0, "Cache bits for A's scales."},
    {"NonTemporalMXSB", cacheBits, 0, "Cache bits for B's scales."},
    {"TemporalHint", range(-1, 7), -1, "The reuse hint for every tensor; -1 leaves it to each."},
    {"TemporalHintA", cacheBits, 0, "The reuse hint for A."},
    {"TemporalHintB", cacheBits, 0, "The reuse hint for B."},
    {"TemporalHintC", cacheBits, 0, "The reuse hint for C."},
    {"TemporalHintD", cacheBits, 0, "The reuse hint for D."},
    {"TemporalHintE", cacheBits, 0, "The reuse hint for E."},
    {"TemporalHintGate", cacheBits, 0, "The reuse hint for the gate."},
    {"TemporalHintMXSA", cacheBits, 0, "The reuse hint for A's scales."},
    {"TemporalHintMXSB", cacheBits, 0, "The reuse hint for B's scales."},
    {"TemporalHintWS", cacheBits, 0, "The reuse hint for the workspace."},
    {"TemporalHintMetadata", cacheBits, 0, "The reuse hint for the index of a sparse operand."},
    {"NonVolatile", automaticOffOrOn, -1, "Mark every access non-volatile; -1 leaves it to each tensor."},
    {"NonVolatileA", offOrOn, 0, "Mark accesses to A non-volatile."},
    {"NonVolatileB", offOrOn, 0, "Mark accesses to B non-volatile."},
    {"NonVolatileC", offOrOn, 0, "Mark accesses to C non-volatile."},
    {"NonVolatileD", offOrOn, 0, "Mark accesses to D non-volatile."},
    {"NonVolatileE", offOrOn, 0, "Mark accesses to E non-volatile."},
    {"NonVolatileGate", offOrOn, 0, "Mark accesses to the gate non-volatile."},
    {"NonVolatileMXSA", offOrOn, 0, "Mark accesses to A's scales non-volatile."},
    {"NonVolatileMXSB", offOrOn, 0, "Mark accesses to B's scales non-volatile."},
    {"NonVolatileWS", offOrOn, 0, "Mark accesses to the workspace non-volatile."},
    {"NonVolatileMetadata", offOrOn, 0, "Mark accesses to the index of a sparse operand non-volatile."},

    // Persistent workgroups and tile order.
    {"TileProcessingStrategy", words({"None", "DataParallel", "StreamK"}), "None",
     "The newer form of StreamK 3: with StreamKForceDPOnly (DataParallel) or without.", Interpreted{}, Role::Code, ""},
    {"WorkAssignment", words({"StaticGrid", "DynamicWorkQueue", "Hybrid"}), "StaticGrid",
     "How a persistent workgroup finds its next work."},
    {"PersistentXCCMapping", xccCounts, 0, "The newer name of StreamKXCCMapping.",
     &P::persistentXccMapping, Role::Code, ""},
    {"WorkQueueStealing", offOrOn, 0, "Take work from the next die's queue when one's own is empty."},
    {"StreamKWorkStealing", offOrOn, 0, "The older name of WorkQueueStealing."},
    {"StreamKForceDPOnly", offOrOn, 0, "Persist, but never share a tile.", &P::streamKForceDpOnly},
    {"StreamKFixupTreeReduction", offOrOn, 0, "Add up a shared tile in pairs, not in a chain."},
    {"PrefetchAcrossPersistent", offOrOn, 0, "Bring the next tile's first trip into the cache during this tile's epilogue.",
     &P::prefetchAcrossPersistent},
    {"ReuseAcrossPersistent", offOrOn, 0, "Keep A in registers from one tile to the next."},
    {"DebugPersistentKernelLoopForever", flag, 0, "Never end, so as to load the GPU."},
    {"SpaceFillingAlgo", integers({0, 1, 2, 3}, 0, 5), "[]", "The curve that orders tiles, at each level."},
    {"SFCWGM", anything, "[[1,1],[1,1]]", "The grid at each of those levels."},
    {"ClusterDim", integers({2}, 1, 16), "[1,1]", "Workgroups that share loads, along M and N."},
    {"ClusterAIDMapping", oneOf({-2, -1}), -1, "Keep neighbouring clusters behind one L2 cache."},
    {"A2ASubRounds", oneOf({1, 2, 4}), 1, "Parts in which each peer's share of K arrives."},

    // What the caller promises.
    {"AssertSizeEqual", anything, "[]", "Exact sizes, by index."},
    {"AssertSizeGreaterThan", anything, "[]", "Lower bounds of sizes, by index."},
    {"AssertSizeLessThan", anything, "[]", "Upper bounds of sizes, by index."},
    {"AssertStrideAEqual", anything, "[]", "Exact strides of A, by index."},
    {"AssertStrideBEqual", anything, "[]", "Exact strides of B, by index."},
    {"AssertStrideCEqual", anything, "[]", "Exact strides of C, by index."},
    {"AssertStrideDEqual", anything, "[]", "Exact strides of D, by index."},
    {"AssertAlphaValue", oneOf({1}), {}, "The value of alpha."},

    // The rest.
    {"CustomKernel", anything, {}, "The newer form of CustomKernelName."},
    {"StinkyTofuParameters", anything, "[]", "Options for TensileLite's instruction optimiser."},
    {"StinkyTofuRegisterAllocation", anything, 0, "Whether that optimiser allocates registers again."},
});
// clang-format on

} // namespace

Table solutionTable() {
    return {established, later};
}

} // namespace kernelpin::config

// The keys of BenchmarkCommonParameters, ForkParameters and Groups. To build a parameter, give it a field in
// Parameters and name that field in its row. Domains are the union of what TensileLite's releases allow.
#include "generator/config/table.hpp"

namespace kernelpin::config {
namespace {

using namespace domain;
using P = Parameters;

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
     "The instruction and the tile, as [M, N, K, blocks, blocks along M, instructions per wave along M and N, "
     "waves along M and N]. With only the first four numbers, or none, WorkGroup and ThreadTile give the tile.",
     &P::matrixInstruction, Role::Code, ""},
    {.name = "DepthU", .domain = range(2, 1024, {automatic}), .byDefault = 16,
     .description = "Elements of K in one trip of the main loop. -1 takes the largest power of two that gives a "
     "kernel.", .field = &P::depthU, .token = "", .laterDefault = automatic},
    {"WorkGroup", integers({3}, 1, 1024), "[16,16,1]",
     "[threads along M, threads along N, LocalSplitU]. LocalSplitU splits K within the workgroup. The first two "
     "are ignored if MatrixInstruction has nine numbers.", &P::localSplitU, Role::Code, "LSU"},
    {"ThreadTile", integers({2}, 1, 1024), "[4,4]",
     "Results per thread along M and N. It is ignored if MatrixInstruction has nine numbers.", Interpreted{},
     Role::Code, ""},
    {.name = "WavefrontSize", .domain = oneOf({automatic, 32, 64}), .byDefault = 64,
     .description = "Lanes in a wave. -1 means 64 on CDNA and 32 elsewhere.", .field = &P::wavefrontSize,
     .laterDefault = automatic},
    {"MacroTile", integers({2}, 1, 1024), {}, "The part of D that a workgroup computes, along M and N."},
    {"InnerUnroll", oneOf({1, 2, 4, 8, 16, 32, 64}), 1,
     "Matrix-instruction steps along K whose LDS reads are issued as one group.", &P::innerUnroll},
    {"MIArchVgpr", flag, 0,
     "Keep the matrix instructions' accumulators in VGPRs instead of AGPRs. It is always on with WMMA.",
     &P::miArchVgpr},
    {"SourceSwap", flag, 0,
     "Make B the matrix instruction's first source, so that neighbouring lanes hold neighbouring rows of D.",
     &P::sourceSwap},
    {"VectorWidthA", vectorWidths, automatic,
     "Consecutive rows of A, and so of D, that one lane takes. It must be a power of two.", &P::vectorWidthA},
    {"VectorWidthB", vectorWidths, automatic,
     "Consecutive columns of B, and so of D, that one lane takes. It must be a power of two.", &P::vectorWidthB},

    // The main loop.
    {"PrefetchGlobalRead", range(0, 16), 1,
     "Trips by which global loads run ahead of their use. Above 2, both inputs need DirectToLds or TDMInst.",
     &P::prefetchGlobalRead},
    {"PrefetchLocalRead", range(0, 128), 1,
     "Groups of LDS reads that are issued ahead of their use. A group serves one or more steps along K.",
     &P::prefetchLocalRead},
    {"ClusterLocalRead", offOrOn, 1,
     "Give each group of LDS reads its own VGPRs, so that the reads can be issued early in the trip.",
     &P::clusterLocalRead},
    {"ScheduleIterAlg", range(0, 4), 3,
     "Where memory accesses go among the matrix instructions: not interleaved (0), between steps along K (1), "
     "around one high-priority run (2), or between single instructions (3). 4 means 3, and is built only on "
     "gfx1250.", &P::scheduleIterAlg},
    {"ExpandPointerSwap", flag, 1,
     "Unroll the loop twice, so that each copy reaches its LDS buffer through immediate offsets.",
     &P::expandPointerSwap},
    {"ScheduleGlobalRead", offOrOn, 1, "Spread the global loads through the trip (1), or issue them together (0).",
     &P::scheduleGlobalRead},
    {"ScheduleLocalWrite", offOrOn, 1, "Spread the LDS writes through the trip (1), or issue them together (0).",
     &P::scheduleLocalWrite},
    {"GlobalReadPerMfma", fraction(0.01, 31.99), 1, "Global loads issued per matrix instruction.",
     &P::globalReadPerMfma},
    {"LocalWritePerMfma", fraction(0.01, 31.99, {automatic}), automatic,
     "LDS writes issued per matrix instruction. -1 spreads them over all the room available.", &P::localWritePerMfma},
    {"UnrollLoopSwapGlobalReadOrder", offOrOn, 0, "Unroll the loop twice, and load B before A in every second trip.",
     &P::alternateReadOrder},
    {"SuppressNoLoadLoop", flag, 0,
     "Run the last trips in the main loop with their loads masked, instead of in a separate copy.",
     Hint{"The last trips are always a separate copy, without loads."}},
    {"OptNoLoadLoop", range(0, 2), 1, "Add a version of the last trip that is specialised for alpha 1 and beta 0.",
     Hint{"One epilogue follows the loop, whatever alpha and beta are."}},
    {"ForceDisableShadowInit", flag, 0, "Do not set up the epilogue while the first loads are in flight.",
     Hint{"The epilogue is always set up after the loop, so that it holds no register during it."}},

    // Loads from memory.
    {"GlobalReadVectorWidthA", globalReadWidths, automatic,
     "Elements of A that a lane fetches with one global load. -2 means 1, and needs a tile that is one instruction "
     "wide and contiguous along M.", &P::globalReadVectorWidthA},
    {"GlobalReadVectorWidthB", globalReadWidths, automatic, "As GlobalReadVectorWidthA, for B and N.",
     &P::globalReadVectorWidthB},
    {"NumLoadsCoalescedA", range(-1, 64), 1,
     "Divide each contiguous line of A's tile among at least this many loads. -1 asks for as many as possible.",
     &P::numLoadsCoalescedA},
    {"NumLoadsCoalescedB", range(-1, 64), 1, "As NumLoadsCoalescedA, for B.", &P::numLoadsCoalescedB},
    {"WaveSeparateGlobalReadA", range(0, 2), 0,
     "How the lines of A's tile are loaded: by the whole workgroup together (0), in one block per wave (1), or by "
     "the waves in turn (2).", &P::waveSeparateGlobalReadA},
    {"WaveSeparateGlobalReadB", range(0, 2), 0, "As WaveSeparateGlobalReadA, for B.", &P::waveSeparateGlobalReadB},
    {"WaveSeparateGlobalReadMetadata", range(0, 2), 0, "As WaveSeparateGlobalReadA, for sparse metadata.",
     Hint{"It has no effect, and has none in TensileLite either, which overwrites it."}},
    {"BufferLoad", flag, 1, "Load through buffer descriptors, not flat addresses."},
    {"Use64bShadowLimit", flag, 1, "Track the distance to the end of A and B in 64 bits.",
     Hint{"A buffer descriptor covers one tile and moves with each trip, so nothing needs tracking."}},
    {"UseSgprForGRO", automaticOffOrOn, automatic,
     "Keep the offsets between a lane's global loads in SGPRs, to save VGPRs. -1 does so only if one more "
     "workgroup then fits on a compute unit.", &P::useSgprForGro},
    {"UseInstOffsetForGRO", automaticOffOrOn, 0,
     "Keep the offsets between a lane's DirectToLds loads in the instructions' offset fields.",
     Hint{"A direct load always takes its LDS address from m0."}},
    {"DirectToLds", range(0, 3), 0,
     "Load from global memory directly into LDS, bypassing VGPRs: both inputs (1), only A (2) or only B (3).",
     &P::directToLds},
    {"DirectToVgprA", flag, 0, "Load A directly into the VGPRs that the matrix instruction reads, bypassing LDS.",
     &P::directToVgprA},
    {"DirectToVgprB", flag, 0, "As DirectToVgprA, for B.", &P::directToVgprB},
    {"DirectToVgprSparseMetadata", flag, 0, "As DirectToVgprA, for sparse metadata.", &P::directToVgprSparseMetadata},
    {"ConvertAfterDS", flag, 0,
     "Convert an input that is stored as another type after the LDS read, instead of before the LDS write.",
     &P::convertAfterDs},

    // LDS.
    {"TransposeLDS", range(-1, 2), automatic,
     "The contiguous dimension of each input in LDS: M or N (0), the same as in global memory (1), or K (2).",
     &P::transposeLds},
    {"LocalReadVectorWidth", localReadWidths, automatic,
     "Consecutive elements along K that a lane reads from LDS at a time.", &P::localReadVectorWidth},
    {"1LDSBuffer", automaticOffOrOn, 0,
     "Use one LDS buffer instead of two, at the cost of a second barrier in each trip.", &P::oneLdsBuffer},
    {"LdsPadA", ldsPads, automatic, "Elements in each pad that is inserted into A in LDS to avoid bank conflicts.",
     &P::ldsPadA},
    {"LdsPadB", ldsPads, automatic, "As LdsPadA, for B.", &P::ldsPadB},
    {"LdsBlockSizePerPadA", ldsPadBlocks, automatic,
     "Bytes of A in LDS between one pad and the next. 0 puts a pad after each line.", &P::ldsBlockSizePerPadA},
    {"LdsBlockSizePerPadB", ldsPadBlocks, automatic, "As LdsBlockSizePerPadA, for B.", &P::ldsBlockSizePerPadB},
    {.name = "LdsPadMetadata", .domain = ldsPads, .byDefault = 0,
     .description = "As LdsPadA, for sparse metadata, in bytes.", .field = &P::ldsPadMetadata,
     .laterDefault = automatic},
    {.name = "LdsBlockSizePerPadMetadata", .domain = ldsPadBlocks, .byDefault = 0,
     .description = "As LdsBlockSizePerPadA, for sparse metadata.", .field = &P::ldsBlockSizePerPadMetadata,
     .laterDefault = automatic},
    {.name = "MaxOccupancy", .domain = range(1, 64), .byDefault = 40,
     .description = "Reserve extra LDS so that at most this many workgroups share a compute unit. 40 or more sets "
     "no limit.", .field = &P::maxOccupancy, .laterDefault = 64},

    // The epilogue.
    {"StoreVectorWidth", vectorWidths, automatic, "Consecutive rows of D that a lane writes with one store.",
     &P::storeVectorWidth},
    {"VectorStore", automaticOffOrOn, automatic, "0 forces StoreVectorWidth to 1. The other values have no effect.",
     &P::vectorStore},
    {"BufferStore", flag, 1, "Store through buffer descriptors, not flat addresses."},
    {"StoreRemapVectorWidth", oneOf({automatic, 0, 1, 2, 4, 8}), 0,
     "Pass the results through LDS, so that each lane stores this many consecutive rows of D. 0 turns this off.",
     &P::storeRemapVectorWidth},
    {"NumElementsPerBatchStore", range(-1, 255), 0,
     "The most store vectors in one batch of the epilogue. With 0, a batch is limited only to 16 VGPRs.",
     &P::numElementsPerBatchStore},
    {"StorePriorityOpt", flag, 0, "Run the epilogue at a lower wave priority than the main loop.",
     &P::storePriorityOpt},
    {"StoreSyncOpt", range(0, 255), 0,
     "If above 0, end each batch of stores with an s_sleep of one less than this, and a barrier.", &P::storeSyncOpt},
    {"GroupLoadStore", flag, 0, "Issue the epilogue's loads, and its stores, back to back.",
     Hint{"A batch always issues its loads together, and its stores together."}},
    {"InterleaveAlpha", range(0, 2), 0, "Multiply by alpha among the stores, not before them.",
     Hint{"Each batch is multiplied before it is stored."}},
    {"ActivationFused", flag, 1, "Apply the activation in this kernel, not in a second one."},
    {"ActivationFuncCall", flag, 1, "Call each activation as a subroutine instead of inlining it.",
     Hint{"The epilogue is a loop that holds each activation once, so calls would save no code."}},
    {"ActivationAlt", flag, 0, "Use TensileLite's second implementation of the activations."},
    {"WorkGroupReduction", flag, 0, "Reduce a bias gradient within the workgroup."},

    // Cache policy.
    {"NonTemporal", range(-1, 7), -1, "Overrides the cache bits of A, B, C, D and sparse metadata, unless it is -1.",
     &P::nonTemporal},
    {"NonTemporalA", cacheBits, 0, "Cache bits on the loads of A.", &P::nonTemporalA},
    {"NonTemporalB", cacheBits, 0, "Cache bits on the loads of B.", &P::nonTemporalB},
    {"NonTemporalC", cacheBits, 0, "Cache bits on the loads of C.", &P::nonTemporalC},
    {"NonTemporalD", cacheBits, 0, "Cache bits on the stores of D.", &P::nonTemporalD},
    {"NonTemporalE", cacheBits, 0, "Cache bits on the accesses to E.", &P::nonTemporalE},
    {"NonTemporalWS", cacheBits, 0,
     "Cache bits on the main kernel's accesses to the GlobalSplitU or Stream-K workspace.", &P::nonTemporalWorkspace},
    {"NonTemporalMetadata", cacheBits, 0, "Cache bits on the loads of sparse metadata.", &P::nonTemporalMetadata},

    // The launch.
    {"PreloadKernArgs", flag, 1,
     "Have the firmware preload the first eleven kernarg dwords into SGPRs. On CDNA, the first 256 bytes of code "
     "load them if the firmware does not. It is turned off on RDNA.", &P::preloadKernArgs},
    {"WorkGroupMapping", range(-1024, 1024), 8,
     "For reuse in L2, visit the tiles in bands that are this many tiles wide along N, or along M if negative.",
     &P::workGroupMapping, Role::Launch},
    {"StaggerU", oneOf({0, 2, 4, 8, 16, 32, 64}), 32,
     "Workgroups start at up to this many different points along K, and wrap around. If K is short, the number "
     "falls to the largest power of two that fits. 0 turns this off.", &P::staggerU, Role::Launch},
    {"StaggerUStride", oneOf({automatic, 0, 16, 32, 64, 128, 256, 512, 1024, 2048}), 256,
     "Bytes along K between StaggerU's starting points, rounded up to a power of two of trips. -1 and 0 mean one trip.",
     &P::staggerUStride, Role::Launch},
    {"StaggerUMapping", range(0, 4), 0,
     "What picks a workgroup's StaggerU starting point: its tile's index along M (0) or N (1), its batch (2) or "
     "its serial number (3). With 4, all start at the same point.", &P::staggerUMapping, Role::Launch},
    {"WorkGroupMappingXCC", oneOf({automatic, 1, 2, 4, 8, 16, 32}), 1,
     "Renumber workgroups for this many dies, so that each die gets neighbouring tiles. -1 takes the target's "
     "number of dies.", &P::workGroupMappingXcc},
    {"WorkGroupMappingXCCGroup", range(-1, 1023), automatic,
     "WorkGroupMappingXCC renumbers this many workgroups at a time. 0 means the whole grid, and -1 one for each "
     "compute unit.", &P::workGroupMappingXccGroup, Role::Launch},
    {"MagicDivAlg", range(0, 2), 2, "The algorithm for dividing by a size that is known only at launch."},

    // Splitting K among workgroups.
    {"GlobalSplitU", range(-1, 1024), 1,
     "Split K among this many workgroups for each tile. -1 lets the host choose for each call.", &P::globalSplitU},
    {"GlobalSplitUAlgorithm", words({"SingleBuffer", "MultipleBuffer", "MultipleBufferSingleKernel", "AtomicDest"}),
     "MultipleBuffer", "How GlobalSplitU's partial sums are added up. AtomicDest is not built.", Interpreted{}},
    {"GlobalSplitUCoalesced", flag, 0,
     "Give each GlobalSplitU workgroup one contiguous range of K, instead of interleaving their trips.",
     &P::splitCoalesced, Role::Launch},
    {"GlobalSplitUWorkGroupMappingRoundRobin", flag, 0,
     "Give neighbouring workgroups different tiles of one slice of K, instead of different slices of one tile.",
     &P::splitRoundRobin, Role::Launch},
    {"StreamK", range(0, 5), 0,
     "Share the trips of all tiles among a fixed number of workgroups, in mode 1, 2 or 3. Modes 4 and 5 are not built.",
     &P::streamK},
    {"StreamKAtomic", offOrOn, 0, "With Stream-K, add partial tiles to D atomically instead of through a workspace.",
     &P::streamKAtomic},
    {"StreamKXCCMapping", xccCounts, 0,
     "Renumber Stream-K's workgroups for this many dies, so that each die gets neighbouring work. 0 turns this off.",
     &P::streamKXccMapping},
    {"DebugStreamK", range(0, 3), 0,
     "Omit Stream-K's fix-up (1), its partial stores (2) or both (3). Split tiles then come out wrong.",
     &P::debugStreamK},

    // What the caller promises.
    {"AssertFree0ElementMultiple", sizeMultiples, 1, "The caller promises that M is a multiple of this.",
     &P::assertFree0ElementMultiple, Role::Code, "AF0EM"},
    {"AssertFree1ElementMultiple", sizeMultiples, 1, "The caller promises that N is a multiple of this.",
     &P::assertFree1ElementMultiple, Role::Code, "AF1EM"},
    {"AssertSummationElementMultiple", sizeMultiples, 1, "The caller promises that K is a multiple of this.",
     &P::assertSummationElementMultiple},
    {"AssertAIGreaterThanEqual", number, -1, "The lowest arithmetic intensity that a problem may have."},
    {"AssertAILessThanEqual", number, -1, "The highest arithmetic intensity that a problem may have."},

    // The rest.
    {"KernelLanguage", words({"Assembly"}), "Assembly", "The language that kernels are generated in.", Interpreted{},
     Role::Code, ""},
    {"ISA", integers({3}), {}, "The target, as three numbers."},
    {"Sparse", range(0, 2), 0, "Which input is 2:4 sparse. Set it in the problem type, where it is built."},
    {"CustomKernelName", text, "",
     "A hand-written kernel to use instead of a generated one. It needs --custom-kernels."},
    {"InternalSupportParams", anything, "[]", "Which arguments a hand-written kernel understands."},
    {"NoReject", flag, 0, "Keep a solution that derivation would reject."},
    {"MinVgprNumber", range(0, 255), 0, "Reject a kernel with fewer VGPRs than this."},
    {"MaxVgprNumber", range(0, 256), 256, "Reject a kernel with more VGPRs than this."},
    {"TotalVgprNumber", range(0, 512), 512, "Reject a kernel with more VGPRs and AGPRs than this."},
});

constexpr auto later = std::to_array<Parameter>({
    // The main loop.
    {"PrefetchGlobalReadA", range(-1, 16), {}, "PrefetchGlobalRead for A alone."},
    {"PrefetchGlobalReadB", range(-1, 16), {}, "PrefetchGlobalRead for B alone."},
    {"PrefetchGL2", range(0, 2), 0, "On gfx1250, prefetch A and B into L2 this many trips ahead of the global loads.",
     &P::prefetchGl2, Role::Code, "PGL"},
    {"PrefetchGL2Inc64Bit", flag, 0, "Advance PrefetchGL2's address with 64-bit arithmetic.",
     Hint{"The address always advances in 64 bits."}},
    {"PrefetchGL2SAddr", flag, 0, "Address PrefetchGL2's prefetches from a base in SGPRs.",
     Hint{"The base is always in SGPRs."}},
    {"HalfPLR", range(0, 3), 0, "Prefetch only half a step from LDS for A, B or both, to save VGPRs.",
     Hint{"A kernel that runs out of VGPRs reads each fragment just before its use."}},
    {"UsePLRPack", offOrOn, 0, "Also pack the prefetched LDS reads a step ahead of their use.",
     Hint{"Packing is scheduled with the rest of the loop."}},
    {"SwapGlobalReadOrder", offOrOn, 0, "Issue B's global loads before A's.", &P::swapReadOrder},
    {"ScheduleGROverBarrier", automaticOffOrOn, automatic, "Let direct loads into LDS move across the barrier.",
     Hint{"Such a load starts as soon as its LDS buffer is free."}},
    {"MinGRIncPerMfma", range(1, 9, {automatic}), automatic,
     "The fewest global-load address increments per matrix instruction.",
     Hint{"Address increments are scheduled with the rest of the loop."}},
    {"ExtraLatencyForLR", range(-80, 16), 0, "Cycles added to the scheduler's estimate for an LDS read.",
     Hint{"The scheduler has no such setting."}},
    {"ExtraMiLatencyLeft", oneOf({automatic, 0, 1, 2, 3, 4, 6, 8}), automatic,
     "Cycles added to the room that the scheduler sees after a matrix instruction.",
     Hint{"The scheduler has no such setting."}},
    {"UseCustomMainLoopSchedule", automaticOffOrOn, automatic, "Use a hand-written schedule, where there is one.",
     Hint{"There are no hand-written schedules."}},
    {"UseSubtileImpl", flag, 0,
     "Set the values that TensileLite's subtile kernels force: vector widths of 1, SourceSwap and ClusterLocalRead "
     "off, and TDMIterateMode -1 in place of 0.", &P::useSubtileImpl},
    {"TailloopInNll", flag, 0, "Handle the K tail in the last trips, which load nothing.",
     Hint{"The tail is always separate code after the loop."}},
    {"PostLoopStoreInNll", flag, 1, "In a subtile kernel, start storing D during the last trips, which load nothing.",
     Hint{"Stores always follow the loop."}},
    {"InitCIterWmma", automaticOffOrOn, automatic, "Clear the accumulators with the first matrix instructions.",
     Hint{"The accumulators are always cleared before the loop."}},
    {"UseDualFMAC", flag, 0, "Pair multiply-adds in a kernel with no matrix instruction."},
    {"WaveSplitK", flag, 0, "Split K among the lanes of a wave."},
    {"SwInstructionPrefetch", range(-1, 2), 1, "Prefetch the kernel's own code, by relative or absolute address.",
     Hint{"No kernel prefetches its own code."}},
    {"BAddrInterleave", flag, 0, "Interleave the columns of B among neighbouring workgroups.", &P::bAddrInterleave},
    {"KRingShift", flag, 0, "Start the loop over K at B's next cache line, and leave the skipped elements to the tail.",
     &P::kRingShift},

    // LDS.
    {"MaxLDS", oneOf({automatic, 65536, 163840, 327680}), automatic, "The most LDS that a kernel may use, in bytes."},
    {"LocalReadVectorWidthA", localReadWidths, automatic, "Overrides LocalReadVectorWidth for A, unless it is -1.",
     &P::localReadVectorWidthA},
    {"LocalReadVectorWidthB", localReadWidths, automatic, "Overrides LocalReadVectorWidth for B, unless it is -1.",
     &P::localReadVectorWidthB},
    {"LDSTrInst", flag, 0,
     "Use transposing LDS reads for inputs that lie in LDS along M or N. Only gfx950 and gfx1250 have them.",
     &P::ldsTrInst},
    {"LDSTrStoreShuffle", range(0, 2), 0, "Reorder the results after LDSTrInst's reads, to allow wide stores."},
    {"LDSSegmentInterleave", automaticOffOrOn, 0, "Put the two halves of an input in different 64 KiB segments of LDS.",
     Hint{"Each tile lies in LDS in one piece."}},
    {"LDSSegmentBRotate", offOrOn, 0,
     "With LDSSegmentInterleave, have half of the waves read B's segments in the opposite order.",
     Hint{"All waves read in the same order."}},
    {"DtlPlusLdsBuf", automaticOffOrOn, automatic,
     "Give DirectToLds a spare LDS buffer, so that loads start earlier. -1 asks for one if PrefetchGlobalRead is 3 "
     "or more.", &P::dtlPlusLdsBuf},
    {"DirectToLdsMetadata", offOrOn, 1,
     "Load sparse metadata directly into LDS whenever DirectToLds applies to the sparse input.",
     &P::directToLdsMetadata},
    {"TransposeLDSMetadata", automaticOffOrOn, automatic,
     "With 0, sparse metadata is contiguous along M or N in LDS. Otherwise it lies as in global memory.",
     &P::transposeLdsMetadata},

    // Microscaled types.
    {"MXLoadInst", words({"Auto", "TDM", "BufferLoad", "GlobalLoad"}), "Auto",
     "Load inputs and block scales with buffer loads or the tensor data mover (TDM). Auto follows TDMInst, and "
     "GlobalLoad is rejected.", Interpreted{}},
    {"MXScaleFormat", words({"Auto", "NoSwizzle", "HostPreSwizzle", "InMemorySwizzle", "HostPreSwizzle128x4"}), "Auto",
     "The layout of block scales in memory. Auto is HostPreSwizzle on gfx950 and InMemorySwizzle on gfx1250. "
     "HostPreSwizzle128x4 is not built.", Interpreted{}},
    {"LdsPadMXSA", ldsPads, automatic, "As LdsPadA, for A's block scales.", &P::ldsPadMxsA},
    {"LdsPadMXSB", ldsPads, automatic, "As LdsPadA, for B's block scales.", &P::ldsPadMxsB},
    {"LdsBlockSizePerPadMXSA", ldsPadBlocks, automatic, "As LdsBlockSizePerPadA, for A's block scales.",
     &P::ldsBlockSizePerPadMxsA},
    {"LdsBlockSizePerPadMXSB", ldsPadBlocks, automatic, "As LdsBlockSizePerPadA, for B's block scales.",
     &P::ldsBlockSizePerPadMxsB},
    {"DirectToVgprMXSA", flag, 0, "DirectToVgprA for A's scales."},
    {"DirectToVgprMXSB", flag, 0, "DirectToVgprB for B's scales."},
    {"Use64bShadowLimitMX", flag, 0, "As Use64bShadowLimit, for block scales.",
     Hint{"Their descriptors also cover one tile."}},

    // The tensor data mover.
    {"TDMInst", range(0, 3), 0,
     "3 loads A and B with gfx1250's tensor data mover. 1 and 2, for one input alone, are rejected.", &P::tdmInst},
    {"TDMIterateMode", range(-1, 3), 0,
     "Have the tensor data mover transfer one padded block at a time for A (1), B (2) or both (3). -1 does so for "
     "blocks over 1024 bytes.", &P::tdmIterateMode},
    {"TDMSplit", flag, 0, "Have the tensor data mover transfer each tile in two halves.",
     Hint{"A wave moves its share of a tile with one instruction."}},
    {"TDMFuse", range(0, 3), 0, "Which tensors share a descriptor of the tensor data mover.",
     Hint{"A always shares with B, and A's scales with B's."}},
    {"TDMLoadWaveSync", flag, 0, "Put a barrier between the tensor data mover's urgent transfers and the rest.",
     Hint{"All transfers of a tile are treated alike."}},
    {"TDMPlusLdsBuf", automaticOffOrOn, 0,
     "Give the tensor data mover a third LDS buffer when PrefetchGlobalRead is 2. -1 does so if LDS has room.",
     &P::tdmPlusLdsBuf},
    {"TDMStoreInst", range(0, 3), 0, "Which tiles of D the tensor data mover stores."},

    // The epilogue.
    {"CompactLoopStore", flag, 0, "Loop over the batches of stores instead of unrolling them.",
     Hint{"The epilogue always loops over its batches."}},
    {"AdaptiveGemm", offOrOn, 0, "Choose among several store widths at run time.",
     Hint{"StoreVectorWidth and the asserted multiples fix the widths."}},
    {"AdaptiveGemmGSUA", offOrOn, 0, "Choose GlobalSplitUAlgorithm at run time."},
    {"AdaptiveGemmNTAB", offOrOn, 0, "Choose the cache bits for A and B at run time."},
    {"MbskPrefetchMethod", automaticOffOrOn, automatic,
     "The order in which MultipleBufferSingleKernel fetches the partial sums.",
     Hint{"They are always fetched in the same order."}},

    // Cache policy.
    {"NonTemporalGate", cacheBits, 0, "Cache bits for the gate tensor of UseGateResidual."},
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
    {"TemporalHintMetadata", cacheBits, 0, "The reuse hint for sparse metadata."},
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
    {"NonVolatileMetadata", offOrOn, 0, "Mark accesses to sparse metadata non-volatile."},

    // Persistent workgroups and tile order.
    {"TileProcessingStrategy", words({"None", "DataParallel", "StreamK"}), "None",
     "A newer spelling: StreamK means StreamK 3, and DataParallel means StreamK 3 with StreamKForceDPOnly.",
     Interpreted{}, Role::Code, ""},
    {"WorkAssignment", words({"StaticGrid", "DynamicWorkQueue", "Hybrid"}), "StaticGrid",
     "How a persistent workgroup finds its next work."},
    {"PersistentXCCMapping", xccCounts, 0, "The newer name of StreamKXCCMapping.",
     &P::persistentXccMapping, Role::Code, ""},
    {"WorkQueueStealing", offOrOn, 0, "Let a workgroup take work from the next die's queue when its own is empty."},
    {"StreamKWorkStealing", offOrOn, 0, "The older name of WorkQueueStealing."},
    {"StreamKForceDPOnly", offOrOn, 0, "With StreamK 3, give each workgroup only whole tiles.", &P::streamKForceDpOnly},
    {"StreamKFixupTreeReduction", offOrOn, 0, "Add up a split tile's partial sums as a tree, instead of one by one."},
    {"PrefetchAcrossPersistent", offOrOn, 0,
     "With Stream-K, prefetch the next tile's first trip into the cache during this tile's epilogue.",
     &P::prefetchAcrossPersistent},
    {"ReuseAcrossPersistent", offOrOn, 0, "Keep A in registers from one tile to the next."},
    {"DebugPersistentKernelLoopForever", flag, 0, "Loop forever, to keep the GPU busy."},
    {"SpaceFillingAlgo", integers({0, 1, 2, 3}, 0, 5), "[]",
     "The space-filling curve that orders the tiles, at each level."},
    {"SFCWGM", anything, "[[1,1],[1,1]]", "The grid of tiles at each level of SpaceFillingAlgo."},
    {"ClusterDim", integers({2}, 1, 16), "[1,1]",
     "Workgroups along M and N in a cluster, which share multicast loads."},
    {"ClusterAIDMapping", oneOf({-2, -1}), -1, "Keep neighbouring clusters behind one L2 cache."},
    {"A2ASubRounds", oneOf({1, 2, 4}), 1,
     "With FusedA2A, the number of parts in which each peer's share of K arrives."},

    // What the caller promises.
    {"AssertSizeEqual", anything, "[]", "Exact sizes, by index."},
    {"AssertSizeGreaterThan", anything, "[]", "Lower bounds of sizes, by index."},
    {"AssertSizeLessThan", anything, "[]", "Upper bounds of sizes, by index."},
    {"AssertStrideAEqual", anything, "[]", "Exact strides of A, by index."},
    {"AssertStrideBEqual", anything, "[]", "Exact strides of B, by index."},
    {"AssertStrideCEqual", anything, "[]", "Exact strides of C, by index."},
    {"AssertStrideDEqual", anything, "[]", "Exact strides of D, by index."},
    {"AssertAlphaValue", oneOf({1}), {}, "The value that alpha must have."},

    // The rest.
    {"CustomKernel", anything, {}, "The newer form of CustomKernelName."},
    {"StinkyTofuParameters", anything, "[]", "Options for TensileLite's instruction optimiser."},
    {"StinkyTofuRegisterAllocation", anything, 0, "Have TensileLite's instruction optimiser reallocate the registers."},
});
// clang-format on

} // namespace

Table solutionTable() {
    return {established, later};
}

} // namespace kernelpin::config

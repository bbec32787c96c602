// The keys of Tensile 4.42, which TensileLite was forked from. A row is a key that TensileLite lacks, or has with other
// values, another default or another meaning. tensile.cpp and solution/tensile_rules.cpp work out the meanings.
#include "generator/config/table.hpp"
#include "generator/config/tensile.hpp"

#include <iterator>

namespace kernelpin::config {
namespace {

using namespace domain;
using P = Parameters;

constexpr Domain widths = oneOf({automatic, 1, 2, 3, 4, 6, 8, 16});
constexpr Domain tensilePadBlocks = oneOf({automatic, 0, 64, 128, 256, 512, 1024, 2048, 4096});
constexpr Domain signs = oneOf({-1, 0, 1});

/// A key that settles fields which TensileLite's own keys name.
consteval Parameter mapped(std::string_view name, const Domain& values, Default byDefault, std::string_view description,
                           Field field = Interpreted{}) {
    return {name, values, byDefault, description, field, Role::Code, ""};
}

/// Every GEMM has this stride, and so it asks for nothing.
consteval Parameter strideAssertion(std::string_view name) {
    return {.name = name,
            .domain = anything,
            .byDefault = "[]",
            .description = "Exact strides, by index. That the first is 1 is always so.",
            .laterDefault = "[[0,1]]"};
}

/// A kernel that relies on no promise is right wherever the promise holds.
consteval Parameter promise(std::string_view name, const Domain& values, Default byDefault,
                            std::string_view description) {
    return {name, values, byDefault, description, Hint{"The kernel is right whether it holds or not."}};
}

consteval Parameter pairing(std::string_view name) {
    return {name, flag, 1, "Let one instruction access two addresses.", Hint{"Each access has one address."}};
}

consteval Parameter benchmarking(std::string_view name, const Domain& values) {
    return {name, values, {}, "How Tensile builds, checks and times kernels.", Interpreted{}, Role::Benchmark};
}

// clang-format off
constexpr auto ofSolution = std::to_array<Parameter>({
    {.name = "KernelLanguage", .domain = words({"Assembly", "Source"}), .byDefault = "Source",
     .description = "What kernels are written in. Source is not built.", .field = Interpreted{}, .token = ""},

    // The tile.
    mapped("DepthU", range(-16, 1024), automatic,
           "Elements of K in one trip. Below 0, the least depth at which every load has one element (-1), A or B keeps "
           "its width (-2) or both do (-3); each further step doubles that.", &P::depthU),
    mapped("VectorWidth", widths, automatic,
           "Consecutive rows that one lane takes; with no matrix instruction, columns too.", &P::vectorWidthA),
    mapped("VectorWidthB", widths, automatic, "Consecutive columns that one lane takes.", &P::vectorWidthB),
    {"MacroTileShapeMin", range(1, 512), 1, "Reject a tile whose sides differ by a smaller factor."},
    {"MacroTileShapeMax", range(1, 512), 64, "Reject a tile whose sides differ by a greater factor."},
    mapped("MACInstruction", words({"FMA", "MAD", "MAC"}), "FMA",
           "Whether f32 products round before they are added, with no matrix instruction. Only FMA is built."),
    {"LocalDotLayout", oneOf({1, 2, 4, 8}), 1,
     "Elements of K that lie together in LDS, for one dot product.", &P::localDotLayout, Role::Code, "LDL"},

    // The main loop.
    mapped("PrefetchLocalRead", range(0, 128), 1,
           "Steps of K by which LDS reads run ahead, counted modulo a trip. From a whole trip up, each step has its "
           "own registers.", &P::prefetchLocalRead),
    mapped("ScheduleIterAlg", range(0, 3), 1, "As in TensileLite.", &P::scheduleIterAlg),
    mapped("LoopTail", flag, 1, "Without a tail, K is asserted to be a multiple of DepthU."),
    {"EdgeType", words({"Branch", "ShiftPtr", "None"}), "Branch", "How loads are kept inside the tensors.",
     Hint{"Every access is checked against its window."}},
    {"LoopDoWhile", flag, 0, "The form of a source kernel's loop.", Hint{"It steers only source kernels."}},
    {"UnrollMemFence", flag, 0, "Put a fence after each step of K.", Hint{"It steers only source kernels."}},
    {"AggressivePerfMode", range(0, 2), 1, "Raise the wave's priority among its multiply-adds.",
     Hint{"Priorities follow ScheduleIterAlg and StorePriorityOpt."}},
    {"OptPreLoopVmcnt", flag, 1, "Wait for fewer loads before the loop.", Hint{"Every wait is the loosest."}},
    {"DisableVgprOverlapping", flag, 0, "Keep the results' registers apart from the loop's.",
     Hint{"Registers are allocated by their lifetimes."}},
    {"VgprForLocalReadPacking", flag, 0, "Give narrow LDS reads their own registers to be packed from.",
     Hint{"They always have them."}},
    {"ClusterLocalRead", flag, 0, "Read several narrow elements at once, and pack them with v_perm_b32.",
     Hint{"A vector of narrow elements is always read and packed so."}},
    {"ExtraMiLatencyLeft", oneOf({0, 2, 4, 6, 8}), 0, "As in TensileLite.",
     Hint{"It corrects an estimate in Tensile's scheduler."}},
    {"UnrollIncIsDepthU", offOrOn, 0, "Count the loop in elements, as packed sums do."},

    // Loads from memory.
    mapped("GlobalReadVectorWidth", widths, automatic, "GlobalLoadVectorWidthA and GlobalLoadVectorWidthB at once."),
    mapped("GlobalLoadVectorWidthA", widths, automatic,
           "Elements of A in one load, or fewer if the tile has too few for each thread; -1 takes VectorWidth.",
           &P::globalReadVectorWidthA),
    mapped("GlobalLoadVectorWidthB", widths, automatic, "The same for B.", &P::globalReadVectorWidthB),
    mapped("FractionalLoad", range(0, 2), 0,
           "Allow a tile that whole vectors do not deal out evenly. Its loads are narrowed until they do.",
           &P::fractionalLoad),
    mapped("DirectToLdsA", flag, 0, "Load A straight into LDS, 4 bytes a lane."),
    mapped("DirectToLdsB", flag, 0, "Load B straight into LDS, 4 bytes a lane."),
    mapped("DirectToLds", flag, 0, "The older key for both of those."),
    {"BufferLoad", flag, 1, "Load A and B with buffer instructions, not global ones.", &P::bufferLoad, Role::Code, "BL"},
    {"ThreadSeparateGlobalReadA", oneOf({0, 1, 2, 4}), 0,
     "Cut each line of A in twice this many parts, each for one part of the wave.",
     &P::threadSeparateGlobalReadA, Role::Code, "TSGRA"},
    {"ThreadSeparateGlobalReadB", oneOf({0, 1, 2, 4}), 0, "The same for B.",
     &P::threadSeparateGlobalReadB, Role::Code, "TSGRB"},
    {"GlobalReadCoalesceGroupA", flag, 1, "Neighbouring threads load neighbouring vectors of A."},
    {"GlobalReadCoalesceGroupB", flag, 1, "Neighbouring threads load neighbouring vectors of B."},
    {"GlobalReadCoalesceVectorA", flag, 1, "A vector of A is contiguous in memory."},
    {"GlobalReadCoalesceVectorB", flag, 1, "A vector of B is contiguous in memory."},
    pairing("GlobalRead2A"), pairing("GlobalRead2B"),
    {"MemoryModifierFormat", text, "", "How cache bits are spelt.", Hint{"The target settles it."}},

    // LDS.
    mapped("TransposeLDS", signs, 0, "Keep K contiguous in LDS where it is in memory. -1 means 1."),
    {"UnrollMajorLDSA", flag, 0, "Make K contiguous in LDS for A.", &P::unrollMajorLdsA, Role::Code, "UMLDSA"},
    {"UnrollMajorLDSB", flag, 0, "Make K contiguous in LDS for B.", &P::unrollMajorLdsB, Role::Code, "UMLDSB"},
    mapped("LocalReadVectorWidth", oneOf({automatic, 1, 2, 4, 8, 16}), automatic,
           "Elements of K in one LDS read; -1 takes those of one matrix instruction.", &P::localReadVectorWidth),
    mapped("LdsPadA", range(automatic, 127), automatic, "As in TensileLite.", &P::ldsPadA),
    mapped("LdsPadB", range(automatic, 127), automatic, "As in TensileLite.", &P::ldsPadB),
    mapped("LdsBlockSizePerPad", tensilePadBlocks, automatic, "The older key for the blocks of both A and B."),
    {"DepthULdsDivisor", oneOf({1, 2, 4}), 1, "Pass each trip's loads through LDS in this many parts."},
    pairing("LocalWrite2A"), pairing("LocalWrite2B"), pairing("LocalRead2A"), pairing("LocalRead2B"),

    // The epilogue.
    {"BufferStore", flag, 1, "Access C and D with buffer instructions, not global ones.",
     &P::bufferStore, Role::Code, "BS"},
    mapped("StoreVectorWidth", widths, automatic, "Elements of D in one store, with a matrix instruction.",
           &P::storeVectorWidth),
    mapped("StoreRemapVectorWidth", oneOf({automatic, 0, 1, 2, 4, 8, 16}), 0,
           "As in TensileLite. It sets both vector widths to 1.", &P::storeRemapVectorWidth),
    {"LdcEqualsLdd", flag, 0, "C and D have one leading dimension.", Hint{"In Tensile it changes only the name."}},
    {.name = "ForceStoreSC1", .domain = words({"Auto", "", "True"}), .byDefault = "Auto",
     .description = "Give every store the widest scope, as gfx940 and gfx941 need.", .laterDefault = ""},
    {"AtomicAddC", flag, 0, "Add to D atomically, in place of reading C."},
    {"StoreCInUnroll", flag, 0, "Store a persistent workgroup's last tile during the loop of its next."},
    {"StoreCInUnrollInterval", range(1, 15), 1, "Matrix instructions between those stores."},
    {"StoreCInUnrollExact", flag, 0, "Build that loop for one K."},
    {"StoreCInUnrollPostLoop", flag, 0, "Store what a short K has left over."},
    {"Fp16AltImpl", flag, 0, "Multiply f16 as bf16."},
    {"Fp16AltImplRound", flag, 0, "Round in that conversion, and do not truncate."},

    // The launch.
    mapped("PreloadKernelArguments", signs, 0, "PreloadKernArgs; -1 means 1.", &P::preloadKernArgs),
    {"DelayRemainingArguments", flag, 0, "Fetch the other arguments after the first loads.",
     Hint{"Each argument is waited for where it is first used."}},
    {"WorkGroupMappingType", words({"B", "Z"}), "B", "Walk the tiles in bands, or in Z order."},
    mapped("PersistentKernel", range(automatic, 512), 0,
           "Launch this many workgroups for each compute unit. 1 and -1 are built, as StreamKForceDPOnly."),
    {"PersistentKernelAlongBatch", flag, 0, "Those workgroups go on from one batch to the next.",
     Hint{"They always do."}},
    {"PrefetchAcrossPersistentMode", offOrOn, 0, "Merge the next tile's first loads into the last trip."},
    {"PackBatchDims", range(0, 2), 0, "Let a tile span batches."},
    {"PackSummationDims", offOrOn, 0, "Walk all summed indices in one loop."},
    {"PackFreeDims", flag, 1, "Let a tile span several free indices.", Hint{"A GEMM has one on each side."}},
    {"PackGranularity", oneOf({2}), 2, "A vector spans no packed index.", Hint{"It has one value."}},

    // Splitting K among workgroups.
    mapped("GlobalSplitU", range(1, 4096), 1, "As in TensileLite.", &P::globalSplitU),
    mapped("GlobalSplitUAlgorithm", words({"SingleBuffer", "MultipleBuffer"}), "SingleBuffer", "As in TensileLite."),
    mapped("GlobalSplitUSummationAssignmentRoundRobin", flag, 1, "The opposite of GlobalSplitUCoalesced."),
    {"GlobalSplitUAtomicAdd", flag, 0, "Add the shares with an atomic addition, not a compare-and-swap loop.",
     Hint{"SingleBuffer has one way to add for each type and target."}},
    {"VectorAtomicWidth", oneOf({automatic, 1, 2}), automatic, "Elements in one compare-and-swap.",
     Hint{"SingleBuffer has one way to add for each type and target."}},
    {"MinKForGSU", oneOf({16, 32, 64, 128, 256}), 256, "The least share of K for which Tensile picks the solution.",
     Hint{"A split kernel takes any K."}},

    // What the caller promises.
    mapped("AssertSummationElementMultiple", oneOf({1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024}), 1,
           "As in TensileLite.", &P::assertSummationElementMultiple),
    {"AssertMinApproxSize", range(automatic, 3), automatic, "The sizes hold a whole vector.",
     Hint{"Tensile overwrites it, and a kernel here takes any size."}},
    promise("AssertSizeEqual", anything, "[]", "Exact sizes, by index."),
    promise("AssertSizeGreaterThan", anything, "[]", "Lower bounds of sizes, by index."),
    promise("AssertSizeLessThan", anything, "[]", "Upper bounds of sizes, by index."),
    promise("AssertSizeMultiple", anything, "[]", "Factors of sizes, by index."),
    promise("AssertAIGreaterThanEqual", number, -1, "The least arithmetic intensity of a problem."),
    promise("AssertAILessThanEqual", number, -1, "The greatest arithmetic intensity of a problem."),
    strideAssertion("AssertStrideAEqual"), strideAssertion("AssertStrideBEqual"),
    strideAssertion("AssertStrideCEqual"), strideAssertion("AssertStrideDEqual"),
    promise("AssertAlphaValue", signs, 0, "The value of alpha."),
    promise("AssertBetaValue", signs, 0, "The value of beta."),
    promise("AssertCEqualsD", flag, 0, "C is D."),

    // The rest.
    {"ReplacementKernel", flag, 0, "Use a hand-written kernel of the same name."},
    {"CheckTensorDimAsserts", flag, 0, "Check the assertions in the kernel."},
    {"CheckDimOverflow", range(0, 2), 0, "Check 32-bit offsets in the kernel."},
    {"DisableKernelPieces", range(-18, 9), 0, "Leave parts of the kernel out, to time the others."},
    {"DisableAtomicFail", flag, 0, "Never repeat a compare-and-swap."},
    {"PerformanceSyncLocation", range(-1, 256), -1, "Where to put a further barrier."},
    {"PerformanceWaitLocation", range(-1, 256), -1, "Where to put a further wait."},
    {"PerformanceWaitCount", range(-1, 15), -1, "What that waits for."},
});

constexpr auto sharedOfSolution = std::to_array<std::string_view>({
    "1LDSBuffer", "AssertFree0ElementMultiple", "AssertFree1ElementMultiple",
    "CustomKernelName", "DebugStreamK", "DirectToVgprA", "DirectToVgprB", "ExpandPointerSwap",
    "ExtraLatencyForLR", "GlobalReadPerMfma", "GlobalSplitUWorkGroupMappingRoundRobin", "GroupLoadStore", "ISA",
    "InnerUnroll", "InterleaveAlpha", "LdsBlockSizePerPadA", "LdsBlockSizePerPadB", "LocalWritePerMfma", "MIArchVgpr",
    "MacroTile", "MagicDivAlg", "MatrixInstruction", "MaxOccupancy", "MaxVgprNumber", "MinVgprNumber", "NoReject",
    "NonTemporalA", "NonTemporalB", "NonTemporalC", "NonTemporalD", "NumElementsPerBatchStore", "NumLoadsCoalescedA",
    "NumLoadsCoalescedB", "OptNoLoadLoop", "PrefetchAcrossPersistent", "PrefetchGlobalRead", "ScheduleGlobalRead",
    "ScheduleLocalWrite", "SourceSwap", "StaggerU", "StaggerUMapping", "StaggerUStride", "StorePriorityOpt",
    "StoreSyncOpt", "StreamK", "StreamKAtomic", "StreamKXCCMapping", "SuppressNoLoadLoop", "ThreadTile",
    "Use64bShadowLimit", "UseInstOffsetForGRO", "UseSgprForGRO", "VectorStore", "WaveSeparateGlobalReadA",
    "WaveSeparateGlobalReadB", "WavefrontSize", "WorkGroup", "WorkGroupMapping",
});

constexpr auto ofProblemType = std::to_array<Parameter>({
    {"OperationType",
     words({"GEMM", "TensorContraction", "ConvolutionForward", "ConvolutionBackwardData", "ConvolutionBackwardWeights"}),
     "GEMM", "What to compute."},
    {"ConvolutionConfig", anything, "[]", "The filter and the layouts of a convolution."},
    {"ZeroPadA", anything, "[]", "Zeros around an index of A."},
    {"ZeroPadB", anything, "[]", "Zeros around an index of B."},
    {"Fp16AltImpl", flag, 0, "Multiply f16 as bf16."},
    {"Fp16AltImplRound", flag, 0, "Round in that conversion, and do not truncate."},
    {"Fp32toFp8SWClip", flag, 1, "Clamp a result to the range of its 8-bit float."},
    {"Fp8NoPackUpConversion", flag, 0, "Widen the 8-bit floats of C one at a time.",
     Hint{"Either way gives the same values."}},
});

constexpr auto sharedOfProblemType = std::to_array<std::string_view>({
    "AllowNoFreeDims", "Batched", "ComplexConjugateA", "ComplexConjugateB", "ComputeDataType", "DataType",
    "DestDataType", "F32XdlMathOp", "HighPrecisionAccumulate", "IndexAssignmentsA", "IndexAssignmentsB",
    "IndexAssignmentsLD", "MirrorDimsA", "MirrorDimsB", "NumIndicesC", "NumIndicesLD", "SetConstStrideA",
    "SetConstStrideB", "SilentHighPrecisionAccumulate", "StochasticRounding", "StridedBatched", "TileAwareSelection",
    "TransposeA", "TransposeB", "UseBeta", "UseInitialStridesAB", "UseInitialStridesCD",
});

constexpr auto ofGlobals = std::to_array<Parameter>({
    {"MaxDepthU", integer, 1024, "Where the search for a DepthU ends."},
    benchmarking("BufferOffsetA", integer), benchmarking("BufferOffsetB", integer),
    benchmarking("BufferOffsetC", integer), benchmarking("BufferOffsetD", integer),
    benchmarking("FlushCount", integer), benchmarking("FlushMemorySize", number),
    benchmarking("PrintConvolutionUsage", integer), benchmarking("ConvolutionVsContraction", flag),
    benchmarking("DebugSkipAtomic", flag), benchmarking("DebugSkipNonAtomic", flag),
    benchmarking("DictLibraryLogic", flag), benchmarking("ExperimentalLogicDir", text),
    benchmarking("IgnoreAsmCapCache", flag), benchmarking("CleanupBuildFiles", flag),
    benchmarking("VerifyManifest", flag), benchmarking("ROCmPath", text),
    benchmarking("ROCmAgentEnumeratorPath", text), benchmarking("ClangOffloadBundlerPath", text),
});
// clang-format on

} // namespace

std::span<const Parameter> tensileParameters(Section section) {
    switch (section) {
    case Section::Solution: return ofSolution;
    case Section::ProblemType: return ofProblemType;
    case Section::Global: return ofGlobals;
    default: return {};
    }
}

std::vector<std::string_view> tensileKeys(Section section) {
    std::vector<std::string_view> names;
    if (section == Section::Solution) {
        names.assign(sharedOfSolution.begin(), sharedOfSolution.end());
    } else if (section == Section::ProblemType) {
        names.assign(sharedOfProblemType.begin(), sharedOfProblemType.end());
    } else {
        std::ranges::transform(parametersOf(section), std::back_inserter(names), &Parameter::name);
    }
    std::ranges::transform(tensileParameters(section), std::back_inserter(names), &Parameter::name);
    return names;
}

} // namespace kernelpin::config

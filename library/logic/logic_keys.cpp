#include "library/logic/logic_keys.hpp"

#include "generator/config/tensile.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace kernelpin::library {
namespace {

using Name = std::string_view;

struct InertValue {
    Name name;
    Name value;
};

/// A name in `derived` also stands for itself with one of these after it.
constexpr auto tensors = std::to_array<Name>({"Metadata", "MXSA", "MXSB", "A", "B"});
/// The parameters of MX scales only lay them out, which is done again.
constexpr auto scaleTensors = std::span(tensors).subspan<1, 2>();

constexpr config::Domain derivedWidths = config::domain::oneOf({config::automatic, 1, 2, 3, 4, 6, 8, 16});

// clang-format off
constexpr auto derivedOfSolution = std::to_array<Name>({
    // Labels and bookkeeping.
    "AssignedDerivedParameters", "AssignedProblemIndependentDerivedParameters", "BaseName", "CodeObjectVersion",
    "CUCount", "CUOccupancy", "DeviceNames", "Ideals", "Kernel", "KernelNameMin", "LinearModel",
    "MathClocksUnrolledLoop", "SolutionIndex", "SolutionNameMin", "Valid",
    // The reader looks at these itself.
    "MatrixInstBM", "MIBlock", "MIWaveGroup", "MIWaveTile", "ProblemType",
    // The tile.
    "EnableF32XdlMathOp", "EnableMatrixInstruction", "LocalSplitU", "MacroTile", "MacroTile0", "MacroTile1",
    "MatrixInstB", "MatrixInstBN", "MatrixInstK", "MatrixInstM", "MatrixInstN", "MFMA_BF16_1K", "MIInputPerThread",
    "MIOutputVectorWidth", "MIRegPerOut", "NumThreads", "NumWaveSplitK", "SubGroup", "SubGroup0", "SubGroup1",
    "ThreadTile", "ThreadTile0", "ThreadTile1", "UseDotInstruction", "UseF32XEmulation", "VectorWidth",
    // The loop and its loads.
    "DirectToLds", "DirectToVgpr", "EdgeType", "ExpertSchedulingMode", "ForceUnrollSubIter", "GuaranteeNoPartial",
    "LoopIters", "LoopTail", "LoopUnroll", "LSC", "LSP", "LVC", "LVP", "MACInstruction",
    "NonDTLTailLoop", "NoTailLoop", "NumLoads", "NumLoadsPerpendicular", "NumTotalPackedLoads", "reorderGRInstForDTV",
    "tailLoopOpt", "ULSGRODoubleG2L", "UseGeneralizedNLCOne", "enableGLTr", "numSubTiles",
    // LDS.
    "allowLRVWforTLUandMI", "enableLDSTr", "LdsBlockSizePerPad", "LdsBytesNoAmax", "LdsInitCVgprs", "LdsNumBytes",
    "LdsNumElements", "LdsNumElementsAligned", "LdsOffset", "LdsOffsetA_Blk", "LdsOffsetB_Blk", "LdsOffsetBias",
    "LdsOffsetBiasGSU", "LdsOffsetBiasNonGSU", "LdsOffsetMetadata_Blk", "LdsOffsetMXSA_Blk", "LdsOffsetMXSB_Blk",
    "LocalSplitUReuseLDS", "LocalWriteUseSgpr", "NoLdsWriteCode", "NumLdsBlk", "StoreSwapAddr", "UnrollMajorLDS",
    // The epilogue.
    "GlobalWriteVectorWidth", "LdcEqualsLdd", "NumElementsPerThread", "NumGlobalWriteVectorsPerThread",
    "PackedC0IdxChars", "PackedC0IndicesX", "PackedC1IdxChars", "PackedC1IndicesX", "VectorAtomicWidth",
    // Of Tensile alone.
    "allowLRVWBforTLUandMI", "BenchmarkFork", "EnableMatrixInstructionStore", "fractionalPerpOverhang",
    "MinGlobalWriteVectorWidth", "MIUseAccVgpr", "PackedC0Indices", "PackedC1Indices",
    // Predicates.
    "AssertFree1DivByMT1LowbitGT1", "AssertKRingShiftTailWrapOnly", "SynchronizerSizeCheck", "WorkspaceCheck",
});

/// Parameters that TensileLite fills in from the target, the problem type or its own version.
constexpr auto filledInParameters = std::to_array<Name>({"InternalSupportParams", "ISA", "MaxLDS", "Sparse"});

/// The parameters that derivation takes beyond a config's values.
constexpr auto widerDomains = std::to_array<std::pair<Name, config::Domain>>({
    {"VectorWidthA", derivedWidths}, {"VectorWidthB", derivedWidths}, {"StoreVectorWidth", derivedWidths},
    {"StaggerUStride", config::domain::range(config::automatic, 1 << 16)},
});

constexpr auto retiredOfSolution = std::to_array<InertValue>({
    {"AggressivePerfMode", "1"}, {"AtomicAddC", "0"}, {"CheckDimOverflow", "0"}, {"CheckTensorDimAsserts", "0"},
    {"DepthULdsDivisor", "1"}, {"DisableAtomicFail", "0"}, {"DisableKernelPieces", "0"},
    {"DisableVgprOverlapping", "0"},
    {"FractionalLoad", "0"}, {"GlobalRead2A", "1"}, {"GlobalRead2B", "1"}, {"GlobalReadCoalesceGroupA", "1"},
    {"GlobalReadCoalesceGroupB", "1"}, {"GlobalReadCoalesceVectorA", "1"}, {"GlobalReadCoalesceVectorB", "1"},
    {"GlobalSplitUSummationAssignmentRoundRobin", "1"}, {"LocalDotLayout", "1"}, {"LocalRead2A", "1"},
    {"LocalRead2B", "1"}, {"LocalWrite2A", "1"}, {"LocalWrite2B", "1"}, {"LoopDoWhile", "0"},
    {"MacroTileShapeMax", "64"}, {"MacroTileShapeMin", "1"}, {"OptPreLoopVmcnt", "0"},
    {"PackBatchDims", "0"}, {"PackFreeDims", "1"}, {"PackGranularity", "2"}, {"PackSummationDims", "0"},
    {"PerformanceSyncLocation", "-1"}, {"PerformanceWaitCount", "-1"}, {"PerformanceWaitLocation", "-1"},
    {"PersistentKernel", "0"}, {"PersistentKernelAlongBatch", "0"}, {"PrefetchAcrossPersistentMode", "0"},
    {"ReplacementKernel", "0"}, {"StoreCInUnroll", "0"}, {"StoreCInUnrollExact", "0"},
    {"StoreCInUnrollInterval", "1"}, {"StoreCInUnrollPostLoop", "0"}, {"UnrollIncIsDepthU", "0"},
    {"UnrollMemFence", "0"}, {"WorkGroupMappingType", "B"},
});

constexpr auto derivedOfProblem = std::to_array<Name>({
    "AssignedDerivedParameters", "BetaOnlyUseBias", "DataTypeMetadata", "Index0", "Index01", "Index1",
    "IndexAssignments", "IndexUnroll", "IndexUnrollM", "IndicesBatch", "IndicesFree", "IndicesSummation",
    "NumIndicesBatch", "NumIndicesFree", "NumIndicesSummation", "Tensor0", "Tensor1", "Tile", "TLU", "TotalIndices",
});

constexpr auto retiredOfProblem = std::to_array<InertValue>({
    {"ConvolutionConfig", "[]"}, {"Fp16AltImpl", "0"}, {"Fp16AltImplRound", "0"}, {"UseScaleDVec", "0"},
    {"ZeroPadA", "[]"}, {"ZeroPadB", "[]"},
});
// clang-format on

bool isDerived(std::span<const Name> derived, Name name) {
    const auto* tensor = std::ranges::find_if(tensors, [&](Name each) { return name.ends_with(each); });
    const Name stem = tensor != tensors.end() ? name.substr(0, name.size() - tensor->size()) : name;
    // TensileLite marks its own working values with an underscore.
    return name.starts_with('_') ||
           std::ranges::any_of(derived, [&](Name each) { return each == name || each == stem; });
}

LogicKey classifyParameter(config::Section section, const config::Parameter& row) {
    const bool isOfScales = std::ranges::any_of(scaleTensors, [&](Name each) { return row.name.ends_with(each); });
    if (section == config::Section::Solution && (isOfScales || std::ranges::count(filledInParameters, row.name) != 0)) {
        return {KeyKind::Derived};
    }
    const bool mayBeSettled = (std::holds_alternative<config::Unbuilt>(row.field) || row.isHint()) &&
                              row.byDefault == config::Default(config::automatic) && row.domain.listed.contains(0);
    const auto* wider = std::ranges::find(widerDomains, row.name, &std::pair<Name, config::Domain>::first);
    return {KeyKind::Parameter, &row, mayBeSettled ? "0" : "",
            wider != widerDomains.end() ? wider->second : row.domain};
}

} // namespace

LogicKey classifyKey(config::Section section, std::string_view name, config::Release release) {
    const bool isOfSolution = section == config::Section::Solution;
    if (const config::Parameter* row = config::findParameter(section, name, release)) {
        // Tensile derives some of what later became parameters, such as VectorWidthA.
        const bool isDerivedByTensile =
            release == config::Release::Tensile && isOfSolution && !config::isTensileKey(section, name);
        return isDerivedByTensile ? LogicKey{KeyKind::Derived} : classifyParameter(section, *row);
    }
    if (isDerived(isOfSolution ? std::span<const Name>(derivedOfSolution) : derivedOfProblem, name)) {
        return {KeyKind::Derived};
    }
    const auto retired = isOfSolution ? std::span<const InertValue>(retiredOfSolution) : retiredOfProblem;
    const auto found = std::ranges::find(retired, name, &InertValue::name);
    return found != retired.end() ? LogicKey{KeyKind::Retired, nullptr, found->value} : LogicKey{};
}

bool isTensileSolution(const config::Node& solution) {
    const auto has = [&](std::string_view name) { return !solution[name].is(config::Node::Kind::Null); };
    return has("GlobalLoadVectorWidthA") && !has("ActivationFused");
}

} // namespace kernelpin::library

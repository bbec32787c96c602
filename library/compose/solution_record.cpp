#include "library/compose/solution_record.hpp"

#include "library/compose/reach.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

using enum Test;
using enum config::Release;

/// The runtime's globalAccumulation for slices that are added in a fixed order.
constexpr int multipleBuffer = 2;

/// TensileLite gives no slice of a split less of K than this.
constexpr int leastSliceDepth = 32;

Predicate withNumber(Test test, std::int64_t number) {
    return {test, {number}};
}

Predicate withWord(Test test, const std::string& word) {
    return {test, {}, {word}};
}

/// The first runtime that has an activation in each set.
struct ActivationOffer {
    enum Kind { Linear, Curve, Slope }; ///< A curve needs an exponential, and so f32.

    std::string_view name;
    Kind kind;
    config::Release inAll;
    std::optional<config::Release> inHipblaslt;
};

// clang-format off
constexpr auto activationOffers = std::to_array<ActivationOffer>({
    {"Abs", ActivationOffer::Linear, Four},         {"Clippedrelu", ActivationOffer::Linear, Four},
    {"Leakyrelu", ActivationOffer::Linear, Four},   {"Relu", ActivationOffer::Linear, Four, Four},
    {"Clamp", ActivationOffer::Linear, Five, Five}, {"Gelu", ActivationOffer::Curve, Four, Four},
    {"Sigmoid", ActivationOffer::Curve, Four, Five}, {"Tanh", ActivationOffer::Curve, Four},
    {"Geluscaling", ActivationOffer::Curve, Four},  {"Silu", ActivationOffer::Curve, Four, Five},
    {"Swish", ActivationOffer::Curve, Five},        {"Dgelu", ActivationOffer::Slope, Four, Four},
    {"Drelu", ActivationOffer::Slope, Five, Five},
});
// clang-format on

std::vector<std::string> activationsOf(const ProblemRecord& problem, const Runtime& runtime) {
    std::vector<std::string> names{"None"};
    for (const ActivationOffer& offer : activationOffers) {
        const std::optional<config::Release> since = problem.activationType == "All" ? offer.inAll : offer.inHipblaslt;
        const bool suitsTypes = problem.activationComputeDataType == "BFloat16"
                                    ? offer.name == "Abs"
                                    : offer.kind != ActivationOffer::Curve || problem.computeType == "Float";
        if (since && *since <= runtime.release && suitsTypes &&
            problem.useGradient == (offer.kind == ActivationOffer::Slope)) {
            names.emplace_back(offer.name);
        }
    }
    return names;
}

/// The parameters that today's runtime feeds to its cost model.
void addModelInputs(SizeMapping& mapping, const solution::Settled& settled) {
    const config::Parameters& parameters = settled.parameters;
    mapping.CUOccupancy = settled.occupancy;
    mapping.PrefetchGlobalRead = parameters.prefetchGlobalRead;
    mapping.nonTemporalA = parameters.nonTemporalA;
    mapping.nonTemporalB = parameters.nonTemporalB;
    mapping.NonTemporalD = parameters.nonTemporalD;
    mapping.WaveSeparateGlobalReadA = parameters.waveSeparateGlobalReadA;
    mapping.WaveSeparateGlobalReadB = parameters.waveSeparateGlobalReadB;
    mapping.UnrollLoopSwapGlobalReadOrder = static_cast<int>(parameters.swapReadOrder);
    mapping.DirectToVgprA = parameters.directToVgprA;
    mapping.DirectToVgprB = parameters.directToVgprB;
    // 1 is both inputs, 2 is A alone and 3 is B alone.
    mapping.DirectToLdsA = std::array{false, true, true, false}.at(parameters.directToLds);
    mapping.DirectToLdsB = std::array{false, true, false, true}.at(parameters.directToLds);
    mapping.NumLoadsCoalescedA = std::max(parameters.numLoadsCoalescedA, 1);
    mapping.NumLoadsCoalescedB = std::max(parameters.numLoadsCoalescedB, 1);
    mapping.WaveGroup = settled.waveGroup;
    mapping.VectorWidthA = parameters.vectorWidthA;
    mapping.VectorWidthB = parameters.vectorWidthB;
    mapping.LocalSplitU = parameters.localSplitU;
}

SizeMapping mappingOf(const Derivation& derivation) {
    const solution::LaunchValues& launch = derivation.launch;
    const solution::HostSettings& host = derivation.host;
    const int storeWidth = derivation.value("StoreVectorWidth");
    SizeMapping mapping{.waveNum = derivation.settled.waves,
                        .workGroup = {derivation.value("NumThreads"), 1, 1},
                        .macroTile = {derivation.value("MacroTile0"), derivation.value("MacroTile1"), 1},
                        .grvwA = derivation.value("GlobalReadVectorWidthA"),
                        .grvwB = derivation.value("GlobalReadVectorWidthB"),
                        .gwvwC = storeWidth,
                        .gwvwD = storeWidth,
                        .depthU = derivation.value("DepthU"),
                        .staggerU = launch.staggerU,
                        .staggerUMapping = launch.staggerMapping,
                        .staggerStrideShift = launch.staggerShift,
                        .workGroupMapping = launch.workGroupMapping,
                        .workGroupMappingXCC = launch.xcc,
                        .workGroupMappingXCCGroup = launch.xccGroup,
                        .globalSplitU = host.globalSplitU,
                        .globalSplitUPGR = host.globalSplitUPGR,
                        .globalSplitUCoalesced = launch.splitCoalesced,
                        .globalSplitUWorkGroupMappingRoundRobin = launch.splitRoundRobin,
                        .globalAccumulation = host.globalAccumulation,
                        .workspaceSizePerElemC = host.workspaceSizePerElemC,
                        .workspaceSizePerElemBias = host.workspaceSizePerElemBias,
                        .streamK = derivation.value("StreamK"),
                        .streamKAtomic = derivation.value("StreamKAtomic"),
                        .CustomKernelName = std::string(handWrittenName(derivation.settled.parameters)),
                        .streamKForceDPOnly = derivation.value("StreamKForceDPOnly"),
                        .synchronizerSizePerWG = host.countersPerTile};
    const std::vector<int>& instruction = derivation.settled.parameters.matrixInstruction;
    std::copy_n(instruction.begin(), std::min(instruction.size(), mapping.matrixInstruction.size()),
                mapping.matrixInstruction.begin());
    addModelInputs(mapping, derivation.settled);
    return mapping;
}

/// The runtime's number for the order of block scales.
int scaleFormatOf(config::MxScaleFormat format) {
    return format == config::MxScaleFormat::HostPreSwizzle    ? 1
           : format == config::MxScaleFormat::InMemorySwizzle ? 2
                                                              : 0;
}

void addProblemPredicates(Solution& solution, const Runtime& runtime) {
    const ProblemRecord& problem = solution.problem;
    std::vector<Predicate>& all = solution.predicates;
    all = typePredicates(problem, runtime);
    all.push_back(withWord(OperationIdentifierEqual, problem.operation()));
    all.push_back({BiasDataTypeWhiteList, {}, problem.biasDataTypeWhiteList});
    all.push_back(withNumber(BiasSrcWhiteList, problem.biasSrcWhiteList.front()));
    all.push_back(withNumber(AmaxDCheck, problem.outputAmaxD));
    if (!problem.useBeta) {
        all.push_back({BetaZero});
    }
    if (problem.activationType != "None") {
        all.push_back({ActivationEnumWhiteList, {}, activationsOf(problem, runtime)});
    }
}

void addSizePredicates(Solution& solution, const Derivation& derivation) {
    const SizeMapping& mapping = solution.mapping;
    const auto addAbove = [&](int least, Test test, std::int64_t number) {
        if (number > least) {
            solution.predicates.push_back(withNumber(test, number));
        }
    };
    const auto [multipleOfM, multipleOfN, multipleOfK] = derivation.settled.sizeMultiples;
    addAbove(1, Free0SizeMultiple, multipleOfM);
    addAbove(1, Free1SizeMultiple, multipleOfN);
    addAbove(1, BoundSizeMultiple, multipleOfK);
    addAbove(0, Free1SizeDivByValueLowbitGT1, derivation.value("AssertFree1DivByMT1LowbitGT1"));
    const RingShift ring{derivation.value("KRingShiftCacheLineBytes"), mapping.depthU, mapping.macroTile[1],
                         derivation.value("LVCB"), bytesOf(solution.problem.bType)};
    addAbove(0, KRingShiftTailWrapOnly, ring.lineBytes != 0 ? ring.packed() : 0);

    // The widths of the loads that run along M and N.
    const int alongM = solution.problem.transA ? 0 : mapping.grvwA;
    const int alongN = solution.problem.transB ? mapping.grvwB : 0;
    addAbove(0, LeadingFree0SizesGreaterOrEqual, std::max(alongM, 1));
    addAbove(0, LeadingFree1SizesGreaterOrEqual, std::max(alongN, 1));
    const solution::Limits limits = derivation.settled.ownArguments ? undeclaredLimits(mapping) : derivation.limits;
    std::ranges::copy(limitPredicates(solution, limits, std::max(derivation.value("LVCB"), 1)),
                      std::back_inserter(solution.predicates));
}

void addSplitPredicates(Solution& solution, const Runtime& runtime) {
    const SizeMapping& mapping = solution.mapping;
    std::vector<Predicate>& all = solution.predicates;
    const bool isSplit = mapping.slices() > 1 || mapping.globalSplitU == config::automatic;
    if (mapping.slices() > 1) {
        all.push_back({GlobalSplitUCheckMinK, {leastSliceDepth, mapping.globalSplitU}});
    }
    if (mapping.streamK != 0 && !runtime.streamsEmptySums) {
        all.push_back(withNumber(KGreaterThan, 0));
    }
    if (mapping.synchronizerSizePerWG != 0) {
        all.push_back(
            {SynchronizerSizeCheck,
             {mapping.macroTile[0], mapping.macroTile[1], mapping.synchronizerSizePerWG, 1, 1, mapping.globalSplitU}});
    }
    if ((isSplit && mapping.globalAccumulation != multipleBuffer) || mapping.streamKAtomic != 0) {
        all.push_back(withNumber(DeterministicMode, 0));
    }
    if (mapping.workGroupMappingXCC > 1) {
        all.push_back({WorkgroupMappingXccCheck, {mapping.workGroupMappingXCC, mapping.workGroupMappingXCCGroup}});
    }
    all.push_back(workspacePredicate(mapping));
}

/// The kernel's name, then every launch value, so that no two solutions of a kernel have one name.
std::string nameOf(const std::string& kernelName, const SizeMapping& mapping) {
    std::string name =
        fmt::format("{}_GSU{}_GSUC{:d}_GSUWGMRR{:d}_SU{}_SUM{}_SUSS{}_WGM{}_WGMXCC{}_WGMXCCG{}", kernelName,
                    mapping.streamK != 0 ? 0 : mapping.globalSplitU, mapping.globalSplitUCoalesced,
                    mapping.globalSplitUWorkGroupMappingRoundRobin, mapping.staggerU, mapping.staggerUMapping,
                    mapping.staggerStrideShift, mapping.workGroupMapping, mapping.workGroupMappingXCC,
                    mapping.workGroupMappingXCCGroup);
    std::ranges::replace(name, '-', 'n');
    return name;
}

} // namespace

int Derivation::value(std::string_view name) const {
    const auto found = std::ranges::find(derived, name, &DerivedValue::name);
    return found != derived.end() ? found->value : 0;
}

Derivation derivationOf(const Outcome& outcome) {
    const Kernel& kernel = *outcome.kernel;
    Derivation derivation{kernel.name,     outcome.launch, outcome.derived,          outcome.limits,
                          outcome.settled, outcome.host,   kernel.takesUserArguments};
    std::ranges::transform(kernel.helpers, std::back_inserter(derivation.helpers), &Helper::name);
    return derivation;
}

std::vector<Predicate> typePredicates(const ProblemRecord& problem, const Runtime& runtime) {
    std::vector<Predicate> all{
        {TypesEqual, {}, {problem.aType, problem.bType, problem.cType, problem.dType, problem.computeInputType}},
        {TypesEqualByInput,
         {},
         {problem.aType, problem.bType, problem.cType, problem.dType, problem.computeInputTypeA,
          problem.computeInputTypeB}},
        withNumber(HighPrecisionAccumulate, problem.highPrecisionAccumulate),
        withWord(Activation, problem.activationType),
        withWord(ActivationComputeType, problem.activationComputeDataType),
        withNumber(ActivationNoGuard, problem.activationNoGuard),
        withNumber(UseGradient, problem.useGradient),
        withNumber(UseBias, problem.useBias),
        withNumber(UseE, problem.useE),
        withWord(DataTypeE, problem.eType),
        withNumber(StridedBatched, problem.stridedBatched),
        withNumber(GroupedGemm, problem.groupedGemm),
        withWord(UseScaleAB, problem.useScaleAB),
        withNumber(UseScaleCD, problem.useScaleCD),
        withNumber(UseScaleAlphaVec, problem.useScaleAlphaVec),
        withNumber(Sparse, problem.sparse),
        withWord(F32XdlMathOp, problem.f32XdlMathOp),
        withNumber(SupportDeviceUserArguments, problem.supportDeviceUserArguments),
        withNumber(SwizzleTensorA, problem.swizzleTensorA),
        withNumber(SwizzleTensorB, problem.swizzleTensorB),
        withNumber(MxBlockA, problem.mxBlockA),
        withNumber(MxBlockB, problem.mxBlockB)};
    if (problem.mxBlockA != 0) {
        all.push_back(withWord(DataTypeMxsA, problem.mxTypeA));
    }
    if (problem.mxBlockB != 0) {
        all.push_back(withWord(DataTypeMxsB, problem.mxTypeB));
    }
    std::erase_if(all, [&](const Predicate& each) {
        return describe(each.test).runtime.value_or(runtime.release) != runtime.release;
    });
    return all;
}

Predicate workspacePredicate(const SizeMapping& mapping) {
    return {WorkspaceCheck, {mapping.workspaceSizePerElemC, mapping.workspaceSizePerElemBias, mapping.globalSplitU}};
}

Solution solutionOf(const Logic& logic, const ProblemRecord& problem, std::size_t position,
                    const Derivation& derivation, const Runtime& runtime) {
    // A kernel of ours staggers K only if it was built to.
    const solution::ArgumentSupport generated{.staggerU = derivation.launch.staggerU != 0};
    Solution solution{.logicIndex = static_cast<int>(position),
                      .kernelName = derivation.kernelName,
                      .hardware = logic.hardware,
                      .problem = problem,
                      .mapping = mappingOf(derivation),
                      .arguments = derivation.settled.ownArguments.value_or(generated),
                      .runtime = runtime.release,
                      .helpers = derivation.helpers};
    solution.name = nameOf(solution.kernelName, solution.mapping);
    addProblemPredicates(solution, runtime);
    addSizePredicates(solution, derivation);
    addSplitPredicates(solution, runtime);

    // hipBLASLt asks every grouped solution for user arguments, even for a call that then passes none. So the predicate
    // follows the problem type, and this makes the runtime refuse the launches that would go wrong.
    solution.problem.supportDeviceUserArguments &= derivation.takesUserArguments && derivation.helpers.empty();
    solution.problem.mxScaleFormat = scaleFormatOf(derivation.settled.parameters.mxScaleFormat);
    return solution;
}

} // namespace kernelpin::library

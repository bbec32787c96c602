#include "library/compose/solution_record.hpp"

#include "generator/config/table.hpp"
#include "library/compose/reach.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

using enum Test;

/// The runtime's numbers for where partial sums go.
enum Accumulation { Unsplit, SingleBuffer, MultipleBuffer, SingleKernel, StreamKPartials };

/// TensileLite gives no slice of a split less of K than this.
constexpr int leastSliceDepth = 32;

Predicate withNumber(Test test, std::int64_t number) {
    return {test, {number}};
}

Predicate withWord(Test test, const std::string& word) {
    return {test, {}, {word}};
}

std::vector<std::string> activationsOf(const ProblemRecord& problem) {
    using Names = std::vector<std::string>;
    const bool isAll = problem.activationType == "All";
    Names names = isAll ? Names{"None", "Abs", "Clippedrelu", "Leakyrelu", "Relu"} : Names{"None", "Relu"};
    if (problem.computeType == "Float") {
        const Names curves = isAll ? Names{"Gelu", "Sigmoid", "Tanh", "Geluscaling", "Silu"} : Names{"Gelu"};
        names.insert(names.end(), curves.begin(), curves.end());
    }
    return names;
}

Accumulation accumulationOf(const config::Settings& settings, const Derivation& derivation) {
    if (derivation.value("StreamK") != 0) {
        return derivation.value("StreamKAtomic") != 0 ? Unsplit : StreamKPartials;
    }
    const config::Value* set = find(settings, "GlobalSplitUAlgorithm");
    const std::string algorithm = set != nullptr ? toString(*set) : "MultipleBuffer";
    return derivation.launch.split <= 1                ? Unsplit
           : algorithm == "MultipleBuffer"             ? MultipleBuffer
           : algorithm == "MultipleBufferSingleKernel" ? SingleKernel
                                                       : SingleBuffer;
}

SizeMapping mappingOf(const Logic& logic, const config::Settings& settings, const config::Parameters& parameters,
                      const ProblemRecord& problem, const Derivation& derivation) {
    const solution::LaunchValues& launch = derivation.launch;
    const int threads = derivation.value("NumThreads");
    const int storeWidth = derivation.value("StoreVectorWidth");
    SizeMapping mapping{.waveNum = threads / logic.target()->waveSize,
                        .workGroup = {threads, 1, 1},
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
                        .globalSplitU = derivation.value("StreamK") != 0 ? 0 : launch.split,
                        .globalSplitUCoalesced = launch.splitCoalesced,
                        .globalSplitUWorkGroupMappingRoundRobin = launch.splitRoundRobin,
                        .globalAccumulation = accumulationOf(settings, derivation),
                        .workspaceSizePerElemC = bytesOf(problem.computeType),
                        .streamK = derivation.value("StreamK"),
                        .streamKAtomic = derivation.value("StreamKAtomic")};
    const std::vector<int>& instruction = parameters.matrixInstruction;
    std::copy_n(instruction.begin(), std::min(instruction.size(), mapping.matrixInstruction.size()),
                mapping.matrixInstruction.begin());
    return mapping;
}

void addProblemPredicates(Solution& solution) {
    const ProblemRecord& problem = solution.problem;
    std::vector<Predicate>& all = solution.predicates;
    all = typePredicates(problem);
    all.push_back(withWord(OperationIdentifierEqual, problem.operation()));
    all.push_back({BiasDataTypeWhiteList, {}, problem.biasDataTypeWhiteList});
    all.push_back(withNumber(AmaxDCheck, problem.outputAmaxD));
    if (!problem.useBeta) {
        all.push_back({BetaZero});
    }
    if (problem.activationType != "None") {
        all.push_back({ActivationEnumWhiteList, {}, activationsOf(problem)});
    }
}

void addSizePredicates(Solution& solution, const config::Parameters& parameters, const Derivation& derivation) {
    const SizeMapping& mapping = solution.mapping;
    const auto addAbove = [&](int least, Test test, std::int64_t number) {
        if (number > least) {
            solution.predicates.push_back(withNumber(test, number));
        }
    };
    addAbove(1, Free0SizeMultiple, parameters.assertFree0ElementMultiple);
    addAbove(1, Free1SizeMultiple, parameters.assertFree1ElementMultiple);
    addAbove(1, BoundSizeMultiple, parameters.assertSummationElementMultiple);
    addAbove(0, Free1SizeDivByValueLowbitGT1, derivation.value("AssertFree1DivByMT1LowbitGT1"));
    const RingShift ring{derivation.value("KRingShiftCacheLineBytes"), mapping.depthU, mapping.macroTile[1],
                         derivation.value("LVCB"), bytesOf(solution.problem.bType)};
    addAbove(0, KRingShiftTailWrapOnly, ring.lineBytes != 0 ? ring.packed() : 0);

    // The widths of the loads that run along M and N.
    const int alongM = solution.problem.transA ? 0 : mapping.grvwA;
    const int alongN = solution.problem.transB ? mapping.grvwB : 0;
    addAbove(0, LeadingFree0SizesGreaterOrEqual, std::max(alongM, 1));
    addAbove(0, LeadingFree1SizesGreaterOrEqual, std::max(alongN, 1));
    std::ranges::copy(limitPredicates(solution, derivation.limits, std::max(derivation.value("LVCB"), 1)),
                      std::back_inserter(solution.predicates));
}

void addSplitPredicates(Solution& solution) {
    const SizeMapping& mapping = solution.mapping;
    std::vector<Predicate>& all = solution.predicates;
    if (mapping.globalSplitU > 1) {
        const int slices = mapping.globalAccumulation == SingleBuffer ? 1 : mapping.globalSplitU;
        all.push_back({GlobalSplitUCheckMinK, {leastSliceDepth, mapping.globalSplitU}});
        all.push_back({WorkspaceCheck, {mapping.workspaceSizePerElemC, 0, slices}});
    }
    if (mapping.globalAccumulation == SingleBuffer || mapping.globalAccumulation == SingleKernel ||
        mapping.streamKAtomic != 0) {
        all.push_back(withNumber(DeterministicMode, 0));
    }
    if (mapping.workGroupMappingXCC > 1) {
        all.push_back({WorkgroupMappingXccCheck, {mapping.workGroupMappingXCC, mapping.workGroupMappingXCCGroup}});
    }
}

/// The kernel's name, then every launch value, so that no two solutions of a kernel have one name.
std::string nameOf(const std::string& kernelName, const SizeMapping& mapping) {
    std::string name =
        fmt::format("{}_GSU{}_GSUC{:d}_GSUWGMRR{:d}_SU{}_SUM{}_SUSS{}_WGM{}_WGMXCC{}_WGMXCCG{}", kernelName,
                    mapping.globalSplitU, mapping.globalSplitUCoalesced, mapping.globalSplitUWorkGroupMappingRoundRobin,
                    mapping.staggerU, mapping.staggerUMapping, mapping.staggerStrideShift, mapping.workGroupMapping,
                    mapping.workGroupMappingXCC, mapping.workGroupMappingXCCGroup);
    std::ranges::replace(name, '-', 'n');
    return name;
}

} // namespace

int Derivation::value(std::string_view name) const {
    const auto found = std::ranges::find(derived, name, &DerivedValue::name);
    return found != derived.end() ? found->value : 0;
}

std::vector<Predicate> typePredicates(const ProblemRecord& problem) {
    return {{TypesEqual, {}, {problem.aType, problem.bType, problem.cType, problem.dType, problem.computeInputType}},
            withNumber(HighPrecisionAccumulate, problem.highPrecisionAccumulate),
            withWord(Activation, problem.activationType),
            withWord(ActivationComputeType, problem.activationComputeDataType),
            withNumber(UseGradient, problem.useGradient),
            withNumber(UseBias, problem.useBias),
            withNumber(UseE, problem.useE),
            withNumber(StridedBatched, problem.stridedBatched),
            withNumber(GroupedGemm, problem.groupedGemm),
            withWord(UseScaleAB, problem.useScaleAB),
            withNumber(UseScaleCD, problem.useScaleCD),
            withNumber(UseScaleAlphaVec, problem.useScaleAlphaVec),
            withNumber(Sparse, 0),
            withWord(F32XdlMathOp, problem.f32XdlMathOp)};
}

Solution solutionOf(const Logic& logic, const ProblemRecord& problem, std::size_t position,
                    const Derivation& derivation) {
    const config::Settings& settings = logic.solutions.at(position).settings;
    const config::Parameters parameters = config::toParameters(settings, logic.release);
    Solution solution{.logicIndex = static_cast<int>(position),
                      .kernelName = derivation.kernelName,
                      .hardware = logic.hardware,
                      .problem = problem,
                      .mapping = mappingOf(logic, settings, parameters, problem, derivation)};
    solution.name = nameOf(solution.kernelName, solution.mapping);
    addProblemPredicates(solution);
    addSizePredicates(solution, parameters, derivation);
    addSplitPredicates(solution);
    return solution;
}

} // namespace kernelpin::library

#include "generator/solution/convention.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>
#include <utility>

namespace kernelpin::solution {
namespace {

using config::DataType;
using config::SplitAlgorithm;
using config::TileStrategy;

constexpr int splitTilesLast = static_cast<int>(StreamK::SplitTilesLast);

/// Moves what the newer names say into the older ones, so that both spellings give one kernel.
Refusal mergeSpellings(config::Parameters& parameters) {
    if (parameters.tileStrategy != TileStrategy::None) {
        const bool keepsTilesWhole = parameters.tileStrategy == TileStrategy::DataParallel;
        if ((parameters.streamK != 0 && parameters.streamK != splitTilesLast) ||
            (parameters.streamKForceDpOnly && !keepsTilesWhole)) {
            return reject(Rejection::StreamKSettingsConflict, "TileProcessingStrategy",
                          keepsTilesWhole ? "DataParallel" : "StreamK",
                          fmt::format("it means StreamK 3 with StreamKForceDPOnly {:d}", keepsTilesWhole));
        }
        parameters.streamK = splitTilesLast;
        parameters.streamKForceDpOnly = keepsTilesWhole;
    }
    if (parameters.persistentXccMapping != 0) {
        if (parameters.streamKXccMapping != 0 && parameters.streamKXccMapping != parameters.persistentXccMapping) {
            return reject(Rejection::StreamKSettingsConflict, "PersistentXCCMapping", parameters.persistentXccMapping,
                          fmt::format("its older name, StreamKXCCMapping, is {}", parameters.streamKXccMapping));
        }
        parameters.streamKXccMapping = std::exchange(parameters.persistentXccMapping, 0);
    }
    if (parameters.streamKForceDpOnly && (parameters.streamK != splitTilesLast || parameters.streamKAtomic)) {
        return reject(Rejection::StreamKSettingsConflict, "StreamKForceDPOnly", 1,
                      "it needs StreamK 3 without StreamKAtomic");
    }
    return {};
}

/// Whether shares of K can be added to D one by one: nothing but scaling may follow the sum.
bool isLinearInSum(const config::ProblemType& problem) {
    return problem.output == problem.compute && problem.activation == config::ActivationSet::None && !problem.auxiliary;
}

Reduction reductionOfSlices(const Solution& solution) {
    switch (solution.parameters.splitAlgorithm) {
    case SplitAlgorithm::MultipleBuffer: return Reduction::SecondKernel;
    case SplitAlgorithm::SingleBuffer:
        return isLinearInSum(solution.problem) ? Reduction::AtomicsInD : Reduction::AtomicsInWorkspace;
    default: return Reduction::LastArrival;
    }
}

Refusal chooseSlices(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (parameters.globalSplitU == 0 && parameters.streamK == 0 && parameters.release == config::Release::Five) {
        return reject(Rejection::SplitZeroWithoutStreamK, "GlobalSplitU", 0,
                      "from version 5.0.0, only a Stream-K kernel may have it");
    }
    // To the steps that follow, a factor that the host chooses is like any other above 1.
    const bool hostChooses = parameters.globalSplitU == config::automatic;
    parameters.globalSplitU = hostChooses ? 2 : parameters.globalSplitU;
    // As in TensileLite, Stream-K wins. GlobalSplitU 0 only leaves out code that a factor of 1 does not have here.
    if (parameters.streamK != 0 || parameters.globalSplitU <= 1) {
        parameters.globalSplitU = 1;
        parameters.splitAlgorithm = SplitAlgorithm::MultipleBuffer;
        return {};
    }
    if (parameters.splitAlgorithm == SplitAlgorithm::AtomicDest) {
        return unsupported("GlobalSplitUAlgorithm", "AtomicDest");
    }
    if (hostChooses && solution.problem.sumsInput()) {
        return unsupported("GlobalSplitU", "-1");
    }
    solution.split = {.hasSlices = true, .runsUnsplit = hostChooses, .reduction = reductionOfSlices(solution)};
    solution.launch.split = hostChooses ? 1 : parameters.globalSplitU;
    solution.launch.splitCoalesced = parameters.splitCoalesced;
    solution.launch.splitRoundRobin = parameters.splitRoundRobin;
    return {};
}

Refusal chooseStreamK(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (parameters.streamK == 0) {
        parameters.streamKAtomic = false;
        parameters.streamKXccMapping = 0;
        parameters.prefetchAcrossPersistent = false;
        return {};
    }
    // The prefetch walks plain lines, through a buffer.
    if (parameters.prefetchAcrossPersistent &&
        (!parameters.bufferLoad || solution.problem.swizzleA || solution.problem.swizzleB)) {
        return unsupported("PrefetchAcrossPersistent", "1");
    }
    if (parameters.streamKAtomic && !isLinearInSum(solution.problem)) {
        return reject(Rejection::AtomicsNeedPlainOutput, "StreamKAtomic", 1,
                      "the parts of a tile meet in D, which must have the compute type, with no activation and no E");
    }
    solution.split.streamK = static_cast<StreamK>(parameters.streamK);
    if (!parameters.streamKForceDpOnly) {
        solution.split.reduction = parameters.streamKAtomic ? Reduction::AtomicsInD : Reduction::FixUp;
        solution.split.mayBeSliced = !parameters.streamKAtomic && solution.split.dealsWholeTiles() &&
                                     conventionOf(parameters.runtime).slicesStreamK;
    }
    return {};
}

Refusal checkAtomics(const Solution& solution) {
    if (!solution.split.addsAtomically() || config::partOf(solution.problem.compute) != DataType::F64 ||
        solution.target->addsDoublesAtomically) {
        return {};
    }
    const std::string cause = fmt::format("{} cannot add f64 atomically", solution.target->name);
    return solution.split.streams()
               ? reject(Rejection::AtomicsNotOnTarget, "StreamKAtomic", 1, cause)
               : reject(Rejection::AtomicsNotOnTarget, "GlobalSplitUAlgorithm", "SingleBuffer", cause);
}

/// What the host leaves out of its calls to the beta-only and conversion kernels.
Refusal checkHelperArguments(const Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    if (solution.split.hasConversion() && problem.auxiliary && !problem.stridedBatched) {
        return reject(Rejection::PointerArraysConflict, "UseE", 1,
                      "the host gives the conversion kernel no array for E");
    }
    if (solution.split.reduction == Reduction::AtomicsInWorkspace && problem.useScaleCD && problem.useBeta) {
        return reject(Rejection::AtomicsNeedPlainOutput, "GlobalSplitUAlgorithm", "SingleBuffer",
                      "the sums meet in the workspace, and the host gives the kernel that puts C there no scale");
    }
    return {};
}

} // namespace

Refusal chooseSplit(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    Refusal refusal = mergeSpellings(parameters);
    refusal = refusal ? refusal : chooseSlices(solution);
    refusal = refusal ? refusal : chooseStreamK(solution);
    const Reduction reduction = solution.split.reduction;
    if (reduction != Reduction::FixUp) {
        parameters.debugStreamK = 0;
    }
    const bool storesSums = reduction != Reduction::None && !solution.split.addsAtomically();
    parameters.nonTemporalWorkspace &= storesSums ? solution.target->cacheHintBits : 0;
    refusal = refusal ? refusal : checkHelperArguments(solution);
    return refusal ? refusal : checkAtomics(solution);
}

Refusal chooseDieMapping(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (parameters.workGroupMappingXcc == config::automatic) {
        // A group of 0 is the whole grid, which suits any number of compute units.
        parameters.workGroupMappingXcc = solution.target->dies;
        parameters.workGroupMappingXccGroup = 0;
    }
    const int dies = parameters.workGroupMappingXcc;
    const int group = parameters.workGroupMappingXccGroup;
    if (dies == 1) {
        return {};
    }
    if (group > 0 && group % dies != 0) {
        return reject(Rejection::DieGroupNotMultiple, "WorkGroupMappingXCCGroup", group,
                      fmt::format("it does not divide among {} dies", dies));
    }
    solution.launch.xcc = dies;
    solution.launch.xccGroup = group;
    return {};
}

bool scalesBeforeConversion(const Solution& solution) {
    const bool loopScales = solution.problem.scaleAB == config::InputScales::Scalar &&
                            (solution.a().isNarrowed() || solution.b().isNarrowed());
    return solution.split.reduction == Reduction::AtomicsInWorkspace || (solution.split.hasConversion() && loopScales);
}

Solution sumsOf(Solution solution, config::DataType type) {
    const config::ProblemType& problem = solution.problem;
    solution.problem = {
        .input = problem.input, .output = type, .compute = type, .batched = problem.batched, .useBeta = false};
    solution.parameters.nonTemporalD = solution.parameters.nonTemporalWorkspace;
    solution.stores.scalesSums = false;
    return solution;
}

Solution termOf(Solution solution) {
    config::ProblemType& problem = solution.problem;
    problem.useBeta = problem.useBias = false;
    solution.stores.addsToD = solution.split.addsAtomically();
    if (solution.split.hasConversion()) {
        problem.output = problem.compute;
        problem.activation = config::ActivationSet::None;
        problem.auxiliary.reset();
        problem.useScaleCD = false;
        solution.parameters.nonTemporalD = solution.parameters.nonTemporalWorkspace;
    }
    return solution;
}

} // namespace kernelpin::solution

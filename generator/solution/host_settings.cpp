#include "generator/solution/host_settings.hpp"

#include "generator/solution/convention.hpp"
#include "generator/solution/solution.hpp"

namespace kernelpin::solution {
namespace {

int accumulationOf(const Split& split) {
    switch (split.reduction) {
    case Reduction::AtomicsInD: return 0;
    case Reduction::AtomicsInWorkspace: return 1;
    case Reduction::LastArrival: return 3;
    default: return split.streams() ? 4 : 2;
    }
}

} // namespace

HostSettings hostSettingsOf(const Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    const Split& split = solution.split;
    const bool addsToD = split.reduction == Reduction::AtomicsInD;
    const int bytes = config::bytesOf(problem.compute);
    // The host runs the beta-only kernel only for a factor above 1. A Stream-K kernel and its grid ignore the factor.
    const int streamFactor = addsToD ? 2 : 0;
    const bool hostChooses = split.runsUnsplit && conventionOf(solution.parameters.runtime).choosesFactor;
    const int sliceFactor = hostChooses ? config::automatic : solution.launch.split;
    return {.globalSplitU = split.streams() ? streamFactor : sliceFactor,
            .globalAccumulation = accumulationOf(split),
            .globalSplitUPGR = scalesBeforeConversion(solution) ? 1 : 2,
            .workspaceSizePerElemC = addsToD ? 0 : bytes,
            .workspaceSizePerElemBias = problem.gradient && problem.useBias ? bytes : 0,
            .countersPerTile = split.reduction == Reduction::LastArrival ? solution.resultWaves() : 0};
}

} // namespace kernelpin::solution

#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

/// Registers hold one tile on its way to LDS, and a second LDS buffer another.
constexpr int deepestStagedPrefetch = 2;

bool bothTake(const Solution& solution, Route route) {
    return solution.a().route == route && solution.b().route == route;
}

/// Whether DtlPlusLdsBuf, at this value, adds a buffer. As in TensileLite, it does not if LDS has no room.
bool hasSpareBuffer(const Solution& solution, int setting) {
    const int depth = solution.parameters.prefetchGlobalRead;
    const bool isWanted = setting == config::automatic ? depth > deepestStagedPrefetch : setting == 1 && depth > 1;
    return isWanted && bothTake(solution, Route::DirectToLds) && solution.parameters.scheduleIterAlg == 3 &&
           (depth + 1) * solution.ldsBufferBytes <= solution.target->ldsBytes;
}

} // namespace

int buffersForPrefetch(const Solution& solution) {
    // A load one trip ahead would otherwise have to wait until its own trip's tile has been read.
    const int depth = solution.parameters.prefetchGlobalRead;
    const bool hasSpare =
        hasSpareBuffer(solution, solution.parameters.dtlPlusLdsBuf) || solution.parameters.tdmPlusLdsBuf == 1;
    return depth < 2 || hasSpare ? depth + 1 : depth;
}

Refusal applyScheduleAlgorithm(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    // With 4, TensileLite leaves the order to its instruction optimiser, which interleaves as freely as 3 does here.
    if (parameters.scheduleIterAlg == 4) {
        if (solution.target->arch != target::Arch::Gfx1250) {
            return unsupported("ScheduleIterAlg", "4");
        }
        parameters.scheduleIterAlg = 3;
    }
    // This algorithm holds a whole trip's inputs in registers, and relies on a second workgroup to fill the gaps.
    if (parameters.scheduleIterAlg == 2) {
        parameters.prefetchLocalRead = 1;
        parameters.clusterLocalRead = true;
        parameters.oneLdsBuffer = 1;
    }
    return {};
}

Refusal chooseLocalPrefetch(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    const int steps = solution.readGroups * solution.stepsPerGroup();
    if (parameters.clusterLocalRead && parameters.prefetchLocalRead >= steps && parameters.scheduleIterAlg != 2) {
        parameters.clusterLocalRead = false;
        parameters.prefetchLocalRead = 0;
    }
    if (parameters.prefetchLocalRead > solution.readGroups) {
        return reject(Rejection::LocalPrefetchTooDeep, "PrefetchLocalRead", parameters.prefetchLocalRead,
                      fmt::format("a loop trip has {} groups of local reads", solution.readGroups));
    }
    return {};
}

Refusal checkPrefetchDepth(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (parameters.prefetchGlobalRead <= deepestStagedPrefetch) {
        return {};
    }
    if (!bothTake(solution, Route::DirectToLds) && !bothTake(solution, Route::TensorMover)) {
        return reject(Rejection::GlobalPrefetchTooDeep, "PrefetchGlobalRead", parameters.prefetchGlobalRead,
                      "registers hold only one tile, so both A and B must be loaded by DirectToLds or TDMInst");
    }
    // As in TensileLite, the depth overrides 1LDSBuffer. ScheduleIterAlg 2 cannot do without it.
    parameters.oneLdsBuffer = parameters.scheduleIterAlg == 2 ? 1 : 0;
    return {};
}

Refusal checkCacheWarming(Solution& solution) {
    const int trips = solution.parameters.prefetchGl2;
    if (trips > 0 && solution.target->arch != target::Arch::Gfx1250) {
        return reject(Rejection::FeatureNotOnTarget, "PrefetchGL2", trips,
                      fmt::format("{} has no instruction that prefetches to L2", solution.target->name));
    }
    const bool swizzles = solution.problem.swizzleA || solution.problem.swizzleB;
    return trips > 0 && swizzles ? unsupported("PrefetchGL2", std::to_string(trips)) : Refusal{};
}

Refusal chooseSpareBuffer(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    // As in TensileLite, only the automatic value of the mover's third buffer yields to a lack of room.
    int& third = parameters.tdmPlusLdsBuf;
    const bool wantsThird =
        third == config::automatic ? 3 * solution.ldsBufferBytes <= solution.target->ldsBytes : third == 1;
    third = wantsThird && bothTake(solution, Route::TensorMover) && parameters.prefetchGlobalRead == 2 ? 1 : 0;
    const bool hasSpare = hasSpareBuffer(solution, parameters.dtlPlusLdsBuf);
    if (hasSpare) {
        parameters.oneLdsBuffer = 0;
    }
    if (hasSpare == hasSpareBuffer(solution, config::automatic)) {
        parameters.dtlPlusLdsBuf = config::automatic;
    }
    return {};
}

Refusal choosePointerSwap(Solution& solution) {
    // As in TensileLite, a second copy of the loop is made for one prefetch, or for two with f64.
    config::Parameters& parameters = solution.parameters;
    if (solution.ldsBuffers != 2 || (parameters.prefetchGlobalRead > 1 && !solution.matrix->isDouble())) {
        parameters.expandPointerSwap = false;
    }
    return {};
}

Refusal resolveIssueOrder(Solution& solution) {
    // What leaves the loop as it is resolves to its default, and so stays out of the name.
    config::Parameters& parameters = solution.parameters;
    const bool spreads = parameters.prefetchGlobalRead > 0 && parameters.scheduleIterAlg % 2 == 1;
    parameters.scheduleGlobalRead |= !spreads;
    parameters.scheduleLocalWrite |= !spreads;
    if (!spreads || !parameters.scheduleGlobalRead) {
        parameters.globalReadPerMfma = 1;
    }
    if (!spreads || !parameters.scheduleLocalWrite) {
        parameters.localWritePerMfma = config::automatic;
    }
    if (solution.a().route != solution.b().route || (parameters.tdmInst != 0 && solution.waves() > 1)) {
        parameters.swapReadOrder = parameters.alternateReadOrder = false;
    }
    return {};
}

Refusal chooseLaunchValues(Solution& solution) {
    const config::Parameters& parameters = solution.parameters;
    solution.launch.workGroupMapping = parameters.workGroupMapping;
    if (parameters.staggerU == 0) {
        return {};
    }
    const int tripBytes = solution.depth() * config::bitsOf(solution.a().type) / 8;
    const int stride = parameters.staggerUStride <= 0 ? tripBytes : parameters.staggerUStride;
    // The deep trips of the mover and of MX exceed the default stride as a rule, and then stagger by whole trips.
    // From release 5, every kernel does.
    const bool raisesStride =
        parameters.release == config::Release::Five || parameters.tdmInst != 0 || solution.isMicroscaled();
    if (2 * stride <= tripBytes && !raisesStride) {
        return reject(Rejection::StaggerStrideBelowDepth, "StaggerUStride", stride,
                      fmt::format("one loop trip already moves {} bytes along K", tripBytes));
    }
    solution.launch.staggerU = parameters.staggerU;
    solution.launch.staggerMapping = parameters.staggerUMapping;
    while (tripBytes << solution.launch.staggerShift < stride) {
        ++solution.launch.staggerShift;
    }
    return {};
}

} // namespace kernelpin::solution

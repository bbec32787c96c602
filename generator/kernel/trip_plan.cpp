#include "generator/kernel/trip_plan.hpp"

namespace kernelpin::kernel {
namespace {

/// Matrix instructions that cover the latency of an LDS access.
constexpr int ldsLatency = 3;
/// Shuffles go this many matrix instructions before their use, which covers the wait states between the two units.
constexpr int packLead = 2;

} // namespace

TripPlan::TripPlan(const Solution& solution)
    : solution_(solution), perStep_(solution.a().waveTile * solution.b().waveTile),
      perGroup_(perStep_ * solution.stepsPerGroup()), total_(perGroup_ * solution.readGroups),
      ahead_(isOneRun() ? solution.readGroups : solution.parameters.prefetchLocalRead),
      landings_(solution.parameters.clusterLocalRead ? solution.readGroups : std::min(ahead_ + 1, solution.readGroups)),
      publish_(total_ - std::min(ahead_ * perGroup_, total_ / 2)) {
    while (solution.readGroups % landings_ != 0) {
        ++landings_;
    }
    if (isOneRun()) {
        publish_ = solution.parameters.prefetchGlobalRead == 1 ? total_ : 0;
    } else if (solution.ldsBuffers == 1 && ahead_ < solution.readGroups) {
        bufferFree_ = std::min(publish_, reads(solution.readGroups - 1).end + ldsLatency);
    }
}

Window TripPlan::reads(int group) const {
    const int next = group - solution_.readGroups;
    if (next >= 0) {
        const int begin = isOneRun() ? total_ : publish_;
        const Window all{begin, std::max(begin, total_ - ldsLatency)};
        return {all.slotOf(next, ahead_), all.slotOf(next + 1, ahead_)};
    }
    // Clustered reads have registers of their own, and need not wait for an earlier group to finish.
    const int pace = solution_.parameters.clusterLocalRead ? perGroup_ / 2 : perGroup_;
    const int begin = std::max(0, group - ahead_) * pace;
    return {begin, begin + (group < ahead_ || ahead_ == 0 ? 0 : perGroup_ / 2)};
}

Window TripPlan::loads() const {
    return {0, isOneRun() ? 0 : publish_ / 3};
}

int TripPlan::pack(int groupStart, int firstUse) const {
    return isOneRun() ? 0 : groupStart + std::max(0, firstUse - packLead);
}

Window TripPlan::writes() const {
    if (isOneRun()) {
        return {publish_, publish_};
    }
    // With one prefetch the data was asked for in this same trip, so it gets as long as possible to arrive.
    const int earliest = solution_.parameters.prefetchGlobalRead == 1 ? publish_ * 2 / 3 : 0;
    const int begin = std::max(earliest, bufferFree_);
    return {begin, std::max(begin, publish_ - ldsLatency)};
}

int TripPlan::request(int ideal, int position) const {
    switch (solution_.parameters.scheduleIterAlg) {
    case 0: return position;
    case 1: return ideal / perStep_ * perStep_;
    default: return ideal;
    }
}

} // namespace kernelpin::kernel

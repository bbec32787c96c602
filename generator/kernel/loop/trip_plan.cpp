#include "generator/kernel/loop/trip_plan.hpp"

namespace kernelpin::kernel {
namespace {

/// Matrix instructions that cover the latency of an LDS access.
constexpr int ldsLatency = 3;
/// Shuffles go this many matrix instructions before their use, which covers the wait states between the two units.
constexpr int packLead = 2;

int slotsFor(int count, double perMatrixInstruction) {
    return static_cast<int>(count / perMatrixInstruction);
}

} // namespace

TripPlan::TripPlan(const Solution& solution)
    : solution_(solution), lookahead_(solution),
      perStep_(solution.a().waveTile * solution.b().waveTile * solution.productsPerPair()),
      perGroup_(perStep_ * solution.stepsPerGroup()), total_(perGroup_ * solution.readGroups),
      ahead_(isOneRun() ? solution.readGroups : solution.parameters.prefetchLocalRead),
      landings_(solution.parameters.clusterLocalRead ? solution.readGroups : std::min(ahead_ + 1, solution.readGroups)),
      publish_(total_ - std::min(ahead_ * perGroup_, total_ / 2)) {
    while (solution.readGroups % landings_ != 0) {
        ++landings_;
    }
    if (lookahead_.handOver == 0) {
        publish_ = 0;
    } else if (isOneRun()) {
        publish_ = lookahead_.reloadsStaging() ? 0 : total_;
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

Window TripPlan::atLoadRate(int begin, int latest, int count) const {
    const bool spreads = solution_.parameters.scheduleGlobalRead && !isOneRun();
    return {begin, spreads ? std::min(latest, begin + slotsFor(count, solution_.parameters.globalReadPerMfma)) : begin};
}

Window TripPlan::loads(int count) const {
    return atLoadRate(0, publish_ * 2 / 3, count);
}

Window TripPlan::reloads(int count) const {
    const Window written = writes(count);
    return atLoadRate(solution_.parameters.scheduleGlobalRead ? written.begin : written.end, publish_, count);
}

int TripPlan::pack(int groupStart, int firstUse) const {
    return isOneRun() ? 0 : groupStart + std::max(0, firstUse - packLead);
}

Window TripPlan::writes(int count) const {
    if (isOneRun()) {
        return {publish_, publish_};
    }
    // Data that was asked for in this same trip gets as long as possible to arrive.
    const config::Parameters& parameters = solution_.parameters;
    const bool isLate = !lookahead_.reloadsStaging();
    const int begin = std::max(isLate ? publish_ * 2 / 3 : 0, bufferFree_);
    const int end = std::max(begin, publish_ - ldsLatency);
    if (!parameters.scheduleLocalWrite) {
        return {end, end};
    }
    if (parameters.localWritePerMfma == config::automatic) {
        return {begin, end};
    }
    const int slots = slotsFor(count, parameters.localWritePerMfma);
    return isLate ? Window{std::max(bufferFree_, end - slots), end} : Window{begin, std::min(end, begin + slots)};
}

int TripPlan::request(int ideal, int position) const {
    switch (solution_.parameters.scheduleIterAlg) {
    case 0: return position;
    case 1: return ideal / perStep_ * perStep_;
    default: return ideal;
    }
}

} // namespace kernelpin::kernel

#include "harness/emulator/machine/scheduler.hpp"

#include "harness/emulator/machine/initial_state.hpp"
#include "harness/emulator/machine/workgroup.hpp"

#include <algorithm>
#include <unordered_set>

namespace kernelpin::emulator {
namespace {

/// Those of the largest of these devices. Each can hold at least one workgroup.
constexpr std::size_t computeUnits = 304;
/// The most workgroup processors of an RDNA device.
constexpr std::size_t workgroupProcessors = 48;
constexpr std::size_t mostAlternating = 8;
/// Instructions that a workgroup runs before a look at shared memory makes it give way.
constexpr std::uint64_t turn = 100'000;

using WorkgroupPointer = std::unique_ptr<Workgroup>;

/// Fresh register files would cost more in page faults than a small kernel does to run. They hold nothing that a later
/// dispatch can see, because a launch poisons everything.
std::vector<WorkgroupPointer>& spareWorkgroups() {
    thread_local std::vector<WorkgroupPointer> spares;
    return spares;
}

void recycle(WorkgroupPointer workgroup) {
    if (spareWorkgroups().size() < mostAlternating) {
        spareWorkgroups().push_back(std::move(workgroup));
    }
}

std::uint64_t volumeOf(const std::array<std::uint32_t, 3>& size) {
    return std::uint64_t{size[0]} * size[1] * size[2];
}

std::uint64_t placeInGrid(const std::array<std::uint32_t, 3>& id, const std::array<std::uint32_t, 3>& grid) {
    return (std::uint64_t{id[2]} * grid[1] + id[1]) * grid[0] + id[0];
}

class Scheduler {
public:
    Scheduler(const DecodedKernel& kernel, const Dispatch& dispatch, DeviceMemory& memory)
        : dispatch_(dispatch), device_{kernel, dispatch, memory, FindingLog(kernel.image),
                                       GlobalRaces(sharingRules(kernel, dispatch), memory, device_.findings)},
          progress_{std::vector<std::uint8_t>(kernel.behaviours.size()), IndexedInstructions(kernel.image)} {}

    Outcome run() {
        const bool completed = canLaunch() && runAll();
        for (WorkgroupPointer& workgroup : resident_) {
            workgroup->checkRaces();
            recycle(std::move(workgroup));
        }
        device_.globalRaces.finish();
        const bool usesPoison = device_.findings.has(FindingKind::Poison);
        std::vector<Finding> findings = device_.findings.take();
        if (usesPoison) {
            std::ranges::move(progress_.indexed.takeSuspicions(), std::back_inserter(findings));
        }
        return {std::move(findings), std::move(progress_.executed), progress_.steps, completed,
                std::move(device_.firstAccesses)};
    }

private:
    bool canLaunch();
    bool runAll();
    void planClusters();
    bool launchNext(std::size_t mostResident = computeUnits);
    void launch(std::uint64_t index, std::shared_ptr<CountingBarrier> cluster);
    void reportDeadlock();
    Workgroup::Status takeTurn(Workgroup& workgroup);

    const Dispatch& dispatch_;
    Device device_;
    Progress progress_;
    InstructionIndex entry_ = 0;
    std::size_t capacity_ = 0;                ///< The most workgroups that a device can hold at once.
    std::array<std::uint32_t, 3> clusters_{}; ///< The grid, in clusters. Without them each workgroup counts as one.
    std::vector<std::uint64_t> only_;         ///< The places of the only clusters to run.
    std::uint64_t launched_ = 0;
    std::vector<WorkgroupPointer> resident_;
};

bool Scheduler::canLaunch() {
    const DecodedKernel& kernel = device_.kernel;
    Descriptor descriptor = kernel.descriptor;
    descriptor.ldsBytes =
        std::min<std::uint64_t>(std::uint64_t{descriptor.ldsBytes} + dispatch_.dynamicLdsBytes, allBits);
    const bool skipsPrologue = kernel.code.preloadEntry && dispatch_.firmwarePreloads;
    const std::uint64_t address = kernel.image.entry + (skipsPrologue ? preloadPrologueBytes : 0);
    const std::optional<InstructionIndex> entry = kernel.indexAt(address);
    entry_ = entry.value_or(kernel.behaviours.size());
    const Place place{.instruction = entry_};

    FindingLog& findings = device_.findings;
    if (!entry) {
        findings.report(FindingKind::OutOfBounds, place, "no instruction starts at the entry point {:#x}", address);
    } else if (descriptor.hasDynamicVgprs) {
        findings.report(FindingKind::NotModelled, place, "dynamic VGPR allocation is not modelled");
    } else {
        for (const std::string& obstacle :
             rules::obstaclesToLaunch(kernel.image.target, descriptor, volumeOf(dispatch_.workgroupSize))) {
            findings.report(FindingKind::ResourceLimit, place, "{}", obstacle);
        }
        if (const auto obstacle =
                rules::obstacleToClusters(kernel.image.target, dispatch_.workgroups, dispatch_.cluster)) {
            findings.report(FindingKind::ResourceLimit, place, "{}", *obstacle);
        }
    }
    if (findings.empty()) {
        const std::size_t units = isIn(kernel.image.target, gfx11 | gfx120x) ? workgroupProcessors : computeUnits;
        capacity_ = std::max(computeUnits, units * rules::occupancyOf(kernel.image.target, descriptor,
                                                                      volumeOf(dispatch_.workgroupSize)));
        planClusters();
    }
    return findings.empty();
}

void Scheduler::planClusters() {
    for (unsigned axis = 0; axis < 3; ++axis) {
        clusters_[axis] = dispatch_.workgroups[axis] / dispatch_.cluster[axis];
    }
    std::unordered_set<std::uint64_t> seen;
    for (const std::uint64_t index : dispatch_.only) {
        std::array id = idInGrid(index, dispatch_.workgroups);
        std::ranges::transform(id, dispatch_.cluster, id.begin(), std::divides());
        if (const std::uint64_t cluster = placeInGrid(id, clusters_); seen.insert(cluster).second) {
            only_.push_back(cluster);
        }
    }
}

void Scheduler::launch(std::uint64_t index, std::shared_ptr<CountingBarrier> cluster) {
    std::vector<WorkgroupPointer>& spares = spareWorkgroups();
    if (spares.empty()) {
        resident_.push_back(std::make_unique<Workgroup>());
    } else {
        resident_.push_back(std::move(spares.back()));
        spares.pop_back();
    }
    resident_.back()->launch(device_, index, entry_, std::move(cluster));
}

/// The workgroups of a cluster start together.
bool Scheduler::launchNext(std::size_t mostResident) {
    const std::uint64_t count = only_.empty() ? volumeOf(clusters_) : only_.size();
    const std::uint64_t members = volumeOf(dispatch_.cluster);
    if (launched_ == count || resident_.size() + members > mostResident) {
        return false;
    }
    std::uint64_t place = launched_++;
    if (dispatch_.interleaving == Interleaving::Reversed) {
        place = count - 1 - place;
    } else if (dispatch_.interleaving == Interleaving::Alternating) {
        place = place % 2 == 0 ? place / 2 : count - 1 - place / 2;
    }
    const std::array cluster = idInGrid(only_.empty() ? place : only_[place], clusters_);
    const auto barrier = members > 1 ? std::make_shared<CountingBarrier>(members) : nullptr;
    const bool isReversed = dispatch_.interleaving == Interleaving::Reversed;
    for (std::uint64_t member = 0; member < members; ++member) {
        std::array id = idInGrid(isReversed ? members - 1 - member : member, dispatch_.cluster);
        for (unsigned axis = 0; axis < 3; ++axis) {
            id[axis] += cluster[axis] * dispatch_.cluster[axis];
        }
        launch(placeInGrid(id, dispatch_.workgroups), barrier);
    }
    return true;
}

void Scheduler::reportDeadlock() {
    const auto polling = std::ranges::find_if(resident_, &Workgroup::isPolling);
    if (polling != resident_.end()) {
        device_.findings.report(FindingKind::NoProgress, (*polling)->unfinishedPlace(),
                                "the wave polls memory that no running wave will change");
    } else {
        device_.findings.report(FindingKind::UnpairedBarrier, resident_.front()->unfinishedPlace(),
                                "the wave waits for a barrier that no running wave of its cluster will complete");
    }
}

Workgroup::Status Scheduler::takeTurn(Workgroup& workgroup) {
    const std::uint64_t start = progress_.steps;
    const std::uint64_t freshReads = workgroup.freshReads();
    while (true) {
        const Workgroup::Status status = workgroup.runRound(progress_, dispatch_.stepLimit);
        if (status == Workgroup::Status::Ended || status == Workgroup::Status::Faulted) {
            return status;
        }
        if (dispatch_.stopAtFirstFinding && !device_.findings.empty()) {
            return Workgroup::Status::Faulted;
        }
        if (progress_.steps >= dispatch_.stepLimit) {
            device_.findings.report(FindingKind::NoProgress, workgroup.unfinishedPlace(),
                                    "the kernel has not ended after {} instructions", progress_.steps);
            return Workgroup::Status::Faulted;
        }
        if (status == Workgroup::Status::Blocked || dispatch_.interleaving == Interleaving::Alternating ||
            (progress_.steps - start > turn && workgroup.freshReads() != freshReads)) {
            return status;
        }
    }
}

bool Scheduler::runAll() {
    const std::size_t leastResident = dispatch_.interleaving == Interleaving::Alternating ? mostAlternating : 1;
    for (std::uint64_t lastLaunch = 0;;) {
        while (resident_.size() < leastResident && launchNext()) {
            lastLaunch = progress_.steps;
        }
        if (resident_.empty()) {
            return true;
        }
        const std::uint64_t stepsBefore = progress_.steps;
        bool allAreBlocked = true;
        for (std::size_t index = 0; index < resident_.size();) {
            const Workgroup::Status status = takeTurn(*resident_[index]);
            if (status == Workgroup::Status::Faulted) {
                return false;
            }
            allAreBlocked &= status == Workgroup::Status::Blocked;
            if (status == Workgroup::Status::Ended) {
                recycle(std::move(resident_[index]));
                resident_.erase(resident_.begin() + static_cast<std::ptrdiff_t>(index));
            } else {
                ++index;
            }
        }
        // Workgroups that are still here may be waiting for one that has yet to start.
        const bool isStuck = allAreBlocked && progress_.steps == stepsBefore;
        const bool isOverdue = leastResident == 1 || progress_.steps - lastLaunch > mostAlternating * turn;
        // Their number doubles, so that a barrier across the whole grid takes few rounds to fill.
        const std::size_t waiting = isStuck || isOverdue ? resident_.size() : 0;
        while (resident_.size() < 2 * waiting && launchNext(isStuck ? capacity_ : computeUnits)) {
            lastLaunch = progress_.steps;
        }
        if (isStuck && resident_.size() == waiting) {
            reportDeadlock();
            return false;
        }
    }
}

} // namespace

Outcome runDispatch(const DecodedKernel& kernel, const Dispatch& dispatch, DeviceMemory& memory) {
    return Scheduler(kernel, dispatch, memory).run();
}

} // namespace kernelpin::emulator

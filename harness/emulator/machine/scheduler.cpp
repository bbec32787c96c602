#include "harness/emulator/machine/scheduler.hpp"

#include "harness/emulator/machine/initial_state.hpp"
#include "harness/emulator/machine/workgroup.hpp"

#include <algorithm>

namespace kernelpin::emulator {
namespace {

/// The most workgroups in flight: one for each compute unit of the largest of these devices.
constexpr std::size_t mostResident = 304;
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

/// Empty if there is none.
std::string_view unmodelledModeOf(const DecodedKernel& kernel) {
    const Descriptor& descriptor = kernel.descriptor;
    if (descriptor.lanes != waveSizeOf(kernel.image.target)) {
        return "a wave of 64 lanes on this target";
    }
    if (descriptor.hasDynamicVgprs) {
        return "dynamic VGPR allocation";
    }
    return descriptor.splitsWorkgroups ? "the tg_split mode" : unmodelledPartOf(modeOf(descriptor));
}

class Scheduler {
public:
    Scheduler(const DecodedKernel& kernel, const Dispatch& dispatch, DeviceMemory& memory)
        : dispatch_(dispatch), device_{kernel, dispatch, memory, FindingLog(kernel.image),
                                       GlobalRaces(sharingRules(kernel, dispatch), memory, device_.findings)},
          progress_{std::vector<std::uint8_t>(kernel.behaviours.size())} {}

    Outcome run() {
        const bool completed = canLaunch() && runAll();
        for (WorkgroupPointer& workgroup : resident_) {
            workgroup->checkRaces();
            recycle(std::move(workgroup));
        }
        return {device_.findings.take(), std::move(progress_.executed), progress_.steps, completed,
                std::move(device_.firstAccesses)};
    }

private:
    bool canLaunch();
    bool runAll();
    bool launchNext();
    Workgroup::Status takeTurn(Workgroup& workgroup);

    const Dispatch& dispatch_;
    Device device_;
    Progress progress_;
    InstructionIndex entry_ = 0;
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
    } else if (const std::string_view mode = unmodelledModeOf(kernel); !mode.empty()) {
        findings.report(FindingKind::NotModelled, place, "{} is not modelled", mode);
    } else {
        for (const std::string& obstacle :
             rules::obstaclesToLaunch(kernel.image.target, descriptor, volumeOf(dispatch_.workgroupSize))) {
            findings.report(FindingKind::ResourceLimit, place, "{}", obstacle);
        }
    }
    return findings.empty();
}

bool Scheduler::launchNext() {
    const std::uint64_t count = dispatch_.only.empty() ? volumeOf(dispatch_.workgroups) : dispatch_.only.size();
    if (launched_ == count || resident_.size() == mostResident) {
        return false;
    }
    std::vector<WorkgroupPointer>& spares = spareWorkgroups();
    if (spares.empty()) {
        resident_.push_back(std::make_unique<Workgroup>());
    } else {
        resident_.push_back(std::move(spares.back()));
        spares.pop_back();
    }
    std::uint64_t place = launched_++;
    if (dispatch_.interleaving == Interleaving::Reversed) {
        place = count - 1 - place;
    } else if (dispatch_.interleaving == Interleaving::Alternating) {
        place = place % 2 == 0 ? place / 2 : count - 1 - place / 2;
    }
    resident_.back()->launch(device_, dispatch_.only.empty() ? place : dispatch_.only[place], entry_);
    return true;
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
        for (std::size_t index = 0; index < resident_.size();) {
            const Workgroup::Status status = takeTurn(*resident_[index]);
            if (status == Workgroup::Status::Faulted) {
                return false;
            }
            if (status == Workgroup::Status::Ended) {
                recycle(std::move(resident_[index]));
                resident_.erase(resident_.begin() + static_cast<std::ptrdiff_t>(index));
            } else {
                ++index;
            }
        }
        // Workgroups that are still here may be waiting for one that has yet to start.
        const bool isStuck = progress_.steps == stepsBefore;
        const bool isOverdue = leastResident == 1 || progress_.steps - lastLaunch > mostAlternating * turn;
        if (!resident_.empty() && (isStuck || isOverdue) && launchNext()) {
            lastLaunch = progress_.steps;
        } else if (isStuck) {
            device_.findings.report(FindingKind::NoProgress, resident_.front()->unfinishedPlace(),
                                    "the wave polls memory that no running wave will change");
            return false;
        }
    }
}

} // namespace

Outcome runDispatch(const DecodedKernel& kernel, const Dispatch& dispatch, DeviceMemory& memory) {
    return Scheduler(kernel, dispatch, memory).run();
}

} // namespace kernelpin::emulator

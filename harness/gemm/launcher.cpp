#include "harness/gemm/launcher.hpp"

#include "harness/gemm/contract/convention.hpp"
#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/host_steps.hpp"
#include "harness/gemm/launch_text.hpp"
#include "harness/gemm/oracle/comparison.hpp"
#include "harness/gemm/oracle/work_order.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::gemm {
namespace {

constexpr std::uint32_t maxWorkgroupSize = 1024;
constexpr std::uint32_t smallestWave = 32;

/// A runtime sizes the workgroup and the argument block from the metadata, so it must tell the truth.
void checkResources(const toolchain::Kernel& kernel) {
    const toolchain::Metadata& metadata = *kernel.metadata;
    if (metadata.maxWorkgroupSize == 0 || metadata.maxWorkgroupSize > maxWorkgroupSize) {
        throw BadMetadata(fmt::format(".max_flat_workgroup_size is {} but must be from 1 to {}",
                                      metadata.maxWorkgroupSize, maxWorkgroupSize));
    }
}

/// Those of TensileLite's kernels were taken from their metadata.
void checkArguments(const toolchain::Metadata& metadata, const Contract& contract, Recipient recipient) {
    if (const std::string why = contract.host ? "" : misfitOf(metadata, slotsOf(contract, recipient)); !why.empty()) {
        throw BadMetadata(why);
    }
}

/// The host has a size of its own for each helper.
void checkWorkgroupSize(const toolchain::Kernel& kernel, const HelperCall& call) {
    const toolchain::Metadata& metadata = *kernel.metadata;
    if (metadata.maxWorkgroupSize < call.threads ||
        (metadata.requiredWorkgroupSize != 0 && metadata.requiredBlock != std::array{call.threads, 1U, 1U})) {
        throw BadMetadata(fmt::format("the host launches {} with {} threads, which its metadata does not allow",
                                      kernel.name, call.threads));
    }
}

std::uint64_t wavesOf(const emulator::Program& program, const toolchain::Kernel& kernel) {
    const std::uint32_t lanes = program.code().dialect.lanes;
    return (kernel.metadata->maxWorkgroupSize + lanes - 1) / lanes;
}

/// Far above what a GEMM needs, yet low enough that an endless loop is soon given up.
std::uint64_t stepLimitOf(const DeviceProblem& problem, const toolchain::Kernel& kernel) {
    constexpr std::uint64_t sparePasses = 16;
    constexpr std::uint64_t spareSteps = 50'000;
    const Launch& launch = problem.launch();
    const Excerpt& excerpt = problem.excerpt();
    const std::uint64_t tiles =
        excerpt.isWhole() ? tilesOf(problem.contract(), launch.size).count() : excerpt.touchedTiles.size();
    const std::uint64_t segments =
        tiles * launch.ordering.split + (excerpt.isWhole() ? launch.streamKGrid : excerpt.workgroups.size());
    const std::uint64_t passes = tiles * (launch.size.k / problem.contract().k.tile) + segments * sparePasses;
    const std::uint64_t waves = kernel.metadata->maxWorkgroupSize / smallestWave + 1;
    return waves * (kernel.listing.size() * passes + segments * spareSteps);
}

std::uint64_t stepLimitOf(const DeviceCall& call, const toolchain::Kernel& kernel) {
    std::uint64_t steps = 0;
    for (const DeviceProblem& member : call.members()) {
        steps += stepLimitOf(member, kernel);
    }
    return steps;
}

/// Of a launch that is only begun. Each trip takes each wave an instruction at the very least.
std::optional<Finding> checkStillSumming(const DeviceProblem& problem, const emulator::Outcome& outcome,
                                         std::uint64_t waves) {
    const Placement& placement = problem.placement();
    const bool hasStored = std::ranges::any_of(outcome.firstAccesses, [&](const emulator::FirstAccess& access) {
        return access.address - placement.d.base < placement.d.bytes ||
               access.address - placement.workspace.base < placement.workspace.bytes;
    });
    const std::vector<Segment> segments =
        segmentsOf(problem.contract(), problem.launch(), problem.excerpt().workgroups.front());
    if (!(hasStored || outcome.completed) || segments.empty() || segments.front().wholeTrips * waves <= outcome.steps) {
        return std::nullopt;
    }
    return Finding{.kind = std::string(wrongResult),
                   .message =
                       fmt::format("a workgroup has left its loop within {} instructions, but has {} trips to sum",
                                   outcome.steps, segments.front().wholeTrips)};
}

/// Nothing if the order is that of any XCC mapping that the kernel may have. They go by MI300X's compute units.
std::optional<Finding> checkCompiledXcc(const DeviceProblem& problem, const emulator::Outcome& outcome) {
    std::optional<Finding> finding;
    Launch launch = problem.launch();
    launch.ordering.xccGroup = defaultComputeUnits;
    for (const std::uint32_t xccs : problem.contract().host->compiledXccs) {
        launch.ordering.xcc = xccs;
        finding = checkWorkOrder(problem.contract(), launch, problem.placement(), outcome);
        if (!finding) {
            break;
        }
    }
    return finding;
}

std::vector<std::string> notesOn(const DeviceProblem& problem) {
    const Contract& contract = problem.contract();
    const Launch& launch = problem.launch();
    std::vector<std::string> notes = contract.notes;
    for (const std::string& claim : brokenClaims(contract, launch, problem.placement())) {
        notes.push_back("run at a size that it does not claim to handle: " + claim);
    }
    if (std::ranges::any_of(stepsOf(contract, launch), [](const Step& step) { return !step.kernel; })) {
        notes.emplace_back("its follow-up kernels are HIP source, so the host did their work");
    }
    if (!contract.host && !contract.helpers && contract.sumsD()) {
        notes.emplace_back("it lists no helper for the bias reduction, so only the terms of that sum were compared");
    }
    if (contract.streamK && (contract.streamK->omitsFixUp || contract.streamK->omitsPartialWrites)) {
        notes.emplace_back("DebugStreamK drops partial tiles, so a split tile was held to its first workgroup's share");
    }
    if (const Excerpt& excerpt = problem.excerpt(); launch.scope == Scope::Edges) {
        const Grid grid = mainGrid(contract, launch);
        notes.push_back(fmt::format("{} of {} workgroups ran, and {} of {} tiles were compared",
                                    excerpt.workgroups.size(), std::uint64_t{grid[0]} * grid[1] * grid[2],
                                    excerpt.finishedTiles.size(), tilesOf(contract, launch.size).count()));
    }
    return notes;
}

} // namespace

Launcher::Launcher(const KernelGroup& group, std::vector<Launch> launches)
    : run::Launcher(group.kernels), group_(group), launches_(std::move(launches)) {
    for (const toolchain::Kernel* kernel : group.kernels) {
        const bool isMain = kernel == group.kernels.front();
        try {
            checkResources(*kernel);
            if (isMain || !group.contract.helpers) {
                checkArguments(*kernel->metadata, group.contract, isMain ? Recipient::MainKernel : Recipient::FollowUp);
            }
        } catch (const BadMetadata& error) {
            const std::string_view kind = group.contract.helpers ? "helper" : "follow-up";
            throw isMain ? error : BadMetadata(fmt::format("in the {} {}, {}", kind, kernel->name, error.what()));
        }
    }
    for (const Launch& launch : launches_) {
        for (const Step& step : stepsOf(group.contract, launch)) {
            if (step.helper) {
                checkWorkgroupSize(*group.kernels[*step.kernel], *step.helper);
            }
        }
    }
}

std::vector<std::string> Launcher::launchNames() const {
    std::vector<std::string> names;
    std::ranges::transform(launches_, std::back_inserter(names), &Launch::name);
    return names;
}

void Launcher::addHelper(const DeviceCall& call, const Step& step, Workload& workload) const {
    constexpr std::uint64_t sparePasses = 2;
    const DeviceProblem& problem = call.first();
    const Launch& launch = problem.launch();
    const HelperCall& helper = *step.helper;
    const toolchain::Kernel& kernel = *group_.kernels[*step.kernel];
    emulator::Dispatch dispatch{.workgroups = {static_cast<std::uint32_t>(helper.workgroups), 1, 1},
                                .workgroupSize = {helper.threads, 1, 1},
                                .kernargAddress = problem.placement().argumentsOf(helper.role),
                                .firmwarePreloads = launch.firmwarePreloads,
                                .policy = group_.contract.policy,
                                .interleaving = launch.interleaving};
    if (launch.onlyReduces) {
        dispatch.only = problem.excerpt().workgroups;
    } else if (!problem.excerpt().isWhole()) {
        if (helper.role != Recipient::Reduction) { // That needs whole rows.
            dispatch.only = workgroupsOf(helper, group_.contract, launch, problem.excerpt());
        }
        if (dispatch.only.empty()) {
            return;
        }
    }
    const std::uint64_t trips = helper.role == Recipient::Reduction ? launch.size.n : launch.ordering.split;
    // Where a batch has one element, a wave may take its lanes one after another.
    dispatch.stepLimit = (dispatch.only.empty() ? helper.workgroups : dispatch.only.size()) * helper.threads *
                         kernel.listing.size() * (trips + sparePasses);
    call.uploadForHelper(workload.memory, helper.role, *kernel.metadata);
    workload.steps.emplace_back(KernelStep{*step.kernel, std::move(dispatch)});
}

Workload Launcher::workloadOf(const DeviceCall& call, emulator::DeviceMemory memory) const {
    const DeviceProblem& problem = call.first();
    const Contract& contract = group_.contract;
    const Launch& launch = problem.launch();
    const Placement& placement = problem.placement();
    const Excerpt& excerpt = problem.excerpt();
    const bool onlyBegins = launch.scope == Scope::Beginning;
    Workload workload{.memory = std::move(memory)};
    for (const Step& step : stepsOf(contract, launch)) {
        if (!step.kernel) {
            workload.steps.emplace_back([&call, when = *step.when](emulator::DeviceMemory& device) {
                for (const DeviceProblem& member : call.members()) {
                    runOnHost(when, member, device);
                }
            });
            continue;
        }
        const toolchain::Kernel& kernel = *group_.kernels[*step.kernel];
        const bool isMain = !step.when;
        if (onlyBegins && !isMain) {
            continue;
        }
        if (step.helper) {
            addHelper(call, step, workload);
            continue;
        }
        // So many steps would take each wave through all of the code, if it had no loop to stay in.
        const std::uint64_t stepLimit =
            onlyBegins ? wavesOf(programs().front(), kernel) * kernel.listing.size() : stepLimitOf(call, kernel);
        const emulator::Dispatch dispatch{
            .workgroups = isMain ? mainGrid(contract, launch) : followUpGrid(contract, launch),
            .workgroupSize = {kernel.metadata->maxWorkgroupSize, 1, 1},
            .kernargAddress = isMain ? placement.arguments : placement.followUpArguments,
            .firmwarePreloads = launch.firmwarePreloads,
            .stepLimit = stepLimit,
            .policy = contract.policy,
            .interleaving = launch.interleaving,
            .only = isMain ? excerpt.workgroups
                           : (step.when == When::Before ? excerpt.touchedTiles : excerpt.finishedTiles)};
        workload.steps.emplace_back(KernelStep{*step.kernel, dispatch, onlyBegins});
    }
    return workload;
}

void Launcher::compareMembers(const DeviceCall& call, const Execution& execution, bool blamesStores,
                              std::vector<Finding>& findings) const {
    for (std::size_t index = 0; index < call.members().size(); ++index) {
        const DeviceProblem& member = call.members()[index];
        for (Mismatch& mismatch : compare(member, execution.memory)) {
            Finding& finding = mismatch.finding;
            if (mismatch.wrong && blamesStores) {
                blameStore(programs(), workloadOf(call, call.upload(DeviceCall::Lock{index, *mismatch.wrong})),
                           execution, finding);
            }
            if (!call.first().launch().laterMembers.empty()) {
                finding.inputs = fmt::format("; it shows in GEMM {}", member.launch().member.index);
            }
            finding.inputs +=
                mismatch.wrong && !member.launch().onlyReduces ? "; " + describeTerms(member, *mismatch.wrong) : "";
            findings.push_back(std::move(finding));
        }
    }
}

std::string Launcher::leaderOf(std::size_t index) const {
    return launches_[index].follows;
}

LaunchOutcome Launcher::run(std::size_t index, bool stopAtFirstFinding) const {
    const Launch& launch = launches_[index];
    const DeviceCall call(group_.contract, launch);
    const DeviceProblem& problem = call.first();
    const Execution execution = execute(programs(), workloadOf(call, call.upload()), stopAtFirstFinding);

    LaunchOutcome outcome{.findings = execution.findings, .notes = notesOn(problem)};
    if (launch.scope == Scope::Beginning) {
        if (auto early = checkStillSumming(problem, execution.outcomes.front(),
                                           wavesOf(programs().front(), *group_.kernels.front()))) {
            outcome.findings.push_back(std::move(*early));
        }
    } else if (execution.completed) {
        compareMembers(call, execution, !stopAtFirstFinding, outcome.findings);
    }
    // The few workgroups of an excerpt are chosen by the order, so another order is the cause of whatever else shows.
    const bool isExcerpt = launch.scope == Scope::LastTiles;
    const bool hasNoOtherCause = outcome.findings.empty() || (group_.contract.host && execution.completed);
    const bool hasKnownOrder = launch.laterMembers.empty() && (!group_.contract.streamK || launch.ordering.split <= 1);
    if (group_.contract.promises.workOrder && hasKnownOrder && (hasNoOtherCause || isExcerpt)) {
        if (auto disorder = checkWorkOrder(group_.contract, launch, problem.placement(), execution.outcomes.front())) {
            if (isExcerpt && group_.contract.host) { // In a whole launch those stores would have been in place.
                std::erase_if(outcome.findings, [](const Finding& finding) {
                    return finding.kind != nameOf(emulator::FindingKind::Hazard);
                });
            }
            outcome.findings.insert(outcome.findings.begin(), std::move(*disorder));
        }
    }
    if (launch.showsCompiledXcc) {
        if (auto disorder = checkCompiledXcc(problem, execution.outcomes.front())) {
            outcome.findings.push_back(std::move(*disorder));
        }
    }
    for (Finding& finding : outcome.findings) {
        finding.launch = launch.name;
        finding.inputs.insert(0, describeCall(call));
    }
    outcome.markExecuted(execution);
    outcome.executed.front().resize(group_.kernels.front()->listing.size());
    outcome.isCutShort &= launch.scope != Scope::Beginning;
    return outcome;
}

} // namespace kernelpin::gemm

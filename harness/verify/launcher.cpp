#include "harness/verify/launcher.hpp"

#include "harness/verify/arguments.hpp"
#include "harness/verify/claims.hpp"
#include "harness/verify/comparison.hpp"
#include "harness/verify/host_steps.hpp"
#include "harness/verify/launch_text.hpp"
#include "harness/verify/work_order.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace kernelpin::verify {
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

void checkArguments(const toolchain::Metadata& metadata, const Contract& contract, Recipient recipient) {
    const ArgumentBlock block = packArguments(contract, {.size = {1, 1, 1, 1}, .streamKGrid = 1}, {}, {}, recipient);
    for (const toolchain::Argument& argument : metadata.arguments) {
        if (argument.offset >= block.bytes.size() && !argument.valueKind.starts_with("hidden_")) {
            throw NotExecutable(fmt::format("the launcher has no value for its argument '{}' at offset {}",
                                            argument.name, argument.offset));
        }
    }
    if (metadata.kernargBytes < block.bytes.size()) {
        throw BadMetadata(fmt::format(".kernarg_segment_size is {}, but its problem type takes {} bytes of arguments",
                                      metadata.kernargBytes, block.bytes.size()));
    }
    for (const ArgumentBlock::Field& field : block.fields) {
        const auto listed = std::ranges::find(metadata.arguments, field.offset, &toolchain::Argument::offset);
        if (!metadata.arguments.empty() && (listed == metadata.arguments.end() || listed->size != field.size)) {
            throw BadMetadata(fmt::format(".args has no argument of {} bytes at offset {}, where {} is passed",
                                          field.size, field.offset, field.name));
        }
    }
}

std::uint64_t wavesOf(const emulator::Program& program, const toolchain::Kernel& kernel) {
    const std::uint32_t lanes = isa::waveSizeOf(program.image().target);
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

std::vector<std::string> notesOn(const DeviceProblem& problem) {
    const Contract& contract = problem.contract();
    const Launch& launch = problem.launch();
    std::vector<std::string> notes;
    for (const std::string& claim : brokenClaims(contract, launch, problem.placement())) {
        notes.push_back("run at a size that it does not claim to handle: " + claim);
    }
    if (std::ranges::any_of(stepsOf(contract, launch), [](const Step& step) { return !step.kernel; })) {
        notes.emplace_back("its follow-up kernels are HIP source, so the host did their work");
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

Blame blameOf(const emulator::Site& site) {
    return {.address = site.address, .line = site.sourceLine, .text = site.text};
}

void copyPlace(const emulator::Finding& from, Finding& to) {
    to.instructions.push_back(blameOf(from.site));
    if (from.other) {
        to.instructions.push_back(blameOf(*from.other));
    }
    to.workgroup = from.workgroup;
    to.wave = from.wave;
    to.lane = from.lane;
}

} // namespace

/// What the kernels of a launch did, one after the other.
struct Launcher::Run {
    std::vector<emulator::Outcome> outcomes; ///< For each kernel of the group.
    std::vector<emulator::Finding> findings;
    bool completed = true;
};

Launcher::Launcher(const KernelGroup& group) : group_(group) {
    for (const toolchain::Kernel* kernel : group.kernels) {
        const bool isMain = programs_.empty();
        try {
            checkResources(*kernel);
            checkArguments(*kernel->metadata, group.contract, isMain ? Recipient::MainKernel : Recipient::FollowUp);
        } catch (const BadMetadata& error) {
            throw isMain ? error : BadMetadata(fmt::format("in the follow-up {}, {}", kernel->name, error.what()));
        }
        programs_.emplace_back(kernel->image().value());
    }
}

Launcher::Run Launcher::runAll(const DeviceProblem& problem, emulator::DeviceMemory& memory,
                               bool stopAtFirstFinding) const {
    const Contract& contract = group_.contract;
    const Launch& launch = problem.launch();
    const Placement& placement = problem.placement();
    Run run{.outcomes = std::vector<emulator::Outcome>(programs_.size())};
    for (const Step& step : stepsOf(contract, launch)) {
        if (!step.kernel) {
            runOnHost(*step.when, problem, memory);
            continue;
        }
        const toolchain::Kernel& kernel = *group_.kernels[*step.kernel];
        const bool isMain = !step.when;
        const bool onlyBegins = launch.scope == Scope::Beginning;
        if (onlyBegins && !isMain) {
            continue;
        }
        // So many steps would take each wave through all of the code, if it had no loop to stay in.
        const std::uint64_t stepLimit =
            onlyBegins ? wavesOf(programs_.front(), kernel) * kernel.listing.size() : stepLimitOf(problem, kernel);
        emulator::Dispatch dispatch{.workgroups = isMain ? mainGrid(contract, launch) : followUpGrid(contract, launch),
                                    .workgroupSize = {kernel.metadata->maxWorkgroupSize, 1, 1},
                                    .kernargAddress = isMain ? placement.arguments : placement.followUpArguments,
                                    .firmwarePreloads = launch.firmwarePreloads,
                                    .stepLimit = stepLimit,
                                    .stopAtFirstFinding = stopAtFirstFinding};
        dispatch.policy = {.workarounds = contract.strict ? rules::Strictness::EveryWorkaround : rules::Strictness::Any,
                           .requiresAlignedLds = contract.strict,
                           .trustsColdCaches = contract.isTensileLites};
        dispatch.interleaving = launch.interleaving;
        const Excerpt& excerpt = problem.excerpt();
        dispatch.only =
            isMain ? excerpt.workgroups : (step.when == When::Before ? excerpt.touchedTiles : excerpt.finishedTiles);
        emulator::Outcome& outcome = run.outcomes[*step.kernel] = programs_[*step.kernel].run(dispatch, memory);
        if (onlyBegins && outcome.steps >= stepLimit) {
            std::erase_if(outcome.findings,
                          [](const auto& found) { return found.kind == emulator::FindingKind::NoProgress; });
        }
        run.findings.insert(run.findings.end(), outcome.findings.begin(), outcome.findings.end());
        if (!outcome.completed || (stopAtFirstFinding && !outcome.passed())) {
            run.completed = false;
            break;
        }
    }
    return run;
}

/// Runs again with the element locked: the emulator then names the store that writes it.
void Launcher::blameStore(const DeviceProblem& problem, const Run& run, const Element& wrong, Finding& finding) const {
    emulator::DeviceMemory memory = problem.upload(wrong);
    const std::vector<emulator::Finding> findings = runAll(problem, memory, false).findings;
    // Of several kernels that store it, the last has the last word.
    for (const emulator::Finding& found : std::views::reverse(findings)) {
        const auto isSame = [&](const emulator::Finding& earlier) {
            return earlier.kind == found.kind && earlier.site.address == found.site.address;
        };
        if (found.kind == emulator::FindingKind::OutOfBounds && std::ranges::none_of(run.findings, isSame)) {
            copyPlace(found, finding);
            return;
        }
    }
}

LaunchOutcome Launcher::run(const Launch& launch, bool stopAtFirstFinding) const {
    const DeviceProblem problem(group_.contract, launch);
    emulator::DeviceMemory memory = problem.upload();
    Run run = runAll(problem, memory, stopAtFirstFinding);

    LaunchOutcome outcome{.notes = notesOn(problem)};
    for (const emulator::Finding& found : run.findings) {
        outcome.findings.push_back(
            {.kind = std::string(nameOf(found.kind)), .message = found.message, .count = found.count});
        copyPlace(found, outcome.findings.back());
    }
    if (launch.scope == Scope::Beginning) {
        if (auto early =
                checkStillSumming(problem, run.outcomes.front(), wavesOf(programs_.front(), *group_.kernels.front()))) {
            outcome.findings.push_back(std::move(*early));
        }
    } else if (run.completed) {
        for (Mismatch& mismatch : compare(problem, memory)) {
            if (mismatch.wrong && !stopAtFirstFinding) {
                blameStore(problem, run, *mismatch.wrong, mismatch.finding);
            }
            mismatch.finding.inputs = mismatch.wrong ? "; " + describeTerms(problem, *mismatch.wrong) : "";
            outcome.findings.push_back(std::move(mismatch.finding));
        }
    }
    // The few workgroups of an excerpt are chosen by the order, so another order is the cause of whatever else shows.
    if (group_.contract.strict && (outcome.findings.empty() || launch.scope == Scope::LastTiles)) {
        if (auto disorder = checkWorkOrder(group_.contract, launch, problem.placement(), run.outcomes.front())) {
            outcome.findings.insert(outcome.findings.begin(), std::move(*disorder));
        }
    }
    for (Finding& finding : outcome.findings) {
        finding.launch = launch.name;
        finding.inputs.insert(0, describeLaunch(problem));
    }
    for (emulator::Outcome& each : run.outcomes) {
        outcome.executed.push_back(std::move(each.executed));
    }
    return outcome;
}

bool Launcher::emulate(const DeviceProblem& problem, emulator::DeviceMemory& memory) const {
    return runAll(problem, memory, false).findings.empty();
}

const emulator::Program* Launcher::programOf(const toolchain::Kernel& kernel) const {
    const auto found = std::ranges::find(group_.kernels, &kernel);
    return found == group_.kernels.end() ? nullptr : &programs_[found - group_.kernels.begin()];
}

bool Launcher::isPadding(std::size_t kernel, std::size_t index) const {
    const isa::KernelImage& image = programs_[kernel].image();
    if (!programs_[kernel].preloadsKernargs()) {
        return false;
    }
    for (; index < image.listing.size() && image.listing[index].text == "s_nop 0"; ++index) {
        if (image.listing[index].address + image.listing[index].size == image.entry + isa::preloadPrologueBytes) {
            return true;
        }
    }
    return false;
}

} // namespace kernelpin::verify

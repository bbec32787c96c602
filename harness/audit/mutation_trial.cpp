#include "harness/audit/mutation_trial.hpp"

#include "harness/record/record.hpp"
#include "harness/rules/finding_kind.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/parallel.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::audit {
namespace {

constexpr std::size_t roundSize = 256;
constexpr unsigned maxDraws = 50;

/// One of the faults asked for. It keeps its kind however often it is drawn.
struct Slot {
    std::size_t index = 0;
    FaultKind kind = FaultKind::DropInstruction;
    unsigned draws = 0;
    std::optional<Trial> trial;
};

void draw(Slot& slot, std::span<const toolchain::Source> kernels, std::uint64_t seed) {
    slot.trial.reset();
    while (!slot.trial && slot.draws < maxDraws) {
        const std::string label = fmt::format("{} {}", slot.index, slot.draws++);
        const std::size_t kernel = support::hash64("kernel " + label, seed) % kernels.size();
        if (auto mutant = seedFault(kernels[kernel].content, slot.kind, support::hash64("site " + label, seed))) {
            slot.trial = Trial{.kernel = kernel, .mutant = std::move(*mutant)};
        }
    }
}

/// A missing wait for LDS or memory names a byte, which only a launch can know.
bool showsEarlyUse(const run::Finding& finding) {
    const bool isOfBytes = finding.message.find("byte") != std::string::npos;
    return !finding.launch.empty() && (finding.kind == nameOf(rules::FindingKind::Hazard) ||
                                       (finding.kind == nameOf(rules::FindingKind::MissingWait) && !isOfBytes));
}

/// Of a file's kernels, the one that the fault shows in. An output with no expectation must be what it was.
run::KernelResult resultOf(const verify::SourceResult& mutant, const verify::SourceResult& original) {
    for (const run::KernelResult& result : mutant.kernels) {
        if (result.verdict != run::Verdict::Passed) {
            return result;
        }
    }
    const auto unheldOutputsOf = [](const verify::SourceResult& source) {
        std::string digests;
        for (const run::KernelResult& result : source.kernels) {
            for (const run::PinnedLaunch& launch : result.pins) {
                for (const run::PinnedOutput& output : launch.outputs) {
                    digests += output.isCompared ? "" : output.digest;
                }
            }
        }
        return digests;
    };
    return unheldOutputsOf(mutant) == unheldOutputsOf(original)
               ? mutant.kernels.front()
               : run::KernelResult{.verdict = run::Verdict::Failed, .findings = {{.kind = "results-differ"}}};
}

void judge(Trial& trial, const run::KernelResult& result, const toolchain::Source& original) {
    const record::Record before = record::recordAssembly(original.content);
    const record::Record after = record::recordAssembly(trial.mutant.assembly);
    const auto changes = [&](std::string record::Record::* digest) {
        return before.digests(digest) != after.digests(digest);
    };
    trial.changesOpcodeDigest = changes(&record::Record::opcodeDigest);
    trial.changesCodeDigest = changes(&record::Record::codeDigest);
    trial.isCaughtStatically = std::ranges::any_of(result.findings, &run::Finding::isStatic);
    trial.isEarlyUse = isa::opcodeOf(trial.mutant.before).is(isa::trait::wait | isa::trait::nop) &&
                       std::ranges::any_of(result.findings, showsEarlyUse);
    if (result.verdict != run::Verdict::Passed) {
        trial.finding = result.findings.empty() ? nameOf(result.verdict) : result.findings.front().kind;
        trial.mutant.assembly = std::string();
        trial.mutant.assembly.shrink_to_fit();
    }
}

/// Draws and judges the slots. Returns those whose mutants did not assemble.
std::vector<Slot*> runRound(std::vector<Slot*> slots, std::span<const toolchain::Source> kernels,
                            std::span<const verify::SourceResult> originals, std::uint64_t seed,
                            const verify::Options& options) {
    support::parallelFor(slots.size(), options.jobs, [&](std::size_t index) { draw(*slots[index], kernels, seed); });
    std::erase_if(slots, [](const Slot* slot) { return !slot->trial; });
    std::vector<toolchain::Source> mutants;
    mutants.reserve(slots.size());
    for (const Slot* slot : slots) {
        mutants.emplace_back(kernels[slot->trial->kernel]).content = slot->trial->mutant.assembly;
    }
    const auto results = verify::verifySources(mutants, options);
    support::parallelFor(slots.size(), options.jobs, [&](std::size_t index) {
        if (results[index].kernels.front().verdict != run::Verdict::Unreadable) {
            Trial& trial = *slots[index]->trial;
            judge(trial, resultOf(results[index], originals[trial.kernel]), kernels[trial.kernel]);
            slots[index] = nullptr;
        }
    });
    std::erase(slots, nullptr);
    return slots;
}

} // namespace

TrialResults runTrials(std::span<const toolchain::Source> kernels, std::span<const verify::SourceResult> originals,
                       std::span<const FaultKind> kinds, std::size_t count, std::uint64_t seed,
                       const verify::Options& options) {
    const verify::Options mutantOptions{.llvm = options.llvm,
                                        .jobs = options.jobs,
                                        .stopAtFirstFinding = true,
                                        .target = options.target,
                                        .launchFile = options.launchFile};
    std::vector<Slot> slots(kernels.empty() ? 0 : count);
    std::vector<Slot*> open;
    for (std::size_t started = 0; started < slots.size() || !open.empty();) {
        for (; started < slots.size() && open.size() < roundSize; ++started) {
            slots[started] = {started, kinds[started % kinds.size()]};
            open.push_back(&slots[started]);
        }
        open = runRound(std::move(open), kernels, originals, seed, mutantOptions);
        if (options.progress) {
            options.progress(started - open.size(), count);
        }
    }

    TrialResults results;
    for (Slot& slot : slots) {
        results.redrawn += slot.draws - (slot.trial ? 1 : 0);
        if (slot.trial) {
            results.trials.push_back(std::move(*slot.trial));
        }
    }
    return results;
}

} // namespace kernelpin::audit

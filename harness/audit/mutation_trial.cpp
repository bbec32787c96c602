#include "harness/audit/mutation_trial.hpp"

#include "harness/audit/step_limits.hpp"
#include "harness/gate/known_findings.hpp"
#include "harness/record/record.hpp"
#include "harness/rules/finding_kind.hpp"
#include "harness/run/launcher.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <fmt/core.h>
#include <map>
#include <utility>

namespace kernelpin::audit {
namespace {

constexpr std::size_t roundSize = 256;
constexpr unsigned maxRefusals = 50;

/// A kind of fault, and the subjects that may have a place for it. At least one has.
struct Share {
    FaultKind kind = FaultKind::DropInstruction;
    std::vector<std::size_t> subjects;
    /// For each of those, once a draw has shown it. To search every GEMM for every kind beforehand would be slow.
    mutable std::vector<std::atomic<bool>> lacksPlace;
};

std::vector<Share> sharesOf(const Originals& originals, std::span<const FaultKind> kinds, unsigned jobs) {
    const std::span<const Subject> subjects = originals.subjects;
    std::vector<std::vector<FaultKind>> placed(subjects.size());
    support::parallelFor(subjects.size(), jobs, [&](std::size_t subject) {
        const auto& routine = subjects[subject].routine;
        placed[subject] = routine ? kindsWithAPlace(*routine, kinds) : std::vector(kinds.begin(), kinds.end());
    });
    std::vector<Share> shares;
    for (const FaultKind kind : kinds) {
        Share& share = shares.emplace_back(kind);
        for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
            if (std::ranges::count(placed[subject], kind) != 0) {
                share.subjects.push_back(subject);
            }
        }
        share.lacksPlace = std::vector<std::atomic<bool>>(share.subjects.size());
    }
    std::erase_if(shares, [&](const Share& share) {
        return std::ranges::none_of(share.subjects, [&](std::size_t index) {
            const Subject& subject = subjects[index];
            return subject.routine.has_value() ||
                   seedFault(originals.sources[subject.source].content, share.kind, 0).has_value();
        });
    });
    return shares;
}

/// One of the faults asked for. It keeps its kind however often it is drawn.
struct Slot {
    std::size_t index = 0;
    const Share* share = nullptr;
    unsigned draws = 0;
    unsigned refusals = 0;
    std::optional<Trial> trial;
};

void draw(Slot& slot, const Originals& originals, std::uint64_t seed) {
    slot.refusals += slot.trial ? 1 : 0;
    slot.trial.reset();
    const Share& share = *slot.share;
    while (!slot.trial && slot.refusals < maxRefusals) {
        const std::string label = fmt::format("{} {}", slot.index, slot.draws++);
        const std::size_t choice = support::hash64("kernel " + label, seed) % share.subjects.size();
        if (share.lacksPlace[choice]) {
            continue;
        }
        const std::size_t subject = share.subjects[choice];
        const auto& [source, routine] = originals.subjects[subject];
        const std::uint64_t siteSeed = support::hash64("site " + label, seed);
        if (auto mutant = routine ? seedFault(*routine, share.kind, siteSeed)
                                  : seedFault(originals.sources[source].content, share.kind, siteSeed)) {
            slot.trial = Trial{.subject = subject, .mutant = std::move(*mutant)};
        } else {
            share.lacksPlace[choice] = true;
        }
    }
}

/// A missing wait for LDS or memory names a byte, which only a launch can know.
bool showsEarlyUse(const run::Finding& finding) {
    const bool isOfBytes = finding.message.find("byte") != std::string::npos;
    return !finding.launch.empty() && (finding.kind == nameOf(rules::FindingKind::Hazard) ||
                                       (finding.kind == nameOf(rules::FindingKind::MissingWait) && !isOfBytes));
}

/// Those that `check` would report against a baseline of the original.
std::vector<run::Finding> newFindingsOf(const run::KernelResult& result, const Original& original) {
    const auto known = original.findings.find(result.kernel);
    if (known == original.findings.end()) {
        return result.findings;
    }
    std::vector<run::Finding> findings;
    for (auto& [key, excess] : gate::findNew(result, known->second)) {
        std::ranges::move(excess.findings, std::back_inserter(findings));
    }
    return findings;
}

/// Of a file's kernels, the one that the fault shows in. An output with no expectation must be what it was.
run::KernelResult resultOf(Trial& trial, verify::SourceResult mutant, const Original& original) {
    const auto digestsOf = [](const run::KernelResult& result, bool withCompared) {
        std::string digests;
        for (const run::PinnedLaunch& launch : result.pins) {
            for (const run::PinnedOutput& output : launch.outputs) {
                digests += output.isCompared && !withCompared ? "" : output.digest;
            }
        }
        return digests;
    };
    for (run::KernelResult& result : mutant.kernels) {
        const auto before = std::ranges::find(original.result.kernels, result.kernel, &run::KernelResult::kernel);
        const bool isKnown = before != original.result.kernels.end();
        result.findings = newFindingsOf(result, original);
        if (isKnown && !before->wasExecuted()) { // That says nothing of the fault.
            result.reason.clear();
        }
        run::settleVerdict(result);
        if (result.verdict != run::Verdict::Passed) {
            return result;
        }
        if (isKnown && digestsOf(result, false) != digestsOf(*before, false)) {
            return {.verdict = run::Verdict::Failed, .findings = {{.kind = "results-differ"}}};
        }
        if (isKnown && !result.pins.empty()) {
            trial.changesOutputs = trial.changesOutputs == true || digestsOf(result, true) != digestsOf(*before, true);
        }
    }
    return mutant.kernels.front();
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

/// The one kernel of its file that a fault can show in. Empty if it may be any, or there is only one.
std::string onlyKernelOf(const Subject& subject, const Originals& originals) {
    const bool isOneOfSeveral =
        subject.routine && subject.routine->isKernel && originals.studied[subject.source].result.kernels.size() > 1;
    return isOneOfSeveral ? std::string(subject.routine->name) : "";
}

/// Runs first the launches that reach the fault, and stops at the first new finding.
verify::SourceResult verifyAlone(const toolchain::Source& mutant, std::size_t line, const Original& original,
                                 verify::Options options) {
    std::size_t lookedAt = 0;
    const run::Search search{original.launchesThatRun(line), [&](const run::KernelResult& result) {
                                 std::size_t found = 0;
                                 for (const run::Finding& finding : result.findings) {
                                     found += finding.isStatic ? 1 : finding.sightings.size();
                                 }
                                 const bool hasMore = std::exchange(lookedAt, found) != found || result.launches == 0;
                                 return !original.findings.empty() && hasMore &&
                                        !newFindingsOf(result, original).empty();
                             }};
    options.jobs = 1;
    options.search = &search;
    options.stopAtFirstFinding = original.findings.empty();
    return std::move(verify::verifySources({&mutant, 1}, options).front());
}

/// Draws and judges the slots. Returns those whose mutants did not assemble.
std::vector<Slot*> runRound(std::span<Slot* const> slots, const Originals& originals, std::uint64_t seed,
                            verify::Options options) {
    support::parallelFor(slots.size(), options.jobs, [&](std::size_t index) { draw(*slots[index], originals, seed); });
    const auto subjectOf = [&](const Slot* slot) -> const Subject& { return originals.subjects[slot->trial->subject]; };
    // Mutants share the runs of LLVM, unless their launches are worth more than that.
    std::map<std::pair<std::string, bool>, std::vector<Slot*>> byKernel;
    for (Slot* const slot : slots) {
        if (slot->trial) {
            const Original& original = originals.studied[subjectOf(slot).source];
            const bool goesAlone = !original.findings.empty() || (!original.launches.empty() && !options.launchFile);
            byKernel[{onlyKernelOf(subjectOf(slot), originals), goesAlone}].push_back(slot);
        }
    }
    std::vector<Slot*> refused;
    for (auto& entry : byKernel) {
        options.kernel = entry.first.first;
        const bool goesAlone = entry.first.second;
        std::vector<Slot*>& group = entry.second;
        std::vector<toolchain::Source> mutants;
        mutants.reserve(group.size());
        for (const Slot* slot : group) {
            mutants.emplace_back(originals.sources[subjectOf(slot).source]).content = slot->trial->mutant.assembly;
        }
        auto results = goesAlone ? std::vector<verify::SourceResult>() : verify::verifySources(mutants, options);
        support::parallelFor(group.size(), options.jobs, [&](std::size_t index) {
            Trial& trial = *group[index]->trial;
            const std::size_t source = subjectOf(group[index]).source;
            const Original& original = originals.studied[source];
            verify::SourceResult result = goesAlone ? verifyAlone(mutants[index], trial.mutant.line, original, options)
                                                    : std::move(results[index]);
            if (result.kernels.front().verdict != run::Verdict::Unreadable) {
                judge(trial, resultOf(trial, std::move(result), original), originals.sources[source]);
                group[index] = nullptr;
            }
        });
        std::ranges::copy_if(group, std::back_inserter(refused), [](const Slot* slot) { return slot != nullptr; });
    }
    return refused;
}

/// Finds the survivors whose line no launch reaches. Of the GEMMs that describe themselves, only their sources run
/// again, since no cache holds this.
void markUnreached(std::span<Trial> trials, const Originals& originals, verify::Options options) {
    std::map<std::size_t, std::vector<Trial*>> bySource;
    for (Trial& trial : trials) {
        if (trial.isCaughtByVerification() || trial.changesOutputs == true) {
            continue;
        }
        const std::size_t source = originals.subjects[trial.subject].source;
        if (const Original& original = originals.studied[source]; original.launches.empty()) {
            bySource[source].push_back(&trial);
        } else {
            trial.hasRun = !original.launchesThatRun(trial.mutant.line).empty();
        }
    }
    std::erase_if(bySource, [&](const auto& entry) {
        return std::ranges::all_of(originals.studied[entry.first].result.kernels, [](const run::KernelResult& result) {
            return result.instructionsRun == result.instructions;
        });
    });
    std::vector<toolchain::Source> sources;
    sources.reserve(bySource.size());
    for (const auto& [source, survivors] : bySource) {
        sources.push_back(originals.sources[source]);
    }
    options.listNotRun = true;
    options.progress = nullptr;
    const std::vector<verify::SourceResult> results = verify::verifySources(sources, options);
    auto result = results.begin();
    for (const auto& [source, survivors] : bySource) {
        for (Trial* const trial : survivors) {
            const auto missesIt = [&](const run::KernelResult& kernel) {
                return std::ranges::count(kernel.notRun, trial->mutant.line, &run::Blame::line) != 0;
            };
            trial->hasRun = std::ranges::none_of(result->kernels, missesIt);
        }
        ++result;
    }
}

} // namespace

std::vector<Subject> subjectsOf(std::span<const toolchain::Source> sources, std::size_t source,
                                std::string_view target) {
    const std::string_view assembly = sources[source].content;
    std::vector<Subject> subjects;
    if (!describesItself(assembly)) {
        for (Routine& routine : routinesOf(assembly, target)) {
            subjects.push_back({source, std::move(routine)});
        }
    }
    return subjects.empty() ? std::vector<Subject>{{source}} : subjects;
}

TrialResults runTrials(const Originals& originals, std::span<const FaultKind> kinds, std::size_t count,
                       std::uint64_t seed, const verify::Options& options) {
    verify::Options mutantOptions = options;
    mutantOptions.progress = nullptr;
    mutantOptions.stopAtFirstFinding =
        std::ranges::all_of(originals.studied, [](const Original& each) { return each.findings.empty(); });
    mutantOptions.launchFile = withTightStepLimits(originals.sources, mutantOptions);
    mutantOptions.stopAtFirstFinding = true;
    mutantOptions.cache.clear();
    const std::vector<Share> shares = sharesOf(originals, kinds, options.jobs);
    std::vector<Slot> slots(shares.empty() ? 0 : count);
    std::vector<Slot*> open;
    for (std::size_t started = 0; started < slots.size() || !open.empty();) {
        for (; started < slots.size() && open.size() < roundSize; ++started) {
            slots[started] = {started, &shares[started % shares.size()]};
            open.push_back(&slots[started]);
        }
        open = runRound(open, originals, seed, mutantOptions);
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
    markUnreached(results.trials, originals, options);
    return results;
}

} // namespace kernelpin::audit

#include "harness/gate/check.hpp"

#include "harness/corpus/case.hpp"
#include "harness/gate/orphans.hpp"
#include "harness/gate/standing.hpp"
#include "harness/report/across_cases.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/parallel.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <utility>

namespace kernelpin::gate {
namespace fs = std::filesystem;
namespace {

using baseline::Saved;
using baseline::Store;
using report::CaseReport;
using report::ProblemKind;

/// A case with its baseline. An orphan has no fresh side, and a new case no saved one.
struct Pairing {
    std::optional<FreshCase> fresh;
    Saved saved;
};

bool isChosen(const Options& options, std::string_view id, std::string_view target) {
    return corpus::matchesFilters(id, options.filters) &&
           (options.arch.empty() || target.empty() || isa::runsOn(target, options.arch));
}

bool isChosen(const Options& options, const Saved& orphan) {
    return orphan.baseline ? isChosen(options, orphan.baseline->id, orphan.baseline->target) : options.filters.empty();
}

/// The commonest reasons, so that an empty case shows its real cause.
std::string describeEmptyCase(const baseline::Baseline& baseline) {
    constexpr std::size_t reasonsShown = 3;
    std::multimap<int, std::string_view, std::greater<>> ranked;
    for (const auto& [diagnostic, count] : baseline.diagnostics) {
        ranked.emplace(count, diagnostic.message);
    }
    std::string text = "no kernel came out. If that is the point of the case, declare `ExpectRejection: true`; "
                       "otherwise --allow-empty pins it as it is.";
    std::size_t shown = 0;
    for (auto reason = ranked.begin(); reason != ranked.end() && shown++ < reasonsShown; ++reason) {
        text += fmt::format("\n{} x {}", reason->first, reason->second);
    }
    return text;
}

void checkKernelCount(FreshCase& fresh, const Saved& saved, const Options& options) {
    const std::size_t count = fresh.baseline.kernelCount();
    fresh.report.kernels.total = count;
    if (count != 0 && fresh.expectsRejection) {
        fresh.addProblem(ProblemKind::UnexpectedKernels,
                         fmt::format("it declares ExpectRejection, but gives {}", report::counted(count, "kernel")));
    } else if (count == 0 && !fresh.expectsRejection && fresh.report.problems.empty()) {
        fresh.baseline.allowsEmpty = options.allowsEmpty || (saved.baseline && saved.baseline->allowsEmpty);
        if (!fresh.baseline.allowsEmpty || fresh.expectsFailure) {
            fresh.addProblem(ProblemKind::NoKernels, describeEmptyCase(fresh.baseline));
        }
    }
}

/// An `xfail` case has no baseline: what is known to be wrong is not worth pinning.
void judgeExpectedFailure(CaseReport& result, const Options& options) {
    for (const report::Problem& problem : result.problems) {
        result.notes.push_back("fails as expected: " + problem.message.substr(0, problem.message.find('\n')));
    }
    result.kernels.withNewFindings = 0;
    if (std::exchange(result.problems, {}).empty()) {
        result.problems.push_back({ProblemKind::UnexpectedPass,
                                   options.skipsVerification
                                       ? "it is marked xfail, but with --no-verify nothing fails"
                                       : "it is marked xfail, but passes; remove the mark, then accept the case"});
    }
    result.failsAsExpected = result.problems.empty();
}

report::Problem problemWith(const Saved& saved, bool isOrphan) {
    if (saved.isNewerFormat) {
        return {ProblemKind::Unreadable, saved.error};
    }
    if (isOrphan) {
        return {ProblemKind::Unreadable, saved.error + "\nNo case has this file. Delete it, or move it elsewhere."};
    }
    return {ProblemKind::DamagedBaseline,
            saved.error + "\nDo not mend it by hand: `accept` writes it anew from the generator."};
}

class Checker {
public:
    explicit Checker(const Options& options)
        : options_(options), source_(sourceFor(options)), store_(options.baselines) {}

    Run run() {
        run_.report = {.command = "check",
                       .level = options_.level,
                       .verifies = !options_.skipsVerification,
                       .shard = options_.shard};
        // A selection file leaves cases out on purpose. Another generator has the one target that it is asked for.
        const bool knowsAllCases = source_->origin() == baseline::Origin::Kernels || fs::is_directory(options_.corpus);
        const bool limitsTargets = !options_.arch.empty() && source_->origin() == baseline::Origin::Corpus;
        run_.isComplete = knowsAllCases && !limitsTargets && options_.filters.empty() && options_.shard.count == 1;

        const std::vector<CaseName> names = source_->names();
        std::vector<Saved> orphans =
            knowsAllCases ? findOrphans(store_, *source_, names, options_) : std::vector<Saved>();
        const auto unchosen =
            std::ranges::stable_partition(orphans, [&](const Saved& each) { return isChosen(options_, each); });
        const auto chosenEnd = unchosen.begin();
        orphanKeepsAssembly_ = std::any_of(orphans.begin(), chosenEnd, [&](const Saved& each) {
            return each.baseline && store_.keepsAssembly(each.baseline->id);
        });
        makeCases(names, source_->origin() == baseline::Origin::Kernels && chosenEnd != orphans.begin());
        if (options_.shard.index == 1) {
            addOrphans({std::move_iterator(orphans.begin()), std::move_iterator(chosenEnd)});
            orphans.erase(orphans.begin(), chosenEnd);
        }
        warnOfUnusedEntries();
        judgeAll();
        judgeAcrossCases(options_.saves ? bystanders(names, orphans) : std::vector<CaseReport>());
        return std::move(run_);
    }

private:
    /// If files may have moved, the first shard takes those with no baseline, since it has the orphans.
    void makeCases(const std::vector<CaseName>& names, bool mayHaveMoved) {
        std::vector<Request> requests;
        std::string selection =
            fmt::format("{} {}\n", options_.arch, options_.sample ? std::to_string(*options_.sample) : "");
        std::size_t chosen = 0;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (!isChosen(options_, names[i].id, names[i].target)) {
                continue;
            }
            const bool goesFirst = mayHaveMoved && !fs::exists(store_.pathOf(names[i].id));
            selection += names[i].id + (goesFirst ? " first\n" : "\n");
            if ((goesFirst ? 0 : chosen % options_.shard.count) + 1 == options_.shard.index) {
                requests.push_back({.index = i});
            }
            ++chosen;
        }
        std::vector<Saved> saved(requests.size());
        support::parallelFor(requests.size(), options_.jobs, [&](std::size_t i) {
            const std::string& id = names[requests[i].index].id;
            saved[i] = Store::read(store_.pathOf(id));
            if (saved[i].baseline) {
                requests[i].savedSample = saved[i].baseline->sample;
                requests[i].savedTarget = saved[i].baseline->target;
            }
            requests[i].keepsAssembly =
                options_.keepsAssembly || store_.keepsAssembly(id) || (orphanKeepsAssembly_ && !saved[i].baseline);
        });
        run_.report.selection = support::hexDigest(selection);

        std::vector<FreshCase> fresh = source_->make(requests);
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            // A file stays in the run for the target that it was pinned on, whatever it is built for now.
            if (isChosen(options_, fresh[i].baseline.id, fresh[i].baseline.target) ||
                isa::runsOn(requests[i].savedTarget, options_.arch) || !saved[i].error.empty()) {
                pairings_.push_back({std::move(fresh[i]), std::move(saved[i])});
            } else {
                run_.isComplete = false;
            }
        }
        if (chosen == 0 || (pairings_.empty() && options_.shard.count == 1)) {
            run_.report.errors.push_back(names.empty()
                                             ? "there are no cases"
                                             : fmt::format("the filters and --arch choose none of the {}, such as {}",
                                                           report::counted(names.size(), "case"), names.front().id));
        }
        for (const std::string& filter : options_.filters) {
            const auto isMatch = [&](const CaseName& name) { return corpus::matchesFilters(name.id, {&filter, 1}); };
            if (chosen != 0 && std::ranges::none_of(names, isMatch)) {
                run_.report.errors.push_back(fmt::format("the filter '{}' chooses no case", filter));
            }
        }
    }

    /// What `accept` must know of the cases that it leaves out: the orphans, and the present kernels of each case that
    /// has pinned the name of a kernel that changed.
    std::vector<CaseReport> bystanders(const std::vector<CaseName>& names, std::span<const Saved> orphans) const {
        std::vector<CaseReport> others;
        for (const Saved& orphan : orphans) {
            if (orphan.baseline) {
                others.push_back({.id = orphan.baseline->id, .roster = rosterOfOrphan(*orphan.baseline, options_)});
            }
        }
        std::set<std::string_view> inRun;
        std::set<std::pair<std::string_view, std::string_view>> changed;
        for (const CaseReport& each : run_.report.cases) {
            inRun.insert(each.id);
            for (const corpus::NamedKernel& kernel :
                 each.passed() ? std::span<const corpus::NamedKernel>() : each.roster.names) {
                changed.emplace(kernel.target, kernel.name);
            }
        }
        std::vector<Request> requests;
        for (std::size_t i = 0; i < names.size() && !changed.empty(); ++i) {
            const Saved saved = inRun.contains(names[i].id) ? Saved() : Store::read(store_.pathOf(names[i].id));
            if (saved.baseline && std::ranges::any_of(saved.baseline->entries, [&](const baseline::Entry& entry) {
                    return entry.kernel && changed.contains({saved.baseline->target, entry.kernel->name});
                })) {
                requests.push_back({.index = i, .savedSample = saved.baseline->sample});
            }
        }
        if (!requests.empty()) {
            Options unverified = options_;
            unverified.skipsVerification = true;
            unverified.sample.reset();
            unverified.warn = [](const std::string&) {};
            for (FreshCase& fresh : sourceFor(unverified)->make(requests)) {
                others.push_back({.id = fresh.baseline.id, .roster = std::move(fresh.report.roster)});
            }
        }
        return others;
    }

    void judgeAcrossCases(std::vector<CaseReport> others) {
        std::vector<CaseReport>& cases = run_.report.cases;
        const std::size_t count = cases.size();
        std::ranges::move(others, std::back_inserter(cases));
        report::judgeAcrossCases(cases);
        cases.resize(count);
        if (options_.shard.count == 1) {
            report::noteReusedNames(cases);
        }
    }

    /// An orphan whose kernel file has only moved becomes that file's baseline.
    void addOrphans(std::vector<Saved> orphans) {
        std::vector<Saved*> readable;
        std::vector<const baseline::Baseline*> removed;
        for (Saved& orphan : orphans) {
            if (orphan.baseline) {
                readable.push_back(&orphan);
                removed.push_back(&*orphan.baseline);
            }
        }
        std::vector<Pairing*> unpinned;
        std::vector<const baseline::Baseline*> added;
        for (Pairing& pairing : pairings_) {
            if (!pairing.saved.baseline && pairing.saved.error.empty()) {
                unpinned.push_back(&pairing);
                added.push_back(&pairing.fresh->baseline);
            }
        }
        const auto moves = baseline::findMovedFiles(removed, added);
        for (std::size_t i = 0; i < moves.size(); ++i) {
            if (moves[i]) {
                unpinned[i]->saved = std::exchange(*readable[*moves[i]], {});
            }
        }
        for (Saved& orphan : orphans) {
            if (!orphan.path.empty()) {
                pairings_.push_back({std::nullopt, std::move(orphan)});
            }
        }
    }

    void warnOfUnusedEntries() const {
        if (!options_.launchFile || !run_.isComplete || options_.skipsVerification) {
            return;
        }
        run::EntryUse entries(options_.launchFile.get());
        for (const Pairing& pairing : pairings_) {
            if (pairing.fresh) {
                for (const auto& [name, outcome] : pairing.fresh->outcomes) {
                    entries.add(outcome.result.kernel, {outcome.path, pairing.fresh->baseline.id});
                }
            }
        }
        std::ranges::for_each(entries.unused(), options_.warn);
    }

    std::string idOf(const Pairing& pairing) const {
        return pairing.fresh            ? pairing.fresh->baseline.id
               : pairing.saved.baseline ? pairing.saved.baseline->id
                                        : pairing.saved.path.lexically_relative(options_.baselines).generic_string();
    }

    void judgeAll() {
        std::ranges::stable_sort(pairings_, {}, [&](const Pairing& pairing) { return idOf(pairing); });
        std::vector<CaseReport>& cases = run_.report.cases;
        cases.resize(pairings_.size());
        run_.updates.resize(pairings_.size());
        support::parallelFor(pairings_.size(), options_.jobs, [&](std::size_t i) {
            const std::string id = idOf(pairings_[i]);
            cases[i] = pairings_[i].fresh ? judge(*pairings_[i].fresh, pairings_[i].saved, run_.updates[i])
                                          : judgeOrphan(pairings_[i].saved, run_.updates[i]);
            cases[i].id = id;
        });
        std::size_t changes = 0;
        for (const CaseReport& each : cases) {
            changes += each.changes.size();
        }
        support::parallelFor(cases.size(), options_.jobs, [&](std::size_t i) {
            if (!cases[i].changes.empty() && !run_.updates[i].assembly.empty()) {
                const std::optional<baseline::Baseline>& saved = pairings_[i].saved.baseline;
                baseline::addInstructionDiffs(cases[i].changes, store_.readAssembly(saved ? saved->id : cases[i].id),
                                              run_.updates[i].assembly, diffRowsFor(changes));
            }
        });
    }

    CaseReport judge(FreshCase& fresh, const Saved& saved, Update& update) const {
        checkKernelCount(fresh, saved, options_);
        const bool gaveNothing = fresh.baseline.entries.empty() && !fresh.report.problems.empty();
        const Saved nothing;
        const bool standsElsewhere =
            judgeStanding(fresh, fresh.expectsFailure || gaveNothing ? nothing : saved, options_);
        // At the level of opcodes, a case passes with changes that writing it would take in unseen.
        update.isCheckedFurther =
            standsElsewhere && !options_.skipsVerification && options_.level == baseline::Level::Code;
        CaseReport result = std::move(fresh.report);
        std::ranges::stable_partition(result.problems,
                                      [](const report::Problem& each) { return each.finding.has_value(); });
        update.corpusCase = std::move(fresh.corpusCase);
        if (fresh.expectsFailure) {
            judgeExpectedFailure(result, options_);
            result.roster.arrived.clear();
            return result;
        }
        if (!saved.error.empty()) {
            result.problems.push_back(problemWith(saved, false));
        } else if (!gaveNothing || result.has(ProblemKind::NoKernels)) {
            result.changes =
                baseline::compare(saved.baseline ? &*saved.baseline : nullptr, &fresh.baseline, options_.level);
            if (!saved.baseline) {
                result.problems.push_back({ProblemKind::MissingBaseline, "there is no " + saved.path.string()});
            } else if (saved.baseline->format < baseline::formatVersion) {
                result.problems.push_back(
                    {ProblemKind::OutdatedBaseline,
                     fmt::format("format {} pins less than a kernel can get wrong; one `accept` upgrades {}",
                                 saved.baseline->format, saved.path.string())});
            }
        }
        if (saved.path != store_.pathOf(fresh.baseline.id)) {
            update.obsolete = saved.path;
        }
        if (saved.baseline) {
            fresh.baseline.reason = saved.baseline->reason;
        }
        update.baseline = std::move(fresh.baseline);
        update.assembly = std::move(fresh.assembly);
        return result;
    }

    CaseReport judgeOrphan(const Saved& saved, Update& update) const {
        if (!saved.baseline) {
            return {.problems = {problemWith(saved, true)}};
        }
        update.obsolete = saved.path;
        return {.problems = {{ProblemKind::OrphanedBaseline, saved.path.string() + " belongs to no case"}},
                .changes = baseline::compare(&*saved.baseline, nullptr, options_.level),
                .roster = rosterOfOrphan(*saved.baseline, options_)};
    }

    const Options& options_;
    std::unique_ptr<CaseSource> source_;
    Store store_;
    std::vector<Pairing> pairings_;
    bool orphanKeepsAssembly_ = false; ///< Then a new case keeps its own, since it may be that orphan under a new id.
    Run run_;
};

} // namespace

Run check(const Options& options) {
    return Checker(options).run();
}

void saveSnapshot(const Run& run, const fs::path& folder) {
    const Store store(folder);
    support::Drafts drafts(folder);
    for (const Update& update : run.updates) {
        if (update.baseline) {
            store.draftAssembly(update.baseline->id, update.assembly, drafts);
            store.draft(*update.baseline, drafts);
        }
    }
    drafts.publish();
    for (const Update& update : run.updates) {
        if (update.baseline) {
            store.removeAssemblyBut(update.baseline->id, update.assembly);
        }
    }
}

std::size_t diffRowsFor(std::size_t changes) {
    constexpr std::size_t rowsInAll = 150'000;
    constexpr std::size_t fewest = 30;
    constexpr std::size_t most = 5'000;
    return std::clamp(rowsInAll / std::max<std::size_t>(changes, 1), fewest, most);
}

} // namespace kernelpin::gate

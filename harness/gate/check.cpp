#include "harness/gate/check.hpp"

#include "harness/corpus/case.hpp"
#include "harness/report/summary.hpp"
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
           (options.arch.empty() || target.empty() || target == options.arch);
}

/// A corpus has cases for a sibling target only when `--arch` names it, so other runs leave its baselines alone.
bool isOfUnnamedSibling(const Options& options, const baseline::Baseline& saved) {
    const target::Target* target = target::findTarget(saved.target);
    return saved.origin == baseline::Origin::Corpus && options.arch.empty() && target != nullptr && target->isSibling();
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
    const auto isExcused = [](const report::Problem& problem) { return problem.kind != ProblemKind::NameCollision; };
    for (const report::Problem& problem : result.problems) {
        if (isExcused(problem)) {
            result.notes.push_back("fails as expected: " + problem.message.substr(0, problem.message.find('\n')));
        }
    }
    if (std::erase_if(result.problems, isExcused) == 0) {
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
        const bool knowsAllCases = source_->origin() != baseline::Origin::Corpus || fs::is_directory(options_.corpus);
        const bool limitsTargets = !options_.arch.empty() && source_->origin() != baseline::Origin::Generator;
        run_.isComplete = knowsAllCases && !limitsTargets && options_.filters.empty() && options_.shard.count == 1;

        const std::vector<CaseName> names = source_->names();
        std::vector<Saved> orphans = knowsAllCases ? findOrphans(names) : std::vector<Saved>();
        makeCases(names);
        if (options_.shard.index == 1) {
            addOrphans(std::move(orphans));
        }
        judgeAll();
        return std::move(run_);
    }

private:
    void makeCases(const std::vector<CaseName>& names) {
        std::vector<Request> requests;
        std::string selection;
        std::size_t chosen = 0;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (!isChosen(options_, names[i].id, names[i].target)) {
                continue;
            }
            selection += names[i].id + '\n';
            if (chosen++ % options_.shard.count + 1 == options_.shard.index) {
                requests.push_back({.index = i});
            }
        }
        std::vector<Saved> saved(requests.size());
        support::parallelFor(requests.size(), options_.jobs, [&](std::size_t i) {
            const std::string& id = names[requests[i].index].id;
            saved[i] = Store::read(store_.pathOf(id));
            requests[i].savedSample = saved[i].baseline ? saved[i].baseline->sample : std::nullopt;
            requests[i].keepsAssembly = options_.keepsAssembly || store_.keepsAssembly(id);
        });
        run_.report.selection = support::hexDigest(selection);

        std::vector<FreshCase> fresh = source_->make(requests);
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            if (isChosen(options_, fresh[i].baseline.id, fresh[i].baseline.target)) {
                pairings_.push_back({std::move(fresh[i]), std::move(saved[i])});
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

    std::vector<Saved> findOrphans(const std::vector<CaseName>& names) const {
        std::set<fs::path> expected;
        for (const CaseName& name : names) {
            expected.insert(store_.pathOf(name.id));
        }
        std::vector<Saved> orphans;
        for (const fs::path& path : store_.files()) {
            if (expected.contains(path)) {
                continue;
            }
            Saved saved = Store::read(path);
            const std::optional<baseline::Baseline>& found = saved.baseline;
            if (found ? found->origin == source_->origin() && isChosen(options_, found->id, found->target) &&
                            !isOfUnnamedSibling(options_, *found)
                      : options_.filters.empty()) {
                orphans.push_back(std::move(saved));
            }
        }
        return orphans;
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
                baseline::addInstructionDiffs(cases[i].changes, store_.readAssembly(cases[i].id),
                                              run_.updates[i].assembly, diffRowsFor(changes));
            }
        });
    }

    CaseReport judge(FreshCase& fresh, const Saved& saved, Update& update) const {
        checkKernelCount(fresh, saved, options_);
        CaseReport result = std::move(fresh.report);
        update.corpusCase = std::move(fresh.corpusCase);
        if (fresh.expectsFailure) {
            judgeExpectedFailure(result, options_);
            return result;
        }
        const bool gaveNothing = fresh.baseline.entries.empty() && !result.problems.empty();
        if (!saved.error.empty()) {
            result.problems.push_back(problemWith(saved, false));
        } else if (!gaveNothing || result.has(ProblemKind::NoKernels)) {
            result.changes =
                baseline::compare(saved.baseline ? &*saved.baseline : nullptr, &fresh.baseline, options_.level);
            if (!saved.baseline) {
                result.problems.push_back({ProblemKind::MissingBaseline, "there is no " + saved.path.string()});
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
                .changes = baseline::compare(&*saved.baseline, nullptr, options_.level)};
    }

    const Options& options_;
    std::unique_ptr<CaseSource> source_;
    Store store_;
    std::vector<Pairing> pairings_;
    Run run_;
};

} // namespace

Run check(const Options& options) {
    return Checker(options).run();
}

void saveSnapshot(const Run& run, const fs::path& folder) {
    const Store store(folder);
    for (const Update& update : run.updates) {
        if (update.baseline) {
            store.save(*update.baseline);
            store.saveAssembly(update.baseline->id, update.assembly);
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

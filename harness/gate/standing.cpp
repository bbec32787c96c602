#include "harness/gate/standing.hpp"

#include "harness/gate/finding_key.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace kernelpin::gate {
namespace {

using baseline::Checked;
using baseline::Entry;
using baseline::KnownFindings;
using report::ProblemKind;

Checked checkedOf(const run::KernelResult& result) {
    if (result.verdict == run::Verdict::Passed) {
        return Checked::Verified;
    }
    const bool ranToTheEnd = result.verdict == run::Verdict::Failed && result.reason.empty() && result.launches != 0;
    return ranToTheEnd ? Checked::Executed : Checked::NotExecuted;
}

/// Whether a verdict on one holds for the other, if they describe themselves.
bool runAlike(const record::Record& a, const record::Record& b) {
    return a.codeDigest == b.codeDigest && a.figures == b.figures && a.interface == b.interface &&
           std::ranges::equal(a.followUps, b.followUps, runAlike);
}

/// What `verify` prints of these findings, without the line above them.
std::string describeFindings(const Outcome& outcome, std::span<const run::Finding* const> findings,
                             const Options& options) {
    constexpr std::size_t mostShown = 3;
    run::KernelResult part{
        .kernel = outcome.result.kernel, .verdict = run::Verdict::Failed, .sharesSource = outcome.result.sharesSource};
    for (const run::Finding* finding : findings.first(std::min(findings.size(), mostShown))) {
        part.findings.push_back(*finding);
    }
    verify::Options verifying = verifyOptionsOf(options);
    verifying.target = options.generator.empty() ? verifying.target : outcome.result.target;
    const std::string described = verify::describe(outcome.path, part, verifying);
    std::string text;
    for (const std::string_view line : support::linesOf(std::string_view(described).substr(described.find('\n') + 1))) {
        text.append(line.substr(line.starts_with("  ") ? 2 : 0)) += '\n';
    }
    return findings.size() > mostShown ? fmt::format("{}and {} more\n", text, findings.size() - mostShown) : text;
}

class Judge {
public:
    Judge(FreshCase& fresh, const baseline::Saved& saved, const Options& options)
        : fresh_(fresh), saved_(saved), options_(options),
          isForeign_(fresh.baseline.origin != baseline::Origin::Corpus) {}

    bool run() {
        std::vector<Entry>& entries = fresh_.baseline.entries;
        const std::span<const Entry> old = saved_.baseline ? saved_.baseline->entries : std::span<const Entry>();
        std::vector<std::optional<std::size_t>> partners = baseline::pairEntries(old, entries);
        std::vector<bool> isKept(old.size());
        for (const std::optional<std::size_t>& partner : partners) {
            if (partner) {
                isKept[*partner] = true;
            }
        }
        // One kernel in place of one other was most likely renamed and edited at once, and so takes over its standing.
        const auto successor = std::find(partners.begin(), partners.end(), std::nullopt);
        const bool isReplaced = isForeign_ && std::ranges::count(isKept, false) == 1 &&
                                std::count(successor, partners.end(), std::nullopt) == 1;
        if (isReplaced) {
            *successor = std::find(isKept.begin(), isKept.end(), false) - isKept.begin();
        }

        bool differs = false;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (entries[i].kernel) {
                const Entry* before = partners[i] && old[*partners[i]].kernel ? &old[*partners[i]] : nullptr;
                judge(entries[i], before);
                differs |= before != nullptr && before->checked != entries[i].checked;
            }
        }
        // If the successor does not run, that has been reported. If it does, the old kernel may still have moved.
        if (isReplaced) {
            isKept[**successor] = !baseline::wasRun(entries[successor - partners.begin()].checked);
        }
        for (std::size_t i = 0; i < old.size() && followsMoves(); ++i) {
            if (!isKept[i] && old[i].kernel && baseline::wasRun(old[i].checked)) {
                fresh_.report.roster.gone.push_back({old[i].kernel->name, old[i].kernel->codeDigest, true});
            }
        }
        return differs;
    }

private:
    /// Our own kernels fail whenever they are not executed.
    bool followsMoves() const { return isForeign_ && !options_.allowsUnverified; }

    void judge(Entry& entry, const Entry* before) {
        const record::Record& kernel = *entry.kernel;
        const bool isFirst = judged_.insert(kernel.name).second; // Candidates can share a kernel.
        const auto found = fresh_.outcomes.find(kernel.name);
        const Outcome* outcome = found == fresh_.outcomes.end() ? nullptr : &found->second;
        if (outcome == nullptr) {
            inherit(entry, before);
        } else {
            if (outcome->result.verdict == run::Verdict::Unreadable) {
                fresh_.addProblem(ProblemKind::Unreadable, outcome->result.reason);
                return;
            }
            entry.checked = checkedOf(outcome->result);
            entry.pins = outcome->isFollowUp ? std::vector<run::PinnedLaunch>() : outcome->result.pins;
            if (isFirst || isForeign_) {
                judgeOutcome(entry, before, *outcome, isFirst);
            }
        }
        if (entry.checked == Checked::Unknown) {
            return;
        }
        if (before == nullptr && followsMoves()) {
            fresh_.report.roster.arrived.push_back({kernel.name, kernel.codeDigest, baseline::wasRun(entry.checked)});
        }
        const bool wasRun = before != nullptr ? baseline::wasRun(before->checked) : saved_.mentionsARun;
        const bool isExempt = options_.allowsUnverified || !isFirst || (!isForeign_ && outcome != nullptr);
        if (wasRun && !baseline::wasRun(entry.checked) && !isExempt) {
            fresh_.addProblem(
                ProblemKind::LessChecked,
                fmt::format("{}, and now is not: {}\nin {}\n{}",
                            before != nullptr ? "a kernel was executed" : "a kernel may have been executed",
                            whyNotRun(outcome), kernel.name, report::lessCheckedAdvice));
        }
        if (wasRun && before != nullptr && entry.checked == Checked::Verified && !options_.allowsUnverified &&
            isFirst) {
            requireAsManyLaunches(entry, *before);
        }
    }

    void requireAsManyLaunches(const Entry& entry, const Entry& before) {
        const auto comparedIn = [](const Entry& each) {
            std::size_t count = 0;
            for (const run::PinnedLaunch& launch : each.pins) {
                count += std::ranges::count(launch.outputs, true, &run::PinnedOutput::isCompared);
            }
            return count;
        };
        std::string loss;
        if (before.pins.empty() && !entry.pins.empty()) {
            loss = "was verified as a GEMM, and now runs only as the launch file says";
        } else if (entry.pins.size() < before.pins.size()) {
            loss = fmt::format("had {} launches, and now has {}", before.pins.size(), entry.pins.size());
        } else if (comparedIn(entry) < comparedIn(before)) {
            loss = fmt::format("had {} outputs with `expect`, and now has {}", comparedIn(before), comparedIn(entry));
        }
        if (!loss.empty()) {
            fresh_.addProblem(ProblemKind::LessChecked, fmt::format("a kernel {}\nin {}\n{}", loss, entry.kernel->name,
                                                                    report::lessCheckedAdvice));
        }
    }

    static std::string whyNotRun(const Outcome* outcome) {
        if (outcome == nullptr) {
            return "it changed, and --no-verify is given";
        }
        const run::KernelResult& result = outcome->result;
        return result.reason.empty() && !result.findings.empty() ? result.findings.front().message : result.reason;
    }

    /// With `--no-verify`, what was found of a kernel stands as long as the kernel does.
    void inherit(Entry& entry, const Entry* before) const {
        const bool isSame = before != nullptr && runAlike(*before->kernel, *entry.kernel) &&
                            before->launch == entry.launch && (!isForeign_ || before->key == entry.key);
        entry.checked = isSame ? before->checked : Checked::Unknown;
        if (entry.checked == Checked::Unknown && options_.saves) {
            entry.checked = Checked::Skipped;
        }
        entry.pins = isSame ? before->pins : std::vector<run::PinnedLaunch>();
        entry.findings = before != nullptr && isForeign_ ? before->findings : KnownFindings();
    }

    void judgeOutcome(Entry& entry, const Entry* before, const Outcome& outcome, bool isCounted) {
        const run::KernelResult& result = outcome.result;
        const bool hasNew = !outcome.isFollowUp && judgeFindings(entry, before, outcome);
        if (!isCounted) {
            return;
        }
        report::KernelCounts& counts = fresh_.report.kernels;
        counts.verified += entry.checked == Checked::Verified ? 1 : 0;
        counts.withNewFindings += hasNew ? 1 : 0;
        counts.withKnownFindings += !hasNew && !entry.findings.empty() ? 1 : 0;
        if (entry.checked != Checked::NotExecuted) {
            return;
        }
        ++counts.notExecuted;
        counts.withStaticHazards += std::ranges::any_of(result.findings, &run::Finding::isStatic) ? 1 : 0;
        if (isForeign_) {
            fresh_.report.notes.push_back(
                fmt::format("{} was not executed: {}", entry.kernel->name, whyNotRun(&outcome)));
            for (const std::string& note : result.notes) {
                fresh_.report.notes.push_back(fmt::format("{}: {}", entry.kernel->name, note));
            }
        } else if (!hasNew) {
            fresh_.addProblem(ProblemKind::Verification,
                              verify::describe(outcome.path, result, verifyOptionsOf(options_)));
        }
    }

    /// The findings of one cause that the baseline does not account for.
    struct Excess {
        report::Finding summary;
        std::vector<const run::Finding*> candidates;
        bool isBesideKnown = false;
    };

    /// Returns whether any finding is new and not allowed.
    bool judgeFindings(Entry& entry, const Entry* before, const Outcome& outcome) {
        std::map<baseline::FindingKey, std::vector<const run::Finding*>> byKey;
        for (const run::Finding& finding : outcome.result.findings) {
            byKey[keyOf(finding)].push_back(&finding);
        }
        const bool isAllowed = options_.allowsFindings && isForeign_ && !fresh_.expectsFailure;
        std::map<std::string, Excess> byCause;
        for (const auto& [key, findings] : byKey) {
            std::uint64_t count = 0;
            for (const run::Finding* finding : findings) {
                count += weightOf(*finding);
            }
            const bool isKnown = isForeign_ && before != nullptr && before->findings.contains(key);
            const baseline::KnownFinding known = isKnown ? before->findings.at(key) : baseline::KnownFinding();
            if (count > known.count && isAllowed) {
                entry.findings[key] = {count}; // `accept` gives the reason.
                continue;
            }
            if (isKnown) {
                entry.findings[key] = {std::min(count, known.count), known.reason};
            }
            if (count > known.count) {
                const run::Finding& first = *findings.front();
                const std::string& example = key.instruction.empty() ? first.message : first.instructions.front().text;
                Excess& excess =
                    byCause.try_emplace(key.cause(), Excess{{key.kind, key.rule, entry.kernel->name, example}})
                        .first->second;
                excess.summary.count += std::min<std::uint64_t>(count - known.count, findings.size());
                excess.candidates.insert(excess.candidates.end(), findings.begin(), findings.end());
                excess.isBesideKnown |= isKnown;
            }
        }
        for (auto& [cause, excess] : byCause) {
            std::string message = describeFindings(outcome, excess.candidates, options_);
            message += excess.isBesideKnown ? "The baseline knows fewer of these, and cannot tell which.\n" : "";
            message += isForeign_ && !options_.isDiff ? "`accept --allow-findings` saves a finding as known.\n" : "";
            fresh_.report.problems.push_back(
                {ProblemKind::Verification, std::move(message), std::move(excess.summary)});
        }
        noteKnownFindings(entry);
        return !byCause.empty();
    }

    void noteKnownFindings(const Entry& entry) {
        std::set<std::string> notes;
        for (const auto& [key, known] : entry.findings) {
            notes.insert(fmt::format("known finding {}{}, in {}", key.cause(),
                                     known.reason.empty() ? "" : fmt::format(" (\"{}\")", known.reason),
                                     entry.kernel->name));
        }
        std::ranges::copy(notes, std::back_inserter(fresh_.report.notes));
    }

    FreshCase& fresh_;
    const baseline::Saved& saved_;
    const Options& options_;
    bool isForeign_;
    std::set<std::string_view> judged_;
};

} // namespace

bool judgeStanding(FreshCase& fresh, const baseline::Saved& saved, const Options& options) {
    return Judge(fresh, saved, options).run();
}

report::Roster rosterOfOrphan(const baseline::Baseline& orphan, const Options& options) {
    FreshCase nothing{.baseline = {.origin = orphan.origin}};
    judgeStanding(nothing, {.baseline = orphan}, options);
    return std::move(nothing.report.roster);
}

} // namespace kernelpin::gate

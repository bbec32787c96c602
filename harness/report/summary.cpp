#include "harness/report/summary.hpp"

#include "harness/report/finding_groups.hpp"
#include "harness/support/process.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::report {

using baseline::Change;
using baseline::ChangeKind;

namespace {

/// A backslash keeps a character from being a wildcard, and a dash from starting an option.
std::string filterFor(std::string_view id) {
    std::string filter = id.starts_with('-') ? "\\" : "";
    for (const char letter : id) {
        filter.append(letter == '*' || letter == '?' || letter == '\\' ? "\\" : "") += letter;
    }
    return filter;
}

} // namespace

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string Group::size() const {
    const Change& first = *members.front().change;
    if (first.before || first.after) {
        return counted(members.size(), "kernel");
    }
    const bool isCandidate = kind <= ChangeKind::Status && !first.subject.empty();
    return isCandidate ? counted(members.size(), "candidate") : counted(cases, "case");
}

const Group::Member& Group::example() const {
    const auto shown =
        std::ranges::find_if(members, [](const Member& m) { return !m.change->instructions.rows.empty(); });
    return shown != members.end() ? *shown : members.front();
}

std::vector<Group> groupChanges(std::span<const CaseReport> cases) {
    std::map<std::pair<ChangeKind, std::string_view>, Group> byCause;
    for (const CaseReport& owner : cases) {
        for (const Change& change : owner.changes) {
            const ChangeKind kind = change.kind == ChangeKind::Code ? ChangeKind::Opcodes : change.kind;
            Group& group =
                byCause.try_emplace({kind, change.cause()}, Group{change.kind, change.summary}).first->second;
            group.kind = std::min(group.kind, change.kind);
            group.summary = group.summary == change.summary ? change.summary : std::string(change.cause());
            group.cases += group.members.empty() || group.members.back().owner != &owner ? 1 : 0;
            group.members.push_back({&owner, &change});
        }
    }
    std::vector<Group> groups;
    groups.reserve(byCause.size());
    for (auto& [key, group] : byCause) {
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, {}, [](const Group& g) {
        return std::tuple(g.kind != ChangeKind::Findings, g.kind != ChangeKind::Results, g.kind != ChangeKind::Checked,
                          g.kind, -std::ssize(g.members));
    });
    return groups;
}

std::vector<Total> totalFigures(std::span<const CaseReport> cases) {
    std::vector<Total> totals;
    for (const record::FigureField& field : record::figureFields) {
        Total total{&field};
        for (const CaseReport& owner : cases) {
            for (const Change& change : owner.changes) {
                if (!change.before || !change.after) {
                    continue;
                }
                const int before = change.before->figures.*field.member;
                const int after = change.after->figures.*field.member;
                if (before != after) {
                    ++(after > before ? total.up : total.down);
                    const bool isGain = (after > before) == field.moreIsBetter;
                    total.better += isGain && !change.after->figures.guardsLessThan(change.before->figures) ? 1 : 0;
                    total.worse += isGain ? 0 : 1;
                    total.before += before;
                    total.after += after;
                }
            }
        }
        if (total.down + total.up != 0) {
            totals.push_back(total);
        }
    }
    return totals;
}

std::map<std::string, std::size_t> countReasons(std::span<const CaseReport> cases) {
    std::map<std::string, std::size_t> counts;
    for (const CaseReport& each : cases) {
        if (!each.reason.empty()) {
            ++counts[each.reason];
        }
    }
    return counts;
}

KernelCounts totalKernels(const Report& report) {
    KernelCounts sum;
    for (const CaseReport& each : report.cases) {
        sum.total += each.kernels.total;
        sum.verified += each.kernels.verified;
        sum.notExecuted += each.kernels.notExecuted;
        sum.undecodedWords += each.kernels.undecodedWords;
        sum.withStaticHazards += each.kernels.withStaticHazards;
        sum.withNewFindings += each.kernels.withNewFindings;
        sum.withKnownFindings += each.kernels.withKnownFindings;
        sum.executed += each.kernels.executed;
        sum.instructions += each.kernels.instructions;
        sum.instructionsRun += each.kernels.instructionsRun;
    }
    return sum;
}

std::string describeExtent(const KernelCounts& kernels) {
    return fmt::format("{} of instructions ran, and {} of {} {} executed",
                       support::percentage(kernels.instructionsRun, kernels.instructions), kernels.executed,
                       counted(kernels.total, "kernel"), kernels.total == 1 ? "was" : "were");
}

std::string describeKernels(const Report& report) {
    const KernelCounts kernels = totalKernels(report);
    std::string text =
        fmt::format("{}, {}", counted(kernels.total, "kernel"),
                    report.verifies ? fmt::format("{} verified", kernels.verified) : "verification skipped");
    if (kernels.withNewFindings != 0) {
        std::vector<std::string_view> kinds;
        for (const FindingGroup& group : groupFindings(report.cases)) {
            if (std::ranges::count(kinds, group.example().kind) == 0) {
                kinds.emplace_back(group.example().kind);
            }
        }
        text += fmt::format(", {} with new findings", kernels.withNewFindings);
        text += kinds.empty() ? "" : fmt::format(" ({})", fmt::join(kinds, ", "));
    }
    if (kernels.withKnownFindings != 0) {
        text += fmt::format(", {} with known findings", kernels.withKnownFindings);
    }
    if (kernels.notExecuted != 0) {
        text += fmt::format(", {} not executed", kernels.notExecuted);
    }
    if (kernels.withStaticHazards != 0) {
        text += fmt::format(" ({} with static findings)", kernels.withStaticHazards);
    }
    if (kernels.instructions != 0) {
        text += "; " + describeExtent(kernels);
    }
    if (kernels.undecodedWords != 0) {
        text += fmt::format("; {} that LLVM cannot decode", counted(kernels.undecodedWords, "word"));
    }
    return text;
}

std::string headline(const Report& report) {
    const std::size_t failed = report.cases.size() - std::ranges::count_if(report.cases, &CaseReport::passed);
    const std::string cases = counted(report.cases.size(), "case");
    if (report.command == "diff") {
        return failed == 0 ? fmt::format("No differences in {}.", cases)
                           : fmt::format("Differences in {} of {}.", failed, cases);
    }
    const bool isVerified = std::ranges::all_of(report.cases, [](const CaseReport& each) {
        return each.failsAsExpected || each.kernels.verified == each.kernels.total;
    });
    std::string text = !report.passed()                 ? fmt::format("Failed: {} of {}", failed, cases)
                       : isVerified || !report.verifies ? fmt::format("Passed: {}", cases)
                                                        : fmt::format("Passed, but not all verified: {}", cases);
    if (report.shard.count > 1) {
        text += fmt::format(" in shard {}/{}", report.shard.index, report.shard.count);
    }
    if (const auto expected = std::ranges::count_if(report.cases, &CaseReport::failsAsExpected); expected != 0) {
        text += fmt::format(" ({})", counted(expected, "expected failure"));
    }
    if (!report.errors.empty()) {
        text += fmt::format(", and {}", counted(report.errors.size(), "other error"));
    }
    return fmt::format("{}; {}.", text, describeKernels(report));
}

std::string acceptCommand(const Report& report, std::span<const CaseReport> cases) {
    std::string filters;
    std::size_t count = 0;
    bool prunes = false;
    for (const CaseReport& each : cases) {
        if (each.isAcceptable()) {
            filters += ' ' + support::shellWord(filterFor(each.id));
            prunes |= each.has(ProblemKind::OrphanedBaseline);
            ++count;
        }
    }
    if (count == 0 || report.acceptCommand.empty()) {
        return "";
    }
    // Only a run with no filters removes orphans.
    constexpr std::size_t mostListed = 4;
    filters = prunes ? "" : count > mostListed ? report.acceptFilters : filters;
    return fmt::format("{}{} --reason 'WHY'", report.acceptCommand, filters);
}

} // namespace kernelpin::report

#include "harness/report/summary.hpp"

#include "harness/support/process.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::report {

using baseline::Change;
using baseline::ChangeKind;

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

std::vector<Group> groupChanges(std::span<const CaseReport> cases) {
    std::map<std::pair<ChangeKind, std::string_view>, Group> bySummary;
    for (const CaseReport& owner : cases) {
        for (const Change& change : owner.changes) {
            Group& group =
                bySummary.try_emplace({change.kind, change.summary}, Group{change.kind, change.summary}).first->second;
            group.cases += group.members.empty() || group.members.back().owner != &owner ? 1 : 0;
            group.members.push_back({&owner, &change});
        }
    }
    std::vector<Group> groups;
    groups.reserve(bySummary.size());
    for (auto& [key, group] : bySummary) {
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, {}, [](const Group& g) { return std::pair(g.kind, -std::ssize(g.members)); });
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
                    ++((after > before) == field.moreIsBetter ? total.better : total.worse);
                    total.before += before;
                    total.after += after;
                }
            }
        }
        if (total.better + total.worse != 0) {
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
    }
    return sum;
}

std::string describeKernels(const Report& report) {
    const KernelCounts kernels = totalKernels(report);
    std::string text =
        fmt::format("{}, {}", counted(kernels.total, "kernel"),
                    report.verifies ? fmt::format("{} verified", kernels.verified) : "verification skipped");
    if (kernels.notExecuted != 0) {
        text += fmt::format(", {} not executed", kernels.notExecuted);
    }
    if (kernels.withStaticHazards != 0) {
        text += fmt::format(" ({} with static hazards)", kernels.withStaticHazards);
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
    std::string text =
        report.passed() ? fmt::format("Passed: {}", cases) : fmt::format("Failed: {} of {}", failed, cases);
    if (report.shard.count > 1) {
        text += fmt::format(" in shard {}/{}", report.shard.index, report.shard.count);
    }
    if (const auto expected = std::ranges::count_if(report.cases, &CaseReport::failsAsExpected); expected != 0) {
        text += fmt::format(" ({})", counted(expected, "expected failure"));
    }
    return fmt::format("{}; {}.", text, describeKernels(report));
}

std::string acceptCommand(const Report& report, std::span<const CaseReport> cases) {
    std::string filters;
    std::size_t count = 0;
    bool prunes = false;
    for (const CaseReport& each : cases) {
        if (each.isAcceptable()) {
            filters += ' ' + support::shellWord(each.id);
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

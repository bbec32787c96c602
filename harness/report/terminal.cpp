#include "harness/report/finding_groups.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <limits>
#include <map>
#include <set>

namespace kernelpin::report {
namespace {

using baseline::Change;
using record::DiffRow;

/// How much to print of each list.
struct Limits {
    std::size_t groups;
    std::size_t members;
    std::size_t diffRows;
    std::size_t problems;
    std::size_t causes;       ///< Of each effect.
    std::size_t examples;     ///< Of those, the ones that get an example.
    std::size_t causesInFull; ///< With more causes than this, examples are brief.
};
constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
constexpr Limits everything{unlimited, unlimited, unlimited, unlimited, unlimited, unlimited, unlimited};
constexpr Limits aScreenful{
    .groups = 12, .members = 3, .diffRows = 24, .problems = 10, .causes = 24, .examples = 10, .causesInFull = 5};

class Printer {
public:
    explicit Printer(Limits limits) : limits_(limits) {}

    std::string text() const { return printable(text_); }

    void line(std::string_view content, std::size_t indent = 0) {
        for (const std::string_view part : support::linesOf(content)) {
            text_.append(indent, ' ').append(part) += '\n';
        }
    }

    void endSection() { text_ += text_.empty() || text_.ends_with("\n\n") ? "" : "\n"; }

    /// With `isBrief`, an example is one line and its command.
    void findings(std::span<const FindingGroup> groups, bool isBrief) {
        for (const EffectClass& each : classesOf(groups)) {
            line(fmt::format("{}: {}", each.title, each.size));
            const std::size_t named = std::min(each.groups.size(), limits_.causes);
            for (std::size_t i = 0; i < named; ++i) {
                const FindingGroup& group = each.groups[i];
                const Finding& first = group.example();
                line(fmt::format("[{}] {}{}{}", first.kind, group.size(), first.rule.empty() ? "" : ": ", first.rule));
                if (i >= limits_.examples) {
                    leftSomethingOut_ = true;
                } else if (isBrief) {
                    briefExample(group.members.front());
                } else {
                    fullExamples(group);
                }
            }
            rest(each.groups.size(), named, " causes", 0);
            endSection();
        }
    }

    void newFindings(std::span<const CaseReport> cases) {
        const std::vector<FindingGroup> groups = groupFindings(cases);
        const bool isBrief = groups.size() > limits_.causesInFull;
        leftSomethingOut_ |= isBrief;
        findings(groups, isBrief);
    }

    void problems(std::span<const CaseReport> cases) {
        std::map<ProblemKind, std::size_t> counts;
        for (const CaseReport& each : cases) {
            for (const Problem& problem : each.problems) {
                if (!problem.finding && ++counts[problem.kind] <= limits_.problems) {
                    line(fmt::format("FAIL {}: {}", each.id, problemKindNames[problem.kind]));
                    line(problem.message, 4);
                }
            }
        }
        for (const auto& [kind, count] : counts) {
            rest(count, limits_.problems, fmt::format(" of the kind {}", problemKindNames[kind]), 0);
        }
        endSection();
    }

    void changes(std::span<const CaseReport> cases) {
        std::map<baseline::ChangeKind, std::size_t> counts;
        for (const Group& group : groupChanges(cases)) {
            if (++counts[group.kind] > limits_.groups) {
                continue;
            }
            line(fmt::format("[{}] {}: {}", baseline::changeKindNames[group.kind], group.size(), group.summary));
            for (std::size_t i = 0; i < std::min(group.members.size(), limits_.members); ++i) {
                member(group.members[i]);
                if (i == 0 || limits_.members == unlimited) {
                    instructions(group.members[i].change->instructions,
                                 group.kind == baseline::ChangeKind::Findings ? limits_.members : limits_.diffRows);
                }
            }
            rest(group.members.size(), limits_.members, fmt::format(" ({} in all)", counted(group.cases, "case")), 4);
        }
        for (const auto& [kind, count] : counts) {
            rest(count, limits_.groups, fmt::format(" groups of the kind {}", baseline::changeKindNames[kind]), 0);
        }
        endSection();
    }

    void totals(std::span<const CaseReport> cases) {
        const std::vector<Total> totals = totalFigures(cases);
        if (!totals.empty()) {
            line(fmt::format("{:<18}{:>8}{:>8}   {}", "Kernels", "down", "up", "their sum"));
        }
        for (const Total& total : totals) {
            line(fmt::format("{:<18}{:>8}{:>8}   {} -> {}", total.field->title, total.down, total.up, total.before,
                             total.after));
        }
        endSection();
    }

    void notes(std::span<const CaseReport> cases) {
        std::size_t count = 0;
        for (const CaseReport& each : cases) {
            for (const std::string& note : each.notes) {
                if (++count <= limits_.members) {
                    line(fmt::format("note {}: {}", each.id, note));
                }
            }
        }
        rest(count, limits_.members, " notes", 0);
        endSection();
    }

    bool leftSomethingOut() const { return leftSomethingOut_; }

private:
    void rest(std::size_t count, std::size_t shown, std::string_view ofWhat, std::size_t indent) {
        if (count > shown) {
            line(fmt::format("... and {} more{}", count - shown, ofWhat), indent);
            leftSomethingOut_ = true;
        }
    }

    void briefExample(const FindingGroup::Member& member) {
        const Finding& finding = *member.finding;
        line(fmt::format("as in {}: {}", member.owner->id, finding.example), 4);
        line(finding.command.empty() ? "" : "again " + finding.command, 4);
        line(finding.reason.empty() ? "" : fmt::format("known as \"{}\"", finding.reason), 4);
    }

    void fullExamples(const FindingGroup& group) {
        const std::size_t shown = limits_.members == unlimited ? unlimited : 1;
        for (const FindingGroup::Member& member :
             std::span(group.members).first(std::min(group.members.size(), shown))) {
            if (member.problem == nullptr) {
                briefExample(member);
                continue;
            }
            line(fmt::format("FAIL {}: {}", member.owner->id, problemKindNames[member.problem->kind]), 4);
            line(member.problem->message, 8);
        }
        rest(group.members.size(), shown, fmt::format(" ({} in all)", counted(group.cases, "case")), 4);
    }

    void member(const Group::Member& member) {
        const Change& change = *member.change;
        line(change.subject.empty() ? member.owner->id : fmt::format("{}  {}", member.owner->id, change.subject), 4);
        // A kernel is in a group for each thing that changed, and its names are long.
        if (change.before && change.after && change.before->name != change.after->name &&
            renamings_.emplace(change.before->name, change.after->name).second) {
            line(fmt::format("was {}\nnow {}", change.before->name, change.after->name), 8);
        }
    }

    void instructions(const record::InstructionDiff& diff, std::size_t mostRows) {
        std::size_t omitted = diff.omittedChanges;
        for (std::size_t i = 0; i < diff.rows.size(); ++i) {
            const DiffRow& row = diff.rows[i];
            if (i >= mostRows) {
                omitted += row.kind == DiffRow::Kind::Changed ? 1 : 0;
            } else if (row.kind == DiffRow::Kind::Gap) {
                line("@@ " + row.before, 8);
            } else if (row.kind == DiffRow::Kind::Context) {
                line("  " + row.after, 8);
            } else {
                line(row.before.empty() ? "" : "- " + row.before, 8);
                line(row.after.empty() ? "" : "+ " + row.after, 8);
            }
        }
        rest(omitted, 0, " changed instructions", 8);
    }

    Limits limits_;
    std::string text_;
    std::set<std::pair<std::string_view, std::string_view>> renamings_;
    bool leftSomethingOut_ = false;
};

} // namespace

std::string describeProblems(std::span<const CaseReport> cases) {
    Printer printer(aScreenful);
    printer.newFindings(cases);
    printer.problems(cases);
    return printer.text();
}

std::string describeCauses(std::span<const FindingGroup> groups, Detail detail) {
    Printer printer(detail == Detail::Full ? everything : aScreenful);
    printer.findings(groups, true);
    return printer.text();
}

std::string describeChanges(std::span<const CaseReport> cases) {
    Printer printer(aScreenful);
    printer.changes(cases);
    return printer.text();
}

std::string summariseCase(const CaseReport& each) {
    return describeProblems({&each, 1}) + describeChanges({&each, 1});
}

std::string toTerminal(const Report& report, Detail detail) {
    if (detail == Detail::Problems && report.passed()) {
        return "";
    }
    Printer printer(detail == Detail::Full ? everything : aScreenful);
    printer.newFindings(report.cases);
    if (detail != Detail::Problems) {
        printer.findings(groupKnownFindings(report.cases), detail != Detail::Full);
        printer.notes(report.cases);
    }
    printer.changes(report.cases);
    printer.totals(report.cases);
    for (const auto& [reason, count] : countReasons(report.cases)) {
        printer.line(fmt::format("Reason given for {}: {}", counted(count, "case"), reason));
    }
    printer.problems(report.cases);
    for (const std::string& error : report.errors) {
        printer.line("error: " + error);
    }
    printer.line(headline(report));
    if (printer.leftSomethingOut() && detail != Detail::Full) {
        printer.line("To see everything, add --all, or --html FILE.");
    }
    if (const std::string command = acceptCommand(report, report.cases); !command.empty()) {
        printer.line("If the changes are intended, run:");
        printer.line(command, 4);
    }
    return printer.text();
}

} // namespace kernelpin::report

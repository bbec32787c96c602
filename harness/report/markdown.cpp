#include "harness/report/finding_groups.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <utility>

namespace kernelpin::report {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t longestText = 160;
constexpr std::size_t longestCommand = 1000;

/// The start of other people's text, with nothing that could end a code span or a fence.
std::string shortened(std::string_view text, std::size_t longest = longestText) {
    const std::string_view line = text.substr(0, text.find('\n'));
    std::string span = printable(line.substr(0, longest)) + (line.size() > longest ? "..." : "");
    std::ranges::replace(span, '`', '\'');
    return span;
}

/// A code span, in which Markdown, HTML and @-mentions do nothing.
std::string code(std::string_view text, std::size_t longest = longestText) {
    return '`' + shortened(text, longest) + '`';
}

std::string inCases(const CaseReport& first, std::size_t cases) {
    return fmt::format("in {}{}", code(first.id), cases > 1 ? " and " + counted(cases - 1, "more case") : "");
}

/// An item of the report's list.
struct Item {
    std::string line;
    Lines hunk;            ///< Goes under the line if there is room,
    std::string shortHunk; ///< and otherwise this goes on its end.
};

void addFindings(std::span<const FindingGroup> groups, std::size_t mostOfAClass, std::vector<Item>& items) {
    for (const EffectClass& each : classesOf(groups)) {
        const std::size_t listed = std::min(each.groups.size(), mostOfAClass);
        items.push_back(
            {fmt::format("- **{}**: {}{}", each.title, each.size,
                         listed < each.groups.size() ? fmt::format("; the first {} causes follow", listed) : "")});
        for (const FindingGroup& group : each.groups.first(listed)) {
            const Finding& first = group.example();
            items.push_back({fmt::format("  - **{}**, {}: {}{} {}{}", first.kind, group.size(),
                                         first.rule.empty() ? "" : code(first.rule) + ", as at ", code(first.example),
                                         inCases(*group.members.front().owner, group.cases),
                                         first.command.empty() ? "" : "<br>" + code(first.command, longestCommand))});
        }
    }
}

/// The first changed rows, under their place and one row of context.
void addHunk(std::span<const record::DiffRow> rows, Item& item) {
    using Kind = record::DiffRow::Kind;
    constexpr std::ptrdiff_t mostRows = 2;
    const auto first = std::ranges::find(rows, Kind::Changed, &record::DiffRow::kind);
    if (first == rows.end()) {
        return;
    }
    const auto last = std::find_if(first, first + std::min(mostRows, rows.end() - first),
                                   [](const record::DiffRow& row) { return row.kind != Kind::Changed; });
    item.hunk = {"  ```diff"};
    if (rows.front().kind == Kind::Gap) {
        item.hunk.push_back("  @@ " + shortened(rows.front().before));
    }
    if (first != rows.begin() && std::prev(first)->kind == Kind::Context) {
        item.hunk.push_back("    " + shortened(std::prev(first)->after));
    }
    for (const auto& [sign, side] : {std::pair("- ", &record::DiffRow::before), {"+ ", &record::DiffRow::after}}) {
        for (const record::DiffRow& row : std::span(first, last)) {
            if (!(row.*side).empty()) {
                item.hunk.push_back(fmt::format("  {}{}", sign, shortened(row.*side)));
            }
        }
        item.shortHunk += ((*first).*side).empty() ? "" : "<br>" + code(sign + (*first).*side);
    }
    item.hunk.emplace_back("  ```");
}

Lines problemLines(const Report& report) {
    struct Sample {
        const CaseReport* first;
        const Problem* problem;
        const CaseReport* last = nullptr;
        std::size_t cases = 0;
    };
    std::map<ProblemKind, Sample, std::greater<>> samples;
    for (const CaseReport& each : report.cases) {
        for (const Problem& problem : each.problems) {
            if (problem.finding) {
                continue;
            }
            Sample& sample = samples.try_emplace(problem.kind, Sample{&each, &problem}).first->second;
            sample.cases += std::exchange(sample.last, &each) != &each ? 1 : 0;
        }
    }
    Lines lines;
    for (const std::string& error : report.errors) {
        lines.push_back("- **error**: " + code(error));
    }
    for (const auto& [kind, sample] : samples) {
        lines.push_back(fmt::format("- **{}**, {}: {} {}", problemKindNames[kind], counted(sample.cases, "case"),
                                    code(sample.first->id), code(sample.problem->message)));
    }
    return lines;
}

/// The largest group of each kind comes before the second of any, so that cutting the list hides no kind.
void addGroups(const Report& report, std::vector<Item>& items) {
    std::map<baseline::ChangeKind, std::size_t> ranks;
    std::multimap<std::size_t, Item> ranked;
    for (const Group& group : groupChanges(report.cases)) {
        const Group::Member& example = group.example();
        Item item{fmt::format("- **{}**, {}: {} {}", baseline::changeKindNames[group.kind], group.size(),
                              code(group.summary), inCases(*example.owner, group.cases))};
        addHunk(example.change->instructions.rows, item);
        ranked.emplace(ranks[group.kind]++, std::move(item));
    }
    for (auto& [rank, item] : ranked) {
        items.push_back(std::move(item));
    }
}

Lines totalLines(const Report& report) {
    Lines lines;
    for (const Total& total : totalFigures(report.cases)) {
        if (lines.empty()) {
            lines = {"", "| Kernels | down | up | their sum |", "|---|--:|--:|--:|"};
        }
        lines.push_back(fmt::format("| {} | {} | {} | {} → {} |", total.field->title, total.down, total.up,
                                    total.before, total.after));
    }
    return lines;
}

} // namespace

std::string toMarkdown(const Report& report) {
    Lines ending = totalLines(report);
    if (const std::string command = acceptCommand(report, report.cases); !command.empty()) {
        std::string oneLine = printable(command);
        std::ranges::replace(oneLine, '\n', '?');
        ending.insert(ending.end(), {"", "If the changes are intended, run:", "", "    " + oneLine});
    }
    std::vector<Item> items;
    constexpr std::size_t mostCausesOfAClass = 4;
    addFindings(groupFindings(report.cases), mostCausesOfAClass, items);
    for (std::string& line : problemLines(report)) {
        items.push_back({std::move(line)});
    }
    addGroups(report, items);
    for (const auto& [reason, count] : countReasons(report.cases)) {
        items.push_back({fmt::format("- Reason given for {}: {}", counted(count, "case"), code(reason))});
    }
    addFindings(groupKnownFindings(report.cases), mostCausesOfAClass, items);

    Lines lines = {"### kernelpin " + report.command, headline(report)};
    if (!items.empty()) {
        lines.emplace_back();
    }
    const std::size_t room = maxMarkdownLines - lines.size() - ending.size();
    if (items.size() > room) {
        const std::size_t omitted = items.size() - (room - 1);
        items.resize(room - 1);
        items.push_back({fmt::format("- and {} more, which the HTML report lists", omitted)});
    }
    std::size_t spare = room - items.size();
    for (const Item& item : items) {
        const bool fits = item.hunk.size() <= spare;
        lines.push_back(fits ? item.line : item.line + item.shortHunk);
        if (fits) {
            lines.insert(lines.end(), item.hunk.begin(), item.hunk.end());
            spare -= item.hunk.size();
        }
    }
    lines.insert(lines.end(), ending.begin(), ending.end());
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

} // namespace kernelpin::report

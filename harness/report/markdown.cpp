#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <utility>

namespace kernelpin::report {
namespace {

using Lines = std::vector<std::string>;

/// Other people's text as a code span, in which Markdown, HTML and @-mentions do nothing.
std::string code(std::string_view text) {
    constexpr std::size_t longest = 160;
    const std::string_view line = text.substr(0, text.find('\n'));
    std::string span = printable(line.substr(0, longest)) + (line.size() > longest ? "..." : "");
    std::ranges::replace(span, '`', '\'');
    return '`' + span + '`';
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
Lines groupLines(const Report& report) {
    std::map<baseline::ChangeKind, std::size_t> ranks;
    std::multimap<std::size_t, std::string> ranked;
    for (const Group& group : groupChanges(report.cases)) {
        ranked.emplace(ranks[group.kind]++,
                       fmt::format("- **{}**, {}: {} in {}{}", baseline::changeKindNames[group.kind], group.size(),
                                   code(group.summary), code(group.members.front().owner->id),
                                   group.cases > 1 ? " and " + counted(group.cases - 1, "more case") : ""));
    }
    Lines lines;
    for (auto& [rank, line] : ranked) {
        lines.push_back(std::move(line));
    }
    return lines;
}

Lines totalLines(const Report& report) {
    Lines lines;
    for (const Total& total : totalFigures(report.cases)) {
        if (lines.empty()) {
            lines = {"", "| Kernels | better | worse | their sum |", "|---|--:|--:|--:|"};
        }
        lines.push_back(fmt::format("| {} | {} | {} | {} → {} |", total.field->title, total.better, total.worse,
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
    Lines items = problemLines(report);
    std::ranges::move(groupLines(report), std::back_inserter(items));
    for (const auto& [reason, count] : countReasons(report.cases)) {
        items.push_back(fmt::format("- Reason given for {}: {}", counted(count, "case"), code(reason)));
    }

    Lines lines = {"### kernelpin " + report.command, headline(report)};
    if (!items.empty()) {
        lines.emplace_back();
    }
    if (const std::size_t room = maxMarkdownLines - lines.size() - ending.size(); items.size() > room) {
        const std::size_t omitted = items.size() - (room - 1);
        items.resize(room - 1);
        items.push_back(fmt::format("- and {} more, which the HTML report lists", omitted));
    }
    lines.insert(lines.end(), items.begin(), items.end());
    lines.insert(lines.end(), ending.begin(), ending.end());
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

} // namespace kernelpin::report

#include "harness/report/finding_groups.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::report {
namespace {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        switch (c) {
        case '&': result += "&amp;"; break;
        case '<': result += "&lt;"; break;
        case '>': result += "&gt;"; break;
        case '"': result += "&quot;"; break;
        default: result += c;
        }
    }
    return result;
}

std::string failure(std::string_view type, std::string_view message, std::string_view details) {
    return fmt::format("      <failure type=\"{}\" message=\"{}\">{}</failure>\n", type,
                       escaped(message.substr(0, message.find('\n'))), escaped(details));
}

std::string testCase(std::string_view id, std::string_view body) {
    return fmt::format("    <testcase classname=\"{}\" name=\"{}\">\n{}    </testcase>\n",
                       escaped(id.substr(0, id.find(':'))), escaped(id), body);
}

/// Why a case that passed shows nothing about some of its kernels. Empty if it does.
std::string reasonToSkip(const Report& report, const CaseReport& each) {
    if (!each.passed() || each.failsAsExpected) {
        return each.passed() ? "expected failure" : "";
    }
    if (report.command == "check" && !report.verifies && each.kernels.total != 0) {
        return "unchanged, but verification was skipped";
    }
    return each.kernels.notExecuted == 0 ? ""
                                         : fmt::format("unchanged, but {} of {} not executed", each.kernels.notExecuted,
                                                       counted(each.kernels.total, "kernel"));
}

std::string bodyOf(const Report& report, const CaseReport& each) {
    const std::string details = summariseCase(each) + acceptCommand(report, {&each, 1});
    std::string body;
    if (!each.problems.empty()) {
        body = failure(problemKindNames[each.problems.front().kind], each.problems.front().message, details);
    } else if (!each.changes.empty()) {
        body = failure(baseline::changeKindNames[each.changes.front().kind], each.changes.front().summary, details);
    } else if (const std::string reason = reasonToSkip(report, each); !reason.empty()) {
        body = fmt::format("      <skipped message=\"{}\"/>\n", reason);
    }
    const std::string remarks =
        fmt::format("{}{}", describeCauses(groupKnownFindings({&each, 1})), fmt::join(each.notes, "\n"));
    if (!remarks.empty()) {
        body += fmt::format("      <system-out>{}</system-out>\n", escaped(remarks));
    }
    return body;
}

} // namespace

std::string toJunit(const Report& report) {
    std::string cases;
    for (const std::string& error : report.errors) {
        cases += testCase("the run", failure("error", error, error));
    }
    std::string withFindings;
    std::size_t skipped = 0;
    for (const CaseReport& each : report.cases) {
        const bool leads = !each.problems.empty() && each.problems.front().finding;
        (leads ? withFindings : cases) += testCase(each.id, bodyOf(report, each));
        skipped += reasonToSkip(report, each).empty() ? 0 : 1;
    }
    const std::string summary = describeCauses(groupFindings(report.cases), Detail::Full) +
                                describeCauses(groupKnownFindings(report.cases), Detail::Full) + headline(report);
    cases += fmt::format("    <system-out>{}</system-out>\n", escaped(summary));
    const std::size_t tests = report.cases.size() + report.errors.size();
    const std::string counts = fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}")", tests,
                                           tests - std::ranges::count_if(report.cases, &CaseReport::passed), skipped);
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
                       "  <testsuite name=\"kernelpin {1}\" {0}>\n{2}  </testsuite>\n</testsuites>\n",
                       counts, report.command, withFindings + cases);
}

} // namespace kernelpin::report

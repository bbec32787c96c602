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

std::string bodyOf(const Report& report, const CaseReport& each) {
    const std::string details = summariseCase(each) + acceptCommand(report, {&each, 1});
    std::string body;
    if (!each.problems.empty()) {
        body = failure(problemKindNames[each.problems.front().kind], each.problems.front().message, details);
    } else if (!each.changes.empty()) {
        body = failure(baseline::changeKindNames[each.changes.front().kind], each.changes.front().summary, details);
    } else if (each.failsAsExpected) {
        body = "      <skipped message=\"expected failure\"/>\n";
    }
    if (!each.notes.empty()) {
        body +=
            fmt::format("      <system-out>{}</system-out>\n", escaped(fmt::to_string(fmt::join(each.notes, "\n"))));
    }
    return body;
}

} // namespace

std::string toJunit(const Report& report) {
    std::string cases;
    for (const std::string& error : report.errors) {
        cases += testCase("the run", failure("error", error, error));
    }
    for (const CaseReport& each : report.cases) {
        cases += testCase(each.id, bodyOf(report, each));
    }
    const std::size_t tests = report.cases.size() + report.errors.size();
    const std::string counts = fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}")", tests,
                                           tests - std::ranges::count_if(report.cases, &CaseReport::passed),
                                           std::ranges::count_if(report.cases, &CaseReport::failsAsExpected));
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
                       "  <testsuite name=\"kernelpin {1}\" {0}>\n{2}  </testsuite>\n</testsuites>\n",
                       counts, report.command, cases);
}

} // namespace kernelpin::report

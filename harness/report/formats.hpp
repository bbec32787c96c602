#pragma once

#include "harness/report/report.hpp"
#include "harness/support/printable.hpp"

#include <span>
#include <string>
#include <string_view>

namespace kernelpin::report {

struct FindingGroup;

enum class Detail {
    Problems, ///< Nothing at all if the run passed.
    Grouped,  ///< A few members and one instruction diff for each group.
    Full,
};

std::string toTerminal(const Report& report, Detail detail);
// Parts of the terminal report, in `Grouped` detail.
std::string describeProblems(std::span<const CaseReport> cases);
std::string describeChanges(std::span<const CaseReport> cases);
std::string summariseCase(const CaseReport& each);
/// Each cause with one line of an example and its command.
std::string describeCauses(std::span<const FindingGroup> groups, Detail detail = Detail::Grouped);

/// At most `maxMarkdownLines` lines, however much changed.
std::string toMarkdown(const Report& report);
constexpr std::size_t maxMarkdownLines = 39;

std::string toJunit(const Report& report);
/// One page that needs no other file.
std::string toHtml(const Report& report);

/// Holds the whole report, so that `fromJson` gives it back.
std::string toJson(const Report& report);
/// Throws an InputError with the cause, to which the caller adds the file's name.
Report fromJson(std::string_view text);

using support::printable;

} // namespace kernelpin::report

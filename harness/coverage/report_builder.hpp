// What the readers of each format share. They throw InputError with the place and the cause, and no file's name.
#pragma once

#include "harness/coverage/report.hpp"

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace kernelpin::coverage {

constexpr int lastLine = 1'000'000'000;

/// What a report has said of one source file. A line or branch that it lists twice counts once, and is covered if
/// either says so.
struct SourceRecord {
    std::map<int, bool> lines;
    std::map<BranchName, Tally> branches;
    std::map<int, std::vector<std::string>> missedTargets; ///< Of a line's branches that are only counted.
    long surplusBranches = 0;                              ///< Like the next.
    long surplusLines = 0;            ///< Of those that ran, how many the tool itself does not count.
    std::optional<Tally> statedLines; ///< Like the next, the tool's own sum, which comes before the lists.
    std::optional<Tally> statedBranches;

    void addLine(int line, bool wasRun) { lines[line] |= wasRun; }
    void addBranches(int line, std::string name, Tally tally);
};

class ReportBuilder {
public:
    explicit ReportBuilder(const std::filesystem::path& root);

    /// The record of a file, however its path is spelled. A relative one counts from the root.
    SourceRecord& source(std::string_view path);

    /// The path from the root, if it is below that. A relative one counts from the current folder.
    std::optional<std::filesystem::path> belowRoot(const std::filesystem::path& path) const;

    const std::filesystem::path& root() const { return root_; }

    /// Without the files that have no code.
    Report finish() const;

private:
    std::filesystem::path root_;
    std::filesystem::path realRoot_; ///< With links followed.
    std::map<std::string, SourceRecord> sources_;
};

/// Whether a floors file can hold the name as it is.
bool isPlainName(const std::string& name);

/// Holds a report to the limit on JSON's values, each of which has one of these marks. A value takes many times its
/// bytes once it is read.
void requireFewValues(std::string_view text, std::string_view marks, std::string_view what);

/// With forward slashes, and no needless dots.
std::filesystem::path portablePath(std::string_view path);

/// A whole number from 0 to `lastLine`. `what` is for the message.
int parseNumber(std::string_view text, std::string_view what);

/// Whether an execution count is above zero. gcov's counters can wrap, so any number will do.
bool parseHits(std::string_view text);

void readJsonReport(std::string_view text, ReportBuilder& report);
void readCobertura(std::string_view text, ReportBuilder& report);
void readLcov(std::string_view text, ReportBuilder& report);

} // namespace kernelpin::coverage

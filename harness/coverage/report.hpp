#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace kernelpin::coverage {

struct Tally {
    long covered = 0;
    long total = 0;

    /// In hundredths of a percent, rounded down. With nothing to cover, all is covered.
    int hundredths() const;
};

/// "97.50".
std::string percentText(int hundredths);

struct FileCoverage {
    Tally lines;
    Tally branches;
    std::set<int> coveredLines; ///< Like the next, empty in a summary report.
    std::set<int> uncoveredLines;
};

/// By source file, relative to the top of the project.
using Report = std::map<std::string, FileCoverage>;

/// Reads gcovr's JSON, full or summary. A report that is missing or holds nothing is empty; one that is something
/// else throws InputError.
Report readReport(const std::filesystem::path& path);

/// "3, 7-9, 20".
std::string lineRanges(const std::set<int>& lines);

} // namespace kernelpin::coverage

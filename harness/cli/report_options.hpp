#pragma once

#include "harness/cli/program.hpp"
#include "harness/report/report.hpp"

#include <filesystem>

namespace kernelpin::cli {

/// The reports that `check`, `diff` and `merge` give.
struct ReportOptions {
    bool quiet = false;
    bool showsAll = false;
    std::filesystem::path json;
    std::filesystem::path junit;
    std::filesystem::path markdown;
    std::filesystem::path html;
};

/// Writes the files that the options ask for.
void saveReports(const report::Report& report, const ReportOptions& options);

/// Prints the report and writes its files, whether or not it passed.
ExitStatus publish(const report::Report& report, const ReportOptions& options, const Console& console);

} // namespace kernelpin::cli

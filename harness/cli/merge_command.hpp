#pragma once

#include "harness/cli/report_options.hpp"

#include <filesystem>
#include <vector>

namespace kernelpin::cli {

struct MergeOptions : ReportOptions {
    std::vector<std::filesystem::path> files;
};

/// Gives the reports of a whole `check` from the JSON of its shards.
ExitStatus runMerge(const MergeOptions& options, const Console& console);

} // namespace kernelpin::cli

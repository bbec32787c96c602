#pragma once

#include "harness/cli/check_command.hpp"

#include <string>

namespace kernelpin::cli {

struct DiffOptions : RunOptions, ReportOptions {
    std::string before;
    std::string after;
};

/// Explains what differs between two revisions or folders.
ExitStatus runDiff(const DiffOptions& options, const Console& console);

} // namespace kernelpin::cli

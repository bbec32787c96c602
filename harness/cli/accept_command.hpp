#pragma once

#include "harness/cli/check_command.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace kernelpin::cli {

struct AcceptOptions : RunOptions {
    std::string reason;
    std::vector<std::string> only; ///< Names of kinds of change.
    bool isDryRun = false;
    bool reviews = false;
    bool quiet = false;
    std::filesystem::path json;
};

/// Rewrites the baselines of the chosen cases that changed, and refuses those whose kernels are wrong.
ExitStatus runAccept(const AcceptOptions& options, const Console& console);

} // namespace kernelpin::cli

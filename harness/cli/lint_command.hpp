#pragma once

#include "harness/cli/program.hpp"

#include <filesystem>
#include <vector>

namespace kernelpin::cli {

struct LintOptions {
    std::vector<std::filesystem::path> paths; ///< Configs, folders of them, and selections.
    bool fix = false;
    unsigned jobs = 0;
    bool quiet = false;
    std::filesystem::path json;
};

/// The strict YAML check.
ExitStatus runLint(const LintOptions& options, const Console& console);

} // namespace kernelpin::cli

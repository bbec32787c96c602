#pragma once

#include "harness/cli/corpus_choice.hpp"

#include <filesystem>
#include <vector>

namespace kernelpin::cli {

struct LintOptions {
    std::vector<std::filesystem::path> paths; ///< Configs, folders of them, and selections.
    bool fix = false;
    bool skipsOtherYaml = false;
    GeneratorChoice generator; ///< If there is one, only what it would refuse or misread is a finding.
    std::string arch;          ///< The target to ask it on.
    unsigned jobs = 0;
    bool quiet = false;
    std::filesystem::path json;
};

/// The strict YAML check.
ExitStatus runLint(const LintOptions& options, const Console& console);

} // namespace kernelpin::cli

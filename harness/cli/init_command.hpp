#pragma once

#include "harness/cli/program.hpp"

#include <filesystem>

namespace kernelpin::cli {

struct InitOptions {
    std::filesystem::path folder = ".";
    std::filesystem::path llvm;
    unsigned jobs = 0;
    bool quiet = false;
};

/// Writes a first corpus and its verified baselines, so that `gate` passes in that folder. It overwrites nothing.
ExitStatus runInit(const InitOptions& options, const Console& console);

} // namespace kernelpin::cli

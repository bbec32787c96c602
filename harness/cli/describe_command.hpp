#pragma once

#include "harness/cli/program.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace kernelpin::cli {

struct DescribeOptions {
    std::vector<std::filesystem::path> paths;
    std::string kernel;
    std::string arch;
    std::filesystem::path llvm;
    unsigned jobs = 0;
};

/// Prints a launch file to start from.
ExitStatus runDescribe(const DescribeOptions& options, const Console& console);

} // namespace kernelpin::cli

#pragma once

#include "harness/gate/options.hpp"
#include "harness/report/report.hpp"

#include <string>

namespace kernelpin::gate {

/// Compares two sides, each a folder of baselines, a folder or file of kernels, or a git revision: `REV` for its copy
/// of `options.baselines`, or `REV:PATH` for any folder in it. It generates nothing, and runs kernels only with a
/// `launchFile`. Of the other options it takes the filters, `arch`, `level`, `jobs` and `llvm`. Throws InputError.
report::Report diff(const std::string& before, const std::string& after, const Options& options);

} // namespace kernelpin::gate

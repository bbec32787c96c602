#pragma once

#include "harness/cli/help/command_tree.hpp"

#include <string_view>

namespace kernelpin::cli {

/// kernelpin(1), in roff.
std::string manPage(const CommandDescription& program, std::string_view version);

} // namespace kernelpin::cli

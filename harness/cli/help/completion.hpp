#pragma once

#include "harness/cli/help/command_tree.hpp"

#include <span>

namespace kernelpin::cli {

/// What the last of `words` could become. They follow the program's name. With none, a shell offers files.
std::vector<std::string> completions(const CommandDescription& program, std::span<const std::string> words);

} // namespace kernelpin::cli

#pragma once

#include "harness/lint/finding.hpp"

#include <string_view>
#include <vector>

namespace kernelpin::lint {

/// Adds what is wrong with a logic file's keys and values. Throws ConfigError for what keeps it from being read.
void lintLogic(std::string_view text, std::vector<Finding>& findings);

} // namespace kernelpin::lint

#pragma once

#include "harness/lint/finding.hpp"

#include <string_view>
#include <vector>

namespace kernelpin::lint {

/// Everything in a config that today's TensileLite would refuse or ignore, in the order of the file.
std::vector<Finding> lintDocument(const config::Node& root);

/// `lintDocument`, and whatever else keeps the text from being read as a config. It takes logic files too.
std::vector<Finding> lintText(std::string_view text);

} // namespace kernelpin::lint

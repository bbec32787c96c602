#pragma once

#include "generator/config/domain.hpp"
#include "harness/lint/finding.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::lint {

/// The values in words: "-1, or 2 to 1024".
std::string describe(const config::Domain& domain);

/// Finds a value that is out of range, or whose YAML type is not exactly the one that TensileLite asks for.
void checkValue(std::string_view name, const config::Node& node, const config::Domain& domain,
                std::vector<Finding>& findings);

} // namespace kernelpin::lint

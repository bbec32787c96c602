#pragma once

#include "harness/rules/watch.hpp"

namespace kernelpin::rules {

std::span<const WatchRule> matrixReuseRules();

} // namespace kernelpin::rules

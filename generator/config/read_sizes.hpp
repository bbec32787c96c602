#pragma once

#include "generator/config/config.hpp"
#include "generator/config/document.hpp"

#include <vector>

namespace kernelpin::config {

/// The most problem sizes in one file.
constexpr std::size_t maxSizes = 1'000'000;

/// Reads a `ProblemSizes` list, and takes its length from `budget`. Throws ConfigError.
std::vector<ProblemSize> readSizes(const Node& list, bool isBatched, std::size_t& budget);

} // namespace kernelpin::config

#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace kernelpin::coverage {

/// The ascending indices of few sets that together hold every element, none of which can be spared. Elements are
/// small numbers, each once in its set. The least such choice is NP-hard to find, so this one is greedy.
std::vector<std::size_t> setCover(std::span<const std::vector<std::size_t>> sets);

} // namespace kernelpin::coverage

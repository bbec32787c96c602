#pragma once

#include "generator/config/config.hpp"
#include "generator/config/document.hpp"

#include <cstdint>

namespace kernelpin::config {

/// The most candidates in one size group.
constexpr std::uint64_t maxForkSize = 1'000'000'000'000'000;
/// The most choices that the `Groups` of one file may expand to.
constexpr std::size_t maxGroupChoices = 100'000;

/// Reads what TensileLite reads, and passes over what it ignores. Throws a ConfigError at the first fault.
Config readConfig(const Node& root);

} // namespace kernelpin::config

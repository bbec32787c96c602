// The shape of a logic file: a list whose items have fixed places, or a map with the same items under names.
#pragma once

#include "generator/config/document.hpp"

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace kernelpin::library {

constexpr std::size_t maxLogicBytes = 256 << 20;
/// How much of a file `isLogic` looks at.
constexpr std::size_t logicHeadBytes = 64 << 10;

/// Whether text is meant as a logic file rather than a config. It need not be well formed.
bool isLogic(std::string_view text);

/// The architecture that a logic file is for. It reads no further than it must. Throws ConfigError.
std::string architectureOf(std::string_view text);

using NodeReader = std::function<void(const config::Node&)>;

/// Hands over each solution, with the keys of `DefaultSolution` added, and each row of the table, and holds neither.
/// Returns the rest as a map, under the names of the map form. Throws ConfigError.
config::Node streamLogic(std::string_view text, const NodeReader& readSolution, const NodeReader& readRow);

} // namespace kernelpin::library

// Readers for JSON and MessagePack that may come from anywhere. Each checks the limits before it builds a tree.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace kernelpin::support {

constexpr std::size_t maxJsonNesting = 32;
constexpr std::size_t maxJsonValues = 10'000'000;
constexpr std::size_t maxJsonKeys = 10'000; ///< In one object.

/// Throws an InputError with the cause, to which the caller adds the file's name. Faults of syntax pass.
void requireJsonLimits(std::string_view text);

/// Throws as `requireJsonLimits` does, and the library's exception for a fault of syntax.
nlohmann::ordered_json parseJson(std::string_view text);

/// Throws an InputError with the cause, to which the caller adds the file's name.
nlohmann::json readMessagePack(std::string_view bytes, std::size_t mostValues);

} // namespace kernelpin::support

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::support {

/// Without the white space at either end.
std::string_view trimmed(std::string_view text);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines, without their "\n". A final newline starts no further line.
std::vector<std::string_view> linesOf(std::string_view text);

/// "97.3%", rounded down so that only a whole is "100.0%". A share of nothing is "0.0%".
std::string percentage(std::size_t part, std::size_t whole);

} // namespace kernelpin::support

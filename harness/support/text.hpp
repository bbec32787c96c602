#pragma once

#include <string_view>
#include <vector>

namespace kernelpin::support {

/// Without the white space at either end.
std::string_view trimmed(std::string_view text);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines, without their "\n". A final newline starts no further line.
std::vector<std::string_view> linesOf(std::string_view text);

} // namespace kernelpin::support

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace kernelpin::support {

/// The most bytes that a kind of file may have. docs/start/limits.md lists them.
struct SizeLimit {
    std::string_view kind; ///< Such as "a config".
    std::uintmax_t bytes = 0;
};

constexpr SizeLimit anyFile{"a file", 1 << 30};
constexpr SizeLimit jsonFile{"a JSON file", 256 << 20};

/// The bytes of a regular file. Throws InputError, and reads nothing of a file past the limit.
std::string readFile(const std::filesystem::path& path, SizeLimit limit);

} // namespace kernelpin::support

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kernelpin::support {

/// XXH3, which is the same on every machine and in every release of xxHash.
std::uint64_t hash64(std::string_view bytes, std::uint64_t seed = 0);

/// `hash64` as 16 hex digits.
std::string hexDigest(std::string_view bytes);

/// The 128-bit XXH3 as 32 hex digits, for keys that must never collide.
std::string longHexDigest(std::string_view bytes);

} // namespace kernelpin::support

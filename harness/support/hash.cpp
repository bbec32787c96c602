#include "harness/support/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace kernelpin::support {

std::uint64_t hash64(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hexDigest(std::string_view bytes) {
    return fmt::format("{:016x}", hash64(bytes));
}

std::string longHexDigest(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

} // namespace kernelpin::support

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kernelpin::toolchain {

struct Decompressed {
    std::string bytes;
    std::size_t used = 0; ///< How much of the input the stream took.
};

// Each expands the stream at the start of the input, which must give exactly `size` bytes, and stops if it gives more.
// They throw an InputError with the cause.
Decompressed decompressZlib(std::string_view input, std::size_t size);
Decompressed decompressZstd(std::string_view input, std::size_t size);

} // namespace kernelpin::toolchain

#include "harness/toolchain/decompress.hpp"

#include "harness/support/error.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

namespace kernelpin::toolchain {
namespace {

void require(bool holds, std::string_view cause, std::size_t size) {
    if (!holds) {
        throw support::InputError(fmt::format("it does not expand to the {} bytes that it declares ({})", size, cause));
    }
}

} // namespace

Decompressed decompressZlib(std::string_view input, std::size_t size) {
    std::string bytes(size, '\0');
    uLongf made = size;
    uLong used = input.size();
    const int status =
        uncompress2(reinterpret_cast<Bytef*>(bytes.data()), &made, reinterpret_cast<const Bytef*>(input.data()), &used);
    require(status == Z_OK, fmt::format("zlib: {}", zError(status)), size);
    require(made == size, "it ends early", size);
    return {std::move(bytes), used};
}

Decompressed decompressZstd(std::string_view input, std::size_t size) {
    const auto checked = [&](std::size_t result) {
        require(ZSTD_isError(result) == 0, fmt::format("zstd: {}", ZSTD_getErrorName(result)), size);
        return result;
    };
    const std::size_t used = checked(ZSTD_findFrameCompressedSize(input.data(), input.size()));
    std::string bytes(size, '\0');
    require(checked(ZSTD_decompress(bytes.data(), size, input.data(), used)) == size, "it ends early", size);
    return {std::move(bytes), used};
}

} // namespace kernelpin::toolchain

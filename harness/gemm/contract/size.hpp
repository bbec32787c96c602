#pragma once

#include <cstdint>

namespace kernelpin::gemm {

struct Size {
    std::uint32_t m = 0;
    std::uint32_t n = 0;
    std::uint32_t batch = 1;
    std::uint32_t k = 0;

    bool operator==(const Size&) const = default;
};

} // namespace kernelpin::gemm

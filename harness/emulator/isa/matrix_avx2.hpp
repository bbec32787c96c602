// The inner loops of the matrix instructions for AVX2, where the compiler's own are twice as slow. They give the same
// results as the portable loops beside their callers.
#pragma once

#include "harness/emulator/code/lanes.hpp"
#include "harness/emulator/code/vectorised.hpp"

#include <cstddef>
#include <cstdlib>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace kernelpin::emulator::avx2 {

/// The order of k: `groups` runs, `groupPitch` floats apart, of `slots` values that are `slotPitch` apart.
struct Depth {
    std::size_t groups;
    std::size_t groupPitch;
    std::size_t slots;
    std::size_t slotPitch;
};

/// Four rows of 16 f32 sums, `pitch` dwords apart. The two places are the same, or do not overlap.
struct Tile {
    const void* from;
    void* to;
    std::size_t pitch;
};

#ifdef __x86_64__

/// Eight sums, two factors of B and one of A stay in the 16 registers. The rows of A are `rowStep` floats apart.
[[gnu::target("avx2,fma")]] inline void addProducts(const float* a, std::size_t rowStep, const float* b, Depth depth,
                                                    Tile tile) {
    constexpr std::size_t rows = 4;
    constexpr std::size_t width = 8;
    __m256 sums[2 * rows];
#pragma GCC unroll 8
    for (std::size_t sum = 0; sum < 2 * rows; ++sum) {
        sums[sum] = _mm256_loadu_ps(static_cast<const float*>(tile.from) + sum / 2 * tile.pitch + sum % 2 * width);
    }
    for (std::size_t group = 0; group < depth.groups; ++group) {
        for (std::size_t slot = 0, at = group * depth.groupPitch; slot < depth.slots; ++slot, at += depth.slotPitch) {
            const __m256 left = _mm256_loadu_ps(b + at);
            const __m256 right = _mm256_loadu_ps(b + at + width);
#pragma GCC unroll 4
            for (std::size_t row = 0; row < rows; ++row) {
                const __m256 factor = _mm256_set1_ps(a[at + row * rowStep]);
                sums[2 * row] = _mm256_fmadd_ps(factor, left, sums[2 * row]);
                sums[2 * row + 1] = _mm256_fmadd_ps(factor, right, sums[2 * row + 1]);
            }
        }
    }
#pragma GCC unroll 8
    for (std::size_t sum = 0; sum < 2 * rows; ++sum) {
        _mm256_storeu_ps(static_cast<float*>(tile.to) + sum / 2 * tile.pitch + sum % 2 * width, sums[sum]);
    }
}

/// The f16 in the low halves of `Count` dwords, then those in the high halves. A signalling NaN becomes quiet, as it
/// would in a product.
template <std::size_t Count>
[[gnu::target("avx2,f16c")]] void widenHalves(const std::uint32_t* from, std::uint32_t flipped, float* to) {
    const __m128i lowThenHigh = _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
    const __m128i signs = _mm_set1_epi32(static_cast<int>(flipped));
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < Count; lane += 8) {
        const auto* quads = reinterpret_cast<const __m128i*>(from + lane);
        const __m128i first = _mm_shuffle_epi8(_mm_xor_si128(_mm_loadu_si128(quads), signs), lowThenHigh);
        const __m128i second = _mm_shuffle_epi8(_mm_xor_si128(_mm_loadu_si128(quads + 1), signs), lowThenHigh);
        _mm256_storeu_ps(to + lane, _mm256_cvtph_ps(_mm_unpacklo_epi64(first, second)));
        _mm256_storeu_ps(to + Count + lane, _mm256_cvtph_ps(_mm_unpackhi_epi64(first, second)));
    }
}

#else

// Other processors have the portable loops, and never call these.
inline void addProducts(const float* /*a*/, std::size_t /*rowStep*/, const float* /*b*/, Depth /*depth*/,
                        Tile /*tile*/) {
    std::abort();
}

template <std::size_t Count>
void widenHalves(const std::uint32_t* /*from*/, std::uint32_t /*flipped*/, float* /*to*/) {
    std::abort();
}

#endif

} // namespace kernelpin::emulator::avx2

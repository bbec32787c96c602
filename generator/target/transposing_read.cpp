#include "generator/target/transposing_read.hpp"

#include <algorithm>

namespace kernelpin::target {
namespace {

// Reads of 6-bit elements are left out. gfx950 wants each 12 bytes aligned to 16, which a packed tile is not, and
// nothing confirms that gfx1250 wants less.
// clang-format off
constexpr TransposingRead reads[]{
    {Arch::Gfx950,  16,  4,  8, {0, 0, 1, 2}},
    {Arch::Gfx950,   8,  8,  8, {0, 1, 2, 4}},
    {Arch::Gfx950,   4, 16,  8, {1, 2, 4, 8}},
    {Arch::Gfx1250, 16,  8, 16, {1, 2, 4, 0, 0}},
    {Arch::Gfx1250,  8,  8,  8, {1, 2, 0, 4, 0}},
    {Arch::Gfx1250,  4, 16,  8, {1, 2, 4, 0, 8}},
};
// clang-format on

} // namespace

const TransposingRead* findTransposingRead(Arch arch, int bits) {
    const auto* found = std::ranges::find_if(
        reads, [&](const TransposingRead& read) { return read.arch == arch && read.bits == bits; });
    return found == std::end(reads) ? nullptr : found;
}

} // namespace kernelpin::target

#pragma once

#include "generator/target/target.hpp"

#include <array>

namespace kernelpin::target {

/// An LDS read that exchanges elements among lanes. Each lane addresses `elements` neighbouring rows at one K, and
/// receives as many elements of K for one row.
struct TransposingRead {
    Arch arch;
    int bits;
    int elements;
    int alignment;
    /// For each of the low four or five bits of the addressing lane: how much further along K its data lands in a
    /// receiver's registers. Where that is 0, the bit picks the receivers instead; such bits keep their order, above
    /// the bits that tell the rows of one address apart.
    std::array<int, 6> depthOfLaneBit;

    int bytes() const { return bits * elements / 8; }
};

/// Null when the target has none for elements of this size.
const TransposingRead* findTransposingRead(Arch arch, int bits);

} // namespace kernelpin::target

#pragma once

#include "generator/kernel/entry.hpp"

namespace kernelpin::kernel {

/// The random bits of stochastic rounding. A lane starts at a hash of the seed and its place in the grid, and steps by
/// the golden ratio. So each number is uniform over the seeds, and costs one addition.
class Dither {
public:
    /// What is rounded. The errors of two factors must be independent, or their product would be biased.
    enum class Stream { A, B, D };

    /// Emits the lane's start.
    Dither(Builder& b, const Entry& entry, Stream stream);

    /// The register holds until the next call.
    Reg next(Builder& b) const;

private:
    Reg state_;
};

/// Nothing, unless the problem rounds stochastically and `type` is an 8-bit float.
std::optional<Dither> ditherFor(Builder& b, const Solution& solution, const Entry& entry, DataType type,
                                Dither::Stream stream);
std::optional<Dither> ditherFor(Builder& b, const Solution& solution, const Entry& entry, DataType type, Side side);

} // namespace kernelpin::kernel

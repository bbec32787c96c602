#pragma once

#include "generator/config/config.hpp"

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

using Size = config::ProblemSize;

/// "M,N,BATCH,K".
std::string toString(const Size& size);

/// How a table answers for a size. Tables for one problem type are asked in this order.
enum class Matching {
    Equality,  ///< Only with a row of exactly that size.
    GridBased, ///< With the next M and N upwards, and there the nearest K.
    Euclidean, ///< These three: with the nearest M, N and K.
    Manhattan,
    Ratio,
    FreeSize, ///< Never. Its solutions are asked for by index.
};
constexpr std::array<std::string_view, 6> matchingNames{"Equality",  "GridBased", "Euclidean",
                                                        "Manhattan", "Ratio",     "FreeSize"};

std::string_view nameOf(Matching matching);

/// A size that was tuned, and the solution that won.
struct Row {
    Size size;
    int solution = 0;
    double speed = 0;

    bool operator==(const Row&) const = default;
};

struct SizeTable {
    Matching matching = Matching::Equality;
    std::vector<Row> rows;

    bool operator==(const SizeTable&) const = default;

    /// Whether the batch count is part of a row's key.
    bool seesBatch() const { return matching == Matching::Equality || matching == Matching::GridBased; }
    /// Drops from each row what a library does not keep, and sorts by size, then fastest first.
    void normalise();
    /// Offers rows in the order in which TensileLite's runtime prefers them, until one is taken. Returns that one, or
    /// null. The table must be normalised.
    const Row* search(const Size& size, const std::function<bool(const Row&)>& take) const;
};

} // namespace kernelpin::library

#pragma once

#include "generator/config/config.hpp"

#include <array>
#include <cstdint>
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
    Equality,   ///< Only with a row of exactly that size.
    Range,      ///< Only with the first row whose bounds hold it.
    Prediction, ///< By a model of the hardware, which TensileLite's runtime has and this project lacks.
    GridBased,  ///< With the next M and N upwards, and there the nearest K.
    Euclidean,  ///< These three: with the nearest M, N and K.
    Manhattan,
    Ratio,
    Model,    ///< Never: its logic file has a model, such as a decision tree, that a library of ours does not keep.
    FreeSize, ///< Never. Its solutions are asked for by index.
};
constexpr std::array<std::string_view, 9> matchingNames{"Equality",  "Range", "Prediction", "GridBased", "Euclidean",
                                                        "Manhattan", "Ratio", "Model",      "FreeSize"};

std::string_view nameOf(Matching matching);

/// A bound of a Range row that admits every size.
constexpr int unbounded = -1;

/// The least and the greatest M, then those of N, of the batch count and of K.
using Bounds = std::array<std::int32_t, 8>;

/// A size that was tuned, and the solution that won.
struct Row {
    Size size; ///< In a Range table, the least.
    int solution = 0;
    double speed = 0;
    std::array<std::int32_t, 4> greatest{}; ///< Only in a Range table.

    bool operator==(const Row&) const = default;

    Bounds bounds() const;
    void setBounds(const Bounds& bounds);
};

struct SizeTable {
    Matching matching = Matching::Equality;
    std::vector<Row> rows;

    bool operator==(const SizeTable&) const = default;

    /// Whether rows have keys. If not, there is one for each solution.
    bool hasSizes() const { return matching != Matching::Prediction && matching < Matching::Model; }
    /// Whether the batch count is part of a row's key.
    bool seesBatch() const {
        return matching == Matching::Equality || matching == Matching::Range || matching == Matching::GridBased;
    }
    /// "M,N,BATCH,K", with "LEAST..GREATEST" for each in a Range table.
    std::string keyText(const Row& row) const;
    /// Drops from each row what a library does not keep, and sorts by size, then fastest first.
    void normalise();
    /// Offers rows in the order in which TensileLite's runtime prefers them, until one is taken. Returns that one, or
    /// null. A table without sizes offers none. The table must be normalised.
    const Row* search(const Size& size, const std::function<bool(const Row&)>& take) const;
};

} // namespace kernelpin::library

#pragma once

#include "harness/gemm/data/operands.hpp"

#include <vector>

// The values of a type that code is likeliest to get wrong.
namespace kernelpin::gemm {

/// Every code of a type of up to 8 bits. Of a wider one: the zeros, both ends of the subnormals and of the normal
/// values, the infinities, and quiet and signalling NaNs of several payloads.
std::vector<double> edgeValues(const NumberFormat& format);

/// Those, and a value of each sign in each binade. Of f64's binades, every eighth.
std::vector<double> valuesAcrossRange(const NumberFormat& format);

/// A row of A, or a column of B, whose sum with any signs is exact.
struct FactorLine {
    std::vector<double> values;
    bool isLone = false; ///< It has one value among zeros. Otherwise its values take turns.
};

/// How many launches an input's edge values take: where its range is wide, no one cofactor suits both ends.
int factorParts(const Contract& contract, Side side);

/// Lines that hold between them the edge values of one part, for sums of `depth` terms.
std::vector<FactorLine> factorLines(const Contract& contract, Side side, int part, std::uint32_t depth);

/// Lines with what a narrowing has to test for: a NaN that rounding would carry away, and values that saturate. There
/// are none if the input loses nothing on its way to the multiplier.
std::vector<FactorLine> narrowedLines(const Contract& contract, Side side);

} // namespace kernelpin::gemm

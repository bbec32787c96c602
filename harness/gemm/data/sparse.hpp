#pragma once

#include "harness/gemm/data/operands.hpp"

// Of each four neighbouring elements along K, a sparse operand stores two, and its metadata says which.
namespace kernelpin::gemm {

constexpr std::uint32_t sparseGroup = 4;
constexpr std::uint32_t keptOfGroup = 2;
/// The elements of K that a byte of metadata describes. K is a multiple of it.
constexpr std::uint32_t depthOfMetadataByte = 2 * sparseGroup;

/// Zeroes two of each four elements, and returns a matrix with 1 for each of the others. It spares first what is not
/// finite and then what is not zero, and otherwise draws from all six pairs.
Matrix prune(Matrix& operand, Side side, std::uint64_t seed);

/// The kept elements: the operand with half its K.
Matrix compressed(const Matrix& operand, const Matrix& kept, Side side);

/// A column of i8 for each row of A or column of B. From its low bits up, a byte has the places within their groups
/// of four kept elements, in two bits each.
Matrix metadataOf(const Matrix& kept, Side side);

/// How many of so many elements along K an operand stores.
inline std::uint32_t storedDepth(const Contract& contract, Side side, std::uint32_t depth) {
    return contract.features.sparse == side ? depth / sparseGroup * keptOfGroup : depth;
}

} // namespace kernelpin::gemm

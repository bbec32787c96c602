#pragma once

#include "harness/gemm/grid/launch.hpp"

#include <array>
#include <span>
#include <vector>

namespace kernelpin::gemm {

/// Column-major and dense, whatever the layout on the device. An empty one stands for a null pointer.
struct Matrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t batches = 0;
    std::vector<double> values;
    std::vector<double> imaginary; ///< Like `values`, which are then the real parts. Empty for a real type.

    Matrix() = default;
    Matrix(std::size_t rowCount, std::size_t columnCount, std::size_t batchCount)
        : rows(rowCount), columns(columnCount), batches(batchCount), values(rows * columns * batches) {}

    bool empty() const { return values.empty(); }
    double* column(std::size_t index, std::size_t batch) { return &values[(batch * columns + index) * rows]; }
    const double* column(std::size_t index, std::size_t batch) const {
        return &values[(batch * columns + index) * rows];
    }

    // Of A, whose lines along K are its rows, or of B, whose lines are its columns:
    std::size_t lines(Side side) const { return side == Side::A ? rows : columns; }
    std::size_t depth(Side side) const { return side == Side::A ? columns : rows; }
    double& at(Side side, std::size_t line, std::size_t k, std::size_t batch = 0) {
        return side == Side::A ? column(k, batch)[line] : column(line, batch)[k];
    }
    double at(Side side, std::size_t line, std::size_t k, std::size_t batch = 0) const {
        return side == Side::A ? column(k, batch)[line] : column(line, batch)[k];
    }
};

inline Side otherSide(Side side) {
    return side == Side::A ? Side::B : Side::A;
}

/// The numbers that a launch computes with. Vectors and scalars in memory are matrices of one column.
struct Operands {
    std::size_t rows = 0; ///< M, or the rows of it that an excerpt has.
    Matrix a;             ///< M x K
    Matrix b;             ///< K x N
    Matrix c;             ///< M x N
    Matrix e;             ///< M x N, for a gradient.
    Matrix kept;          ///< Like the sparse operand, with 1 for each element that is stored.
    Matrix blockScalesA;  ///< M x blocks of K
    Matrix blockScalesB;  ///< N x blocks of K
    Matrix bias;
    Matrix biasTerms; ///< M x N, for a bias reduction that runs alone.
    Matrix scaleAlphaVec;
    Matrix scaleA;
    Matrix scaleB;
    Matrix scaleC;
    Matrix scaleD;
    double alpha = 1;
    double beta = 0;
    double imaginaryAlpha = 0;
    double imaginaryBeta = 0;
    std::array<double, 2> activationArguments{};
    std::uint32_t roundingSeed = 0;
};

constexpr int xf32Precision = 11;
constexpr int twoBf16Precision = 16;

/// A or B, as it is stored and as it is multiplied.
struct Input {
    const NumberFormat& stored;
    const NumberFormat& multiplied;
    bool scalesFirst = false;
    bool isDithered = false; ///< It is narrowed by stochastic rounding.
    int precision = 0;

    Input(const Contract& contract, Side side);

    /// Of the unit: a type with little range holds its low bits as fractions.
    int exponent() const;
    bool saturates() const { return multiplied.bytes == 1 && stored.largest > multiplied.largest; }
};

/// Makes stored elements into what the multiplier is given. `scale` is 1 unless the contract `scalesFirst`.
void convertInputs(std::span<double> values, double scale, const NumberFormat& format);

/// Seeded by the launch's name. Every product and sum before the activation is exact in the compute type, in
/// whatever order a kernel forms them.
Operands makeOperands(const Contract& contract, const Launch& launch);

} // namespace kernelpin::gemm

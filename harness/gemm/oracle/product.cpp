#include "harness/gemm/oracle/product.hpp"

#include "harness/emulator/code/vectorised.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

namespace kernelpin::gemm {
namespace {

constexpr std::size_t panelColumns = 4;
using Panel = std::array<const double*, panelColumns>;
using FourRows [[gnu::vector_size(4 * sizeof(double))]] = double;

/// A block of `Count` vectors down and a panel across. Its fixed size keeps the sums in registers.
template <class Vector, std::size_t Count>
void multiplyBlock(const double* a, std::size_t rows, const Panel& b, std::size_t depth, double* result) {
    constexpr std::size_t width = std::is_floating_point_v<Vector> ? 1 : 4;
    Vector sums[Count][panelColumns]{};
    for (std::size_t k = 0; k < depth; ++k, a += rows) {
#pragma GCC unroll 2
        for (std::size_t part = 0; part < Count; ++part) {
            Vector left;
            std::memcpy(&left, a + part * width, sizeof left);
#pragma GCC unroll 4
            for (std::size_t column = 0; column < panelColumns; ++column) {
                sums[part][column] += left * b[column][k];
            }
        }
    }
#pragma GCC unroll 8
    for (std::size_t index = 0; index < Count * panelColumns; ++index) {
        const Vector sum = sums[index % Count][index / Count];
        std::memcpy(result + index / Count * rows + index % Count * width, &sum, sizeof sum);
    }
}

/// The last block may overlap the one before.
void multiplyPanel(const double* a, std::size_t rows, Panel b, std::size_t depth, double* result) {
    constexpr std::size_t blockRows = 8;
    if (rows < blockRows) {
        for (std::size_t row = 0; row < rows; ++row) {
            multiplyBlock<double, 1>(a + row, rows, b, depth, result + row);
        }
        return;
    }
    for (std::size_t next = 0; next < rows; next += blockRows) {
        const std::size_t row = std::min(next, rows - blockRows);
        multiplyBlock<FourRows, 2>(a + row, rows, b, depth, result + row);
    }
}

} // namespace

std::span<const double> Product::column(const Matrix& a, const Matrix& b, std::size_t index, std::size_t batch,
                                        std::size_t depth) {
    const Place place{index - index % panelColumns, batch, depth};
    if (held_ != place) {
        Panel panel{};
        for (std::size_t column = 0; column < panelColumns; ++column) {
            panel[column] = b.column(std::min(place.firstColumn + column, b.columns - 1), batch);
        }
        columns_.resize(a.rows * panelColumns);
        static const auto multiply = emulator::vectorised<&multiplyPanel>();
        multiply(a.column(0, batch), a.rows, panel, depth, columns_.data());
        held_ = place;
    }
    return std::span(columns_).subspan(index % panelColumns * a.rows, a.rows);
}

} // namespace kernelpin::gemm

#include "harness/gemm/oracle/complex_reference.hpp"

namespace kernelpin::gemm {
namespace {

/// std::complex would try to recover an infinity from a product that is NaN, which no kernel does.
struct Complex {
    double real = 0;
    double imaginary = 0;

    void addProduct(const Complex& x, const Complex& y) {
        real += x.real * y.real - x.imaginary * y.imaginary;
        imaginary += x.real * y.imaginary + x.imaginary * y.real;
    }
};

Complex elementOf(const Matrix& matrix, std::size_t row, std::size_t column, std::size_t batch, bool conjugates) {
    const std::size_t index = (batch * matrix.columns + column) * matrix.rows + row;
    return {matrix.values[index], conjugates ? -matrix.imaginary[index] : matrix.imaginary[index]};
}

} // namespace

std::vector<double> complexColumn(const Contract& contract, const Launch& launch, const Operands& operands,
                                  std::size_t column, std::size_t batch, std::size_t depth) {
    std::vector<Complex> sums(operands.rows);
    for (std::size_t k = 0; k < depth && launch.readsAB(); ++k) {
        const Complex b = elementOf(operands.b, k, column, batch, contract.features.conjugateB);
        for (std::size_t row = 0; row < sums.size(); ++row) {
            sums[row].addProduct(elementOf(operands.a, row, k, batch, contract.features.conjugateA), b);
        }
    }
    std::vector<double> parts;
    parts.reserve(2 * sums.size());
    for (std::size_t row = 0; row < sums.size(); ++row) {
        Complex result;
        result.addProduct({operands.alpha, operands.imaginaryAlpha}, sums[row]);
        if (launch.readsC()) {
            result.addProduct({operands.beta, operands.imaginaryBeta},
                              elementOf(operands.c, row, column, batch, false));
        }
        parts.insert(parts.end(), {result.real, result.imaginary});
    }
    return parts;
}

} // namespace kernelpin::gemm

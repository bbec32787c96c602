#include "harness/gemm/data/device_problem.hpp"
#include "harness/gemm/data/swizzle.hpp"
#include "harness/gemm/oracle/complex_reference.hpp"
#include "harness/gemm/oracle/reference.hpp"
#include "tests/harness/gemm/contracts.hpp"

#include <cmath>
#include <complex>
#include <gmock/gmock.h>

namespace kernelpin::gemm {
namespace {

using testing::ElementsAre;

Contract complexContract(const std::string& more = "") {
    return contractWith(R"("type_a": "c32", "type_b": "c32", "type_d": "c32", "type_compute": "c32")" + more);
}

Matrix complexNumber(double real, double imaginary) {
    Matrix matrix(1, 1, 1);
    matrix.values = {real};
    matrix.imaginary = {imaginary};
    return matrix;
}

TEST(ComplexReference, ConjugatesEitherInput) {
    const Operands operands{.rows = 1,
                            .a = complexNumber(1, 2),
                            .b = complexNumber(3, 4),
                            .c = complexNumber(5, 6),
                            .alpha = 0,
                            .beta = 2,
                            .imaginaryAlpha = 1,
                            .imaginaryBeta = -1};
    const auto resultWith = [&](const std::string& keys) {
        return complexColumn(complexContract(keys), {.size = {1, 1, 1, 1}}, operands, 0, 0, 1);
    };
    // beta * C is 16 + 7i.
    EXPECT_THAT(resultWith(""), ElementsAre(16 - 10, 7 - 5));
    EXPECT_THAT(resultWith(R"(, "conjugate_a": true)"), ElementsAre(16 + 2, 7 + 11));
    EXPECT_THAT(resultWith(R"(, "conjugate_b": true)"), ElementsAre(16 - 2, 7 + 11));
    EXPECT_THAT(resultWith(R"(, "conjugate_a": true, "conjugate_b": true)"), ElementsAre(16 + 10, 7 - 5));
}

TEST(ComplexOperands, SumExactlyInSinglePrecision) {
    using Complex = std::complex<float>;
    const Contract contract = complexContract();
    const auto at = [](const Matrix& matrix, std::size_t index) {
        return Complex(matrix.values[index], matrix.imaginary[index]);
    };
    int tried = 0;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        if (launch.scope != Scope::Whole ||
            (launch.values != Values::General && launch.values != Values::ImaginaryScalars) ||
            launch.alpha == Alpha::NotANumber || launch.beta == Beta::NotANumber) {
            continue;
        }
        const Operands operands = makeOperands(contract, launch);
        const Complex alpha(operands.alpha, operands.imaginaryAlpha);
        Complex sum = launch.readsC() ? Complex(operands.beta, operands.imaginaryBeta) * at(operands.c, 0) : 0;
        for (std::size_t k = launch.readsAB() ? launch.size.k : 0; k-- > 0;) {
            sum += alpha * at(operands.a, k * operands.a.rows) * at(operands.b, k);
        }
        EXPECT_THAT(Reference(contract, launch, operands).linearColumn(0, 0).first(2),
                    ElementsAre(sum.real(), sum.imag()))
            << launch.name;
        ++tried;
    }
    EXPECT_GT(tried, 50);
}

TEST(ComplexOperands, HaveScalarsThatOnlyTheImaginaryPartTellsFromZeroAndOne) {
    const Contract contract = complexContract();
    std::vector<double> realParts;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        if (launch.name == "imaginary-scalars" || launch.name == "real-parts-1") {
            const Operands operands = makeOperands(contract, launch);
            realParts.insert(realParts.end(), {operands.alpha, operands.beta});
            EXPECT_NE(operands.imaginaryAlpha * operands.imaginaryBeta, 0);
        }
    }
    EXPECT_THAT(realParts, ElementsAre(0, 0, 1, 1));
}

TEST(OperandForms, ThatContradictTheTypesAreRefused) {
    EXPECT_THROW(contractWith(R"("conjugate_a": true)"), BadMetadata);
    EXPECT_THROW(contractWith(R"("xf32_by_bf16": true)"), BadMetadata);
    EXPECT_THROW(contractWith(R"("swizzled_a": true, "transpose_a": false)"), BadMetadata);
    EXPECT_THROW(contractWith(R"("type_a": "c32")"), NotExecutable);
    EXPECT_THROW(complexContract(R"(, "activation": "all")"), NotExecutable);
}

TEST(SwizzledOperand, LiesInGroupsOfSixteenLinesAndIsPaddedWithZeros) {
    const Contract contract = contractWith(R"("swizzled_a": true)");
    const Launch launch{.name = "swizzled", .size = {20, 4, 2, 40}};
    const DeviceProblem problem(contract, launch);
    emulator::DeviceMemory memory;
    problem.upload(memory);
    const Layout& layout = problem.placement().a;
    ASSERT_GE(layout.batchStride, 32U * 64);

    // The order is: the group of lines, the run of 8 elements, the line, the element.
    std::vector<double> stored(32 * 64);
    readElements(memory, layout.addressOfRun(0, 1), formatOf(NumberType::Bf16), stored);
    EXPECT_TRUE(memory.isDefined(layout.addressOfRun(0, 1), 2 * stored.size()));
    for (std::size_t index = 0; index < stored.size(); ++index) {
        const std::size_t row = index / 1024 * 16 + index / 8 % 16;
        const std::size_t k = index / 128 % 8 * 8 + index % 8;
        ASSERT_EQ(stored[index], row < 20 && k < 40 ? problem.operands().a.at(Side::A, row, k, 1) : 0) << index;
        ASSERT_EQ(unswizzle(layout, index).line, row);
        ASSERT_EQ(unswizzle(layout, index).k, k);
    }
}

TEST(Xf32ByBf16, InputsNeedTheirLowPartsButNotTheProductOfTwo) {
    const Contract contract = contractWith(R"("type_a": "f32", "type_b": "f32", "xf32_by_bf16": true)");
    const Operands operands = makeOperands(contract, {.name = "split", .size = {16, 16, 1, 64}});
    const NumberFormat& bf16 = formatOf(NumberType::Bf16);
    std::array<int, 2> lowParts{};
    for (std::size_t k = 0; k < 64; ++k) {
        const double lowA = operands.a.at(Side::A, 0, k) - bf16.round(operands.a.at(Side::A, 0, k));
        const double lowB = operands.b.at(Side::B, 0, k) - bf16.round(operands.b.at(Side::B, 0, k));
        EXPECT_EQ(lowA * lowB, 0);
        EXPECT_EQ(bf16.round(lowA + lowB), lowA + lowB);
        lowParts[0] += lowA != 0 ? 1 : 0;
        lowParts[1] += lowB != 0 ? 1 : 0;
    }
    EXPECT_THAT(lowParts, testing::Each(testing::Gt(8)));
}

} // namespace
} // namespace kernelpin::gemm

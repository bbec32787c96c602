// The launches in which one operand holds special values: what they reach, and that a right kernel can only agree.
#include "harness/gemm/oracle/reference.hpp"
#include "tests/harness/gemm/contracts.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <set>

namespace kernelpin::gemm {
namespace {

using testing::IsSupersetOf;
using testing::SizeIs;

constexpr double infinity = std::numeric_limits<double>::infinity();

std::string types(std::string_view a, std::string_view b, std::string_view d, std::string_view compute = "f32") {
    return fmt::format(R"("type_a": "{}", "type_b": "{}", "type_d": "{}", "type_compute": "{}", "depth_u": 16)", a, b,
                       d, compute);
}

std::vector<Launch> specialLaunches(const Contract& contract) {
    std::vector<Launch> launches = planLaunches(contract, std::nullopt);
    std::erase_if(launches, [](const Launch& launch) { return launch.values != Values::Special; });
    return launches;
}

std::set<std::uint64_t> codesIn(const Contract& contract, Matrix Operands::* operand, NumberType type) {
    std::set<std::uint64_t> codes;
    for (const Launch& launch : specialLaunches(contract)) {
        const Operands operands = makeOperands(contract, launch);
        for (const double value : (operands.*operand).values) {
            codes.insert(formatOf(type).encode(value));
        }
    }
    return codes;
}

TEST(SpecialValues, HoldEveryCodeOfEachNarrowType) {
    for (const std::string name : {"fp8", "bf8", "fp8_fnuz", "bf8_fnuz", "i8"}) {
        const Contract contract =
            contractWith(types(name, name, name) + R"(, "bias": 1, "bias_types": [")" + name + "\"]");
        for (const auto operand : {&Operands::a, &Operands::b, &Operands::c, &Operands::bias}) {
            EXPECT_THAT(codesIn(contract, operand, contract.typeA), SizeIs(256)) << name;
        }
    }
    const Contract scaled = contractWith(mx("fp6", "plain"));
    EXPECT_THAT(codesIn(scaled, &Operands::a, NumberType::Fp6), SizeIs(64));
    EXPECT_THAT(codesIn(scaled, &Operands::b, NumberType::Fp4), SizeIs(16));
    EXPECT_THAT(codesIn(scaled, &Operands::blockScalesA, NumberType::E8), SizeIs(256));
    EXPECT_THAT(codesIn(scaled, &Operands::blockScalesB, NumberType::E8), SizeIs(256));
}

TEST(SpecialValues, HoldTheEdgesOfEachWideType) {
    const Contract contract =
        contractWith(types("f32", "f32", "f32") + R"(, "scale_alpha_vec": 2, "scale_ab": "vector")");
    const std::vector<std::uint64_t> edges{0,           0x8000'0000, 1,           0x7F7F'FFFF, 0xFF7F'FFFF,
                                           0x7F80'0000, 0xFF80'0000, 0x7FC0'0000, 0x7F80'0001, 0xFFFF'FFFF};
    for (const auto operand :
         {&Operands::a, &Operands::b, &Operands::c, &Operands::scaleAlphaVec, &Operands::scaleA, &Operands::scaleB}) {
        EXPECT_THAT(codesIn(contract, operand, NumberType::F32), IsSupersetOf(edges));
    }
}

TEST(SpecialValues, LeaveOutOnlyTheSubnormalsThatTheTargetMayFlush) {
    Contract contract = contractWith(types("f16", "bf16", "f16"));
    contract.flushing.bf16Factors = true;
    EXPECT_THAT(codesIn(contract, &Operands::a, NumberType::F16), testing::Contains(1));
    const std::set<std::uint64_t> codes = codesIn(contract, &Operands::b, NumberType::Bf16);
    EXPECT_THAT(*std::next(codes.begin()), testing::AllOf(testing::Ge(0x80), testing::Lt(0x100)));
}

/// The sum in the compute type, from either end.
double summed(const Contract& contract, const Operands& operands, std::size_t row, std::size_t column, bool backwards) {
    const NumberFormat& compute = formatOf(contract.typeCompute);
    const Input a(contract, Side::A);
    const Input b(contract, Side::B);
    const auto factor = [](const Input& input, double value) {
        return input.stored.type == input.multiplied.type ? value : input.multiplied.round(value);
    };
    double sum = 0;
    for (std::size_t step = 0; step < operands.a.columns; ++step) {
        const std::size_t k = backwards ? operands.a.columns - 1 - step : step;
        double product = factor(a, operands.a.column(k, 0)[row]) * factor(b, operands.b.column(column, 0)[k]);
        if (contract.blockScalingA) {
            product *= operands.blockScalesA.column(k / 32, 0)[row] * operands.blockScalesB.column(k / 32, 0)[column];
        }
        sum = compute.round(sum + compute.round(product));
    }
    return sum;
}

TEST(SpecialValues, AreRepresentableAndSumAlikeFromEitherEnd) {
    for (const std::string& members :
         {types("f32", "f32", "f32"), types("f64", "f64", "f64", "f64"), types("f16", "f16", "f16"),
          types("bf16", "bf16", "bf16"), types("fp8", "bf8", "f16"), types("i8", "i8", "i32", "i32"),
          types("f32", "f16", "f32") + R"(, "type_mac_a": "f16")",
          types("f16", "fp8", "f16") + R"(, "type_mac_a": "fp8")",
          types("bf16", "fp8", "bf16") + R"(, "type_mac_b": "bf16")", mx("bf8", "plain")}) {
        const Contract contract = contractWith(members);
        for (const Launch& launch : specialLaunches(contract)) {
            SCOPED_TRACE(members + ' ' + launch.name);
            const Operands operands = makeOperands(contract, launch);
            for (const auto& [matrix, type] : {std::pair(&operands.a, contract.typeA),
                                               {&operands.b, contract.typeB},
                                               {&operands.c, contract.typeD}}) {
                for (const double value : matrix->values) {
                    ASSERT_TRUE((Expected{value, value}.admits(formatOf(type).decode(formatOf(type).encode(value)))))
                        << value;
                }
            }
            Reference reference(contract, launch, operands);
            for (std::size_t column = 0; column < launch.size.n && !launch.readsC(); column += 3) {
                const auto exact = reference.linearColumn(column, 0);
                for (std::size_t row = 0; row < exact.size(); ++row) {
                    for (const bool backwards : {false, true}) {
                        const double sum = operands.alpha * summed(contract, operands, row, column, backwards);
                        ASSERT_TRUE((Expected{exact[row], exact[row]}.admits(sum))) << row << ' ' << column;
                    }
                }
            }
        }
    }
}

/// The binades of what gelu is given, for each sign.
std::array<std::set<int>, 2> sweptBinades(const Contract& contract) {
    std::array<std::set<int>, 2> binades;
    for (const Launch& launch : specialLaunches(contract)) {
        const Operands operands = makeOperands(contract, launch);
        Reference reference(contract, launch, operands);
        for (std::size_t column = 0; column < launch.size.n && launch.activation == Activation::Gelu; ++column) {
            for (const double x : reference.linearColumn(column, 0)) {
                if (x != 0 && !std::isnan(x)) {
                    binades.at(x < 0 ? 1 : 0).insert(std::min(std::ilogb(x), 128));
                }
            }
        }
    }
    return binades;
}

TEST(SpecialValues, SweepAnActivationFromTheLeastSubnormalToInfinity) {
    const std::string activated = R"(, "activation": "hipblaslt_all")";
    for (const std::string& members : {types("f32", "f32", "f32"), types("f16", "f16", "f16")}) {
        EXPECT_THAT(sweptBinades(contractWith(members + activated)), testing::Each(SizeIs(149 + 128 + 1))) << members;
    }
    for (const std::string& members : {types("fp8", "fp8", "fp8"), types("i8", "i8", "i8")}) {
        EXPECT_THAT(sweptBinades(contractWith(members + activated)),
                    testing::Each(IsSupersetOf({-149, -2, 0, 3, 7, 128})))
            << members;
    }
}

TEST(Reference, AdmitsEitherResultOnlyWhereTheFormulaLeavesItOpen) {
    const Contract contract = contractWith(types("f32", "f32", "f32"));
    const auto admits = [&](Activation activation, double x, double y) {
        return Reference(contract, {.activation = activation}, {}).finish(x).admits(y);
    };
    EXPECT_TRUE(admits(Activation::Relu, NAN, 0) && admits(Activation::Relu, NAN, NAN));
    EXPECT_TRUE(admits(Activation::Gelu, -infinity, 0) && admits(Activation::Gelu, -infinity, NAN));
    EXPECT_TRUE(admits(Activation::Gelu, infinity, infinity));
    EXPECT_FALSE(admits(Activation::Gelu, infinity, NAN));
    EXPECT_FALSE(admits(Activation::Gelu, -1e30, NAN));
    EXPECT_FALSE(admits(Activation::Sigmoid, NAN, 0));
    EXPECT_FALSE(admits(Activation::Relu, NAN, 1));
    EXPECT_FALSE(admits(Activation::None, 0x1p-149, 0));
}

} // namespace
} // namespace kernelpin::gemm

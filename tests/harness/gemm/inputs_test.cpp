#include "harness/gemm/data/placement.hpp"
#include "harness/gemm/oracle/reference.hpp"

#include <cmath>
#include <gmock/gmock.h>
#include <set>

namespace kernelpin::gemm {
namespace {

Contract contractOfTypes(const std::string& problem, const std::string& tile = "MT20x6x16") {
    return contractFromName("Cijk_Alik_Bjlk_" + problem + "_" + tile, "gfx942");
}

bool holds(NumberType type, double value) {
    return std::isnan(value) ? formatOf(type).hasNan() : formatOf(type).round(value) == value;
}

/// The reference's sum done backwards in the compute type, with alpha applied to each product.
double roundedAtEveryStep(const Contract& contract, const Launch& launch, const Operands& operands, std::size_t row) {
    const NumberFormat& compute = formatOf(contract.typeCompute);
    double factor = operands.alpha;
    if (!operands.scaleAlphaVec.empty()) {
        factor = compute.round(factor * operands.scaleAlphaVec.values[row]);
    }
    double sum = operands.bias.empty() ? 0 : operands.bias.values[row];
    if (launch.readsC()) {
        sum = compute.round(sum + compute.round(operands.beta * operands.c.values[row]));
    }
    for (std::size_t k = launch.readsAB() ? launch.size.k : 0; k-- > 0;) {
        sum = compute.round(sum + compute.round(factor * operands.a.column(k, 0)[row] * operands.b.values[k]));
    }
    return sum;
}

class Inputs : public testing::TestWithParam<std::string> {};

TEST_P(Inputs, AreRepresentableAndSumExactlyInAnyOrder) {
    const Contract contract = contractOfTypes(GetParam());
    std::vector<Launch> launches = planLaunches(contract, std::nullopt);
    launches.push_back(planLaunches(contract, Size{8, 1, 1, 20000}).front());
    for (const Launch& launch : launches) {
        if (launch.values == Values::Special) {
            continue;
        }
        SCOPED_TRACE(launch.name);
        const Operands operands = makeOperands(contract, launch);
        for (const auto& [matrix, type] : {std::pair{&operands.a, contract.typeA},
                                           {&operands.b, contract.typeB},
                                           {&operands.c, contract.typeD},
                                           {&operands.bias, launch.biasType}}) {
            const NumberType stored = type;
            EXPECT_TRUE(std::ranges::all_of(matrix->values, [&](double value) { return holds(stored, value); }));
        }
        EXPECT_TRUE(holds(contract.typeCompute, operands.alpha) && holds(contract.typeCompute, operands.beta));
        Reference reference(contract, launch, operands);
        const auto column = reference.linearColumn(0, 0);
        for (std::size_t row = 0; row < column.size(); ++row) {
            const Expected expected{column[row], column[row]};
            ASSERT_TRUE(expected.admits(roundedAtEveryStep(contract, launch, operands, row))) << "row " << row;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Types, Inputs,
                         testing::Values("SB_Bias_AS_SAV", "DB_Bias_AD_SAV", "HHS_BH_Bias_AS_SAV", "BBS_BH_Bias",
                                         "BSS_H", "I8II_BH_Bias_AI_SAV", "I8I8I_BH", "I8I8S_BH_BiasSHI8_AS",
                                         "I8IS_BH_BiasSHI_SAV", "F8F8S_BH_BiasSH_HAS", "F8B8B8S_BH_BiasHB_SAV",
                                         "B8HS_BH", "I8BI_BH"),
                         [](const auto& named) { return named.param; });

TEST(Plan, ResultsTieAndSaturateButMostlyDoNot) {
    for (const std::string problem : {"I8I8S_BH", "F8F8S_BH", "BBS_BH_Bias_SAV", "HHS_BH"}) {
        const Contract contract = contractOfTypes(problem, "MT64x16x32");
        const NumberFormat& output = formatOf(contract.typeD);
        const Launch launch = planLaunches(contract, std::nullopt).front();
        const Operands operands = makeOperands(contract, launch);
        Reference reference(contract, launch, operands);
        int ties = 0;
        int saturated = 0;
        for (std::size_t column = 0; column < launch.size.n; ++column) {
            for (const double value : reference.linearColumn(column, 0)) {
                ties += output.round(value * (1 + 1e-12)) != output.round(value * (1 - 1e-12)) ? 1 : 0;
                saturated += std::abs(value) > output.largest ? 1 : 0;
            }
        }
        EXPECT_GT(ties, 20) << problem;
        EXPECT_LT(saturated, 64 * 16 / 3) << problem;
        EXPECT_EQ(saturated > 50, output.bytes == 1) << problem;
    }
}

TEST(Plan, RespectsSizeLimitsAndStillReachesEachTripCount) {
    const Contract contract = contractOfTypes("SB", "MT32x48x8_SN_AFEM8_AFEM2_ASEM4_GRVWB4");
    std::set<std::uint32_t> trips;
    std::set<std::string> names;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        EXPECT_TRUE(launch.size.m % 8 == 0 && launch.size.n % 2 == 0 && launch.size.k % 4 == 0) << launch.name;
        EXPECT_GE(launch.size.n, 4) << launch.name;
        EXPECT_TRUE(names.insert(launch.name).second) << launch.name;
        trips.insert(launch.size.k / 8);
    }
    EXPECT_THAT(trips, testing::IsSupersetOf({0U, 1U, 2U, 3U, 4U, 5U, 6U}));
}

TEST(Plan, EachTensorPassesFourGibibytesWhileATileSpansUnderTwo) {
    for (const std::string transposes : {"Alik_Bjlk", "Ailk_Bljk"}) {
        const Contract contract = contractFromName("Cijk_" + transposes + "_I8I8S_BH_MT64x32x16", "gfx942");
        std::array<std::uint64_t, 4> largest{};
        for (const Launch& launch : planLaunches(contract, std::nullopt)) {
            const Placement placement = place(contract, launch, makeOperands(contract, launch));
            const std::array layouts{placement.a, placement.b, placement.c, placement.d};
            const std::array<std::uint64_t, 4> runs{contract.transposeA ? 64U : 16U, contract.transposeB ? 16U : 32U,
                                                    32, 32};
            for (std::size_t tensor = 0; tensor < layouts.size(); ++tensor) {
                EXPECT_LT(layouts[tensor].leading * runs[tensor], 1ULL << 31);
                largest[tensor] = std::max(largest[tensor], launch.size.batch == 1 ? layouts[tensor].bytes : 0);
            }
        }
        EXPECT_THAT(largest, testing::Each(testing::Gt(1ULL << 32)));
    }
}

TEST(Activation, GivesKnownValuesAndOnlyCurvesHaveATolerance) {
    const std::array<double, 2> arguments{0.5, 3};
    const std::vector<std::tuple<Activation, double, double>> rows{
        {Activation::Abs, -2, 2},
        {Activation::Relu, -2, 0},
        {Activation::LeakyRelu, -2, -1},
        {Activation::ClippedRelu, 0.5, 0},
        {Activation::ClippedRelu, 4, 3},
        {Activation::Gelu, 1, 0.8411920},
        {Activation::Sigmoid, 1, 0.7310586},
        {Activation::Silu, -2, -0.2384058},
        {Activation::Tanh, 2, 2.2847825},
        {Activation::GeluScaling, 1, 0.4205960},
    };
    for (const auto& [activation, x, y] : rows) {
        const Estimate estimate = activate(activation, x, arguments);
        EXPECT_NEAR(estimate.value, y, 1e-7) << nameOf(activation);
        EXPECT_EQ(estimate.tolerance > 0, isTranscendental(activation));
        EXPECT_LT(estimate.tolerance, 3e-6);
    }
}

} // namespace
} // namespace kernelpin::gemm

#include "harness/gemm/contract/contract.hpp"

#include <gmock/gmock.h>

namespace kernelpin::gemm {
namespace {

using enum NumberType;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Contract named(const std::string& problem, const std::string& parameters = "K1", std::string_view target = "gfx950") {
    return contractFromName("Cijk_Alik_Bljk_" + problem + "_MT16x16x32_MI16x16x1_SN_" + parameters, target);
}

std::array<NumberType, 4> typesOf(const std::string& problem) {
    const Contract contract = named(problem);
    EXPECT_TRUE(contract.useBeta) << problem;
    return {contract.typeA, contract.typeB, contract.typeD, contract.typeCompute};
}

TEST(Names, GiveTypesInEveryForm) {
    for (const char* problem : {"I8BH", "I8_BH"}) {
        EXPECT_THAT(typesOf(problem), ElementsAre(I8, I8, I8, I32));
    }
    EXPECT_THAT(typesOf("I8BI_BH"), ElementsAre(I8, I8, Bf16, I32));
    EXPECT_THAT(typesOf("B8BH"), ElementsAre(Bf8, Bf8, Bf16, F32));
    EXPECT_THAT(typesOf("B8F8BH"), ElementsAre(Bf8, Fp8, Bf16, F32));
    EXPECT_THAT(typesOf("F8B8NHS_BH"), ElementsAre(Fp8Fnuz, Bf8Fnuz, F16, F32));
    EXPECT_THAT(typesOf("F6F4SS_BH"), ElementsAre(Fp6, Fp4, F32, F32));
    EXPECT_THAT(typesOf("D_B"), ElementsAre(F64, F64, F64, F64));
    EXPECT_THAT(typesOf("HH_BHS_BH"), ElementsAre(F16, F16, F16, F32));
    EXPECT_EQ(named("HH_BHS_BH").convertedB, Bf16);
    EXPECT_TRUE(named("S_MX_B").xf32);
}

TEST(Names, GiveTheTypeOfAFeatureWithOrWithoutAnUnderscore) {
    for (const char* problem : {"HHS_BH_BiasSB_BiasSrcA_GradB_HAHNG", "HHS_BH_Bias_SB_A_GradB_HA_HNG"}) {
        const Contract contract = named(problem);
        EXPECT_THAT(contract.biasTypes, ElementsAre(F32, Bf16));
        EXPECT_EQ(contract.summedOperand(), Side::A);
        EXPECT_EQ(contract.typeE, Bf16);
        EXPECT_EQ(contract.activations, ActivationSet::HipblasltAll);
        EXPECT_EQ(contract.features.typeActivation, F16);
        EXPECT_FALSE(contract.features.activationGuard);
    }
    const Contract forward = named("HHS_BH_Bias_A_S");
    EXPECT_TRUE(forward.addsBias() && forward.activations == ActivationSet::All);
    EXPECT_EQ(named("HHS_BH_GELUSCALINGS").features.onlyActivation, Activation::GeluScaling);
}

TEST(Names, GiveFeaturesAndWhatTheyClaim) {
    const Contract contract = named("HHS_BH_AmaxD_SPB_GG_SR_UserArgs", "ASEM4");
    EXPECT_TRUE(contract.features.amax && contract.features.stochasticRounding);
    EXPECT_EQ(contract.features.sparse, Side::B);
    EXPECT_EQ(contract.k.multiple, 8);
    EXPECT_TRUE(contract.calls.grouped && !contract.calls.single && contract.calls.withUserArguments);
    EXPECT_TRUE(named("SB_GB").features.pointerArrays);

    const Contract scaled = named("F4BS_MXAE5M3B16_MXBE8B32_BH", "MXSFIMS_PXCCM4_TPSSK");
    EXPECT_EQ(scaled.blockScalingA->type, E5m3);
    EXPECT_EQ(scaled.blockScalingB->order, ScaleOrder::InMemorySwizzle);
    EXPECT_EQ(scaled.k.multiple, 32);
    EXPECT_TRUE(scaled.streamK->mode == 3 && scaled.streamK->xccMapping == 4);
}

TEST(Names, TellWhichFactorsOfSplitAKernelWasBuiltFor) {
    EXPECT_FALSE(named("SB", "GSUM_GSUAMB").split->runsUnsplit);
    EXPECT_FALSE(named("SB", "GSU1_GSUAMB").split);
    EXPECT_TRUE(named("SB", "GSU1_GSUAMB_WGM8").split->runsUnsplit);
}

TEST(Names, RefuseWhatCannotBeKnownOrLaunched) {
    const std::vector<std::array<std::string, 3>> refusals{{"HB", "K1", "'HB'"},
                                                           {"SBI", "K1", "'SBI'"},
                                                           {"HHS_BH_PeerD", "K1", "'PeerD'"},
                                                           {"HHS_BH_Bias_B", "K1", "--logic"},
                                                           {"SB", "CD2_1", "'CD2_1'"},
                                                           {"SB", "WADWQ", "'WADWQ'"},
                                                           {"SB", "GSUM", "--logic"},
                                                           {"F4SS_MXAE8B32_BH", "K1", "MXScaleFormat"}};
    for (const auto& refusal : refusals) {
        EXPECT_THAT([&] { named(refusal[0], refusal[1]); }, ThrowsMessage<NotExecutable>(HasSubstr(refusal[2])));
    }
}

} // namespace
} // namespace kernelpin::gemm

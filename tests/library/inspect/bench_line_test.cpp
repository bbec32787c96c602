#include "harness/support/error.hpp"
#include "library/inspect/bench_line.hpp"

#include <gmock/gmock.h>

namespace kernelpin::library {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

BenchCall read(const std::string& line, const std::string& target = "gfx942") {
    return readBenchLine({&line, 1}, {target, 304});
}

std::string typesOf(const std::string& line, const std::string& target = "gfx942") {
    const ProblemRecord problem = read(line, target).query.problem;
    return problem.aType + " " + problem.bType + " " + problem.dType + " " + problem.computeInputType + " " +
           problem.computeType;
}

TEST(BenchLine, IsReadAsItIsLogged) {
    const BenchCall call =
        read("$ HIP_VISIBLE_DEVICES=1 ./clients/hipblaslt-bench --api_method c -m 6144 -n 931 -k 5120 \\\n"
             " --lda 5120 --ldb 5128 --stride_a 0 --alpha -1.000000 --beta 0.500000 --transA T --transB N "
             "--batch_count 2 --scaleA 0 --scaleB 0 --bias_vector --bias_source d --a_type bf16_r --b_type bf16_r "
             "--c_type bf16_r --d_type bf16_r --bias_type f32_r --compute_type f32_r --algo_method index "
             "--solution_index 7 --activation_type gelu -j 2");
    const ProblemRecord& problem = call.query.problem;
    EXPECT_EQ(call.query.size, (Size{6144, 931, 2, 5120}));
    EXPECT_THAT(call.query.leadingDimensions(), ElementsAre(5120, 5128, 6144, 6144));
    EXPECT_EQ(problem.operation(), "Contraction_l_Alik_Bljk_Cijk_Dijk");
    EXPECT_TRUE(problem.useBeta && problem.highPrecisionAccumulate && problem.useBias == 1 &&
                problem.useScaleAB.empty());
    EXPECT_THAT(problem.biasDataTypeWhiteList, ElementsAre("Float"));
    EXPECT_EQ(problem.activationType, "Gelu");
    EXPECT_EQ(call.solutionIndex, 7);
    EXPECT_THAT(call.unusedOptions, ElementsAre("--alpha", "--api_method", "--cold_iters", "--stride_a"));
}

TEST(BenchLine, NamesTypesAsALibraryDoes) {
    EXPECT_EQ(typesOf("-m 1"), "Half Half Half Half Float");
    EXPECT_EQ(typesOf("-r f64_r"), "Double Double Double Double Double");
    EXPECT_EQ(typesOf("--a_type f8_fnuz_r --b_type=bf8_fnuz_r"), "Float8 BFloat8 Half Float8BFloat8 Float");
    EXPECT_EQ(typesOf("-r f8_fnuz_r", "gfx950").substr(0, 11), "Float8_fnuz");
    EXPECT_EQ(typesOf("--a_type f8_r"), "Float8 Half Half Float8 Float");
    EXPECT_EQ(typesOf("--a_type f8_r --compute_type f32_f16_r"), "Float8 Half Half Half Float");
    EXPECT_EQ(typesOf("-r f32_r --compute_type f32_bf16_r"), "Float Float Float BFloat16 Float");
    EXPECT_EQ(read("-r f32_r --compute_type xf32_r").query.problem.f32XdlMathOp, "XFloat32");
    EXPECT_EQ(read("--scaleA --scaleB v").query.problem.useScaleAB, "Vector");
}

TEST(BenchLine, TakesGroupsGradientsAndBlockScales) {
    const Query group = read("--grouped_gemm -m 1 -n 2 -k 3 --lda 9 -m 4 -n 5 -k 6 --lda 10 --batch_count 2").query;
    EXPECT_EQ(group.size, (Size{1, 2, 2, 3}));
    ASSERT_EQ(group.others.size(), 1);
    EXPECT_EQ(group.others[0].size, (Size{4, 5, 2, 6}));
    EXPECT_EQ(group.others[0].leading[0], 10);
    EXPECT_EQ(read("-m 1 -m 4").query.size.m, 4);

    const ProblemRecord gradient =
        read("--gradient --activation_type gelu --bias_vector --bias_source B").query.problem;
    EXPECT_EQ(gradient.activationType, "Dgelu");
    EXPECT_THAT(gradient.biasSrcWhiteList, ElementsAre(tensorB));

    const ProblemRecord scaled = read("--scaleA 3 --scaleB 6 --splitk 0 --adaptive_runs 2").query.problem;
    EXPECT_TRUE(scaled.mxBlockA == 32 && scaled.mxBlockB == 16 && scaled.mxTypeB == "Float8" &&
                scaled.useScaleAB.empty());
    EXPECT_EQ(read(benchLineOf("Cijk_AlikC_Bljk_CB")).query.problem.operation(), "Contraction_l_AlikC_Bljk_Cijk_Dijk");
}

TEST(BenchLine, FollowsFromTheNameOfAProblemType) {
    EXPECT_EQ(typesOf(benchLineOf("Cijk_Alik_Bljk_BBS_BH")), "BFloat16 BFloat16 BFloat16 BFloat16 Float");
    EXPECT_EQ(typesOf(benchLineOf("Cijk_Ailk_Bljk_DB_UserArgs")), "Double Double Double Double Double");
    EXPECT_EQ(typesOf(benchLineOf("Cijk_Alik_Bljk_I8II_BH")), "Int8 Int8 Int32 Int8 Int32");
    EXPECT_EQ(typesOf(benchLineOf("Cijk_Alik_Bljk_B8F8HS_BH")), "BFloat8 Float8 Half BFloat8Float8 Float");
    EXPECT_EQ(typesOf(benchLineOf("Cijk_Alik_Bljk_F8B8S_BH")), "Float8 Float8 BFloat8 Float8 Float");
    const ProblemRecord problem = read(benchLineOf("Cijk_Ailk_Bjlk_HHS_BH_Bias_HAS_SAV_UserArgs")).query.problem;
    EXPECT_TRUE(!problem.transA && problem.transB && problem.useBias == 1 && problem.useScaleAlphaVec == 1);
}

TEST(BenchLine, NamesWhatItCannotTake) {
    for (const auto& [line, cause] :
         std::vector<std::pair<std::string, std::string>>{{"-m many", "--sizem: Value many not in range"},
                                                          {"-n 99999999999", "--sizen: Value 99999999999 not in range"},
                                                          {"-k", "--sizek: 1 required"},
                                                          {"--transA Q", "--transA: Q not in"},
                                                          {"--a_type", "--a_type: 1 required"},
                                                          {"--a_type f17_r", "--a_type takes a type"},
                                                          {"--scaleA 9", "--scaleA: 9 not in"},
                                                          {"--splitk 4", "--splitk: is refused by the runtime"},
                                                          {"--bias_vector stray", "--bias_vector = stray"},
                                                          {"--rnu", "'--rnu' is neither"},
                                                          {"-m 1 2", "'2' is neither"}}) {
        EXPECT_THAT([&line = line] { read(line); }, ThrowsMessage<support::InputError>(HasSubstr(cause)));
    }
    EXPECT_THROW(benchLineOf("Cijk_Alik_Bljk_BBS_BH_Sparse"), support::InputError);
    EXPECT_THROW(benchLineOf("bf16"), support::InputError);
}

} // namespace
} // namespace kernelpin::library

#include <kernelpin/generator.hpp>
#include <kernelpin/gtest.hpp>

TEST(Generator, CanBeCalledDirectly) {
    kernelpin::config::Parameters parameters = kernelpin::config::defaultParameters();
    parameters.matrixInstruction = {16, 16, 4, 1, 1, 2, 2, 2, 2};
    const kernelpin::Outcome outcome = kernelpin::generate({}, parameters, *kernelpin::target::findTarget("gfx942"));

    ASSERT_EQ(outcome.status, kernelpin::Status::Accepted);
    EXPECT_NE(outcome.kernel->code.find("v_mfma_f32_16x16x4"), std::string::npos);
}

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    kernelpin::registerCorpusTests("corpus", "baselines");
    return RUN_ALL_TESTS();
}

// Amax, gradients, stochastic rounding and narrow activations: what verifying a kernel does not show.
#include "generator/kernel/argument_layout.hpp"
#include "generator/solution/derive.hpp"
#include "tests/generator/candidate.hpp"
#include "tests/generator/config/config_text.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::kernel {
namespace {

using config::DataType;
using testing::HasSubstr;
using testing::Not;

/// The usual candidate, with these further keys of its problem type.
tests::Candidate candidateWith(std::string_view keys) {
    const std::string type = fmt::format("OperationType: GEMM, DestDataType: h, ComputeDataType: s, TransposeA: true, "
                                         "HighPrecisionAccumulate: true, TransposeB: false, Batched: true, {}{}",
                                         keys.starts_with("DataType:") ? "" : "DataType: h, ", keys);
    const config::Config file = config::read(config::configText(type, ""));
    tests::Candidate candidate;
    candidate.problem = problemType(file, file.problems.front(), *candidate.target);
    return candidate;
}

/// Each argument after beta, with its bytes.
std::string lastArguments(std::string_view keys) {
    const tests::Candidate candidate = candidateWith(keys);
    const auto layout = argumentLayout(
        std::get<solution::Solution>(solution::derive(candidate.problem, candidate.parameters, *candidate.target)));
    std::string text;
    for (auto slot = std::ranges::find(layout, Argument::Beta, &ArgumentSlot::argument) + 1; slot != layout.end();
         ++slot) {
        text += fmt::format("{}{}:{}", text.empty() ? "" : " ", slot->name, slot->bytes);
    }
    return text;
}

const std::string activated = "Activation: true, ActivationType: all, ";

TEST(Reductions, ArgumentsLieWhereTheHostPutsThem) {
    EXPECT_EQ(lastArguments("Gradient: true, UseBias: 1"), "bias:8");
    EXPECT_EQ(lastArguments("Gradient: true, UseBias: 1, BiasSrc: B"), "bias:8 bias_type:4 batch_stride_bias:4");
    EXPECT_EQ(lastArguments("OutputAmaxD: true, StochasticRounding: true"),
              "amax:8 amax_workspace:8 amax_counter:8 seed:4");
    EXPECT_EQ(lastArguments(activated + "ActivationComputeDataType: h"),
              "activation_first:2 activation_second:2 activation:4");
}

TEST(Reductions, TheNameHasEachSetting) {
    const auto nameOf = [](const std::string& keys) { return candidateWith(keys).generate().kernel->name; };
    EXPECT_THAT(nameOf(activated + "Gradient: true, UseBias: 1, BiasSrc: A, ActivationNoGuard: true"),
                HasSubstr("_BH_Bias_BiasSrcA_GradH_ASNG_UserArgs_"));
    EXPECT_THAT(nameOf("OutputAmaxD: true, StochasticRounding: true"), HasSubstr("_BH_AmaxD_SR_UserArgs_"));
    EXPECT_THAT(nameOf(activated + "OutputAmaxD: true, DataTypeAmaxD: b, ActivationComputeDataType: h"),
                HasSubstr("_BH_AmaxDB_AH_UserArgs_"));
}

TEST(Reductions, AKeyCountsOnlyWhereItHasSomethingToActOn) {
    const config::ProblemType plain = candidateWith("UseBeta: true").problem;
    EXPECT_EQ(candidateWith("Gradient: true, BiasSrc: A, ActivationNoGuard: true, DataTypeAmaxD: h").problem, plain);
    EXPECT_EQ(candidateWith(activated + "UseBias: 1, BiasSrc: A, ActivationNoGuard: true").problem,
              candidateWith(activated + "UseBias: 1").problem);
    EXPECT_EQ(candidateWith(activated + "Gradient: true, UseE: false").problem.auxiliary, DataType::F16);
}

TEST(Reductions, TheCounterOfAmaxFollowsTheStoreOfItsMaximum) {
    const std::string code = candidateWith("OutputAmaxD: true").generate().kernel->code;
    const std::string beforeCounting = code.substr(0, code.find("buffer_atomic_add"));
    EXPECT_THAT(beforeCounting.substr(beforeCounting.rfind("buffer_store")), HasSubstr("buffer_wbl2"));
}

TEST(Reductions, OnlyStochasticRoundingDrawsRandomBits) {
    const auto codeOf = [](std::string_view flag) {
        tests::Candidate candidate =
            candidateWith(fmt::format("DataType: f8, DataTypeA: h, StochasticRounding: {}", flag));
        candidate.parameters.matrixInstruction[2] = 32;
        return candidate.generate().kernel->code;
    };
    EXPECT_THAT(codeOf("true"), testing::AllOf(HasSubstr("v_cvt_sr_fp8_f32"), Not(HasSubstr("v_cvt_pk_fp8_f32"))));
    EXPECT_THAT(codeOf("false"), Not(HasSubstr("v_cvt_sr_fp8_f32")));
}

} // namespace
} // namespace kernelpin::kernel

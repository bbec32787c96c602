#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::kernel {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using tests::Candidate;

TEST(Workarounds, EveryKernelOfGfx1250BeginsWithTheEntrySequence) {
    Candidate candidate;
    candidate.target = target::findTarget("gfx1250");
    candidate.parameters.wavefrontSize = 32;
    candidate.parameters.matrixInstruction[2] = 32;
    candidate.parameters.globalSplitU = 2;
    const Kernel kernel = candidate.generate().kernel.value();
    const std::string sequence = ":\n  // The entry sequence that the hardware requires\n  s_mov_b64 s[64:65], 0\n"
                                 "  v_nop\n  global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE\n";
    EXPECT_THAT(kernel.code, HasSubstr(kernel.name + sequence));
    EXPECT_THAT(kernel.helpers.at(0).code, HasSubstr(kernel.helpers.at(0).name + sequence));
    EXPECT_THAT(Candidate().generate().kernel.value().code, Not(HasSubstr("global_prefetch")));
}

TEST(Workarounds, ThePrefetcherFindsPaddingAfterTheCode) {
    Candidate candidate;
    EXPECT_THAT(candidate.generate().kernel.value().code, HasSubstr(".fill 256, 4, 0xbf800000\n\n.rodata"));
    candidate.target = target::findTarget("gfx1100");
    candidate.parameters.wavefrontSize = 32;
    EXPECT_THAT(candidate.generate().kernel.value().code, HasSubstr(".fill 96, 4, 0xbf9f0000\n\n.rodata"));
}

TEST(Workarounds, Gfx942WidensEightBitFloatsWithSdwa) {
    Candidate candidate;
    candidate.problem.output = config::DataType::F8;
    const std::string code = candidate.generate().kernel.value().code;
    EXPECT_THAT(code, ContainsRegex("v_cvt_f32_fp8_sdwa v[0-9]+, v[0-9]+ src0_sel:BYTE_0"));
    EXPECT_THAT(code, HasSubstr("src0_sel:BYTE_3"));
    EXPECT_THAT(code, Not(HasSubstr("v_cvt_f32_fp8 ")));
}

} // namespace
} // namespace kernelpin::kernel

#include "generator/kernel/gemm.hpp"
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/derive.hpp"
#include "generator/solution/naming.hpp"
#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>
#include <set>

namespace kernelpin::solution {
namespace {

using config::DataType;
using config::MxScaleFormat;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;
using tests::Candidate;

/// TN fp8 with a scale for every 32 elements, in a 64 x 64 x 256 tile.
Candidate scaled(std::string_view target) {
    Candidate candidate;
    candidate.target = target::findTarget(target);
    candidate.problem.input = DataType::F8;
    candidate.problem.output = DataType::F32;
    candidate.problem.microscaling = {{{32}, {32}}};
    candidate.parameters.matrixInstruction = {16, 16, 128, 1, 1, 4, 4, 1, 1};
    candidate.parameters.depthU = 256;
    candidate.parameters.wavefrontSize = config::automatic;
    candidate.parameters.tdmInst = candidate.target->hasTensorMover ? 3 : 0;
    return candidate;
}

Solution scaledSolutionOf(const Candidate& candidate) {
    return std::get<Solution>(derive(candidate.problem, candidate.parameters, *candidate.target));
}

InputTile& tileOf(Solution& solution, Side side) {
    return solution.inputs.at(static_cast<int>(side));
}

auto isOnly(const std::string& code, const std::string& parameter) {
    return ElementsAre(AllOf(Field(&Diagnostic::code, code), Field(&Diagnostic::parameter, parameter)));
}

class EachSide : public testing::TestWithParam<Side> {
protected:
    static bool isA() { return GetParam() == Side::A; }
    static std::string named(const std::string& stem) { return stem + (isA() ? 'A' : 'B'); }

    /// The side's rows are contiguous, and a lane holds `width` of them.
    static Candidate withRowVectors(int width) {
        Candidate candidate = scaled("gfx1250");
        candidate.problem.transposeA = !isA();
        candidate.problem.transposeB = !isA();
        candidate.parameters.depthU = 128;
        (isA() ? candidate.parameters.vectorWidthA : candidate.parameters.vectorWidthB) = width;
        return candidate;
    }

    static Candidate iterating(int pad, int block) {
        Candidate candidate = scaled("gfx1250");
        config::Parameters& parameters = candidate.parameters;
        parameters.tdmIterateMode = isA() ? 1 : 2;
        (isA() ? parameters.ldsPadA : parameters.ldsPadB) = pad;
        (isA() ? parameters.ldsBlockSizePerPadA : parameters.ldsBlockSizePerPadB) = block;
        return candidate;
    }
};

INSTANTIATE_TEST_SUITE_P(Microscaling, EachSide, testing::Values(Side::A, Side::B));

TEST_P(EachSide, DerivationRejectsAScaleReadNarrowerThanABlock) {
    EXPECT_THAT(withRowVectors(2).generate().diagnostics, isOnly("mx-local-read-too-narrow", named("VectorWidth")));
    EXPECT_EQ(withRowVectors(4).generate().status, Status::Accepted);
}

TEST_P(EachSide, TheEmitterNamesAScaleReadNarrowerThanABlock) {
    Solution solution = scaledSolutionOf(withRowVectors(4));
    EXPECT_NO_THROW(kernel::buildGemm(solution));
    tileOf(solution, GetParam()).vectorWidth = 2;
    EXPECT_THAT([&] { kernel::buildGemm(solution); },
                ThrowsMessage<std::logic_error>(
                    AllOf(HasSubstr("must cover a block of 4 rows"), HasSubstr(named("VectorWidth") + " is 2"))));
}

TEST_P(EachSide, DerivationRejectsIterateModeWithNoPadBlock) {
    for (const auto& [pad, block] : {std::pair(-1, 0), {16, 0}, {0, -1}, {0, 512}}) {
        EXPECT_THAT(iterating(pad, block).generate().diagnostics,
                    isOnly("tdm-iterate-needs-pad-block", named("LdsBlockSizePerPad")));
    }
    EXPECT_EQ(iterating(16, 512).generate().status, Status::Accepted);
}

TEST_P(EachSide, TheEmitterNamesIterateModeWithNoPadBlockBeforeItDivides) {
    const Solution valid = scaledSolutionOf(iterating(16, 512));
    EXPECT_NO_THROW(kernel::buildGemm(valid));
    for (const LdsPadding padding : {LdsPadding{}, LdsPadding{16, 0}}) {
        Solution solution = valid;
        tileOf(solution, GetParam()).padding = padding;
        EXPECT_THAT([&] { kernel::buildGemm(solution); },
                    ThrowsMessage<std::logic_error>(
                        AllOf(HasSubstr("TDMIterateMode"), HasSubstr(named("LdsBlockSizePerPad") + " is 0"))));
    }
}

TEST_P(EachSide, IterateModeAssertsWholeRepetitions) {
    Solution solution = scaledSolutionOf(iterating(16, 2048));
    EXPECT_EQ(tileOf(solution, GetParam()).rowMultiple, 2048 / 256);
    EXPECT_EQ(solution.a().rowMultiple * solution.b().rowMultiple, 2048 / 256);
}

TEST_P(EachSide, PaddedScalesChangeTheCodeAndTheName) {
    Candidate candidate = scaled("gfx1250");
    const Outcome plain = candidate.generate();
    (isA() ? candidate.parameters.ldsBlockSizePerPadMxsA : candidate.parameters.ldsBlockSizePerPadMxsB) = 128;
    const Outcome padded = candidate.generate();
    ASSERT_EQ(padded.status, Status::Accepted);
    EXPECT_THAT(padded.kernel->name, HasSubstr(named("_LBSPPMXS") + "128"));
    // 512 bytes of scales have three pads between their four blocks, in each of two buffers.
    EXPECT_EQ(padded.kernel->resources.ldsBytes - plain.kernel->resources.ldsBytes, 2 * 3 * 16);
}

TEST(Microscaling, NamesItsTypesAndScalesAsTensileLiteDoes) {
    Candidate candidate = scaled("gfx950");
    candidate.problem.input = DataType::F4;
    candidate.problem.output = DataType::Bf16;
    EXPECT_THAT(
        kernelName(scaledSolutionOf(candidate)),
        AllOf(testing::StartsWith("Cijk_Alik_Bljk_F4BS_MXAE8B32_MXBE8B32_BH_UserArgs_"), HasSubstr("_ASEM32_")));
    candidate.problem.inputB = DataType::B6;
    candidate.problem.microscaling[0] = {};
    EXPECT_THAT(kernelName(scaledSolutionOf(candidate)), HasSubstr("_F4B6BS_MXBE8B32_BH_"));
}

TEST(Microscaling, AnAutomaticVectorShrinksToTheMoversLargestBlockUnlessItMayIterate) {
    Candidate candidate = scaled("gfx1250");
    candidate.parameters.depthU = 512;
    EXPECT_EQ(scaledSolutionOf(candidate).a().vectorWidth, 2);
    candidate.parameters.tdmIterateMode = config::automatic;
    const Solution solution = scaledSolutionOf(candidate);
    EXPECT_EQ(solution.a().vectorWidth, 4);
    EXPECT_EQ(solution.parameters.ldsBlockSizePerPadA, 2048);
    EXPECT_EQ(solution.parameters.tdmIterateMode, 3);
}

TEST(Microscaling, EveryLayoutFillsItsTileWithEachScaleOnce) {
    for (const auto& [target, format] : {std::pair("gfx950", MxScaleFormat::NoSwizzle),
                                         {"gfx950", MxScaleFormat::HostPreSwizzle},
                                         {"gfx1250", MxScaleFormat::InMemorySwizzle}}) {
        Candidate candidate = scaled(target);
        candidate.problem.transposeB = true;
        candidate.parameters.mxScaleFormat = format;
        const Solution solution = scaledSolutionOf(candidate);
        for (const InputTile& input : solution.inputs) {
            const InputTile scales = scaleTileOf(solution, input);
            std::set<int> offsets;
            for (int index = 0; index < 64 * 8; ++index) {
                offsets.insert(scaleOffset(solution, scales, index / 8, index % 8));
            }
            EXPECT_EQ(offsets.size(), 64 * 8);
            EXPECT_EQ(*offsets.rbegin() + 1, scales.rows * scales.depth);
        }
    }
}

} // namespace
} // namespace kernelpin::solution

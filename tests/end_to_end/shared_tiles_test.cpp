// Generated kernels that divide their work in the less usual ways, launched as they are and with a lie or a fault.
#include "harness/gemm/call.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/joined_assembly.hpp"
#include "tests/end_to_end/generated_kernel.hpp"

#include <gmock/gmock.h>

namespace kernelpin::verify {
namespace {

using namespace gemm;

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

/// Replaces the last occurrence.
std::string edited(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.rfind(from), from.size(), to);
}

const std::string interleaved = "BAddrInterleave: True, KRingShift: True";

struct Lie {
    std::string name;
    std::string parameters;
    std::string from;
    std::string to;
    std::string_view kind;
};

class Lies : public testing::TestWithParam<Lie> {};

TEST_P(Lies, AreFound) {
    const Lie& lie = GetParam();
    const KernelResult result =
        resultOf(edited(generated(lie.parameters), lie.from, lie.to), {.stopAtFirstFinding = true});
    ASSERT_EQ(result.verdict, Verdict::Failed) << result.reason;
    EXPECT_EQ(result.findings[0].kind, lie.kind) << result.findings[0].message;
}

const std::vector<Lie> lies{
    {"SplitTilesComeLast", "StreamK: 2", "mode: 2", "mode: 3", wrongOrder},
    {"StreamKMapsOtherXccs", "StreamK: 3, StreamKXCCMapping: 2", "xcc_mapping: 2", "xcc_mapping: 4", wrongOrder},
    {"XccMappingIsObeyed", "StaggerU: 0", "format: 1", "format: 1\n      xcc_mapping: true", wrongOrder},
    {"ColumnsAreInterleaved", "StaggerU: 0", "format: 1", "format: 1\n      interleave_b: 4", wrongOrder},
    {"LinesAreShorter", interleaved, "line_bytes: 128", "line_bytes: 32", wrongOrder},
    {"FixUpIsDone", "StreamK: 1, DebugStreamK: 3", "debug: 3", "debug: 0", wrongResult},
    {"FixUpIsOmitted", "StreamK: 1", "mode: 1", "mode: 1, debug: 1", wrongResult},
    {"HelperExists", "GlobalSplitU: 2", "_VW4]", "_VW8]", badMetadata},
};

INSTANTIATE_TEST_SUITE_P(SharedTiles, Lies, testing::ValuesIn(lies),
                         [](const auto& named) { return named.param.name; });

TEST(SharedTiles, AFlagThatIsLeftSetIsAFinding) {
    const std::string text = edited(generated("StreamK: 1, DebugStreamK: 1"), "debug: 1", "debug: 0");
    const KernelResult result = resultOf(text, {.launch = "idle-workgroups"});
    EXPECT_THAT(result.findings, testing::Contains(testing::Field(&Finding::kind, flagLeftSet)));
}

TEST(SharedTiles, AFaultInAHelperIsBlamedOnItsLineDespiteACachedPass) {
    const support::TemporaryFolder cache;
    const Options options{.cache = cache.path(), .launch = "one-tile"};
    const std::string text = generated("GlobalSplitU: 2");
    const KernelResult right = resultOf(text, options);
    EXPECT_EQ(right.verdict, Verdict::Passed);
    EXPECT_FALSE(right.sharesSource);
    const std::size_t wait = text.find("s_waitcnt vmcnt", text.find("_VW1:"));
    const std::string faulty = text.substr(0, wait) + "// " + text.substr(wait);
    const Finding finding = resultOf(faulty, options).findings.at(0);
    EXPECT_EQ(finding.kind, "missing-wait");
    EXPECT_GT(finding.instructions.at(0).line, std::ranges::count(text.substr(0, wait), '\n'));
}

TEST(GeneratedKernels, CanShareOneRunOfTheAssembler) {
    const std::string text = generated("GlobalSplitU: 2");
    EXPECT_TRUE(toolchain::selfContained(text));
    EXPECT_FALSE(toolchain::selfContained(edited(text, ".fill 256,", ".fill 256000,")));
}

TEST(Predicates, AForcedSizeThatBreaksThemIsRunAndSaysSo) {
    const std::string text = generated(interleaved);
    const KernelResult ragged = resultOf(text, {.size = Size{16, 45, 1, 64}});
    EXPECT_EQ(ragged.verdict, Verdict::Failed);
    EXPECT_THAT(
        describe("gemm.s", ragged, {}),
        HasSubstr("gemm.s: note: run at a size that it does not claim to handle: AssertFree1DivByMT1LowbitGT1"));
    const KernelResult even = resultOf(text, {.size = Size{16, 64, 1, 64}});
    EXPECT_EQ(even.verdict, Verdict::Passed);
    EXPECT_THAT(even.notes, testing::IsEmpty());
}

TEST(Edges, OfALargeProblemAreRunAndCompared) {
    const Options options{.size = Size{1001, 800, 2, 70}, .launch = "padded", .edgesOnly = true};
    for (const char* parameters : {"GlobalSplitU: 3, WorkGroupMappingXCC: 8", "BAddrInterleave: True"}) {
        const KernelResult result = resultOf(generated(parameters), options);
        EXPECT_EQ(result.verdict, Verdict::Passed) << describe("gemm.s", result, options);
        EXPECT_THAT(result.notes, ElementsAre(HasSubstr("8 of 6300 tiles were compared")));
    }
    const std::string faulty = edited(generated("StaggerU: 0"), "type_a: bf16", "type_a: f16");
    EXPECT_EQ(resultOf(faulty, options).findings.at(0).kind, wrongResult);
}

TEST(Call, IsDescribedAndRun) {
    const auto load = [](const std::string& parameters) {
        return toolchain::loadKernels(toolchain::Llvm(),
                                      std::vector<toolchain::Source>{{"gemm.s", generated(parameters)}})
            .at(0)
            .kernels;
    };
    const Call call{.size = {40, 20, 1, 640}, .leading = {700, 0, 0, 48}, .computeUnits = 4};
    const auto split = load("GlobalSplitU: 3");
    const LaunchDescription sliced = describeCall(split, split[0].name, call);
    EXPECT_THAT(sliced.dispatches, ElementsAre(FieldsAre(split[0].name, ElementsAre(18, 1, 1), 64, testing::_),
                                               FieldsAre(split[1].name, ElementsAre(4, 1, 1), 256, testing::_)));
    EXPECT_EQ(sliced.workspaceBytes, 3 * 40 * 20 * 4);
    EXPECT_THAT(sliced.words, testing::Contains(FieldsAre(testing::_, 80, 700)));
    EXPECT_THROW(describeCall(split, split[0].name, {.size = call.size, .leading = {639}}), support::InputError);

    const auto streamed = load("StreamK: 3");
    const LaunchDescription shared = describeCall(streamed, streamed[0].name, call);
    EXPECT_EQ(shared.streamKGrid, 4);
    EXPECT_EQ(shared.splitTiles, 2);
    EXPECT_EQ(shared.flagBytes, 16);
    EXPECT_EQ(runCall(streamed, streamed[0].name, call).verdict, Verdict::Passed);
}

} // namespace
} // namespace kernelpin::verify

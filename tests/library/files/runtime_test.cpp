#include "library/files/built_library.hpp"
#include "tests/library/library_workspace.hpp"

#include <nlohmann/json.hpp>

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::HasSubstr;
using testing::IsSupersetOf;
using LibraryRuntime = LibraryWorkspace;

/// Built by kernelpin 0.4.0, from a plain solution and one with GlobalSplitU 2.
const fs::path earlierLibrary = fs::absolute("tests/library/files/format1");

Json unpacked(const std::string& file) {
    return Json::from_msgpack(support::readFile("out/library/" + file));
}

Json firstSolution() {
    return unpacked("TensileLibrary.dat").at("solutions").at(0);
}

std::vector<std::string> keysOf(const Json& map) {
    std::vector<std::string> keys;
    for (const auto& member : map.items()) {
        keys.push_back(member.key());
    }
    return keys;
}

TEST_F(LibraryRuntime, GetsTheKeysThatItsReaderRequires) {
    write("one.yaml",
          {.problemKeys = ", DataType: 11", .solutionKeys = {", MatrixInstruction: [16, 16, 32, 1], DepthU: 32"}});
    ASSERT_TRUE(ends(create(), 0, {"for the runtime of 4.33"}));
    const Json older = firstSolution();
    EXPECT_EQ(older["problemType"]["computeInputType"], "Float8");
    EXPECT_FALSE(older.contains("taskPredicate") || older["sizeMapping"].contains("CUOccupancy"));

    ASSERT_TRUE(ends(create({"--runtime", "5.0"}), 0, {"for the runtime of 5.0"}));
    const Json later = firstSolution();
    EXPECT_THAT(keysOf(later["sizeMapping"]), IsSupersetOf({"CUOccupancy",
                                                            "PrefetchGlobalRead",
                                                            "MathClocksUnrolledLoop",
                                                            "synchronizerSizePerWG",
                                                            "nonTemporalA",
                                                            "nonTemporalB",
                                                            "customMainLoopScheduling",
                                                            "NonTemporalD",
                                                            "WaveSeparateGlobalReadA",
                                                            "WaveSeparateGlobalReadB",
                                                            "UnrollLoopSwapGlobalReadOrder",
                                                            "DirectToVgprA",
                                                            "DirectToVgprB",
                                                            "NumLoadsCoalescedA",
                                                            "NumLoadsCoalescedB",
                                                            "WaveGroup",
                                                            "VectorWidthA",
                                                            "VectorWidthB",
                                                            "LocalSplitU",
                                                            "DirectToLdsA",
                                                            "DirectToLdsB"}));
    EXPECT_EQ(later["problemType"]["computeInputTypeB"], "Float8_fnuz");
    EXPECT_EQ(later["problemPredicate"]["value"][0]["value"].size(), 6);
    EXPECT_EQ(later["internalArgsSupport"]["useSFC"], false);
    EXPECT_THAT(later["taskPredicate"].dump(), HasSubstr("WorkspaceCheck"));
    EXPECT_THAT(later["problemPredicate"].dump(), testing::Not(HasSubstr("WorkspaceCheck")));
    EXPECT_TRUE(ends(select({"--type", "Cijk_Alik_Bljk_F8NF8NS", "--size", "64,64,1,64", "--run"}), 0, {"passed"}));
}

TEST_F(LibraryRuntime, IsTheOldestThatAllTheFilesAllow) {
    write("a.yaml", {});
    write("b.yaml", {.problemKeys = ", UseBias: 1", .solutionKeys = {", DepthU: 16"}, .version = "5.0.0"});
    EXPECT_TRUE(
        ends(create({"--lazy-library-loading"}), 0, {"a.yaml has a version before 5.0, but logic/b.yaml needs"}));
    const Json names = unpacked("TensileLiteLibrary_lazy_gfx942_Mapping.dat");
    EXPECT_THAT(keysOf(names), testing::ElementsAre("621281280", "621281281"));
    EXPECT_TRUE(fs::exists("out/library/" + names["621281281"].get<std::string>() + ".co"));
    EXPECT_TRUE(ends(verify(), 0));

    write("b.yaml", {.architecture = "gfx950"});
    EXPECT_TRUE(ends(create(), 0, {"for the runtime of 5.0"}));
    EXPECT_TRUE(ends(create({"--runtime", "4.33"}), 1,
                     {"Architecture gfx950: the runtime of TensileLite 4.33 does not know it"}));
}

TEST_F(LibraryRuntime, IsNeverGivenWhatItWouldLaunchWrongly) {
    const auto splitBy = [](const std::string& algorithm) {
        write("one.yaml", {.solutionKeys = {", GlobalSplitU: 2, GlobalSplitUAlgorithm: " + algorithm}, .rows = ""});
    };
    splitBy("MultipleBufferSingleKernel");
    EXPECT_TRUE(ends(create(), 0, {"MultipleBufferSingleKernel is built as MultipleBuffer"}));
    EXPECT_EQ(firstSolution()["sizeMapping"]["globalAccumulation"], 2);
    EXPECT_EQ(firstSolution()["internalArgsSupport"]["gsu"], false);
    EXPECT_TRUE(ends(create({"--runtime", "5.0"}), 0));
    EXPECT_EQ(firstSolution()["sizeMapping"]["globalAccumulation"], 3);
    EXPECT_TRUE(ends(verify(), 0));

    splitBy("SingleBuffer");
    EXPECT_TRUE(ends(create({"--runtime", "5.0"}), 0, {"SingleBuffer is built as MultipleBuffer"}));

    write("one.yaml", {.problemKeys = ", UseBias: 2"});
    EXPECT_TRUE(ends(create(), 1, {"would choose this kernel for a bias along M too"}));

    write("one.yaml", {.problemKeys = ", GroupedGemm: true", .solutionKeys = {", GlobalSplitU: 2"}, .rows = ""});
    EXPECT_TRUE(ends(create(), 0));
    EXPECT_EQ(firstSolution()["problemType"]["supportDeviceUserArguments"], false);

    write("one.yaml", {.problemKeys = ", GroupedGemm: true, DataType: 8, DestDataType: 6, ComputeDataType: 6"});
    EXPECT_TRUE(ends(create(), 1, {"crashes as it sizes the workspace"}));

    write("one.yaml", {.metric = "Novel"});
    EXPECT_TRUE(ends(create(), 0));
    EXPECT_THAT(unpacked("TensileLibrary.dat")["library"].dump(), HasSubstr("FalsePred"));
}

TEST_F(LibraryRuntime, OfAnEarlierKernelpinOpensWithAWarning) {
    fs::create_directory("out");
    fs::copy(earlierLibrary, "out/library");
    EXPECT_TRUE(ends(verify(), 0, {"0 findings", "2 of 2 exact sizes", "a wrong D for 1 solution"}));
    const Result plain = select({"--transA", "T", "--size", "32,32,1,32", "--run"});
    EXPECT_TRUE(ends(plain, 0, {"run          passed"}));
    EXPECT_THAT(plain.output, testing::Not(HasSubstr("warning")));
    EXPECT_TRUE(ends(select({"--transA", "T", "--size", "32,32,1,256", "--run"}), 0,
                     {"run          passed", "build it again"}));
}

} // namespace
} // namespace kernelpin::tests

#include "library/files/built_library.hpp"
#include "tests/library/library_workspace.hpp"

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;

const fs::path plainKernel = fs::absolute("tests/library/hand_written/kernels/Custom_Plain.s");

class HandWritten : public LibraryWorkspace {
protected:
    /// The kernel's file overrides the first solution's DepthU and StaggerU. The second solution is generated.
    static void writeLogic(const std::string& problemKeys = "") {
        const std::string instruction = ", MatrixInstruction: [16, 16, 4, 1], DepthU: 16";
        write("one.yaml",
              {.problemKeys =
                   ", DataType: 0, HighPrecisionAccumulate: false, TransposeA: false, UseBeta: false" + problemKeys,
               .solutionKeys = {instruction + ", CustomKernelName: Custom_Plain", instruction},
               .rows = "[[32, 32, 1, 32], [0, 1.0]], [[33, 33, 1, 33], [1, 1.0]]"});
    }

    static void writeKernel(const std::string& from = "loop:", const std::string& to = "loop:") {
        support::writeFile("own/Custom_Plain.s", replaceAll(support::readFile(plainKernel), from, to));
    }

    Result createWithOwn() { return create({"--custom-kernels", "own"}); }
};

TEST_F(HandWritten, IsBuiltIntoALibraryBesideGeneratedKernels) {
    writeLogic();
    writeKernel();
    EXPECT_TRUE(ends(create(), 1, {"Name its folder with --custom-kernels"}));
    ASSERT_TRUE(ends(createWithOwn(), 0, {"2 of 2 solutions"}));
    const library::Solution solution = library::loadLibrary("out").library.solutions.begin()->second;
    EXPECT_EQ(solution.kernelName, "Custom_Plain");
    EXPECT_EQ(solution.mapping.depthU, 4);
    EXPECT_EQ(solution.arguments, (solution::ArgumentSupport{0, false, false, false}));
    EXPECT_TRUE(ends(verify(), 0, {"2 of 2 exact sizes"}));
    EXPECT_TRUE(ends(run({"verify", "out"}), 0, {"2 passed"}));
    EXPECT_TRUE(
        ends(select({"-r", "f32_r", "--size", "32,32,1,32", "--run"}), 0, {"Custom_Plain", "run          passed"}));
    EXPECT_TRUE(
        ends(select({"-r", "f32_r", "--solution_index", "621281280", "-m", "17"}), 1, {"M to be a multiple of 16"}));
}

TEST_F(HandWritten, IsPinnedAndVerified) {
    writeLogic();
    writeKernel();
    const auto gate = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--corpus", "logic", "--custom-kernels", "own", "--no-cache"});
        return run(arguments);
    };
    ASSERT_TRUE(ends(gate({"accept", "--reason", "First"}), 0));
    EXPECT_TRUE(ends(gate({"check"}), 0));
    writeKernel("v_mul_f32 v9, s28, v9", "v_add_f32 v9, s28, v9");
    EXPECT_TRUE(ends(gate({"check"}), 1, {"Custom_Plain", "wrong-result"}));
}

TEST_F(HandWritten, ServesAConfigThatListsIt) {
    writeKernel();
    support::writeFile("own.yaml", R"(BenchmarkProblems:
  - - {OperationType: GEMM, DataType: s, TransposeA: false, TransposeB: false, UseBeta: false, Batched: true}
    - CustomKernels: [Custom_Plain]
      BenchmarkFinalParameters: [{ProblemSizes: [{Exact: [32, 32, 1, 32]}]}]
)");
    ASSERT_TRUE(ends(run({"generate", "own.yaml", "--arch", "gfx942", "-o", "made", "--custom-kernels", "own"}), 0));
    EXPECT_EQ(support::readFile("made/Custom_Plain.s"), support::readFile(plainKernel));
}

TEST_F(HandWritten, GivesWayToAGeneratedKernelWhereTheRuntimeWouldLaunchItWrongly) {
    write("one.yaml",
          {.solutionKeys = {
               ", CustomKernelName: own, GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel"}});
    EXPECT_TRUE(
        ends(create({"-v", "3"}), 0, {"by a generated kernel in place of the hand-written one", "the kernel Cijk_"}));
}

TEST_F(HandWritten, SaysWhyItCannotBeUsed) {
    writeLogic();
    fs::create_directory("own");
    EXPECT_TRUE(ends(createWithOwn(), 1, {"own/Custom_Plain.s: cannot"}));
    writeKernel("gfx942", "gfx90a");
    EXPECT_TRUE(ends(createWithOwn(), 1, {"for 'gfx90a', and not this one for gfx942"}));
    writeKernel("KernArgsVersion: 0", "KernArgsVersion: 7");
    EXPECT_TRUE(ends(createWithOwn(), 1, {"own/Custom_Plain.s:", "KernArgsVersion is 0, 1 or 2"}));
    writeKernel("s_endpgm", "s_finish");
    EXPECT_TRUE(ends(createWithOwn(), 1, {"LLVM cannot assemble the kernel"}));
    writeKernel("StaggerU: 0", "GlobalSplitU: 2\n  GlobalSplitUAlgorithm: MultipleBufferSingleKernel");
    EXPECT_TRUE(ends(createWithOwn(), 1, {"the wrong strides for a padded C or D"}));
    writeKernel();
    EXPECT_TRUE(ends(create({"--custom-kernels", "own", "--runtime", "5.0"}), 1, {"wants a description"}));
    writeLogic(", UseBias: 1");
    EXPECT_TRUE(ends(createWithOwn(), 1, {"is not the solution's"}));
}

} // namespace
} // namespace kernelpin::tests

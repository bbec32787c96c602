#include "harness/gemm/contract/description.hpp"
#include "harness/logic_file/read.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "tests/harness/logic_file/logic_text.hpp"

#include <gmock/gmock.h>

namespace kernelpin::tests {
namespace {

using namespace gemm;
using enum NumberType;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

std::array<std::uint32_t, 3> multiplesOf(const Contract& contract) {
    return {contract.m.multiple, contract.n.multiple, contract.k.multiple};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

class Described : public testing::Test {
protected:
    /// Each text is a file of one folder.
    Description describe(const toolchain::Kernel& kernel, const std::vector<std::string>& texts) {
        const std::filesystem::path folder = scratch_.path() / std::to_string(runs_++);
        for (std::size_t index = 0; index < texts.size(); ++index) {
            support::writeFile(folder / fmt::format("{}.yaml", index), texts[index]);
        }
        const auto logic = texts.empty() ? nullptr : logic_file::read(std::array{folder}, 1);
        return describeTensileLiteKernel(kernel, "", logic.get());
    }

    Description describe(const std::vector<std::string>& solutions, const std::string& words = "") {
        return describe(kernelNamed(usualName + words), {logicText(solutions)});
    }

    Contract contractOf(const std::string& solution) { return describe({solution}).contract; }

    /// For a kernel whose name has these words between its indices and its tile.
    Description describeProblem(std::string_view words, std::string_view problem,
                                const std::string& target = "gfx942") {
        return describe(kernelNamed(replaced(usualName, "HHS_BH", words), target), {logicText({""}, problem, target)});
    }

private:
    support::TemporaryFolder scratch_;
    int runs_ = 0;
};

TEST_F(Described, ASolutionGivesTheSizesThatTheNameLeavesOut) {
    const auto [contract, basis, digest] =
        describe({"AssertFree0ElementMultiple: 2; AssertFree1ElementMultiple: 8; AssertSummationElementMultiple: 32"});
    EXPECT_EQ(basis, Basis::Solution);
    EXPECT_THAT(contract.notes, IsEmpty());
    EXPECT_THAT(multiplesOf(contract), ElementsAre(2, 8, 32));
    EXPECT_EQ(contract.m.minimum, 4); // M is contiguous in A, but N is not in B.
    EXPECT_EQ(contract.n.minimum, 1);
    EXPECT_EQ(contract.limits.spanA, (1ULL << 32) - 8);
    EXPECT_EQ(contract.limits.spanB, 1ULL << 32);
    EXPECT_TRUE(contract.host->isShipped);
}

TEST_F(Described, AssertionsOnSizesBecomeBounds) {
    const Contract contract = contractOf("AssertSizeEqual: {1: 48, 0: -1}; AssertSizeGreaterThan: {3: 16}; "
                                         "AssertSizeLessThan: {0: 100}; AssertSizeMultiple: {3: 4}; BatchSizeEqual: 1");
    EXPECT_THAT((std::array{contract.n.minimum, contract.limits.n, contract.k.minimum, contract.k.multiple,
                            contract.limits.m, contract.limits.batch}),
                ElementsAre(48, 48, 17, 4, 99, 1));
}

TEST_F(Described, SolutionsOfOneKernelGiveItTheirDistinctLaunchValues) {
    const std::string staggered = "StaggerU: 4; StaggerUStride: 256; StaggerUMapping: 1; WorkGroupMapping: -8";
    const std::string split = "GlobalSplitU: 3; GlobalSplitUCoalesced: true; WorkGroupMappingXCC: 8; "
                              "WorkGroupMappingXCCGroup: 304";
    const Description description = describe(kernelNamed(usualName), {logicText({staggered, "StaggerUMapping: 2", ""}),
                                                                      logicText({split}, "GroupedGemm: true")});
    EXPECT_EQ(description.basis, Basis::Solution);
    // A trip is 32 bytes, so a stride of 256 is 2^3 trips.
    EXPECT_THAT(description.contract.orderings,
                ElementsAre(Ordering{-8, 4, 3, 1}, Ordering{},
                            Ordering{.split = 3, .splitCoalesced = true, .xcc = 8, .xccGroup = 304}));
    EXPECT_TRUE(description.contract.calls.single && description.contract.calls.grouped);
}

TEST_F(Described, AbsentKeysHaveTheirDefaultsAndStoredDerivationsAreIgnored) {
    EXPECT_THAT(contractOf("StaggerU: null; WorkGroupMapping: null; _staggerStrideShift: 7").orderings,
                ElementsAre(Ordering{8, 32, 3}));
    EXPECT_EQ(contractOf("StaggerU: 4; StaggerUStride: 96").orderings.at(0).staggerShift, 2);
    EXPECT_EQ(contractOf("StaggerU: 4; StaggerUStride: -1").orderings.at(0).staggerShift, 0);
    EXPECT_EQ(contractOf("WorkGroupMappingXCC: 304").orderings.at(0).xcc, 1);
}

TEST_F(Described, TheSplitFollowsTheAlgorithmAndWhatTheHostAllows) {
    const Contract single =
        contractOf("GlobalSplitUAlgorithm: MultipleBufferSingleKernel; NumElementsPerBatchStore: 2");
    EXPECT_TRUE(single.splitsBy(SplitAlgorithm::SingleKernel));
    EXPECT_EQ(single.split->leastDepth, 32);
    EXPECT_EQ(single.split->mostTiles, 40960 / (2 * 4 * 4)); // The wave tile, the waves, and 8 elements in twos.
    EXPECT_TRUE(contractOf("").hasFollowUp(When::After));
    const std::string fixed = "InternalSupportParams: {SupportUserGSU: false}";
    EXPECT_FALSE(contractOf(fixed).split);
    EXPECT_FALSE(contractOf(fixed + "; GlobalSplitU: 4").split->runsUnsplit);
    EXPECT_FALSE(describeProblem("HHS_BH_AmaxD", "OutputAmaxD: true").contract.split);
}

TEST_F(Described, OnlyANameWithGsu0FitsStreamK) {
    const std::vector<std::string> solutions{"", "StreamK: 2; StreamKXCCMapping: 8"};
    EXPECT_FALSE(describe(solutions).contract.streamK);
    const Contract contract = describe(solutions, "_GSU0").contract;
    EXPECT_EQ(contract.streamK->mode, 2);
    EXPECT_EQ(contract.streamK->xccMapping, 8);
    EXPECT_FALSE(contract.split);
}

TEST_F(Described, EachWordOfTheNameNarrowsTheChoice) {
    const std::vector<std::string> solutions{
        "AssertFree0ElementMultiple: 2; AssertFree1ElementMultiple: 8; LocalWritePerMfma: 0.4",
        "AssertFree0ElementMultiple: 8; AssertFree1ElementMultiple: 2; WorkGroup: [32, 8, 1]; ConvertAfterDS: true"};
    for (const char* words : {"_AFEM2_AFEM8", "_LWPM0p40", "_CADS0", "_WG16_16_1"}) {
        EXPECT_THAT(multiplesOf(describe(solutions, words).contract), ElementsAre(2, 8, 1)) << words;
    }
    for (const char* words : {"_AFEM8_AFEM2", "_LWPMn1", "_CADS1"}) {
        EXPECT_THAT(multiplesOf(describe(solutions, words).contract), ElementsAre(8, 2, 1)) << words;
    }
    EXPECT_THAT(multiplesOf(describe(solutions, "_AFEM8").contract), ElementsAre(8, 8, 1));
}

TEST_F(Described, AValueThatLoadingChangesStillFits) {
    EXPECT_EQ(describe({"ActivationFuncCall: true; LdsPadA: -1; ISA: [9, 4, 1]"}, "_AFC0_ISA942_LPA16").basis,
              Basis::Solution);
    EXPECT_EQ(describe({"LdsPadA: 8"}, "_LPA16").basis, Basis::Name);
}

TEST_F(Described, TheMetadataNarrowsTheChoice) {
    const std::string text = logicText(
        {"AssertSummationElementMultiple: 2; LdsNumBytes: 1024", "AssertSummationElementMultiple: 3; LdsNumBytes: 2048",
         "AssertSummationElementMultiple: 5; NumThreads: 128",
         "AssertSummationElementMultiple: 7; GlobalSplitUAlgorithm: MultipleBufferSingleKernel"});
    toolchain::Kernel kernel = kernelNamed(usualName);
    kernel.metadata->ldsBytes = 2048;
    EXPECT_EQ(describe(kernel, {text}).contract.k.multiple, 3);
    kernel.metadata->ldsBytes = 4096; // The generator has changed, so neither is ruled out.
    EXPECT_EQ(describe(kernel, {text}).contract.k.multiple, 6);
    kernel.metadata->arguments = {{.name = "Synchronizer"}};
    EXPECT_EQ(describe(kernel, {text}).contract.k.multiple, 7);
}

TEST_F(Described, DifferentKernelsGiveOnlyWhatTheyShare) {
    const std::string other = "AssertSummationElementMultiple: 32; GlobalReadVectorWidthA: 8";
    const Description shared = describe({"", "GlobalSplitU: 4", other});
    EXPECT_EQ(shared.basis, Basis::SharedClaims);
    EXPECT_EQ(shared.contract.k.multiple, 32);
    EXPECT_EQ(shared.contract.m.minimum, 8);
    EXPECT_THAT(shared.contract.orderings, ElementsAre(Ordering{}));
    EXPECT_THAT(shared.contract.notes, ElementsAre(HasSubstr("2 different kernels")));

    const Contract disjoint = describe({"GlobalSplitU: 4; GlobalSplitUAlgorithm: SingleBuffer", other}).contract;
    EXPECT_FALSE(disjoint.host->isShipped);
    EXPECT_FALSE(disjoint.split);
    EXPECT_THAT([&] { describe({"StreamK: 1", "StreamK: 3"}, "_GSU0"); },
                ThrowsMessage<NotExecutable>(HasSubstr("differ in StreamK")));
}

TEST_F(Described, AKernelThatNoSolutionFitsKeepsItsName) {
    for (const std::string& text :
         {logicText({""}, "", "gfx90a"), logicText({""}, "TransposeA: true"), logicText({"DepthU: 32"}),
          logicText({"MIWaveTile: [1, 2]"}), logicText({""}, "SwizzleTensorA: true"), logicText({""}, "DataType: 2"),
          logicText({"CustomKernelName: another"})}) {
        const Description description = describe(kernelNamed(usualName), {text});
        EXPECT_EQ(description.basis, Basis::Name) << text;
        EXPECT_THAT(description.contract.notes, ElementsAre(HasSubstr("no solution")));
    }
}

TEST_F(Described, TheTargetTellsWhatTypeNumbersMean) {
    const auto inputsOn = [&](const std::string& target, std::string_view type) {
        const Description description = describeProblem("F8B8HS_BH", type, target);
        EXPECT_EQ(description.basis, Basis::Solution) << target << type;
        return std::array{description.contract.typeA, description.contract.typeB};
    };
    EXPECT_THAT(inputsOn("gfx942", "DataType: 13"), ElementsAre(Fp8Fnuz, Bf8Fnuz));
    EXPECT_THAT(inputsOn("gfx1201", "DataType: 13"), ElementsAre(Fp8, Bf8));
    EXPECT_THAT(inputsOn("gfx950", "DataType: 17; DataTypeA: 15; MacDataTypeB: BFloat8"), ElementsAre(Fp8, Bf8));
}

TEST_F(Described, AProblemTypeFitsTheNameThatTensileLiteGivesIt) {
    const std::string activated = "Activation: true; ActivationType: hipblaslt_all; ";
    const std::vector<std::pair<std::string, std::string>> problems{
        {"HHS_BH_Bias_HAS_SAB_SCD_SAV", activated + "UseBias: 1; BiasDataTypeList: [0, 4]; UseScaleAB: Scalar; "
                                                    "UseScaleCD: true; UseScaleAlphaVec: 1"},
        {"HHS_BH_BiasSHB_FDMN_AuxB_HAH", activated + "UseBias: 3; BiasDataTypeList: [0, 4, 7]; UseE: true; "
                                                     "DataTypeE: 7; ActivationComputeDataType: 4"},
        {"HHS_BH_Bias_BiasSrcB", "UseBias: 1; Gradient: true; BiasSrc: B"},
        {"HHS_BH_Bias_B", "UseBias: 1; Gradient: true; BiasSrc: B"},
        {"HHS_BH_Bias_B", "UseBias: 1; BiasDataTypeList: [7]"},
        {"HHS_BH_GradH_HA_SNG", activated + "Gradient: true; ActivationNoGuard: true"},
        {"HH_BHS_BH_SPB_GB", "DataType: 7; DataTypeA: 4; DataTypeB: 4; Sparse: 2; StridedBatched: false"},
        {"HHS_BH_SPAML1", "Sparse: 1; MetadataLayout: 1"},
        {"I8BH_UserArgs", "DataType: 8; DestDataType: 8; ComputeDataType: 8; SupportUserArgs: null"},
        {"S_MX_B", "DataType: s; DestDataType: Single; HighPrecisionAccumulate: false; F32XdlMathOp: 10"},
        {"HHS_BH", "UseE: true; BiasSrc: A; UseGateResidual: false; FusedA2A: Disabled; MXBlockFreeA: 1"}};
    for (const auto& [words, problem] : problems) {
        EXPECT_EQ(describeProblem(words, problem).basis, Basis::Solution) << words;
    }
}

TEST_F(Described, AnUnknownKeyThatIsOnIsNeverIgnored) {
    EXPECT_THAT([&] { describeProblem("HHS_BH", "UseMagic: 2"); },
                ThrowsMessage<NotExecutable>(HasSubstr("UseMagic: 2")));
    for (const std::string key :
         {"AssertMoonIsFull: 1", "StreamK: 4", "ClusterDim: [2,1]", "AssertSizeEqual: {\"2\":8}"}) {
        EXPECT_THAT([&] { describe({key}, key.starts_with("Stream") ? "_GSU0" : ""); },
                    ThrowsMessage<NotExecutable>(HasSubstr(key)));
    }
}

TEST_F(Described, TheMapFormHasDefaultsAndLaterKeys) {
    const std::string problem = "DataType: 21; MXBlockA: 32; MXBlockB: 32; DataTypeMXSA: 22; TransposeA: true";
    const std::string common = "TileProcessingStrategy: DataParallel; MXScaleFormat: HostPreSwizzle; "
                               "CustomKernel: {generated: true, name: stamped}; ";
    const std::string text =
        logicMapText({common + "UsePLRPack: 1; WorkGroupMapping: 4", common + "UsePLRPack: 0"}, problem);
    const Description description = describe(
        kernelNamed("Cijk_Alik_Bljk_F4HS_MXAE8B32_MXBE8B32_BH_MT64x32x16_MI16x16x1_CMS_SN_GSU0_ISA950_MIWT2_1_MXSFHPS_"
                    "TPSDP_UPLRP1_WGMXCC1",
                    "gfx950"),
        {text});
    EXPECT_EQ(description.basis, Basis::Solution);
    EXPECT_EQ(description.contract.blockScalingB->order, ScaleOrder::HostPreSwizzle);
    EXPECT_EQ(description.contract.k.multiple, 32);
    EXPECT_TRUE(description.contract.streamK->keepsTilesWhole);
    EXPECT_THAT(description.contract.orderings, ElementsAre(Ordering{4}));
}

/// Its flags are words, as the assembler leaves them.
toolchain::Kernel handWrittenKernel() {
    toolchain::Kernel kernel = kernelNamed("by_hand");
    kernel.metadata->fileJson = R"({"custom.config": {
        "ProblemType": {"OperationType": "GEMM", "DataType": "h", "DataTypeA": "f8", "ComputeDataType": "s",
                        "Batched": "True", "TransposeB": "False", "Activation": "True"},
        "MatrixInstruction": [16, 16, 16, 1, 1, 3, 2, 4, 1], "DepthU": 64, "WorkGroupMapping": 2,
        "AssertFree0ElementMultiple": 4,
        "InternalSupportParams": {"KernArgsVersion": 0, "SupportCustomStaggerU": "False"}}})";
    return kernel;
}

TEST_F(Described, AHandWrittenKernelNeedsNoLogic) {
    const auto [contract, basis, digest] = describe(handWrittenKernel(), {});
    EXPECT_EQ(basis, Basis::Config);
    EXPECT_THAT((std::array{contract.m.tile, contract.n.tile, contract.k.tile}), ElementsAre(192, 32, 64));
    EXPECT_THAT((std::array{contract.typeA, *contract.convertedA}), ElementsAre(Fp8Fnuz, F16));
    EXPECT_EQ(contract.activations, ActivationSet::HipblasltAll);
    EXPECT_TRUE(contract.host->isHandWritten && contract.host->argumentVersion == 0 && !contract.staggers);
}

TEST_F(Described, ItsConfigOverridesTheSolutionsThatNameIt) {
    const std::string naming = "CustomKernelName: by_hand; InternalSupportParams: {UseUniversalArgs: false}; ";
    const std::string text =
        logicText({naming + "GlobalSplitU: 5; AssertSummationElementMultiple: 8",
                   naming + "GlobalSplitU: 7; AssertSummationElementMultiple: 64", "GlobalSplitU: 9"},
                  "Activation: true; ActivationType: all");
    const auto [contract, basis, digest] = describe(handWrittenKernel(), {text});
    EXPECT_EQ(basis, Basis::Solution);
    EXPECT_EQ(contract.m.tile, 192);
    EXPECT_THAT(multiplesOf(contract), ElementsAre(4, 1, 8));
    EXPECT_EQ(contract.activations, ActivationSet::All);
    EXPECT_EQ(contract.host->universalArguments, false);
    EXPECT_THAT(contract.orderings, ElementsAre(Ordering{2, 0, 0, 0, 5}, Ordering{2, 0, 0, 0, 7}));
}

TEST_F(Described, AHandWrittenKernelThatStatesNothingRunsOnWholeTiles) {
    toolchain::Kernel kernel = kernelNamed("Custom_" + usualName + "_GSUM_draft_2");
    kernel.metadata->arguments = {{.name = "Synchronizer"}};
    const Contract contract = describe(kernel, {}).contract;
    EXPECT_THAT(multiplesOf(contract), ElementsAre(64, 32, 16));
    EXPECT_TRUE(contract.splitsBy(SplitAlgorithm::SingleKernel) && !contract.split->runsUnsplit);

    kernel.metadata->fileJson = R"({"custom.config": {"ProblemType": {"DataType": "q"}}})";
    EXPECT_THAT([&] { describe(kernel, {}); }, ThrowsMessage<NotExecutable>(HasSubstr("custom.config, DataType must")));
}

TEST_F(Described, TheCodeTellsOfStochasticRoundingOnlyWhereNothingElseDoes) {
    toolchain::Kernel kernel = kernelNamed(usualName);
    kernel.listing = {{.text = "v_cvt_sr_fp8_f32 v0, v1, v2"}};
    const auto isStochastic = [&](const std::vector<std::string>& texts) {
        return describe(kernel, texts).contract.features.stochasticRounding;
    };
    EXPECT_TRUE(isStochastic({}));
    EXPECT_TRUE(isStochastic({logicText({""}), logicText({""}, "StochasticRounding: true")}));
    EXPECT_FALSE(isStochastic({logicText({""})}));
}

TEST_F(Described, EveryLayoutOfAFileGivesTheSameSolutions) {
    const std::string plain = logicText({"WorkGroupMapping: 3", "DepthU: 32", "WorkGroupMapping: 5"});
    const std::string digest = describe(kernelNamed(usualName), {plain}).digest;
    const std::string anchored = replaced(replaced(plain, "[2, 2]", "*waves"), "- [Device 0001]", "- &waves [2, 2]");
    for (const std::string& text :
         {replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), replaced(plain, "\n    ", " #\u2028    "),
          replaced(plain, "gfx942", "{Architecture: GFX942, CUCount: 80}"), "\xEF\xBB\xBF---\n" + plain, anchored,
          replaced(plain, "\n  - ", "\n\n# - next\n  - "), replaced(plain, "- - Custom", "-\n  - Custom"),
          replaced(plain, "MacroTile0: 64", "\"MacroTile0\": 0x40 # 128"), replaced(plain, "[2, 1]", "[2,\n1]"),
          replaced(plain, "[2, 1]", "\n    - 2\n    - 1")}) {
        EXPECT_EQ(describe(kernelNamed(usualName), {text}).digest, digest) << text;
    }
}

TEST_F(Described, BadInputGetsItsFileLineAndCause) {
    const std::string text = logicText({"", "WorkGroupMapping: 3"});
    const std::vector<std::pair<std::string, std::string>> faults{
        {replaced(text, "WorkGroupMapping: 3", "WorkGroupMapping: far"),
         "0.yaml:41:23: WorkGroupMapping must be a whole"},
        {replaced(text, "DataType: 4\n  Dest", "DataType: [4]\n  Dest"), "0.yaml:7:13: DataType must be a data type"},
        {replaced(text, "WorkGroupMapping: 3", "WorkGroupMapping: : 3"), "0.yaml:41:23: this is not YAML"},
        {text + std::string(40'000, '\n') + "# caf\xE9\n\n",
         fmt::format("0.yaml:{}:6: this is not YAML", std::ranges::count(text, '\n') + 40'001)},
        {replaced(text, "MacroTile1: 32", "MacroTile1: 0"), "0.yaml:24:17: MacroTile1 must be"},
        {replaced(text, "gfx942", "gfx942."), "0.yaml:3:3: this must name an architecture"},
        {text.substr(0, text.find("- [2, 3, 0, 1]")), "0.yaml:16:3: the file ends within this list"},
        {logicMapText({""}, "", "gfx942") + "DefaultSolution: {DepthU: 8}\n", "DefaultSolution must come before"},
        {"GlobalParameters: {MinimumRequiredVersion: 4.33.0}\n", "holds no logic file"}};
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { describe(kernelNamed(usualName), {fault.first}); },
                    ThrowsMessage<support::InputError>(HasSubstr(fault.second)));
    }
}

} // namespace
} // namespace kernelpin::tests

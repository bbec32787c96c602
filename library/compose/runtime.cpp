#include "library/compose/runtime.hpp"

#include "generator/solution/convention.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

using config::Release;
using config::SplitAlgorithm;
using solution::Diagnostic;
using Name = std::string_view;

// clang-format off
/// gfx1103, gfx1150 and gfx1151 came with hipBLASLt 0.12.1, whose host has the same keys and arguments.
constexpr auto targetsOfFour =
    std::to_array<Name>({"gfx90a", "gfx942", "gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx1150", "gfx1151",
                         "gfx1200", "gfx1201"});
constexpr auto metricsOfFour = std::to_array<Name>({"CUEfficiency", "Experimental"});
constexpr auto metricsOfFive = std::to_array<Name>({"CUEfficiency", "ExperimentalMLP", "ExperimentalStreamK"});

constexpr auto keysOfFour = std::to_array<Name>({"/problemType/computeInputType", "/sizeMapping/CustomKernelName"});
constexpr auto keysOfFive = std::to_array<Name>({
    "/taskPredicate", "/internalArgsSupport/useSFC",
    "/problemType/computeInputTypeA", "/problemType/computeInputTypeB", "/problemType/metadataLayout",
    "/problemType/mxBlockA", "/problemType/mxBlockB", "/problemType/mxScaleFormat", "/problemType/mxTypeA",
    "/problemType/mxTypeB", "/problemType/swizzleTensorA", "/problemType/swizzleTensorB",
    "/sizeMapping/CUOccupancy", "/sizeMapping/DirectToLdsA", "/sizeMapping/DirectToLdsB", "/sizeMapping/DirectToVgprA",
    "/sizeMapping/DirectToVgprB", "/sizeMapping/LocalSplitU", "/sizeMapping/MathClocksUnrolledLoop",
    "/sizeMapping/NonTemporalD", "/sizeMapping/NumLoadsCoalescedA", "/sizeMapping/NumLoadsCoalescedB",
    "/sizeMapping/PrefetchGlobalRead", "/sizeMapping/UnrollLoopSwapGlobalReadOrder", "/sizeMapping/VectorWidthA",
    "/sizeMapping/VectorWidthB", "/sizeMapping/WaveGroup", "/sizeMapping/WaveSeparateGlobalReadA",
    "/sizeMapping/WaveSeparateGlobalReadB", "/sizeMapping/customMainLoopScheduling", "/sizeMapping/nonTemporalA",
    "/sizeMapping/nonTemporalB", "/sizeMapping/streamKForceDPOnly", "/sizeMapping/synchronizerSizePerWG",
});

constexpr auto runtimeRows = std::to_array<Runtime>({
    {.release = Release::Four, .targets = targetsOfFour, .metrics = metricsOfFour, .foreignKeys = keysOfFive,
     .misstrided = SplitAlgorithm::MultipleBufferSingleKernel, .launchesHandWritten = true, .streamsAtomically = true},
    {.release = Release::Five, .metrics = metricsOfFive, .foreignKeys = keysOfFour,
     .misstrided = SplitAlgorithm::SingleBuffer, .namesFnuz = true, .knowsLaterTables = true, .arrangesInputs = true,
     .streamsEmptySums = true, .choosesSplit = true, .groupsAnyComputeType = true,
     .mapsIndices = true, .asksForWorkspaceByTask = true},
});
// clang-format on

Diagnostic refusal(Name key, Name value, const Runtime& runtime, Name cause) {
    return {"runtime", std::string(key), std::string(value),
            fmt::format("{} {}: the runtime of TensileLite {} {}.", key, value, runtime.name(), cause)};
}

/// What the file has, and a later runtime brought. Microscaling and the narrowest floats came with their targets.
std::optional<Diagnostic> noveltyOf(const Runtime& runtime, const Logic& logic) {
    const config::ProblemType problem = logic.problemType();
    const Matching matching = logic.table.matching;
    struct Novelty {
        bool isUnknown;
        Name key;
        Name value;
    };
    const auto novelties = std::to_array<Novelty>(
        {{!runtime.targets.empty() && std::ranges::count(runtime.targets, logic.hardware.target) == 0, "Architecture",
          logic.hardware.target},
         {!runtime.knowsLaterTables && (matching == Matching::Range || matching == Matching::Prediction), "LibraryType",
          nameOf(matching)},
         {!runtime.arrangesInputs && problem.swizzleA, "SwizzleTensorA", "1"},
         {!runtime.arrangesInputs && problem.swizzleB, "SwizzleTensorB", "1"},
         {!runtime.arrangesInputs && problem.metadataAcrossK, "MetadataLayout", "1"}});
    const auto* found = std::ranges::find_if(novelties, &Novelty::isUnknown);
    if (found == novelties.end()) {
        return std::nullopt;
    }
    return refusal(found->key, found->value, runtime,
                   fmt::format("does not know it; build with --runtime {}", runtimeRows.back().name()));
}

bool isMisstrided(const config::Parameters& parameters, const Runtime& runtime) {
    const bool splits =
        parameters.globalSplitU > 1 || (parameters.globalSplitU == config::automatic && runtime.choosesSplit);
    return splits && parameters.splitAlgorithm == runtime.misstrided;
}

Name wordOf(SplitAlgorithm algorithm) {
    return algorithm == SplitAlgorithm::SingleBuffer ? "SingleBuffer" : "MultipleBufferSingleKernel";
}

} // namespace

Name Runtime::name() const {
    return solution::conventionOf(release).name;
}

std::span<const Runtime> runtimes() {
    return runtimeRows;
}

const Runtime& runtimeOf(Release release) {
    return release == Release::Five ? runtimeRows.back() : runtimeRows.front();
}

const Runtime& runtimeFor(const Logic& logic) {
    const Runtime& own = runtimeOf(logic.release);
    return logic.faults.empty() && noveltyOf(own, logic) ? runtimeRows.back() : own;
}

std::optional<Diagnostic> refusalOf(const Runtime& runtime, const Logic& logic) {
    const config::ProblemType problem = logic.problemType();
    if (problem.useBias && problem.biasDirection == config::Direction::N) {
        return refusal("UseBias", "2", runtime,
                       "would choose this kernel for a bias along M too, as no predicate tests the direction; "
                       "UseBias 3 serves both");
    }
    if (problem.groupedGemm && problem.compute != config::DataType::F32 && !runtime.groupsAnyComputeType) {
        return refusal("ComputeDataType", config::lettersOf(problem.compute), runtime,
                       "crashes as it sizes the workspace of a grouped GEMM whose alpha is not f32");
    }
    return noveltyOf(runtime, logic);
}

std::optional<Diagnostic> refusalOf(const Runtime& runtime, const solution::Settled& settled) {
    if (settled.ownArguments && !runtime.launchesHandWritten) {
        return refusal("CustomKernelName", handWrittenName(settled.parameters), runtime,
                       "wants a description of a hand-written kernel's arguments, which is not built here");
    }
    if (isMisstrided(settled.parameters, runtime)) {
        return refusal("GlobalSplitUAlgorithm", wordOf(runtime.misstrided), runtime,
                       "passes this kernel the wrong strides for a padded C or D");
    }
    return std::nullopt;
}

std::string adapt(config::Parameters& parameters, const Runtime& runtime) {
    parameters.runtime = runtime.release;
    const bool isHandWritten = !handWrittenName(parameters).empty();
    if (!isHandWritten && parameters.streamK != 0 && parameters.streamKAtomic && !runtime.streamsAtomically) {
        parameters.streamKAtomic = false;
        return fmt::format("StreamKAtomic is built as 0: the runtime of TensileLite {} would hand its first kernel "
                           "arrays of pointers as if they were tensors",
                           runtime.name());
    }
    if (parameters.streamK == 0 && isMisstrided(parameters, runtime)) {
        parameters.splitAlgorithm = SplitAlgorithm::MultipleBuffer;
        // The solution has the parameters that its hand-written kernel started from.
        std::erase_if(parameters.unbuilt, [](const config::UnbuiltSetting& each) {
            return each.name == "CustomKernelName" || each.name == "InternalSupportParams";
        });
        return fmt::format("GlobalSplitUAlgorithm {} is built as MultipleBuffer{}: the runtime of TensileLite {} would "
                           "pass it the wrong strides for a padded C or D",
                           wordOf(runtime.misstrided),
                           isHandWritten ? ", by a generated kernel in place of the hand-written one" : "",
                           runtime.name());
    }
    return "";
}

} // namespace kernelpin::library

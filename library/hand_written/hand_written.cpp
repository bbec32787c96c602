#include "library/hand_written/hand_written.hpp"

#include "generator/config/config.hpp"
#include "generator/config/document.hpp"
#include "generator/solution/naming.hpp"
#include "generator/solution/rejection.hpp"
#include "generator/solution/solution.hpp"
#include "harness/support/error.hpp"
#include "harness/support/size_limit.hpp"
#include "library/hand_written/kernel_file.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

using config::Parameters;
using config::SplitAlgorithm;

constexpr std::size_t maxKernelBytes = 64 << 20;
/// No instruction or tile has more, and the product of four fits an int.
constexpr int largestNumber = 128;
constexpr std::size_t instructionLength = 9;

Outcome unusable(std::string_view name, const std::string& cause) {
    return {Status::Rejected,
            {{"hand-written", "CustomKernelName", std::string(name),
              fmt::format("CustomKernelName {}: {}.", name, cause)}}};
}

/// What the host would have to do for this kernel, and no library of ours tells it. The other unbuilt parameters only
/// describe the code.
std::optional<solution::Diagnostic> unbuiltOf(const Parameters& parameters) {
    for (const config::UnbuiltSetting& setting : parameters.unbuilt) {
        if (setting.name.starts_with("Assert") || setting.name == "ActivationFused") {
            return solution::unsupported(setting.name, setting.value);
        }
    }
    if (parameters.streamK != 0) {
        return solution::unsupported("StreamK", fmt::format("{} in a hand-written kernel", parameters.streamK));
    }
    const bool hasSlices = parameters.splitAlgorithm == SplitAlgorithm::MultipleBuffer ||
                           parameters.splitAlgorithm == SplitAlgorithm::MultipleBufferSingleKernel;
    if (parameters.globalSplitU != 1 && (parameters.globalSplitU < 1 || !hasSlices)) {
        return solution::unsupported("GlobalSplitU",
                                     fmt::format("{} of this kind in a hand-written kernel", parameters.globalSplitU));
    }
    return std::nullopt;
}

solution::LaunchValues launchOf(const Parameters& parameters, const config::ProblemType& problem) {
    solution::LaunchValues launch{.workGroupMapping = parameters.workGroupMapping,
                                  .staggerU = parameters.staggerU,
                                  .staggerMapping = parameters.staggerUMapping,
                                  .split = parameters.globalSplitU,
                                  .splitCoalesced = parameters.splitCoalesced,
                                  .splitRoundRobin = parameters.splitRoundRobin,
                                  .xcc = parameters.workGroupMappingXcc,
                                  .xccGroup = parameters.workGroupMappingXccGroup};
    const int tripBytes = parameters.depthU * config::bytesOf(problem.input);
    while (launch.staggerU != 0 && tripBytes << launch.staggerShift < parameters.staggerUStride) {
        ++launch.staggerShift;
    }
    return launch;
}

/// The kernel was written for TensileLite's own settings. The algorithm shapes its arguments even without a split.
solution::HostSettings hostOf(const Parameters& parameters, const config::ProblemType& problem) {
    const int bytes = config::bytesOf(problem.compute);
    return {.globalSplitU = parameters.globalSplitU,
            .globalAccumulation = parameters.splitAlgorithm == SplitAlgorithm::MultipleBufferSingleKernel ? 3 : 2,
            .workspaceSizePerElemC = bytes,
            .workspaceSizePerElemBias = problem.gradient && problem.useBias ? bytes : 0};
}

/// Nothing is derived, since the kernel may break our rules: its shape is what the nine numbers say.
void describe(Outcome& outcome, const Parameters& parameters, const config::ProblemType& problem,
              const target::Target& target) {
    const std::vector<int>& numbers = parameters.matrixInstruction;
    const int blocksAlongM = numbers[4];
    const int waves = numbers[7] * numbers[8] * parameters.localSplitU;
    const auto loadWidth = [](int width) { return width > 0 ? width : solution::widestAccess; };
    outcome.derived = {
        {"MacroTile0", numbers[0] * blocksAlongM * numbers[5] * numbers[7]},
        {"MacroTile1", numbers[1] * std::max(numbers[3] / blocksAlongM, 1) * numbers[6] * numbers[8]},
        {"DepthU", parameters.depthU},
        {"NumThreads", waves * (parameters.wavefrontSize > 0 ? parameters.wavefrontSize : target.waveSize)},
        {"GlobalReadVectorWidthA", loadWidth(parameters.globalReadVectorWidthA)},
        {"GlobalReadVectorWidthB", loadWidth(parameters.globalReadVectorWidthB)},
        {"StoreVectorWidth", std::max(parameters.storeVectorWidth, 1)},
        {"GlobalSplitU", parameters.globalSplitU}};
    outcome.launch = launchOf(parameters, problem);
    outcome.host = hostOf(parameters, problem);
    outcome.settled = {parameters,
                       {parameters.assertFree0ElementMultiple, parameters.assertFree1ElementMultiple,
                        parameters.assertSummationElementMultiple},
                       {numbers[7], numbers[8]},
                       waves};
}

/// As in TensileLite, the solution says which set of activations the kernel has.
bool computes(const KernelFile& file, const config::ProblemType& problem, const target::Target& target) {
    if (!file.problem) {
        return true;
    }
    config::Settings settings = *file.problem;
    const bool hasAll = problem.activation == config::ActivationSet::All;
    const config::Value* activates = find(settings, "Activation");
    if (activates != nullptr && toString(*activates) == "1") {
        assign(settings, {"ActivationType", {std::string(hasAll ? "all" : "hipblaslt_all")}});
    }
    config::ProblemType own = config::problemType({}, {settings}, target);
    // A kernel may take more types of bias than a solution asks for, and user arguments that it is never given.
    if (find(settings, "BiasDataTypeList") == nullptr || std::ranges::includes(own.biasTypes, problem.biasTypes)) {
        own.biasTypes = problem.biasTypes;
    }
    own.supportUserArgs = own.supportUserArgs || !problem.groupedGemm ? problem.supportUserArgs : false;
    return own == problem;
}

/// An input that is narrowed gets its scale first. Our conversion kernel would apply that again.
bool scalesInLoop(const config::ProblemType& problem) {
    const auto isNarrowed = [&](std::optional<config::DataType> stored) {
        return config::bytesOf(stored.value_or(problem.input)) > config::bytesOf(problem.input);
    };
    return problem.scaleAB == config::InputScales::Scalar &&
           (isNarrowed(problem.storedA) || isNarrowed(problem.storedB));
}

Outcome take(const fs::path& path, const config::ProblemType& problem, const Parameters& asked,
             const target::Target& target) {
    const std::string name(handWrittenName(asked));
    if (!problem.unbuilt.empty()) {
        return {Status::Unsupported,
                {solution::unsupported(problem.unbuilt.front().name, problem.unbuilt.front().value)}};
    }
    KernelFile file = readKernelFile(support::readFile(path, {"a hand-written kernel", maxKernelBytes}), asked);
    if (file.name != name || file.target != target.name) {
        return unusable(name, fmt::format("{} has the kernel '{}' for '{}', and not this one for {}", path.string(),
                                          file.name, file.target, target.name));
    }
    if (!computes(file, problem, target)) {
        return unusable(name, fmt::format("the ProblemType in {} is not the solution's", path.string()));
    }
    const Parameters& parameters = file.parameters;
    const std::vector<int>& numbers = parameters.matrixInstruction;
    if (numbers.size() != instructionLength || std::ranges::min(numbers) < 1 ||
        std::ranges::max(numbers) > largestNumber || parameters.depthU < 1) {
        return unusable(
            name,
            fmt::format("neither {} nor the solution gives DepthU and nine numbers of MatrixInstruction from 1 to {}",
                        path.string(), largestNumber));
    }
    if (const std::optional<solution::Diagnostic> unbuilt = unbuiltOf(parameters)) {
        return {Status::Unsupported, {*unbuilt}};
    }
    Outcome outcome{Status::Accepted, {}, Kernel{name, solution::fileNameOf(name), std::move(file.text)}};
    outcome.kernel->takesUserArguments = problem.groupedGemm && problem.supportUserArgs;
    outcome.kernel->helpers = helpersFor(problem, parameters, target);
    const bool needsConversion =
        parameters.globalSplitU > 1 && parameters.splitAlgorithm == SplitAlgorithm::MultipleBuffer;
    if (needsConversion && (outcome.kernel->helpers.empty() || scalesInLoop(problem))) {
        return unusable(name, "no conversion kernel of ours finishes a split of this problem type");
    }
    describe(outcome, parameters, problem, target);
    outcome.settled.ownArguments = file.arguments;
    return outcome;
}

} // namespace

Generator withHandWritten(fs::path folder, Generator others) {
    return [folder = std::move(folder), others = std::move(others)](
               const config::ProblemType& problem, const Parameters& parameters, const target::Target& target) {
        const std::string_view name = handWrittenName(parameters);
        if (name.empty()) {
            return others(problem, parameters, target);
        }
        if (name.find_first_of("/*") != std::string_view::npos) {
            return unusable(name, "a hand-written kernel is named in full, and without a folder");
        }
        const fs::path path = folder / fmt::format("{}.s", name);
        try {
            return take(path, problem, parameters, target);
        } catch (const config::ConfigError& error) {
            return unusable(name, fmt::format("{}:{}: {}", path.string(), error.position.line, error.what()));
        } catch (const support::InputError& error) {
            return unusable(name, error.what());
        }
    };
}

} // namespace kernelpin::library

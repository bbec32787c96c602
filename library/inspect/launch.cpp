#include "library/inspect/launch.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/code_object.hpp"
#include "harness/toolchain/loader.hpp"
#include "library/files/layout.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

using run::NumberType;
using support::InputError;

constexpr auto biasTypes = std::to_array<std::pair<std::string_view, NumberType>>({{"Float", NumberType::F32},
                                                                                   {"Double", NumberType::F64},
                                                                                   {"Half", NumberType::F16},
                                                                                   {"BFloat16", NumberType::Bf16},
                                                                                   {"Int32", NumberType::I32},
                                                                                   {"Int8", NumberType::I8}});

gemm::Call callOf(const Query& query) {
    const ProblemRecord& problem = query.problem;
    const auto narrow = [](std::int64_t number) { return static_cast<std::uint32_t>(number); };
    gemm::Call call{
        .size = {narrow(query.size.m), narrow(query.size.n), narrow(query.size.batch), narrow(query.size.k)},
        .computeUnits = narrow(query.hardware.computeUnits),
        .betaZero = !problem.useBeta,
        .scaleAlphaVec = problem.useScaleAlphaVec != 0 || !problem.useScaleAB.empty() || problem.useScaleCD};
    std::ranges::transform(query.leadingDimensions(), call.leading.begin(), narrow);
    for (const auto& [name, type] : biasTypes) {
        if (problem.useBias != 0 && name == problem.biasDataTypeWhiteList.front()) {
            call.bias = type;
        }
    }
    // The last is a second formula under an earlier one's name.
    for (std::uint32_t number = 0; number < static_cast<std::uint32_t>(gemm::Activation::CappedRelu); ++number) {
        const auto activation = static_cast<gemm::Activation>(number);
        if (config::equalsIgnoringCase(gemm::nameOf(activation), problem.activationType)) {
            call.activation = activation;
        }
    }
    return call;
}

} // namespace

Launch::Launch(const BuiltLibrary& built, const Solution& solution, const Query& query)
    : path_(built.folder / built.codeObjects.at(solution.index)), kernelName_(solution.kernelName),
      call_(callOf(query)) {
    const std::string bytes = support::readFile(path_);
    try {
        toolchain::CodeObject object = toolchain::readCodeObject(bytes);
        const auto kernel = std::ranges::find(object.kernels, kernelName_, &toolchain::Kernel::name);
        const auto launchIndex =
            kernel != object.kernels.end() ? launchIndexOf(*kernel, solution.mapping) : std::nullopt;
        if (!launchIndex) {
            throw InputError(
                fmt::format("the kernel of solution {} is absent; `library verify` says more", solution.index));
        }
        call_.launchIndex = *launchIndex;
        if (!helpersOf(*kernel).empty()) {
            helperPath_ = built.folder / helperFileOf(solution.hardware.target);
            std::ranges::move(toolchain::readCodeObject(support::readFile(helperPath_)).kernels,
                              std::back_inserter(object.kernels));
        }
        description_ = gemm::describeCall(object.kernels, kernelName_, call_);
    } catch (const std::runtime_error& error) {
        throw InputError(fmt::format("{}: {}", path_.string(), error.what()));
    }
}

run::KernelResult Launch::run(const std::filesystem::path& llvm) const {
    std::vector sources{toolchain::readSource(path_)};
    if (!helperPath_.empty()) {
        sources.push_back(toolchain::readSource(helperPath_));
    }
    std::vector<toolchain::Kernel> kernels;
    for (toolchain::LoadResult& loaded : toolchain::loadKernels(toolchain::Llvm(llvm), sources)) {
        if (!loaded.error.empty()) {
            throw InputError(loaded.error);
        }
        std::ranges::move(loaded.kernels, std::back_inserter(kernels));
    }
    return gemm::runCall(kernels, kernelName_, call_);
}

} // namespace kernelpin::library

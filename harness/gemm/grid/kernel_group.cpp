#include "harness/gemm/grid/kernel_group.hpp"

#include "harness/gemm/contract/convention.hpp"
#include "harness/gemm/contract/description.hpp"
#include "harness/gemm/grid/grid.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace kernelpin::gemm {

using toolchain::Kernel;

Description descriptionOf(const Kernel& kernel, std::string_view describedAs, const Logic* logic) {
    if (!isa::targetNamed(kernel.target)) {
        throw NotExecutable(fmt::format("the emulator does not model {}", kernel.target));
    }
    if (!kernel.metadata) {
        throw NotExecutable("it has no metadata, and no --launch-file gives its workgroup size and arguments");
    }
    std::optional<Contract> declared = contractFromMetadata(kernel.metadata->json);
    Description description =
        declared ? Description{std::move(*declared)} : describeTensileLiteKernel(kernel, describedAs, logic);
    Contract& contract = description.contract;
    contract.hasFlatGrid =
        !kernel.target.starts_with("gfx12") || contract.convention.flattensOnGfx12 || !contract.calls.single;
    contract.kernargBytes = kernel.metadata->kernargBytes;
    contract.workgroupSize = kernel.metadata->maxWorkgroupSize;
    const bool isGfx90a = kernel.target == "gfx90a";
    contract.flushing = {
        .f16Factors = isGfx90a, .bf16Factors = isGfx90a || kernel.target.starts_with("gfx11"), .f32Atomics = isGfx90a};
    if (kernel.target == "gfx1250") {
        contract.clippedLoadBytes = 16; // There it is not clipped dword by dword.
    }
    adoptConvention(contract, kernel);
    return description;
}

Contract contractOf(const Kernel& kernel, std::string_view describedAs) {
    return descriptionOf(kernel, describedAs, nullptr).contract;
}

KernelGroup groupOf(const Kernel& kernel, std::span<const Kernel> file, std::string_view describedAs,
                    const Logic* logic) {
    Description description = descriptionOf(kernel, describedAs, logic);
    KernelGroup group{.contract = std::move(description.contract), .kernels = {&kernel}, .basis = description.basis};
    for (const FollowUp& followUp : group.contract.followUps) {
        if (followUp.runsOnHost()) {
            continue;
        }
        const auto found = std::ranges::find(file, followUp.kernel, &Kernel::name);
        if (found == file.end() || !found->metadata) {
            throw BadMetadata(fmt::format("its file lacks the follow-up kernel {}", followUp.kernel));
        }
        if (linksOf(found->metadata->json).follows != kernel.name) {
            throw BadMetadata(
                fmt::format("the .kernelpin of {} does not say that it follows this kernel", found->name));
        }
        group.kernels.push_back(&*found);
    }
    for (const std::string& name :
         group.contract.helpers ? group.contract.helpers->names : std::vector<std::string>()) {
        const auto found = std::ranges::find(file, name, &Kernel::name);
        if (found == file.end() || !found->metadata) {
            throw BadMetadata(fmt::format("its file lacks the helper kernel {}", name));
        }
        if (!linksOf(found->metadata->json).isHelper) {
            throw BadMetadata(fmt::format("the .kernelpin of {} does not say that it is a helper", name));
        }
        group.kernels.push_back(&*found);
    }
    return group;
}

std::vector<const Kernel*> followUpsOf(const Kernel& kernel, std::span<const Kernel> file) {
    std::vector<const Kernel*> followUps;
    if (!kernel.metadata) {
        return followUps;
    }
    const Links links = linksOf(kernel.metadata->json);
    std::set<std::string_view> names(links.followUps.begin(), links.followUps.end());
    names.insert(links.helpers.begin(), links.helpers.end());
    for (auto other = file.begin(); other != file.end() && !names.empty(); ++other) {
        if (names.erase(other->name) != 0 && other->metadata) {
            const Links own = linksOf(other->metadata->json);
            if (links.helpers.empty() ? own.follows == kernel.name : own.isHelper) {
                followUps.push_back(&*other);
            }
        }
    }
    return followUps;
}

std::vector<const Kernel*> mainKernelsOf(std::span<const Kernel> file) {
    std::set<const Kernel*> followUps;
    std::vector<const Kernel*> kernels;
    for (const Kernel& kernel : file) {
        const auto own = followUpsOf(kernel, file);
        followUps.insert(own.begin(), own.end());
        kernels.push_back(&kernel);
    }
    std::erase_if(kernels, [&](const Kernel* kernel) { return followUps.contains(kernel); });
    return kernels;
}

std::vector<Step> stepsOf(const Contract& contract, const Launch& launch) {
    std::vector<Step> steps;
    const auto addFollowUps = [&](When when) {
        for (std::size_t index = 0; index < contract.followUps.size() && runsFollowUps(contract, launch); ++index) {
            if (const FollowUp& followUp = contract.followUps[index]; followUp.when == when) {
                steps.push_back({followUp.runsOnHost() ? std::nullopt : std::optional(index + 1), when});
            }
        }
    };
    const std::vector<HelperCall> calls = helperCallsOf(contract, launch);
    const auto addHelpers = [&](When when) {
        for (const HelperCall& call : calls) {
            const std::vector<std::string>& names = contract.helpers->names;
            const auto found = std::ranges::find(names, call.name);
            if (found == names.end()) {
                throw BadMetadata(
                    fmt::format("for M={} N={} batch={} the host asks for {}, which is not among its helpers",
                                launch.size.m, launch.size.n, launch.size.batch, call.name));
            }
            if ((call.role == Recipient::BetaOnly) == (when == When::Before)) {
                steps.push_back({1 + (found - names.begin()), when, call});
            }
        }
    };
    addFollowUps(When::Before);
    addHelpers(When::Before);
    if (!launch.onlyReduces) {
        steps.push_back({.kernel = 0});
    }
    addFollowUps(When::After);
    addHelpers(When::After);
    return steps;
}

} // namespace kernelpin::gemm

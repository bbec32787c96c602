#include "harness/gemm/call.hpp"

#include "harness/gemm/contract/fields.hpp"
#include "harness/gemm/data/arguments.hpp"
#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/gemm/launcher.hpp"
#include "harness/run/static_check.hpp"
#include "harness/support/error.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>

namespace kernelpin::gemm {
namespace {

using toolchain::Kernel;

/// A problem is run whole if its tiles have no more products than this, and its grid no more workgroups.
constexpr double smallProducts = 0x1p31;
constexpr double fewWorkgroups = 0x1p12;

const Kernel& kernelNamed(std::span<const Kernel> codeObject, std::string_view name) {
    const auto found = std::ranges::find(codeObject, name, &Kernel::name);
    if (found == codeObject.end()) {
        throw support::InputError(fmt::format("the code object holds no kernel named {}", name));
    }
    return *found;
}

void checkCall(const Contract& contract, const Call& call) {
    const Size& size = call.size;
    const std::array least{contract.transposeA ? size.k : size.m, contract.transposeB ? size.n : size.k, size.m,
                           size.m};
    for (std::size_t tensor = 0; tensor < least.size(); ++tensor) {
        if (call.leading[tensor] != 0 && call.leading[tensor] < least[tensor]) {
            throw support::InputError(
                fmt::format("ld{} is {} but must be at least {}", "abcd"[tensor], call.leading[tensor], least[tensor]));
        }
    }
    if (call.launchIndex >= contract.orderings.size()) {
        throw NotExecutable(fmt::format("it declares no launch values with index {}", call.launchIndex));
    }
    if (call.bias && std::ranges::count(contract.biasTypes, *call.bias) == 0) {
        throw NotExecutable(fmt::format("it takes no {} bias", formatOf(*call.bias).name));
    }
}

/// The same name may stand for another formula under the kernel's host.
Activation activationFor(const Contract& contract, Activation wanted) {
    const std::optional<Activation> named = activationNamed(contract, nameOf(wanted));
    const std::vector<Activation> offered = isSlope(wanted) ? slopesOf(contract) : activationsOf(contract);
    if (wanted != Activation::None && std::ranges::count(offered, named) == 0) {
        throw NotExecutable(fmt::format("it does not offer {}", nameOf(wanted)));
    }
    return named.value_or(forcedActivation(contract).value_or(Activation::None));
}

Launch launchOf(const Contract& contract, const Call& call) {
    checkCall(contract, call);
    const Size& size = call.size;
    Launch launch = hostLaunch(contract, size, contract.orderings[call.launchIndex], call.computeUnits);
    launch.name = "call";
    launch.passing = contract.calls.single ? Passing::Inline : Passing::BehindPointer;
    launch.biasType = contract.biasTypes.empty() ? launch.biasType : contract.biasTypes.front();
    launch.beta = call.betaZero || !contract.useBeta ? Beta::ZeroNoC : Beta::General;
    launch.activation = activationFor(contract, call.activation);
    launch.biasType = call.bias.value_or(launch.biasType);
    launch.nullBias = !call.bias;
    launch.nullScales = !call.scaleAlphaVec && contract.scaleAlphaVec != Along::Nothing;
    for (std::size_t tensor = 0; tensor < call.leading.size(); ++tensor) {
        launch.leading[tensor] = call.leading[tensor] != 0 ? call.leading[tensor] : launch.leading[tensor];
    }
    const Tile tiles = tilesOf(contract, size);
    const double workgroups = 1.0 * tiles.count() * launch.ordering.split;
    const double products = 1.0 * tiles.count() * contract.m.tile * contract.n.tile * size.k;
    const bool isSmall = isWithinLimits(size) && products <= smallProducts && workgroups <= fewWorkgroups;
    launch.scope = isSmall ? Scope::Whole : Scope::Edges;
    return launch;
}

} // namespace

LaunchDescription describeCall(std::span<const Kernel> codeObject, std::string_view name, const Call& call) {
    const KernelGroup group = groupOf(kernelNamed(codeObject, name), codeObject, {});
    const Contract& contract = group.contract;
    const Launch launch = launchOf(contract, call);
    const Placement placement = place(contract, launch, {});
    LaunchDescription description{.tiles = tilesOf(contract, call.size).count(),
                                  .workspaceBytes = placement.workspace.bytes,
                                  .flagBytes = placement.flags.bytes,
                                  .brokenClaims = brokenClaims(contract, launch, placement)};
    for (const Step& step : stepsOf(contract, launch)) {
        if (step.helper) {
            description.dispatches.push_back({step.helper->name,
                                              {static_cast<std::uint32_t>(step.helper->workgroups), 1, 1},
                                              step.helper->threads,
                                              group.kernels[*step.kernel]->metadata->ldsBytes});
        } else if (step.kernel) {
            const Kernel& kernel = *group.kernels[*step.kernel];
            description.dispatches.push_back({kernel.name,
                                              step.when ? followUpGrid(contract, launch) : mainGrid(contract, launch),
                                              kernel.metadata->maxWorkgroupSize, kernel.metadata->ldsBytes});
        }
    }
    if (contract.streamK) {
        description.streamKGrid = launch.streamKGrid;
        description.splitTiles = sharesOf(contract, launch).splitTiles;
    }
    const std::vector<toolchain::Argument>& listed = group.kernels.front()->metadata->arguments;
    const ArgumentBlock block = packArguments(contract, launch, {}, placement);
    for (const Slot& slot : block.slots) {
        if (isWord(slot.field)) {
            const auto argument = std::ranges::find(listed, slot.offset, &toolchain::Argument::offset);
            ArgumentWord word{argument == listed.end() ? std::string(nameOf(slot.field)) : argument->name, slot.offset};
            std::memcpy(&word.value, &block.bytes[slot.offset], sizeof word.value);
            description.words.push_back(std::move(word));
        }
    }
    return description;
}

KernelResult runCall(std::span<const Kernel> codeObject, std::string_view name, const Call& call) {
    const Kernel& kernel = kernelNamed(codeObject, name);
    KernelResult result{.kernel = kernel.name, .target = kernel.target, .instructions = kernel.listing.size()};
    attempt(result, [&] {
        const KernelGroup group = groupOf(kernel, codeObject, {});
        const Launcher launcher(group, {launchOf(group.contract, call)});
        checkStatically(group.kernels, &launcher, group.contract.policy.workarounds, analysis::Addresses::Anywhere,
                        result);
        runLaunches(launcher, {}, result);
    });
    settleVerdict(result);
    return result;
}

} // namespace kernelpin::gemm

#include "harness/verify/kernel_check.hpp"

#include "harness/verify/launcher.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::verify {
namespace {

using emulator::FindingKind;

Contract contractOf(const toolchain::Kernel& kernel, const Options& options) {
    if (!emulator::targetNamed(kernel.target)) {
        throw NotExecutable(fmt::format("the emulator does not model {}", kernel.target));
    }
    if (!kernel.metadata) {
        throw NotExecutable("it has no metadata to give its workgroup size and arguments");
    }
    if (auto declared = contractFromMetadata(kernel.metadata->json)) {
        return std::move(*declared);
    }
    return contractFromName(options.describedAs.empty() ? kernel.name : options.describedAs, kernel.target);
}

std::vector<Launch> chosenLaunches(const Contract& contract, const Options& options) {
    std::vector<Launch> launches = planLaunches(contract, options.size);
    if (options.launch.empty()) {
        return launches;
    }
    std::vector<std::string_view> names;
    for (const Launch& launch : launches) {
        if (launch.name == options.launch) {
            return {launch};
        }
        names.push_back(launch.name);
    }
    throw NotExecutable(fmt::format("it has no launch '{}', only {}", options.launch, fmt::join(names, ", ")));
}

/// Wrong results are one cause wherever they are stored, since the store is seldom at fault.
bool haveOneCause(const Finding& first, const Finding& second) {
    return first.kind == second.kind &&
           (first.kind == wrongResult ||
            std::ranges::equal(first.instructions, second.instructions, {}, &Blame::address, &Blame::address));
}

void merge(std::vector<Finding>& known, Finding finding) {
    const auto same = std::ranges::find_if(known, [&](const Finding& other) { return haveOneCause(other, finding); });
    if (same == known.end()) {
        known.push_back(std::move(finding));
    } else {
        same->count += finding.count;
    }
}

void runLaunches(const toolchain::Kernel& kernel, const Options& options, KernelResult& result) {
    const Contract contract = contractOf(kernel, options);
    const Launcher launcher(kernel, contract);
    std::vector<bool> executed(kernel.listing.size());
    bool goOn = true;
    for (const Launch& launch : chosenLaunches(contract, options)) {
        LaunchOutcome outcome = launcher.run(launch, options.stopAtFirstFinding);
        ++result.launches;
        std::transform(executed.begin(), executed.end(), outcome.executed.begin(), executed.begin(), std::logical_or());
        for (Finding& finding : outcome.findings) {
            // A kernel that hangs would run to the step limit in every further launch.
            goOn = goOn && !options.stopAtFirstFinding && finding.kind != nameOf(FindingKind::NoProgress);
            if (finding.kind != nameOf(FindingKind::NotModelled)) {
                merge(result.findings, std::move(finding));
            } else if (result.reason.empty()) {
                result.reason = fmt::format("{} ({})", finding.message, finding.instructions.front().text);
            }
        }
        if (!goOn) {
            break;
        }
    }
    for (std::size_t index = 0; index < executed.size(); ++index) {
        if (executed[index]) {
            ++result.instructionsRun;
        } else if (launcher.isPadding(index)) {
            --result.instructions;
        } else {
            result.notRun.push_back({.address = kernel.listing[index].address, .text = kernel.listing[index].text});
        }
    }
    if (!options.listNotRun) {
        result.notRun = std::vector<Blame>();
    }
}

} // namespace

std::optional<std::string> obstacleToLaunch(const toolchain::Kernel& kernel) {
    try {
        contractOf(kernel, {});
    } catch (const NotExecutable& error) {
        return error.what();
    } catch (const BadMetadata&) {
        return std::nullopt; // This is a finding, which checking the kernel reports.
    }
    return std::nullopt;
}

KernelResult checkKernel(const toolchain::Kernel& kernel, const Options& options) {
    KernelResult result{.kernel = kernel.name, .target = kernel.target, .instructions = kernel.listing.size()};
    try {
        runLaunches(kernel, options, result);
    } catch (const NotExecutable& error) {
        result.reason = error.what();
    } catch (const BadMetadata& error) {
        result.findings.push_back({.kind = std::string(badMetadata), .message = error.what()});
    }
    if (!result.findings.empty()) {
        result.verdict = Verdict::Failed;
    } else {
        result.verdict = result.reason.empty() ? Verdict::Passed : Verdict::NotExecuted;
    }
    return result;
}

} // namespace kernelpin::verify

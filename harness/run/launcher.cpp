#include "harness/run/launcher.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::run {
namespace {

using emulator::FindingKind;
using Executed = std::vector<std::vector<std::uint8_t>>;

/// Whether an entry of the listing only fills the space before the second entry point of kernarg preload.
bool isPadding(const emulator::Program& program, std::size_t index) {
    const isa::KernelImage& image = program.image();
    for (; program.preloadsKernargs() && index < image.listing.size() && image.listing[index].text == "s_nop 0";
         ++index) {
        if (image.listing[index].address + image.listing[index].size == image.entry + isa::preloadPrologueBytes) {
            return true;
        }
    }
    return false;
}

void countInstructions(const Launcher& launcher, const Executed& executed, bool listsNotRun, KernelResult& result) {
    result.instructions = 0;
    for (std::size_t kernel = 0; kernel < executed.size(); ++kernel) {
        const emulator::Program& program = launcher.programs()[kernel];
        const auto& listing = program.image().listing;
        for (std::size_t index = 0; index < listing.size(); ++index) {
            if (executed[kernel][index] != 0) {
                ++result.instructionsRun;
            } else if (isPadding(program, index)) {
                continue;
            } else if (listsNotRun) {
                result.notRun.push_back({.address = listing[index].address, .text = listing[index].text});
            }
            ++result.instructions;
        }
    }
}

void merge(std::vector<Finding>& known, Finding finding) {
    const auto same = std::ranges::find_if(known, [&](const Finding& other) { return haveOneCause(other, finding); });
    if (same == known.end()) {
        known.push_back(std::move(finding));
    } else if (same->isStatic && same->launch.empty()) {
        finding.isStatic = true;
        finding.path = std::move(same->path);
        finding.message = std::move(same->message); // It holds for every path.
        *same = std::move(finding);
    } else {
        same->count += finding.count;
    }
}

void unite(std::vector<std::uint8_t>& marks, const std::vector<std::uint8_t>& more) {
    marks.resize(std::max(marks.size(), more.size()));
    std::transform(more.begin(), more.end(), marks.begin(), marks.begin(), std::bit_or());
}

/// Returns whether to go on.
bool addOutcome(LaunchOutcome outcome, const LaunchChoice& choice, KernelResult& result) {
    ++result.launches;
    for (std::string& note : outcome.notes) {
        if (std::ranges::count(result.notes, note) == 0) {
            result.notes.push_back(std::move(note));
        }
    }
    if (outcome.pin) {
        result.pins.push_back(std::move(*outcome.pin));
    }
    bool goesOn = true;
    for (Finding& finding : outcome.findings) {
        // A kernel that hangs would run to the step limit in every further launch.
        goesOn = goesOn && !choice.stopAtFirstFinding && finding.kind != nameOf(FindingKind::NoProgress);
        if (finding.kind != nameOf(FindingKind::NotModelled)) {
            merge(result.findings, std::move(finding));
        } else if (result.reason.empty()) {
            result.reason = fmt::format("{} ({})", finding.message, finding.instructions.front().text);
        }
    }
    return goesOn;
}

} // namespace

void LaunchOutcome::markExecuted(const Execution& execution) {
    executed.resize(execution.outcomes.size());
    for (std::size_t kernel = 0; kernel < executed.size(); ++kernel) {
        unite(executed[kernel], execution.outcomes[kernel].executed);
    }
}

Launcher::Launcher(std::vector<const toolchain::Kernel*> kernels) : kernels_(std::move(kernels)) {
    for (const toolchain::Kernel* kernel : kernels_) {
        if (!kernel->obstacleToLoad.empty()) {
            throw NotExecutable(kernel->obstacleToLoad);
        }
        programs_.emplace_back(kernel->image().value());
    }
}

const emulator::Program* Launcher::programOf(const toolchain::Kernel& kernel) const {
    const auto found = std::ranges::find(kernels_, &kernel);
    return found == kernels_.end() ? nullptr : &programs_[found - kernels_.begin()];
}

void runLaunches(const Launcher& launcher, const LaunchChoice& choice, KernelResult& result) {
    const std::vector<std::string> names = launcher.launchNames();
    std::size_t first = 0;
    std::size_t end = names.size();
    if (!choice.only.empty()) {
        first = std::ranges::find(names, choice.only) - names.begin();
        if (first == end) {
            throw NotExecutable(fmt::format("it has no launch '{}', only {}", choice.only, fmt::join(names, ", ")));
        }
        end = first + 1;
    }
    Executed executed;
    for (const emulator::Program& program : launcher.programs()) {
        executed.emplace_back(program.image().listing.size());
    }
    for (std::size_t launch = first; launch < end; ++launch) {
        LaunchOutcome outcome = launcher.run(launch, choice.stopAtFirstFinding);
        for (std::size_t kernel = 0; kernel < executed.size(); ++kernel) {
            unite(executed[kernel], outcome.executed[kernel]);
        }
        if (!addOutcome(std::move(outcome), choice, result)) {
            break;
        }
    }
    countInstructions(launcher, executed, choice.listsNotRun, result);
}

bool haveOneCause(const Finding& first, const Finding& second) {
    const bool isOfDescriptor = first.kind == nameOf(FindingKind::ResourceLimit) && first.message == second.message;
    return first.kind == second.kind &&
           (first.kind == wrongResult || (isOfDescriptor && first.isStatic) ||
            std::ranges::equal(first.instructions, second.instructions, {}, &Blame::address, &Blame::address));
}

void attempt(KernelResult& result, const std::function<void()>& work) {
    try {
        work();
    } catch (const NotExecutable& error) {
        result.reason = error.what();
    } catch (const BadMetadata& error) {
        result.findings.push_back({.kind = std::string(badMetadata), .message = error.what()});
    }
}

void settleVerdict(KernelResult& result) {
    if (!result.findings.empty()) {
        result.verdict = Verdict::Failed;
    } else {
        result.verdict = result.reason.empty() ? Verdict::Passed : Verdict::NotExecuted;
    }
}

} // namespace kernelpin::run

#include "harness/gate/foreign.hpp"

#include "harness/emulator/emulator.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/parallel.hpp"
#include "harness/verify/kernel_check.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace kernelpin::gate {
namespace {

/// Adds a file's kernels to its case. Returns whether any of them is new there.
bool addKernels(const KernelFile& file, const toolchain::LoadResult& loaded) {
    FreshCase& owner = *file.owner;
    if (!loaded.error.empty()) {
        const bool isGenerated = owner.baseline.origin == baseline::Origin::Generator;
        owner.addProblem(isGenerated ? report::ProblemKind::GeneratorFailed : report::ProblemKind::Unreadable,
                         loaded.error);
    }
    bool addsKernel = false;
    for (const toolchain::Kernel& kernel : loaded.kernels) {
        if (owner.baseline.target.empty()) {
            owner.baseline.target = kernel.target;
        } else if (kernel.target != owner.baseline.target) {
            owner.addProblem(report::ProblemKind::GeneratorFailed,
                             fmt::format("{} is for {}, not {}", kernel.name, kernel.target, owner.baseline.target));
        }
        const record::Listing listing = record::listingOf(kernel);
        const auto namesake = std::ranges::find(owner.baseline.entries, kernel.name, &baseline::Entry::key);
        if (namesake == owner.baseline.entries.end() || namesake->kernel != record::recordOf(listing)) {
            owner.baseline.entries.push_back(
                {.key = kernel.name, .kernel = owner.inspect(listing, file.expectations, file.keepsAssembly)});
            addsKernel = true;
        }
    }
    return addsKernel;
}

/// Gives the kernels that cannot be launched the checks that need no launch. Returns whether there are any others.
/// A hazard is a note, since nothing shows that a wave gets there.
bool checkStatically(const toolchain::LoadResult& loaded, FreshCase& owner) {
    std::vector<std::pair<std::string, std::string>> obstacles;
    for (const toolchain::Kernel& kernel : loaded.kernels) {
        const std::optional<std::string> obstacle = verify::obstacleToLaunch(kernel);
        if (!obstacle) {
            continue;
        }
        obstacles.emplace_back(kernel.name, *obstacle);
        std::optional<emulator::KernelImage> image = kernel.image();
        const auto hazards = image ? emulator::Program(std::move(*image)).staticHazards() : std::vector<std::string>();
        if (!hazards.empty()) {
            ++owner.report.kernels.withStaticHazards;
            owner.report.notes.push_back(fmt::format("{} has {}, first: {}", kernel.name,
                                                     report::counted(hazards.size(), "static hazard"),
                                                     hazards.front()));
        }
    }
    if (obstacles.size() < loaded.kernels.size()) {
        return true;
    }
    for (const auto& [kernel, obstacle] : obstacles) {
        owner.noteNotExecuted(kernel, obstacle);
    }
    return false;
}

} // namespace

void pinKernelFiles(const toolchain::Llvm& llvm, std::vector<KernelFile> files, bool isOnDisk, const Options& options) {
    std::vector<toolchain::Source> sources;
    std::vector<std::vector<std::size_t>> filesByCase;
    for (std::size_t i = 0; i < files.size(); ++i) {
        sources.push_back(std::move(files[i].source));
        if (i == 0 || files[i].owner != files[i - 1].owner) {
            filesByCase.emplace_back();
        }
        filesByCase.back().push_back(i);
    }
    const std::vector<toolchain::LoadResult> loaded =
        toolchain::loadKernels(llvm, sources, {.target = options.arch, .sourceLines = false, .jobs = options.jobs});

    std::vector<char> needsLaunch(files.size());
    support::parallelFor(filesByCase.size(), options.jobs, [&](std::size_t index) {
        for (const std::size_t file : filesByCase[index]) {
            FreshCase& owner = *files[file].owner;
            const bool isChecked = addKernels(files[file], loaded[file]) && !options.skipsVerification &&
                                   (options.arch.empty() || options.arch == owner.baseline.target);
            needsLaunch[file] = static_cast<char>(isChecked && checkStatically(loaded[file], owner));
        }
        files[filesByCase[index].front()].owner->baseline.sortEntries();
    });

    std::vector<toolchain::Source> toVerify;
    std::vector<FreshCase*> owners;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (needsLaunch[i] != 0) {
            toVerify.push_back(std::move(sources[i]));
            owners.push_back(files[i].owner);
        }
    }
    verifyInto(toVerify, owners, isOnDisk, options);
}

std::vector<std::vector<std::string>> findCollisions(std::span<const FreshCase> cases) {
    struct Bearer {
        std::string_view id;
        std::string_view codeDigest;
    };
    std::map<std::pair<std::string_view, std::string_view>, Bearer> firstBearers;
    std::vector<std::vector<std::string>> collisions(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const baseline::Baseline& each = cases[i].baseline;
        for (const baseline::Entry& entry : each.entries) {
            const Bearer bearer{each.id, entry.kernel->codeDigest};
            const Bearer& first = firstBearers.try_emplace({each.target, entry.key}, bearer).first->second;
            if (first.codeDigest != bearer.codeDigest) {
                collisions[i].push_back(fmt::format("{} also names a different kernel in {}", entry.key, first.id));
            }
        }
    }
    return collisions;
}

} // namespace kernelpin::gate

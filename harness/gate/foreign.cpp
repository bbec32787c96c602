#include "harness/gate/foreign.hpp"

#include "harness/support/parallel.hpp"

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

    std::vector<char> addsKernel(files.size());
    support::parallelFor(filesByCase.size(), options.jobs, [&](std::size_t index) {
        for (const std::size_t file : filesByCase[index]) {
            addsKernel[file] = static_cast<char>(addKernels(files[file], loaded[file]));
        }
        files[filesByCase[index].front()].owner->baseline.sortEntries();
    });

    std::vector<toolchain::Source> toVerify;
    std::vector<FreshCase*> owners;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (addsKernel[i] != 0 && (options.arch.empty() || options.arch == files[i].owner->baseline.target)) {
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

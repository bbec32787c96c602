#include "harness/verify/verify.hpp"

#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/support/error.hpp"
#include "harness/support/parallel.hpp"
#include "harness/verify/kernel_check.hpp"
#include "harness/verify/pass_cache.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <mutex>

namespace kernelpin::verify {
namespace {

using gemm::followUpsOf;
using run::Turn;
using toolchain::Kernel;
using toolchain::Source;

/// Sources are decoded and run in rounds, which bounds the memory that listings take.
constexpr std::size_t sourcesPerThreadAndRound = 64;

void checkSize(const gemm::Size& size, bool edgesOnly) {
    if (size.m == 0 || size.n == 0 || size.batch == 0) {
        throw support::InputError("--size: M, N and BATCH must be at least 1");
    }
    if (!edgesOnly && !isWithinLimits(size)) {
        throw support::InputError(fmt::format("--size {},{},{},{}: the limits are 2^{} elements in a tensor and 2^{} "
                                              "products; --edges runs part of a larger problem",
                                              size.m, size.n, size.batch, size.k, gemm::maxElementsLog2,
                                              gemm::maxProductsLog2));
    }
}

/// The first target that a source mentions. Only the order of work depends on it.
std::string_view likelyTarget(std::string_view content) {
    const std::string_view from = content.substr(std::min(content.find("gfx"), content.size()));
    return from.substr(0, std::string_view("gfx1250").size());
}

bool blamesInstructions(const KernelResult& result) {
    return !result.findings.empty() || !result.notRun.empty();
}

/// Kernels that share a function agree on its lines.
void addLine(std::span<const Kernel> kernels, Blame& blame) {
    for (const Kernel& kernel : kernels) {
        const auto found =
            std::ranges::lower_bound(kernel.listing, blame.address, {}, &isa::ListedInstruction::address);
        if (found != kernel.listing.end() && found->address == blame.address) {
            blame.line = found->sourceLine;
            blame.origin = found->origin;
            return;
        }
    }
}

void addLines(std::span<const Kernel> kernels, KernelResult& result) {
    for (Blame& blame : result.notRun) {
        addLine(kernels, blame);
    }
    for (Finding& finding : result.findings) {
        for (Blame& blame : finding.instructions) {
            addLine(kernels, blame);
        }
        for (Turn& turn : finding.path) {
            addLine(kernels, turn.jump);
        }
    }
}

class Verifier {
public:
    Verifier(std::span<const Source> sources, const Options& options)
        : sources_(sources), options_(options), llvm_(options.llvm), cache_(options, llvm_), keys_(sources.size()),
          results_(sources.size()) {}

    std::vector<SourceResult> run() {
        support::parallelFor(sources_.size(), options_.jobs, [&](std::size_t index) {
            keys_[index] = cache_.keyOf(sources_[index]);
            results_[index].kernels = cache_.find(keys_[index]).value_or(std::vector<KernelResult>());
        });

        // Of equal sources the first runs. The others share its results, except an error, which names its own source.
        std::map<std::string, std::size_t> firstWithKey;
        std::vector<std::size_t> firsts;
        std::vector<std::size_t> repeats;
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            if (results_[index].kernels.empty()) {
                const bool isFirst = keys_[index].empty() || firstWithKey.emplace(keys_[index], index).second;
                (isFirst ? firsts : repeats).push_back(index);
            }
        }
        advance(sources_.size() - firsts.size() - repeats.size());
        // A run of LLVM serves one target, and costs more to start than its work on a kernel.
        std::vector<std::string_view> targets(sources_.size());
        for (const std::size_t index : firsts) {
            targets[index] = likelyTarget(sources_[index].content);
        }
        std::ranges::stable_sort(firsts, {}, [&](std::size_t index) { return targets[index]; });
        runRounds(firsts);
        advance(std::erase_if(repeats, [&](std::size_t index) {
            results_[index] = results_[firstWithKey.at(keys_[index])];
            return results_[index].kernels.front().verdict != Verdict::Unreadable;
        }));
        runRounds(repeats);
        for (SourceResult& source : results_) {
            for (KernelResult& result : source.kernels) {
                result.sharesSource = source.kernels.size() > 1;
            }
        }
        return std::move(results_);
    }

private:
    struct Task {
        const Kernel* kernel = nullptr;
        std::span<const Kernel> file;
        const run::Provenance* source = nullptr;
        KernelResult* result = nullptr;
        bool endsSource = false;
    };

    void advance(std::size_t count) {
        const std::scoped_lock lock(progressMutex_);
        done_ += count;
        if (options_.progress && count != 0) {
            options_.progress(done_, sources_.size());
        }
    }

    std::vector<toolchain::LoadResult> load(std::span<const std::size_t> indices, bool sourceLines) const {
        std::vector<Source> chosen;
        chosen.reserve(indices.size());
        for (const std::size_t index : indices) {
            chosen.push_back(sources_[index]);
        }
        return toolchain::loadKernels(llvm_, chosen,
                                      {.target = options_.target, .sourceLines = sourceLines, .jobs = options_.jobs});
    }

    std::vector<const Kernel*> chosenKernels(std::span<const Kernel> file) const {
        std::vector<const Kernel*> kernels = gemm::mainKernelsOf(file);
        if (!options_.kernel.empty()) {
            // Naming a follow-up picks its main kernel.
            std::erase_if(kernels, [&](const Kernel* kernel) {
                return kernel->name != options_.kernel && run::sourceNameOf(kernel->name) != options_.kernel &&
                       std::ranges::count(followUpsOf(*kernel, file), options_.kernel, &Kernel::name) == 0;
            });
        }
        return kernels;
    }

    void runRounds(std::span<const std::size_t> indices) {
        const std::size_t size = sourcesPerThreadAndRound * support::threadCount(options_.jobs);
        for (std::size_t first = 0; first < indices.size(); first += size) {
            runRound(indices.subspan(first, std::min(size, indices.size() - first)));
        }
    }

    void runRound(std::span<const std::size_t> indices) {
        const auto loaded = load(indices, false);
        std::vector<Task> tasks;
        std::vector<run::Provenance> provenances(indices.size());
        for (std::size_t position = 0; position < indices.size(); ++position) {
            const auto& [file, error] = loaded[position];
            const std::vector<const Kernel*> kernels = chosenKernels(file);
            std::vector<KernelResult>& results = results_[indices[position]].kernels;
            results.resize(kernels.size());
            if (options_.launchFile) {
                provenances[position] = run::provenanceOf(sources_[indices[position]]);
            }
            for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
                tasks.push_back(
                    {kernels[kernel], file, &provenances[position], &results[kernel], kernel + 1 == kernels.size()});
            }
            if (kernels.empty()) {
                const std::string& name = sources_[indices[position]].name;
                results.push_back({.verdict = Verdict::Unreadable,
                                   .reason = file.empty()
                                                 ? error
                                                 : fmt::format("{}: holds no kernel named {}", name, options_.kernel)});
            }
            advance(kernels.empty() ? 1 : 0);
        }
        support::parallelFor(tasks.size(), options_.jobs, [&](std::size_t task) {
            *tasks[task].result = resultOf(*tasks[task].kernel, tasks[task].file, *tasks[task].source);
            advance(tasks[task].endsSource ? 1 : 0);
        });
        for (const std::size_t index : indices) {
            cache_.remember(keys_[index], results_[index].kernels);
        }
        if (!options_.stopAtFirstFinding) {
            addSourceLines(indices);
        }
    }

    KernelResult resultOf(const Kernel& kernel, std::span<const Kernel> file, const run::Provenance& source) const {
        const std::string key = cache_.keyOf(kernel, followUpsOf(kernel, file), source);
        if (auto known = cache_.find(key)) {
            known->front().kernel = kernel.name;
            return known->front();
        }
        KernelResult result = checkKernel(kernel, file, options_, source);
        cache_.remember(key, {result});
        return result;
    }

    /// Line tables slow LLVM down, so they are made only for the sources that have something to point at.
    void addSourceLines(std::span<const std::size_t> indices) {
        std::vector<std::size_t> blamed;
        std::ranges::copy_if(indices, std::back_inserter(blamed), [&](std::size_t index) {
            return sources_[index].mayHaveLines() && std::ranges::any_of(results_[index].kernels, blamesInstructions);
        });
        const auto loaded = load(blamed, true);
        for (std::size_t position = 0; position < blamed.size(); ++position) {
            const auto& kernels = loaded[position].kernels;
            for (KernelResult& result : results_[blamed[position]].kernels) {
                addLines(kernels, result);
            }
        }
    }

    std::span<const Source> sources_;
    const Options& options_;
    toolchain::Llvm llvm_;
    PassCache cache_;
    std::vector<std::string> keys_;
    std::vector<SourceResult> results_;
    std::mutex progressMutex_;
    std::size_t done_ = 0;
};

} // namespace

bool SourceResult::passed() const {
    return !kernels.empty() &&
           std::ranges::all_of(kernels, [](const KernelResult& result) { return result.verdict == Verdict::Passed; });
}

std::vector<SourceResult> verifySources(std::span<const Source> sources, const Options& options) {
    if (options.size) {
        checkSize(*options.size, options.edgesOnly);
    }
    return Verifier(sources, options).run();
}

} // namespace kernelpin::verify

#include "harness/verify/verify.hpp"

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

using toolchain::Source;

/// Sources are decoded and run in rounds, which bounds the memory that listings take.
constexpr std::size_t sourcesPerThreadAndRound = 64;

void checkSize(const Size& size) {
    constexpr int maxElementsLog2 = 26;
    constexpr int maxProductsLog2 = 36;
    if (size.m == 0 || size.n == 0 || size.batch == 0) {
        throw support::InputError("--size: M, N and BATCH must be at least 1");
    }
    const double m = size.m;
    const double n = size.n;
    const double k = size.k;
    if (std::max({m * n, m * k, n * k}) * size.batch > 1ULL << maxElementsLog2 ||
        m * n * k * size.batch > 1ULL << maxProductsLog2) {
        throw support::InputError(fmt::format("--size: the limits are 2^{} elements in a tensor and 2^{} products",
                                              maxElementsLog2, maxProductsLog2));
    }
}

bool blamesInstructions(const KernelResult& result) {
    return !result.findings.empty() || !result.notRun.empty();
}

void addLines(const toolchain::Kernel& kernel, std::vector<Blame>& blames) {
    for (Blame& blame : blames) {
        const auto found =
            std::ranges::lower_bound(kernel.listing, blame.address, {}, &emulator::ListedInstruction::address);
        blame.line = found == kernel.listing.end() ? 0 : found->sourceLine;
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
        const toolchain::Kernel* kernel = nullptr;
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
        auto loaded = toolchain::loadKernels(llvm_, chosen, {.sourceLines = sourceLines, .jobs = options_.jobs});
        for (std::size_t position = 0; position < loaded.size() && !options_.kernel.empty(); ++position) {
            auto& [kernels, error] = loaded[position];
            std::erase_if(kernels, [&](const toolchain::Kernel& kernel) { return kernel.name != options_.kernel; });
            if (kernels.empty() && error.empty()) {
                error = fmt::format("{}: holds no kernel named {}", chosen[position].name, options_.kernel);
            }
        }
        return loaded;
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
        for (std::size_t position = 0; position < indices.size(); ++position) {
            const auto& [kernels, error] = loaded[position];
            std::vector<KernelResult>& results = results_[indices[position]].kernels;
            results.assign(std::max<std::size_t>(kernels.size(), 1), {.verdict = Verdict::Unreadable, .reason = error});
            for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
                tasks.push_back({&kernels[kernel], &results[kernel], kernel + 1 == kernels.size()});
            }
            advance(kernels.empty() ? 1 : 0);
        }
        support::parallelFor(tasks.size(), options_.jobs, [&](std::size_t task) {
            *tasks[task].result = resultOf(*tasks[task].kernel);
            advance(tasks[task].endsSource ? 1 : 0);
        });
        for (const std::size_t index : indices) {
            cache_.remember(keys_[index], results_[index].kernels);
        }
        if (!options_.stopAtFirstFinding) {
            addSourceLines(indices);
        }
    }

    KernelResult resultOf(const toolchain::Kernel& kernel) const {
        const std::string key = cache_.keyOf(kernel);
        if (auto known = cache_.find(key)) {
            known->front().kernel = kernel.name;
            return known->front();
        }
        KernelResult result = checkKernel(kernel, options_);
        cache_.remember(key, {result});
        return result;
    }

    /// Line tables slow LLVM down, so they are made only for the sources that have something to point at.
    void addSourceLines(std::span<const std::size_t> indices) {
        std::vector<std::size_t> blamed;
        std::ranges::copy_if(indices, std::back_inserter(blamed), [&](std::size_t index) {
            return !sources_[index].isCodeObject() && std::ranges::any_of(results_[index].kernels, blamesInstructions);
        });
        const auto loaded = load(blamed, true);
        for (std::size_t position = 0; position < blamed.size(); ++position) {
            const auto& kernels = loaded[position].kernels;
            for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
                KernelResult& result = results_[blamed[position]].kernels.at(kernel);
                addLines(kernels[kernel], result.notRun);
                for (Finding& finding : result.findings) {
                    addLines(kernels[kernel], finding.instructions);
                }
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
        checkSize(*options.size);
    }
    return Verifier(sources, options).run();
}

} // namespace kernelpin::verify

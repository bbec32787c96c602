#include "harness/verify/verify.hpp"

#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/support/error.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/progress.hpp"
#include "harness/support/runs.hpp"
#include "harness/toolchain/code_store.hpp"
#include "harness/verify/helper_files.hpp"
#include "harness/verify/kernel_check.hpp"
#include "harness/verify/kernel_stream.hpp"
#include "harness/verify/onlooker.hpp"
#include "harness/verify/pass_cache.hpp"
#include "harness/verify/source_lines.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

namespace kernelpin::verify {
namespace {

using gemm::followUpsOf;
using toolchain::Kernel;
using toolchain::Source;

/// Sources are decoded and run in rounds, which bounds the memory that listings take.
constexpr std::size_t sourcesPerThreadAndRound = 64;
constexpr std::uint64_t bytesPerThreadAndRound = 4 << 20;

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

/// How much of a round a source takes. Text is several times the size of its code, and a large file is not held
/// decoded.
std::uint64_t weightOf(const Source& source) {
    constexpr std::uint64_t textPerCode = 8;
    return std::clamp<std::uint64_t>(source.content.size() / (source.isCodeObject() ? 1 : textPerCode),
                                     bytesPerThreadAndRound / sourcesPerThreadAndRound, toolchain::sliceBytes);
}

KernelResult moved(KernelResult result, std::uint64_t distance) {
    std::vector<Blame*> blames;
    addBlames(result, blames);
    for (Blame* blame : blames) {
        blame->address += distance;
    }
    return result;
}

enum class Cached { Passes, AllResults };

class Verifier {
public:
    Verifier(std::span<const Source> sources, const Options& options, Cached cached)
        : sources_(sources), options_(options), cached_(cached), llvm_(options.llvm), cache_(options, llvm_),
          keys_(sources.size()), isDue_(sources.size()), results_(sources.size()) {}

    std::vector<SourceResult> run(Onlooker* onlooker) {
        support::parallelFor(sources_.size(), options_.jobs, [&](std::size_t index) {
            keys_[index] = cache_.keyOf(sources_[index]);
            results_[index].kernels = cache_.find(keys_[index]).value_or(std::vector<KernelResult>());
        });

        // Of equal sources the first runs. The others share its results, except an error, which names its own source.
        std::map<std::string, std::size_t> firstWithKey;
        std::vector<std::size_t> opened;
        std::vector<std::size_t> repeats;
        std::size_t known = 0;
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            if (!results_[index].kernels.empty()) {
                ++known;
            } else if (keys_[index].empty() || firstWithKey.emplace(keys_[index], index).second) {
                isDue_[index] = true;
            } else {
                repeats.push_back(index);
            }
            if (isDue_[index] || onlooker != nullptr) {
                opened.push_back(index);
            }
        }
        advance(onlooker == nullptr ? known : 0); // An onlooker has yet to see them.
        // A run of LLVM serves one target, and costs more to start than its work on a kernel.
        std::vector<std::string_view> targets(sources_.size());
        for (const std::size_t index : opened) {
            targets[index] = likelyTarget(sources_[index].content);
        }
        std::ranges::stable_sort(opened, {}, [&](std::size_t index) { return targets[index]; });
        runRounds(opened, onlooker);
        const std::size_t settled = std::erase_if(repeats, [&](std::size_t index) {
            results_[index] = results_[firstWithKey.at(keys_[index])];
            const std::vector<KernelResult>& shared = results_[index].kernels;
            isDue_[index] =
                !turnedDown_.contains(index) && (shared.empty() || shared[0].verdict == Verdict::Unreadable);
            return !isDue_[index];
        });
        advance(onlooker == nullptr ? settled : 0);
        runRounds(repeats, nullptr);
        for (SourceResult& source : results_) {
            for (KernelResult& result : source.kernels) {
                result.sharesSource = source.kernels.size() > 1;
            }
        }
        return std::move(results_);
    }

private:
    /// A source in a round.
    struct Plan {
        std::size_t source = 0;
        bool isVerified = false;
        std::vector<std::size_t> checked; ///< The kernel of each result. Ascending.
        run::Provenance provenance;
    };

    /// By `count` sources, or by one of a source's `parts`.
    void advance(std::size_t count, std::size_t parts = 1) {
        if (options_.progress && count != 0) {
            const std::scoped_lock lock(progressMutex_);
            done_ += static_cast<double>(count) / static_cast<double>(parts);
            support::reportShare(options_.progress, done_, sources_.size());
        }
    }

    std::vector<std::size_t> chosenKernels(std::span<const Kernel> file) const {
        std::vector<std::size_t> chosen;
        for (const Kernel* kernel : gemm::mainKernelsOf(file)) {
            // Naming a follow-up picks its main kernel.
            if (options_.kernel.empty() || kernel->name == options_.kernel ||
                run::sourceNameOf(kernel->name) == options_.kernel ||
                std::ranges::count(followUpsOf(*kernel, file), options_.kernel, &Kernel::name) != 0) {
                chosen.push_back(kernel - file.data());
            }
        }
        return chosen;
    }

    void runRounds(std::span<const std::size_t> indices, Onlooker* onlooker) {
        const std::uint64_t enough = bytesPerThreadAndRound * support::threadCount(options_.jobs);
        for (const auto round :
             support::runsOf(indices, enough, [&](std::size_t index) { return weightOf(sources_[index]); })) {
            runRound(round, onlooker);
        }
    }

    Plan planFor(std::size_t index, std::span<const Kernel> file, Onlooker* onlooker) {
        if (onlooker != nullptr && !file.empty() && !onlooker->open(index, file)) {
            turnedDown_.insert(index);
        }
        Plan plan{index, isDue_[index] && !turnedDown_.contains(index)};
        if (plan.isVerified) {
            plan.checked = chosenKernels(file);
            plan.provenance = options_.launchFile ? run::provenanceOf(sources_[index]) : run::Provenance();
            results_[index].kernels.assign(plan.checked.size(), {});
        }
        return plan;
    }

    void runRound(std::span<const std::size_t> indices, Onlooker* onlooker) {
        std::vector<const Source*> sources(indices.size());
        std::ranges::transform(indices, sources.begin(), [&](std::size_t index) { return &sources_[index]; });
        const std::vector<toolchain::OpenedSource> opened =
            toolchain::openSources(llvm_, sources, {.target = options_.target, .jobs = options_.jobs});
        std::vector<Plan> plans;
        std::vector<KernelChoice> choices;
        for (const toolchain::OpenedSource& source : opened) {
            plans.push_back(planFor(indices[plans.size()], source.kernels, onlooker));
            std::vector<std::size_t>& kernels = choices.emplace_back(&source, plans.back().checked).kernels;
            if (onlooker != nullptr) {
                kernels.resize(source.kernels.size());
                std::iota(kernels.begin(), kernels.end(), 0);
            }
            advance(kernels.empty() ? 1 : 0);
        }
        forEachKernel(choices, options_.jobs, [&](const StreamedKernel& each) {
            const Plan& plan = plans[each.choice];
            if (onlooker != nullptr) {
                onlooker->see(plan.source, each.index, each.kernel);
            }
            if (const auto found = std::ranges::equal_range(plan.checked, each.index); !found.empty()) {
                results_[plan.source].kernels[found.begin() - plan.checked.begin()] =
                    resultInLibrary(each.kernel, each.file, plan);
            }
            advance(1, choices[each.choice].kernels.size());
        });
        std::vector<std::size_t> verified;
        for (std::size_t position = 0; position < plans.size(); ++position) {
            const std::string& cause = choices[position].error;
            const std::string error =
                cause.empty() ? opened[position].error : fmt::format("{}: {}", sources[position]->name, cause);
            if (onlooker != nullptr && !error.empty()) {
                onlooker->fail(indices[position], error);
            }
            if (plans[position].isVerified) {
                finish(verified.emplace_back(indices[position]), error);
            }
        }
        if (!options_.stopAtFirstFinding) {
            addSourceLines(llvm_, options_, sources_, results_, verified);
        }
    }

    void finish(std::size_t index, const std::string& error) {
        std::vector<KernelResult>& results = results_[index].kernels;
        if (!error.empty() || results.empty()) {
            results = {{.verdict = Verdict::Unreadable,
                        .reason = error.empty() ? fmt::format("{}: holds no kernel named {}", sources_[index].name,
                                                              options_.kernel)
                                                : error}};
        }
        cache_.remember(keys_[index], results);
    }

    KernelResult resultInLibrary(const Kernel& kernel, std::span<const Kernel> file, const Plan& plan) {
        std::vector<Kernel> whole;
        try {
            whole = helperFiles_.withHelpers(kernel, file, sources_[plan.source]);
        } catch (const support::InputError& error) {
            return {
                .kernel = kernel.name, .target = kernel.target, .verdict = Verdict::Unreadable, .reason = error.what()};
        }
        return whole.empty() ? resultOf(kernel, file, plan.provenance)
                             : resultOf(whole.front(), whole, plan.provenance);
    }

    KernelResult resultOf(const Kernel& kernel, std::span<const Kernel> file, const run::Provenance& source) const {
        const std::string key = cache_.keyOf(kernel, followUpsOf(kernel, file), source);
        if (auto known = cache_.find(key)) {
            known->front().kernel = kernel.name;
            return known->front();
        }
        // Any other result may name its kernel. It is kept with addresses that count from the entry.
        const std::string ownKey =
            cached_ == Cached::AllResults && !key.empty() ? support::longHexDigest(key + kernel.name) : "";
        if (auto known = cache_.find(ownKey)) {
            return moved(std::move(known->front()), kernel.entry);
        }
        KernelResult result = checkKernel(kernel, file, options_, source);
        if (result.verdict == Verdict::Passed) {
            cache_.remember(key, {result});
        } else if (!ownKey.empty()) {
            cache_.rememberAny(ownKey, {moved(result, 0 - kernel.entry)});
        }
        return result;
    }

    std::span<const Source> sources_;
    const Options& options_;
    Cached cached_;
    toolchain::Llvm llvm_;
    HelperFiles helperFiles_{llvm_};
    PassCache cache_;
    std::vector<std::string> keys_;
    std::vector<bool> isDue_;          ///< Neither the cache nor an equal source has its results.
    std::set<std::size_t> turnedDown_; ///< By the onlooker.
    std::vector<SourceResult> results_;
    std::mutex progressMutex_;
    double done_ = 0;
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
    return Verifier(sources, options, Cached::Passes).run(nullptr);
}

std::vector<SourceResult> verifyForGate(std::span<const Source> sources, const Options& options, Onlooker* onlooker) {
    // What is said of a launch file's kernels names places in that file, which no key holds.
    return Verifier(sources, options, options.launchFile ? Cached::Passes : Cached::AllResults).run(onlooker);
}

} // namespace kernelpin::verify

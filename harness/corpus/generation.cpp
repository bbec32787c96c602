#include "harness/corpus/generation.hpp"

#include "harness/support/parallel.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <mutex>
#include <unordered_map>

namespace kernelpin::corpus {
namespace {

using KernelPointer = std::shared_ptr<const Kernel>;

/// Keeps one copy of each kernel as it is generated, so that memory follows the kernels and not the candidates.
class KernelPool {
public:
    KernelPointer share(const target::Target& target, const KernelPointer& kernel) {
        const std::scoped_lock lock(mutex_);
        std::vector<KernelPointer>& namesakes = kernels_[{&target, kernel->name}];
        const auto same = std::ranges::find_if(namesakes, [&](const KernelPointer& held) { return *held == *kernel; });
        return same != namesakes.end() ? *same : namesakes.emplace_back(kernel);
    }

private:
    std::mutex mutex_;
    std::map<std::pair<const target::Target*, std::string>, std::vector<KernelPointer>> kernels_;
};

/// One candidate of one case.
struct Task {
    std::size_t caseIndex = 0;
    std::size_t position = 0;
    KernelPointer kernel;
};

void gatherKernels(std::span<const Task> tasks, CaseResult& result) {
    std::unordered_map<const Kernel*, std::size_t> places;
    for (const Task& task : tasks) {
        if (task.kernel == nullptr) {
            continue;
        }
        const auto [place, isNew] = places.emplace(task.kernel.get(), result.kernels.size());
        DistinctKernel& kernel = isNew ? result.kernels.emplace_back(task.kernel) : result.kernels[place->second];
        CandidateResult& candidate = result.candidates[task.position];
        candidate.kernel = place->second;
        kernel.candidates.push_back(task.position);
        const auto launch = std::ranges::lower_bound(kernel.launches, candidate.launch);
        if (launch == kernel.launches.end() || *launch != candidate.launch) {
            kernel.launches.insert(launch, candidate.launch);
        }
    }
}

/// A kernel in one case.
struct Use {
    std::size_t caseIndex = 0;
    const DistinctKernel* kernel = nullptr;
};

void findCollisions(std::span<const Case> cases, std::vector<CaseResult>& results) {
    using Index = std::map<std::pair<const target::Target*, std::string_view>, std::vector<Use>>;
    Index byName;
    Index byFileName;
    std::vector<Use> uses;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        for (const DistinctKernel& kernel : results[index].kernels) {
            uses.push_back({index, &kernel});
            byName[{cases[index].target, kernel.kernel->name}].push_back(uses.back());
            byFileName[{cases[index].target, kernel.kernel->fileName}].push_back(uses.back());
        }
    }

    const auto origin = [&](const Use& use) {
        const CandidateResult& first = results[use.caseIndex].candidates[use.kernel->candidates.front()];
        return fmt::format("{} [{}]", cases[use.caseIndex].id(), first.key);
    };
    const auto collides = [&](const Use& use, const Index& index, std::string_view what, std::string_view name) {
        const std::vector<Use>& namesakes = index.at({cases[use.caseIndex].target, name});
        const auto other =
            std::ranges::find_if(namesakes, [&](const Use& each) { return each.kernel->kernel != use.kernel->kernel; });
        if (other != namesakes.end()) {
            results[use.caseIndex].collisions.push_back(
                fmt::format("two different kernels have the {} {}: those of {} and of {}", what, name, origin(use),
                            origin(*other)));
        }
        return other != namesakes.end();
    };
    for (const Use& use : uses) {
        if (!collides(use, byName, "name", use.kernel->kernel->name)) {
            collides(use, byFileName, "file name", use.kernel->kernel->fileName);
        }
    }
}

} // namespace

std::string DistinctKernel::assembly() const {
    return assemblyFile(*kernel, launches);
}

std::vector<CaseResult> generateCases(std::span<const Case> cases, const GenerationOptions& options) {
    std::vector<CaseResult> results(cases.size());
    std::vector<config::ProblemType> problems;
    std::vector<Task> tasks;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        problems.push_back(cases[index].problemType());
        for (const std::uint64_t candidate : cases[index].candidateIndices()) {
            tasks.push_back({index, results[index].candidates.size()});
            results[index].candidates.push_back({.index = candidate});
        }
    }

    KernelPool pool;
    std::mutex progressMutex;
    std::size_t done = 0;
    support::parallelFor(tasks.size(), options.jobs, [&](std::size_t index) {
        Task& task = tasks[index];
        const Case& owner = cases[task.caseIndex];
        CandidateResult& result = results[task.caseIndex].candidates[task.position];
        config::Candidate candidate = owner.sizeGroup().fork.at(result.index);
        std::optional<Outcome> refusal = owner.logic ? owner.logic->refusal(result.index) : std::nullopt;
        Outcome outcome = refusal ? std::move(*refusal)
                                  : options.generate(problems[task.caseIndex], candidate.parameters, *owner.target);
        result.key = owner.logic ? fmt::format("SolutionIndex={}", result.index) : std::move(candidate.key);
        result.status = outcome.status;
        result.diagnostics = std::move(outcome.diagnostics);
        result.launch = outcome.launch;
        result.derived = std::move(outcome.derived);
        if (outcome.kernel) {
            task.kernel = pool.share(*owner.target, std::make_shared<Kernel>(std::move(*outcome.kernel)));
        }
        if (options.progress) {
            const std::scoped_lock lock(progressMutex);
            options.progress(++done, tasks.size());
        }
    });

    std::span<const Task> remaining = tasks;
    for (CaseResult& result : results) {
        gatherKernels(remaining.first(result.candidates.size()), result);
        remaining = remaining.subspan(result.candidates.size());
    }
    findCollisions(cases, results);
    return results;
}

} // namespace kernelpin::corpus

#include "harness/verify/kernel_stream.hpp"

#include "harness/gemm/contract/contract.hpp"
#include "harness/support/error.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/runs.hpp"
#include "harness/toolchain/reach.hpp"

#include <algorithm>
#include <map>

namespace kernelpin::verify {
namespace {

using toolchain::Kernel;

/// Kernels differ in what they cost, so each thread gets at least this many slices of a file.
constexpr std::uint64_t slicesPerThread = 8;

struct Task {
    std::size_t choice = 0;
    std::span<const std::size_t> kernels;
    std::vector<std::size_t> followUps; ///< Of those, if they have yet to be decoded.
    std::string error;
};

void addSlices(std::size_t index, const KernelChoice& choice, unsigned threads, std::vector<Task>& tasks) {
    const std::vector<Kernel>& file = choice.source->kernels;
    const auto weightOf = [&](std::size_t kernel) { return choice.source->filler->weightOf(file[kernel]); };
    std::uint64_t total = 0;
    for (const std::size_t kernel : choice.kernels) {
        total += weightOf(kernel);
    }
    std::map<std::string_view, std::size_t> byName;
    for (std::size_t kernel = 0; kernel < file.size(); ++kernel) {
        byName.emplace(file[kernel].name, kernel);
    }
    const std::uint64_t enough =
        std::min(toolchain::sliceBytes, threads == 1 ? total : total / threads / slicesPerThread);
    for (const std::span<const std::size_t> run : support::runsOf(std::span(choice.kernels), enough, weightOf)) {
        Task& task = tasks.emplace_back(index, run);
        for (const std::size_t kernel : run) {
            const std::optional<toolchain::Metadata>& metadata = file[kernel].metadata;
            const gemm::Links links = gemm::linksOf(metadata ? metadata->json : "{}");
            for (const std::string& name : links.helpers.empty() ? links.followUps : links.helpers) {
                if (const auto found = byName.find(name); found != byName.end() &&
                                                          !std::ranges::binary_search(run, found->second) &&
                                                          std::ranges::count(task.followUps, found->second) == 0) {
                    task.followUps.push_back(found->second);
                }
            }
        }
    }
}

/// Empty if they cannot be decoded.
std::vector<Kernel> decode(const toolchain::OpenedSource& source, Task& task) {
    std::vector<Kernel> slice;
    for (const std::span<const std::size_t> indices : {task.kernels, std::span<const std::size_t>(task.followUps)}) {
        for (const std::size_t kernel : indices) {
            slice.push_back(source.kernels[kernel]);
        }
    }
    try {
        source.filler->fill(slice);
    } catch (const support::InputError& error) {
        task.error = error.what();
        slice.clear();
    }
    return slice;
}

} // namespace

void forEachKernel(std::span<KernelChoice> choices, unsigned jobs,
                   const std::function<void(const StreamedKernel&)>& work) {
    std::vector<Task> tasks;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (choices[index].source->filler) {
            addSlices(index, choices[index], support::threadCount(jobs), tasks);
            continue;
        }
        for (const std::size_t& kernel : choices[index].kernels) {
            tasks.push_back({index, {&kernel, 1}});
        }
    }
    support::parallelFor(tasks.size(), jobs, [&](std::size_t index) {
        Task& task = tasks[index];
        const toolchain::OpenedSource& source = *choices[task.choice].source;
        if (!source.filler) {
            work({task.choice, task.kernels.front(), source.kernels[task.kernels.front()], source.kernels});
            return;
        }
        const std::vector<Kernel> slice = decode(source, task);
        for (std::size_t kernel = 0; kernel < task.kernels.size() && !slice.empty(); ++kernel) {
            work({task.choice, task.kernels[kernel], slice[kernel], slice});
        }
    });
    for (Task& task : tasks) {
        if (std::string& error = choices[task.choice].error; error.empty()) {
            error = std::move(task.error);
        }
    }
}

} // namespace kernelpin::verify

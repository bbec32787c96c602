#include "harness/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace kernelpin::support {

unsigned threadCount(unsigned jobs) {
    return jobs != 0 ? jobs : std::max(std::thread::hardware_concurrency(), 1U);
}

void parallelFor(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::size_t failedIndex = count;
    std::exception_ptr failure;

    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
    };

    {
        const std::size_t threads = std::min<std::size_t>(threadCount(jobs), count);
        std::vector<std::jthread> helpers;
        for (std::size_t thread = 1; thread < threads; ++thread) {
            helpers.emplace_back(drain);
        }
        drain();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void parallelForBatches(std::size_t count, std::size_t maxSize, unsigned jobs,
                        const std::function<void(std::size_t, std::size_t)>& work) {
    const std::size_t threads = threadCount(jobs);
    const std::size_t share = (count + threads - 1) / threads;
    const std::size_t size = std::clamp<std::size_t>(share, 1, maxSize);
    parallelFor((count + size - 1) / size, jobs,
                [&](std::size_t batch) { work(batch * size, std::min(size, count - batch * size)); });
}

} // namespace kernelpin::support

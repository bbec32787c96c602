#pragma once

#include "harness/support/parallel.hpp"

#include <cmath>
#include <cstddef>
#include <functional>
#include <mutex>

namespace kernelpin::support {

/// Is told how far some work has come. Only the ratio counts. It is empty if nobody watches.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// For work that can be partly through an item.
inline void reportShare(const Progress& progress, double done, std::size_t total) {
    constexpr std::size_t stepsInItem = 1024;
    if (progress) {
        progress(static_cast<std::size_t>(std::llround(done * stepsInItem)), total * stepsInItem);
    }
}

/// The progress of `count` items from `first`, of the `total` that `whole` follows.
inline Progress partOf(const Progress& whole, std::size_t first, std::size_t count, std::size_t total) {
    if (!whole) {
        return {};
    }
    return [=](std::size_t done, std::size_t ofPart) {
        const double share = done >= ofPart ? 1 : static_cast<double>(done) / static_cast<double>(ofPart);
        reportShare(whole, static_cast<double>(first) + static_cast<double>(count) * share, total);
    };
}

/// `parallelFor` that reports each index as it is done, one at a time.
inline void parallelFor(std::size_t count, unsigned jobs, const Progress& progress,
                        const std::function<void(std::size_t)>& work) {
    std::mutex mutex;
    std::size_t done = 0;
    parallelFor(count, jobs, [&](std::size_t index) {
        work(index);
        if (progress) {
            const std::scoped_lock lock(mutex);
            progress(++done, count);
        }
    });
}

} // namespace kernelpin::support

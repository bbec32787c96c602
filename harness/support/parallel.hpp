#pragma once

#include <cstddef>
#include <functional>

namespace kernelpin::support {

/// The threads that `jobs` stands for: itself, or one per core if it is 0. At least one.
unsigned threadCount(unsigned jobs);

/// Calls `work` once for each index below `count`, on `jobs` threads (0: one per core).
/// If calls throw, the exception of the lowest index is rethrown, so errors do not depend on the thread count.
void parallelFor(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

/// Like parallelFor, for work with a high fixed cost: calls `work(first, size)` on runs of at most `maxSize` indices,
/// shorter where that keeps every thread busy.
void parallelForBatches(std::size_t count, std::size_t maxSize, unsigned jobs,
                        const std::function<void(std::size_t, std::size_t)>& work);

} // namespace kernelpin::support

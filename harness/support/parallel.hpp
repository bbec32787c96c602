#pragma once

#include <cstddef>
#include <functional>

namespace kernelpin::support {

/// Calls `work` once for each index below `count`, on `jobs` threads (0: one per core).
/// If calls throw, the exception of the lowest index is rethrown, so errors do not depend on the thread count.
void parallelFor(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

} // namespace kernelpin::support

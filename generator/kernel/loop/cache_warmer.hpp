#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// PrefetchGL2: loaders that only bring later tiles of A and B into the L2 cache. There are none without it.
std::vector<std::unique_ptr<TileLoader>> makeCacheWarmers(const LoopContext& context);

} // namespace kernelpin::kernel

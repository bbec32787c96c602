#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// Reads fragments from LDS with plain reads.
std::shared_ptr<FragmentReader> makeLdsReader(const LoopContext& context, const InputTile& tile);

} // namespace kernelpin::kernel

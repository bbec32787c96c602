#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// Loads HostPreSwizzle scales for trips that are an odd number of half patches deep. The halves of a patch share each
/// of its dwords, so such trips are not evenly spaced. In LDS, every trip starts on a first half.
std::shared_ptr<TileLoader> makeHalfPatchLoader(const LoopContext& context, const InputTile& scales);

} // namespace kernelpin::kernel

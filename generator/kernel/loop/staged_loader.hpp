#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// Loads each vector into staging registers, and later writes it to LDS, in either orientation.
std::shared_ptr<TileLoader> makeStagedLoader(const LoopContext& context, const InputTile& tile);

} // namespace kernelpin::kernel

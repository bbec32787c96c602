#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// DirectToLds: the hardware puts each wave's load in LDS, lane after lane from the address in M0. The tail goes
/// through registers, since its loads may be narrower than a lane's place.
std::shared_ptr<TileLoader> makeDirectLoader(const LoopContext& context, const InputTile& tile);

} // namespace kernelpin::kernel

#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// DirectToVgpr: each lane loads from memory what it would have read from LDS. It holds one whole trip, and a group's
/// registers are refilled for the next trip as soon as its products have issued.
Feed makeRegisterFeed(const LoopContext& context, const InputTile& tile);

} // namespace kernelpin::kernel

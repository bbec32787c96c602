#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// Loads one or two tiles to LDS with gfx1250's tensor data mover: one instruction a trip in each wave. Of two tiles,
/// even waves load the first and odd waves the second, so that a wave keeps one descriptor; that takes several waves.
///
/// Throws std::logic_error for a tile that iterates and has no pad block.
std::shared_ptr<TileLoader> makeTensorMover(const LoopContext& context, const std::vector<InputTile>& tiles);

} // namespace kernelpin::kernel

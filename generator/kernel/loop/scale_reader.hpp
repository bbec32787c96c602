#pragma once

#include "generator/kernel/loop/feed.hpp"

namespace kernelpin::kernel {

/// Gives the scale operand of each fragment of `input`. If only the other input has scales, these are all one.
///
/// Throws std::logic_error if a lane's read of swizzled scales would be narrower than their block.
std::shared_ptr<FragmentReader> makeScaleReader(const LoopContext& context, const InputTile& input);

} // namespace kernelpin::kernel

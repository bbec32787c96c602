#pragma once

#include "harness/verify/verify.hpp"

namespace kernelpin::audit {

/// A faulty kernel counts as hung once it takes at least so many times the steps of its original.
constexpr std::uint64_t stepMargin = 16;

/// The launch file of `options`, with each launch's `steps` cut to that margin. Null if there is no launch file.
std::shared_ptr<const run::LaunchFile> withTightStepLimits(std::span<const toolchain::Source> sources,
                                                           verify::Options options);

} // namespace kernelpin::audit

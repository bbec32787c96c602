#pragma once

#include "harness/verify/verify.hpp"

namespace kernelpin::verify {

/// Runs the launches of one decoded kernel, on this thread and with no cache.
KernelResult checkKernel(const toolchain::Kernel& kernel, const Options& options);

/// Why the kernel cannot be launched, if that shows without trying.
std::optional<std::string> obstacleToLaunch(const toolchain::Kernel& kernel);

} // namespace kernelpin::verify

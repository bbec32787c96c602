#pragma once

#include "harness/verify/verify.hpp"

namespace kernelpin::verify {

/// Runs the launches of one decoded kernel, on this thread and with no cache.
KernelResult checkKernel(const toolchain::Kernel& kernel, const Options& options);

} // namespace kernelpin::verify

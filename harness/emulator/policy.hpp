#pragma once

#include "harness/rules/strictness.hpp"

namespace kernelpin::emulator {

/// What a kernel is held to. By default that is only what the hardware needs.
struct Policy {
    rules::Strictness workarounds = rules::Strictness::Any;
    /// Reports an LDS access that is not aligned to its size. The hardware allows it, but is slow at it.
    bool requiresAlignedLds = false;
    /// Reports a wave that ends while others go on to a barrier. The hardware waits only for the waves that are left.
    bool requiresEveryWaveAtBarriers = false;
    /// Caches are empty when a dispatch starts, so the first load of a line needs no invalidation. This allows that on
    /// gfx9, though LLVM's memory model does not.
    bool trustsColdCaches = false;
    /// Reports two unordered stores to one byte even if they store the same value, as compilers' replicated layouts do.
    bool forbidsEqualStores = false;
    /// Asks for every wait and invalidation of the memory model around a flag, also those that LLVM 22 leaves out, and
    /// takes only a wave's one word for a flag.
    bool requiresFullFences = false;
    /// Reports an LDS access however far out of range. C has no way to switch a lane off by its address.
    bool forbidsSwitchedOffLds = false;
};

} // namespace kernelpin::emulator

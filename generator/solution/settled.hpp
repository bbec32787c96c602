#pragma once

#include "generator/config/parameters.hpp"

#include <array>
#include <optional>

namespace kernelpin::solution {

/// How a kernel takes its launch values. TensileLite calls these InternalSupportParams.
struct ArgumentSupport {
    int version = 2;
    bool useUniversalArgs = true; ///< They come first, and not after beta.
    bool wgm = true;
    bool staggerU = true;

    bool operator==(const ArgumentSupport&) const = default;
};

/// What derivation made of a candidate, as far as a host or its cost model wants to know.
struct Settled {
    config::Parameters parameters;             ///< With automatic values resolved.
    std::array<int, 3> sizeMultiples{1, 1, 1}; ///< Of M, N and K. Narrow types raise what the candidate asserts.
    std::array<int, 2> waveGroup{1, 1};
    int waves = 1;
    int occupancy = 1; ///< Workgroups that a compute unit holds.
    /// Present only for a hand-written kernel.
    std::optional<ArgumentSupport> ownArguments;
};

} // namespace kernelpin::solution

#pragma once

#include "harness/gemm/contract/name_words.hpp"
#include "harness/gemm/contract/problem_type.hpp"

#include <memory>

namespace kernelpin::gemm {

/// What a contract takes from a solution's keys outside its problem type, or from the end of a name.
struct Parameters {
    Extent m;
    Extent n;
    Extent k;
    Limits limits;
    /// GlobalReadVectorWidth of A and of B. Where it is not known, the widest load is assumed.
    std::array<std::optional<std::uint32_t>, 2> readWidths;
    bool fusesActivation = true;
    std::optional<ScaleOrder> scaleOrder;

    std::optional<SplitAlgorithm> algorithm; ///< None for a kernel that is not known to split.
    bool isAlwaysSplit = false;              ///< GSUM: it was built without the path for a factor of 1.
    std::optional<std::uint64_t> mostTiles;  ///< See `Split`.
    std::optional<StreamK> streamK;

    std::vector<Ordering> orderings; ///< Empty if none is known.
    Host host;
    Calls calls;
    bool staggers = true;
    std::string unmodelled; ///< As in `ProblemType`.
};

using TileSize = std::array<std::uint32_t, 3>; ///< The macro tile and DepthU.

/// One of a logic file's solutions, or a hand-written kernel's config.
struct Solution {
    std::shared_ptr<const ProblemType> problem;
    Parameters parameters;
    std::string origin; ///< "FILE:LINE".
    std::string digest; ///< Of all its keys.

    // What tells its kernel from others. A number that is not known is 0.
    SolutionWords words;
    int split = 1; ///< GlobalSplitU: 0 for a kernel that cannot split, and -1 where the host chooses.
    std::array<std::uint32_t, 3> matrixInstruction{}; ///< M, N and the blocks.
    std::uint32_t threads = 0;
    std::uint32_t waveSize = 0;
    std::uint32_t ldsBytes = 0;

    std::string handWrittenKernel;                  ///< CustomKernelName.
    std::shared_ptr<const nlohmann::json> settings; ///< Only with that: its keys, for the kernel's config to override.

    TileSize tile() const { return {parameters.m.tile, parameters.n.tile, parameters.k.tile}; }
};

/// `settings` hold the ProblemType too, which `problem` was read from. Throws BadSetting.
Solution solutionOf(const Settings& settings, std::shared_ptr<const ProblemType> problem);

/// Takes what InternalSupportParams states, and keeps the rest. Throws BadSetting.
void readHostSupport(const Settings& settings, Parameters& parameters);

/// Throws NotExecutable.
Contract contractOf(const ProblemType& problem, const Parameters& parameters);

} // namespace kernelpin::gemm

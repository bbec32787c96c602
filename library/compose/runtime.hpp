// The releases of TensileLite's host that a library can be built for.
#pragma once

#include "generator/config/parameters.hpp"
#include "generator/solution/settled.hpp"
#include "library/logic/logic.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kernelpin::library {

/// What one host asks of a library. Its arguments and grids are the generator's `solution::Convention`.
struct Runtime {
    using Names = std::span<const std::string_view>;

    config::Release release;
    Names targets;     ///< The processors that it can read the name of. Empty: all of ours.
    Names metrics;     ///< The performance metrics that it has a predicate for.
    Names foreignKeys; ///< JSON pointers to the keys of a solution that only the other runtime knows.
    /// With this algorithm it passes the workspace's strides for the real C and D, which is wrong if they are padded.
    config::SplitAlgorithm misstrided;
    bool namesFnuz;              ///< Otherwise `Float8` is whichever encoding the target has.
    bool knowsLaterTables;       ///< Range and Prediction.
    bool arrangesInputs;         ///< Swizzled inputs, and a sparse index across K.
    bool launchesHandWritten;    ///< With the arguments of a generated kernel, and no description of its own.
    bool streamsAtomically;      ///< Its beta-only kernel can serve any call.
    bool streamsEmptySums;       ///< A tile has a trip even if K is 0.
    bool choosesSplit;           ///< For a GlobalSplitU of -1. Otherwise that is 1.
    bool groupsAnyComputeType;   ///< Otherwise only f32.
    bool mapsIndices;            ///< A lazy library has a file that says where each index is.
    bool asksForWorkspaceByTask; ///< WorkspaceCheck is a task predicate, with no operands.

    /// "4.33" or "5.0".
    std::string_view name() const;
};

/// The oldest first.
std::span<const Runtime> runtimes();
const Runtime& runtimeOf(config::Release release);

/// The oldest runtime that the file's version allows, and that knows all that the file has.
const Runtime& runtimeFor(const Logic& logic);

/// Why the runtime would refuse every solution of a file, or choose one for a call that it does not compute.
std::optional<solution::Diagnostic> refusalOf(const Runtime& runtime, const Logic& logic);
/// Why it would launch this kernel wrongly.
std::optional<solution::Diagnostic> refusalOf(const Runtime& runtime, const solution::Settled& settled);

/// Aims a solution at a runtime. Where that would launch its way of splitting K wrongly, it gets another way, and the
/// result is a clause that says so. Otherwise the result is empty.
std::string adapt(config::Parameters& parameters, const Runtime& runtime);

} // namespace kernelpin::library

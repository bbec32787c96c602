#pragma once

#include "harness/gemm/grid/launch.hpp"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// One GEMM call as a host library would make it, with one of the sets of launch values that a kernel declares.
namespace kernelpin::gemm {

struct Call {
    Size size;
    std::array<std::uint32_t, 4> leading{}; ///< Of A, B, C and D; 0 for dense.
    std::uint32_t computeUnits = defaultComputeUnits;
    std::size_t launchIndex = 0; ///< Into the kernel's `launches`.
    bool betaZero = false;
    bool scaleAlphaVec = false; ///< Whether it is given, and with it any other scales that the kernel takes.
    std::optional<NumberType> bias;
    Activation activation = Activation::None;
};

struct DispatchDescription {
    std::string kernel;
    std::array<std::uint32_t, 3> workgroups{};
    std::uint32_t threads = 0;
    std::uint32_t ldsBytes = 0;
};

/// An argument that follows from the call alone: neither a pointer nor a value such as alpha.
struct ArgumentWord {
    std::string name;
    std::uint32_t offset = 0;
    std::uint32_t value = 0;
};

struct LaunchDescription {
    std::vector<DispatchDescription> dispatches; ///< In order.
    std::uint64_t tiles = 0;
    std::uint64_t workspaceBytes = 0;
    std::uint64_t flagBytes = 0; ///< Zero before the first launch, and left so by each.
    std::optional<std::uint32_t> streamKGrid;
    std::optional<std::uint32_t> splitTiles;
    std::vector<ArgumentWord> words;       ///< Of the main kernel.
    std::vector<std::string> brokenClaims; ///< The size multiples, predicates and limits that refuse the call.
};

/// Needs only the kernels' metadata. Throws NotExecutable or BadMetadata, and InputError for a size beyond the limits.
LaunchDescription describeCall(std::span<const toolchain::Kernel> codeObject, std::string_view name, const Call& call);

/// Runs the call and compares it with the reference: all of a small problem, and the edges of a large one.
KernelResult runCall(std::span<const toolchain::Kernel> codeObject, std::string_view name, const Call& call);

} // namespace kernelpin::gemm

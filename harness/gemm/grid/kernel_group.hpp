#pragma once

#include "harness/gemm/grid/helper_calls.hpp"
#include "harness/gemm/grid/launch.hpp"

#include <optional>
#include <span>
#include <vector>

namespace kernelpin::gemm {

class Logic;
struct Description;

/// A GEMM's kernels, and what they claim to compute together.
struct KernelGroup {
    Contract contract;
    std::vector<const toolchain::Kernel*>
        kernels; ///< The main kernel, then its follow-ups or helpers. All have metadata.
    run::Basis basis = run::Basis::None;
};

/// From the kernel's `.kernelpin` map, or else as one of TensileLite's. Throws NotExecutable or BadMetadata.
Description descriptionOf(const toolchain::Kernel& kernel, std::string_view describedAs, const Logic* logic);
/// The same, with no logic files.
Contract contractOf(const toolchain::Kernel& kernel, std::string_view describedAs);

/// Finds the follow-ups and helpers among the kernels of the same file. Throws likewise.
KernelGroup groupOf(const toolchain::Kernel& kernel, std::span<const toolchain::Kernel> file,
                    std::string_view describedAs, const Logic* logic = nullptr);

/// The kernels of the file that this one names as its follow-ups or helpers, as far as its metadata can be read.
std::vector<const toolchain::Kernel*> followUpsOf(const toolchain::Kernel& kernel,
                                                  std::span<const toolchain::Kernel> file);

/// The kernels of a file that are not another's follow-up or helper.
std::vector<const toolchain::Kernel*> mainKernelsOf(std::span<const toolchain::Kernel> file);

/// One step of a launch.
struct Step {
    std::optional<std::size_t> kernel; ///< Within the group. The host stands in for TensileLite's follow-ups.
    std::optional<When> when;          ///< None for the main kernel.
    std::optional<HelperCall> helper;
};

/// Throws BadMetadata if the host would ask for a helper that the kernel does not list.
std::vector<Step> stepsOf(const Contract& contract, const Launch& launch);

} // namespace kernelpin::gemm

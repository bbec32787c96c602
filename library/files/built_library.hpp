#pragma once

#include "harness/toolchain/kernel.hpp"
#include "library/compose/library.hpp"
#include "library/files/manifest.hpp"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::library {

/// A library as its files are now.
struct BuiltLibrary {
    std::filesystem::path folder;
    Manifest manifest;
    Library library;                        ///< Without what `faults` is about.
    std::map<int, std::string> codeObjects; ///< The file of each solution's kernel, by index.
    std::vector<std::string> faults;        ///< Files that cannot be read, and indices that are missing or repeated.
    bool followsHost = true;                ///< Otherwise a runtime would launch its split solutions wrongly.

    /// Whether a runtime would overrun the workspace or leave D unfinished, were it to launch this solution.
    bool isUnsafe(const Solution& solution) const {
        return !followsHost && (solution.mapping.slices() > 1 || solution.mapping.streamK != 0);
    }
};

/// The folder of the manifest. `output` is what `create` was given, or that folder itself. Throws InputError.
std::filesystem::path folderOf(const std::filesystem::path& output);

/// Of a lazy library, it loads only the branches that are wanted. Throws InputError if the manifest cannot be read.
BuiltLibrary loadLibrary(const std::filesystem::path& output, const std::function<bool(const Branch&)>& isWanted = {});

/// The key under which a build lists the helpers of a hand-written kernel, at the top of its metadata.
constexpr std::string_view handWrittenHelpersKey = "kernelpin.helpers";

/// The kernels that the host may launch before and after this one.
std::vector<std::string> helpersOf(const toolchain::Kernel& kernel);

/// Which of the launches that a kernel declares has a solution's values. A hand-written kernel has only one.
std::optional<std::size_t> launchIndexOf(const toolchain::Kernel& kernel, const SizeMapping& mapping);

} // namespace kernelpin::library

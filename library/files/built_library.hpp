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
};

/// The folder of the manifest. `output` is what `create` was given, or that folder itself. Throws InputError.
std::filesystem::path folderOf(const std::filesystem::path& output);

/// Of a lazy library, it loads only the branches that are wanted. Throws InputError if the manifest cannot be read.
BuiltLibrary loadLibrary(const std::filesystem::path& output, const std::function<bool(const Branch&)>& isWanted = {});

/// Which of the launches that a kernel declares has a solution's values.
std::optional<std::size_t> launchIndexOf(const toolchain::Kernel& kernel, const SizeMapping& mapping);

} // namespace kernelpin::library

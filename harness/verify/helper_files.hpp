// A library keeps its helper kernels once for each target, in a code object beside those of its GEMMs.
#pragma once

#include "harness/toolchain/loader.hpp"

#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <vector>

namespace kernelpin::verify {

/// Whether it is such a file. Its kernels run with the GEMMs that list them.
bool isHelperFile(const toolchain::SourceFile& file);
/// The runtime loads one even from a library that needs no helper.
bool isEmptyHelperFile(const toolchain::SourceFile& file);

/// Whether what is found in a source may depend on such a file.
bool mayUseHelperFile(const toolchain::Source& source);

/// Decodes each such file once. Any number of threads may share it.
class HelperFiles {
public:
    explicit HelperFiles(const toolchain::Llvm& llvm) : llvm_(llvm) {}

    /// A copy of the kernel, then of its helpers from its own file or else from the one beside `source`. Empty if
    /// there is none to add. Throws InputError if that file cannot be read.
    std::vector<toolchain::Kernel> withHelpers(const toolchain::Kernel& kernel, std::span<const toolchain::Kernel> file,
                                               const toolchain::Source& source);

private:
    const std::vector<toolchain::Kernel>& kernelsOf(const std::filesystem::path& path);

    const toolchain::Llvm& llvm_;
    std::mutex mutex_;
    std::map<std::filesystem::path, toolchain::LoadResult> loaded_;
};

} // namespace kernelpin::verify

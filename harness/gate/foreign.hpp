#pragma once

#include "harness/gate/case_source.hpp"
#include "harness/toolchain/loader.hpp"

#include <span>
#include <vector>

namespace kernelpin::gate {

/// A file of another generator's kernels, and the case that it belongs to.
struct KernelFile {
    toolchain::Source source;
    FreshCase* owner = nullptr;
    std::span<const Expectation> expectations;
    bool keepsAssembly = false;
    std::string savedTarget;
};

/// Decodes the files with LLVM, then records and verifies their kernels. Equal kernels of one case count once, as
/// generators often leave the assembly beside its code object. A file that neither is nor was for `options.arch` is
/// recorded but not verified. See `verifyAndKeep` for `isOnDisk`.
void pinKernelFiles(std::vector<KernelFile> files, bool isOnDisk, const Options& options,
                    const Progress& progress = {});

} // namespace kernelpin::gate

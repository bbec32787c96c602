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
};

/// Decodes the files with LLVM, then records and verifies their kernels. Equal kernels of one case count once, as
/// generators often leave the assembly beside its code object. A file for another target than `options.arch` is
/// recorded but not verified. See `verifyInto` for `isOnDisk`.
void pinKernelFiles(const toolchain::Llvm& llvm, std::vector<KernelFile> files, bool isOnDisk, const Options& options);

/// For each case, a sentence for each of its kernels that shares its name with different code on the same target.
std::vector<std::vector<std::string>> findCollisions(std::span<const FreshCase> cases);

} // namespace kernelpin::gate

#pragma once

#include "harness/toolchain/kernel.hpp"
#include "harness/toolchain/llvm.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::toolchain {

/// Assembly text or a code object, told apart by content.
struct Source {
    std::string name; ///< What messages call it: usually its path.
    std::string content;

    bool isCodeObject() const;
};

/// Throws InputError, also for a file above the size limit.
Source readSource(const std::filesystem::path& path);

/// The .s, .o, .co and .hsaco files in and below a folder, sorted. There may be none.
std::vector<std::filesystem::path> kernelFilesIn(const std::filesystem::path& folder);

/// Each file, and the .s, .o, .co and .hsaco files in and below each folder, sorted within it.
/// Throws InputError for a missing path, or a folder with no such file.
std::vector<std::filesystem::path> findKernelFiles(std::span<const std::filesystem::path> paths);

struct LoadOptions {
    std::string target;      ///< For assembly with no `.amdgcn_target`.
    bool sourceLines = true; ///< Leaving them out lets sources share a run of the assembler.
    unsigned jobs = 0;       ///< 0: one per core.
};

struct LoadResult {
    std::vector<Kernel> kernels; ///< In address order. Empty exactly when there is an error.
    std::string error;           ///< Names the source, the line where there is one, and the cause.
};

/// Assembles and decodes, in batches. Results match `sources` by position, and a bad source fails only itself.
/// Throws InputError if LLVM is too old.
std::vector<LoadResult> loadKernels(const Llvm& llvm, std::span<const Source> sources, const LoadOptions& options = {});

} // namespace kernelpin::toolchain

#pragma once

#include "harness/verify/verify.hpp"

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::verify {

/// Remembers results, in a file each. Any number of threads and processes may share the folder.
/// An entry that is damaged or cannot be read is a miss, and one that cannot be written is dropped.
class PassCache {
public:
    /// With no `options.cache` it remembers nothing.
    PassCache(const Options& options, const toolchain::Llvm& llvm);

    /// For a whole file, known before LLVM has seen it. Empty if it may depend on other files.
    std::string keyOf(const toolchain::Source& source) const;
    /// For decoded code and its description, whatever the comments, labels and unrelated kernels.
    std::string keyOf(const toolchain::Kernel& kernel, std::span<const toolchain::Kernel* const> followUps,
                      const run::Provenance& source = {}) const;

    std::optional<std::vector<KernelResult>> find(const std::string& key) const;
    /// Does nothing unless all of them passed.
    void remember(const std::string& key, const std::vector<KernelResult>& results) const;
    /// The key must hold all that their messages depend on too.
    void rememberAny(const std::string& key, const std::vector<KernelResult>& results) const;

private:
    std::filesystem::path pathOf(const std::string& key) const;

    std::filesystem::path folder_;
    std::string settings_;
    std::string llvm_;
    std::shared_ptr<const run::LaunchFile> launchFile_;
    std::shared_ptr<const gemm::Logic> logic_;
    std::string describedAs_;
};

} // namespace kernelpin::verify

#pragma once

#include "harness/support/process.hpp"

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::toolchain {

/// An installed LLVM, called as programs. Any number of threads may share one.
class Llvm {
public:
    /// `folder` holds the programs, or a `bin` that does. Empty: Debian's LLVM 22.
    /// Runs nothing. Throws an InputError that says what to install if a program is missing.
    explicit Llvm(const std::filesystem::path& folder = {});

    /// Throws an InputError that says what to install if this LLVM is too old: for every target, or for the one given.
    void requireVersion(std::string_view target = {}) const;

    /// Runs a program such as "llvm-mc", after requireVersion for the target of its `-mcpu` argument.
    support::ProcessResult run(std::string_view program, std::vector<std::string> arguments,
                               const support::ProcessOptions& options = {}) const;

    const std::filesystem::path& folder() const { return folder_; }
    /// Text that differs between installations, found without running a program.
    const std::string& identity() const { return identity_; }

private:
    unsigned version() const;

    std::filesystem::path folder_;
    std::string identity_;
    mutable std::mutex versionMutex_;
    mutable unsigned version_ = 0; ///< 0 until llvm-mc has been asked.
};

} // namespace kernelpin::toolchain

#pragma once

#include "harness/gemm/call.hpp"
#include "library/files/built_library.hpp"

#include <filesystem>

namespace kernelpin::library {

/// A call, and the built kernel that is to serve it. The launch comes from the code object's own metadata and the
/// solution's launch values, as it would on a device. Every function throws InputError.
class Launch {
public:
    Launch(const BuiltLibrary& built, const Solution& solution, const Query& query);

    const std::filesystem::path& codeObject() const { return path_; }
    /// Needs no LLVM.
    const gemm::LaunchDescription& description() const { return description_; }
    /// Executes the call on the emulator: all of a small problem, and the corner and edge workgroups of a large one.
    run::KernelResult run(const std::filesystem::path& llvm) const;

private:
    std::filesystem::path path_;
    std::filesystem::path helperPath_; ///< Empty if the kernel has no helpers.
    std::string kernelName_;
    gemm::Call call_;
    gemm::LaunchDescription description_;
};

} // namespace kernelpin::library

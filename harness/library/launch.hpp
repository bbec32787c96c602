#pragma once

#include "harness/library/built_library.hpp"
#include "harness/verify/call.hpp"

#include <filesystem>

namespace kernelpin::library {

/// A call, and the built kernel that is to serve it. The launch comes from the code object's own metadata and the
/// solution's launch values, as it would on a device. Every function throws InputError.
class Launch {
public:
    Launch(const BuiltLibrary& built, const Solution& solution, const Query& query);

    const std::filesystem::path& codeObject() const { return path_; }
    /// Needs no LLVM.
    const verify::LaunchDescription& description() const { return description_; }
    /// Executes the call on the emulator: all of a small problem, and the corner and edge workgroups of a large one.
    verify::KernelResult run(const std::filesystem::path& llvm) const;

private:
    std::filesystem::path path_;
    std::string kernelName_;
    verify::Call call_;
    verify::LaunchDescription description_;
};

} // namespace kernelpin::library

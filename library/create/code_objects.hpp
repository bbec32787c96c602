#pragma once

#include "harness/toolchain/llvm.hpp"
#include "library/create/staging.hpp"
#include "library/files/layout.hpp"
#include "library/plan/plan.hpp"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::library {

struct EmissionOptions {
    int codeObjectVersion = 5; ///< 4 or 5.
    unsigned jobs = 0;
    /// Told how many kernels are done, and of how many. Calls never overlap.
    std::function<void(std::size_t done, std::size_t total)> progress;
};

/// A kernel that LLVM would not take.
struct AssemblyFailure {
    const Solution* solution = nullptr;
    std::string cause;
};

/// Emits, assembles and links each code object into the draft, unless there are failures. Its bytes do not depend on
/// the thread count. Throws InputError if LLVM cannot run or link.
std::vector<AssemblyFailure> buildCodeObjects(const Plan& plan, std::span<const CodeObjectPlan> objects,
                                              const toolchain::Llvm& llvm, const Staging& staging,
                                              const EmissionOptions& options);

/// Writes a complete `.s` file for each kernel, with its helpers.
void writeSources(const Plan& plan, const std::filesystem::path& folder, const EmissionOptions& options);

} // namespace kernelpin::library

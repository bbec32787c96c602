#pragma once

#include "harness/support/files.hpp"
#include "harness/support/process.hpp"
#include "harness/toolchain/loader.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::tests {

/// Runs a program in a folder, and throws if it fails.
inline void runIn(const std::filesystem::path& folder, const std::vector<std::string>& command) {
    if (const support::ProcessResult result = support::runProcess(command, {.folder = folder}); !result.succeeded()) {
        throw std::runtime_error(fmt::format("{}: {}", fmt::join(command, " "), result.err));
    }
}

/// Compiles HIP, with what it needs of the runtime's headers, and gives the path of the output.
inline std::filesystem::path compileHip(const std::filesystem::path& output, const std::string& source,
                                        std::vector<std::string> flags) {
    const support::TemporaryFolder folder;
    support::writeFile(folder.path() / "source.hip", R"(#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __constant__ __attribute__((constant))
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, struct Stream*);
)" + source);
    const std::filesystem::path path = std::filesystem::absolute(output);
    std::filesystem::create_directories(path.parent_path());
    flags.insert(flags.begin(), {"clang-22", "-nogpulib", "-nogpuinc", "-O2", "-fPIC", "source.hip", "-o", path});
    runIn(folder.path(), flags);
    return output;
}

inline toolchain::LoadResult decode(const toolchain::Source& source) {
    return toolchain::loadKernels(toolchain::Llvm(), {&source, 1}).front();
}

} // namespace kernelpin::tests

#pragma once

#include "harness/emulator/emulator.hpp"
#include "harness/run/launch_file.hpp"
#include "harness/toolchain/kernel.hpp"

#include <map>

namespace kernelpin::run {

/// A launch of a launch file, fitted to one kernel.
struct Binding {
    /// Some bytes of the argument block. With a buffer, its address is added to the bits.
    struct Field {
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
        std::uint64_t bits = 0;
        std::optional<std::size_t> buffer;
    };

    const FileLaunch* launch = nullptr;
    emulator::Dispatch dispatch;
    std::vector<Buffer> buffers;                    ///< The launch's own, then those that a runtime adds.
    std::map<std::size_t, std::uint64_t> variables; ///< The address of each buffer that is one.
    std::vector<Field> fields;
    std::uint32_t argumentBytes = 0;
};

/// How the name of a buffer ends that only a running host could serve, such as that of printf.
constexpr std::string_view unserved = "which no host serves";

/// Throws Misfit.
Binding bind(const FileLaunch& launch, const toolchain::Kernel& kernel, const Provenance& source);

/// The entries of `.args` that are not hidden.
std::vector<toolchain::Argument> explicitArgumentsOf(const toolchain::Kernel& kernel);
/// How many of the last of them may be the scratch pointers that Triton's launcher adds.
std::size_t tritonPointersOf(const toolchain::Kernel& kernel, const Provenance& source);
/// The threads that a workgroup has if the launch file does not say.
std::optional<Triple> defaultBlockOf(const toolchain::Kernel& kernel);

} // namespace kernelpin::run

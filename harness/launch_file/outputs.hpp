#pragma once

#include "harness/run/result.hpp"

#include <filesystem>
#include <set>

namespace kernelpin::launch_file {

/// Saves the outputs of launches as KERNEL.LAUNCH.BUFFER.npy, each under a name of its own.
class OutputWriter {
public:
    explicit OutputWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// A `source` that is not empty names a folder below. Throws InputError.
    void write(const run::KernelResult& result, std::string_view source);

private:
    std::filesystem::path folder_;
    std::set<std::filesystem::path> written_;
};

} // namespace kernelpin::launch_file

#pragma once

#include "harness/run/launch_file.hpp"

namespace kernelpin::launch_file {

/// Reads the file and every array that it names. An empty path gives null. Throws InputError, with the file, the line
/// and the cause.
std::shared_ptr<const run::LaunchFile> read(const std::filesystem::path& path);

} // namespace kernelpin::launch_file

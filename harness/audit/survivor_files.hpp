#pragma once

#include "harness/run/launch_file.hpp"
#include "harness/toolchain/loader.hpp"

namespace kernelpin::audit {

/// Saves faulty assembly so that `verify` treats it as it does the original, and returns its path. That is `place`
/// with ".s", or with a launch file a path below `place` that the same entries match, with the side file beside it.
std::filesystem::path saveSurvivor(const std::filesystem::path& place, std::string_view assembly,
                                   const toolchain::Source& original, const run::LaunchFile* launchFile);

} // namespace kernelpin::audit

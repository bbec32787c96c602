// Triton keeps each build of a kernel in a folder whose name is a hash of the source, the options and Triton itself.
#pragma once

#include "harness/toolchain/loader.hpp"

#include <filesystem>
#include <vector>

namespace kernelpin::toolchain {

/// Whether the file lies in such a folder.
bool isInTritonCache(const std::filesystem::path& file);

/// Of the files that lie in such folders, leaves one for each build, and replaces the hash and the file's name in its
/// id by KERNEL/TARGET/VARIANT. A build whose side file is missing or broken keeps its id.
void nameTritonBuilds(std::vector<SourceFile>& files);

} // namespace kernelpin::toolchain

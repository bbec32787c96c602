// Care of the folder that has the passes of each version of the checker in a folder of its own. Nothing here throws,
// because a cache that cannot be mended only costs time.
#pragma once

#include <filesystem>

namespace kernelpin::verify {

/// Notes that this version's folder is in use, which keeps it from being pruned.
void markUsed(const std::filesystem::path& versionFolder);

/// Clears away whatever stands where this entry or its folders belong. A version's first entry also prunes the folders
/// of versions that are no longer used.
void makeRoomFor(const std::filesystem::path& entry);

} // namespace kernelpin::verify

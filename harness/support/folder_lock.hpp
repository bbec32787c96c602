#pragma once

#include "harness/support/descriptor.hpp"

#include <filesystem>
#include <iosfwd>
#include <optional>

namespace kernelpin::support {

/// Makes the commands that read a folder and then change it take turns. The lock is on the folder itself, so it needs
/// no file, and it ends with its process.
class FolderLock {
public:
    /// Makes the folder if it is missing. Tells `notices` if it has to wait. Throws InputError.
    FolderLock(std::filesystem::path folder, std::ostream& notices);
    /// Removes a folder that it made, if that is still empty.
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    std::filesystem::path folder_;
    std::optional<Descriptor> held_;
    bool madeFolder_ = false;
};

} // namespace kernelpin::support

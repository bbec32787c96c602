#include "harness/support/folder_lock.hpp"

#include <ostream>
#include <sys/file.h>
#include <sys/stat.h>

namespace kernelpin::support {
namespace fs = std::filesystem;
namespace {

/// The last holder may have removed the folder, and another may have made it anew.
bool isStillAt(const Descriptor& folder, const fs::path& path) {
    struct stat held{};
    struct stat named{};
    return fstat(folder.number(), &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

} // namespace

FolderLock::FolderLock(fs::path folder, std::ostream& notices) : folder_(std::move(folder)) {
    do {
        std::error_code error;
        madeFolder_ = fs::create_directories(folder_, error);
        if (error || !held_.emplace(folder_, O_RDONLY | O_DIRECTORY)) {
            failOn(folder_, "write", error ? error : lastError());
        }
        // On a file system that has no locks, the command goes on without one.
        if (flock(held_->number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            notices << folder_.string() << ": waiting for another kernelpin to finish\n" << std::flush;
            while (flock(held_->number(), LOCK_EX) != 0 && errno == EINTR) {
            }
        }
    } while (!isStillAt(*held_, folder_));
}

FolderLock::~FolderLock() {
    if (madeFolder_) {
        rmdir(folder_.c_str());
    }
}

} // namespace kernelpin::support

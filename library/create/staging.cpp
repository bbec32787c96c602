#include "library/create/staging.hpp"

#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "library/files/manifest.hpp"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

void requireOnlyOutputs(const fs::path& folder) {
    if (!fs::exists(folder)) {
        return;
    }
    const std::vector<std::string> others =
        unlistedIn(folder, fs::exists(folder / manifestName) ? readManifest(folder) : Manifest());
    if (!others.empty()) {
        throw support::InputError(fmt::format("{}: the folder would be replaced, but {} is not an output of an earlier "
                                              "build. Move it away, or choose another folder",
                                              folder.string(), others.front()));
    }
}

} // namespace

Staging::Staging(const fs::path& destination) : destination_(fs::weakly_canonical(fs::absolute(destination))) {
    const fs::path parent = destination_.parent_path();
    root_ = parent / fmt::format(".{}.partial", destination_.filename().string());
    requireOnlyOutputs(destination_);
    fs::create_directories(parent);
    lock_ = open(parent.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock_);
        throw support::InputError(fmt::format("{}: another build is writing to this folder", parent.string()));
    }
}

Staging::~Staging() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
    close(lock_);
}

void Staging::reset() const {
    fs::remove_all(root_);
    fs::create_directories(draft());
    support::hideFromGit(root_);
    fs::create_directories(scratch());
}

void Staging::publish() const {
    for (const fs::directory_entry& file : fs::directory_iterator(draft())) {
        support::flushToDisk(file.path());
    }
    if (renameat2(AT_FDCWD, draft().c_str(), AT_FDCWD, destination_.c_str(), RENAME_EXCHANGE) == 0) {
        return;
    }
    // There is nothing to exchange it with, or the file system cannot, as NFS cannot.
    if (fs::exists(destination_)) {
        fs::rename(destination_, root_ / "previous");
    }
    fs::rename(draft(), destination_);
}

} // namespace kernelpin::library

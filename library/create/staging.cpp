#include "library/create/staging.hpp"

#include "harness/support/error.hpp"
#include "library/files/manifest.hpp"

#include <cerrno>
#include <fmt/core.h>
#include <sys/file.h>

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
    requireOnlyOutputs(destination_);
    fs::create_directories(parent);
    if (flock(lock_.emplace(parent, O_RDONLY | O_DIRECTORY).number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw support::InputError(fmt::format("{}: another build is writing to this folder", parent.string()));
    }
    reset();
}

void Staging::reset() {
    draft_ = drafts_.emplace(destination_.parent_path()).addFolder(destination_);
    fs::create_directory(scratch());
}

} // namespace kernelpin::library

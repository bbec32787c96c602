#include "harness/support/drafts.hpp"

#include "harness/support/error.hpp"
#include "harness/support/leftovers.hpp"

#include <cstdio>
#include <cstdlib>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace kernelpin::support {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view rootPrefix = ".kernelpin-drafts-";
constexpr std::string_view filesName = "files";
constexpr std::string_view ignoreName = ".gitignore";

/// The drafts go first, so that git ignores them to the last.
void removeRoot(const fs::path& root) {
    std::error_code ignored;
    fs::remove_all(root / filesName, ignored);
    fs::remove_all(root, ignored);
}

void removeAbandonedRoots(const fs::path& folder) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const fs::path& root = entry.path();
        // An owner takes the lock before it writes the .gitignore.
        if (holdsDrafts(root) && fs::exists(root / ignoreName, error)) {
            const Descriptor lock(root, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
            if (lock && flock(lock.number(), LOCK_EX | LOCK_NB) == 0) {
                removeRoot(root);
            }
        }
    }
}

fs::path folderOf(const fs::path& file) {
    return fs::absolute(file).parent_path();
}

void makeFolderOf(const fs::path& file, const fs::path& purpose) {
    std::error_code error;
    fs::create_directories(folderOf(file), error);
    if (error) {
        failOn(purpose, "write", error);
    }
}

bool isStream(const fs::path& path) {
    std::error_code isMissing;
    return fs::is_character_file(path, isMissing) || fs::is_fifo(path, isMissing) ||
           (fs::is_symlink(path, isMissing) &&
            (path.string().starts_with("/dev/") || path.string().starts_with("/proc/")));
}

void flushToDisk(const fs::path& draft, const fs::path& purpose) {
    const Descriptor file(draft, O_RDONLY);
    // Some file systems have nothing to flush.
    if (!file || (fsync(file.number()) != 0 && errno != EINVAL)) {
        failOn(purpose, "write", lastError());
    }
}

/// The old folder ends up beside the draft. If this fails, `errno` says why, and the old folder is in its place.
bool tryReplaceFolder(const fs::path& draft, const fs::path& place) {
    if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, place.c_str(), RENAME_EXCHANGE) == 0) {
        return true;
    }
    // There is nothing to exchange it with, or the file system cannot, as NFS cannot.
    const fs::path old = fs::path(draft).concat(".old");
    if (rename(place.c_str(), old.c_str()) != 0 && errno != ENOENT) {
        return false;
    }
    if (rename(draft.c_str(), place.c_str()) == 0) {
        return true;
    }
    const int cause = errno;
    rename(old.c_str(), place.c_str());
    errno = cause;
    return false;
}

void keepPermissions(const fs::path& draft, const fs::path& place) {
    std::error_code ignored;
    if (const fs::file_status old = fs::symlink_status(place, ignored); fs::exists(old) && !fs::is_symlink(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
}

bool tryHideFromGit(const fs::path& folder) {
    Descriptor file(folder / ignoreName, O_WRONLY | O_CREAT | O_EXCL);
    return file && file.write("*\n") && file.close();
}

} // namespace

Drafts::Drafts(fs::path folder) : folder_(std::move(folder)) {
    removeAbandonedRoots(folder_);
}

Drafts::~Drafts() {
    if (!root_.empty()) {
        removeRoot(root_);
        Leftovers().dropFolder(root_);
    }
}

void Drafts::makeRoot(const fs::path& purpose) {
    Leftovers leftovers;
    std::string pattern = fs::absolute(folder_) / fmt::format("{}XXXXXX", rootPrefix);
    makeFolderOf(pattern, purpose);
    if (mkdtemp(pattern.data()) == nullptr) {
        failOn(purpose, "write", lastError());
    }
    root_ = pattern;
    leftovers.addFolder(root_);
    flock(lock_.emplace(root_, O_RDONLY | O_DIRECTORY).number(), LOCK_EX);
    if (!tryHideFromGit(root_) || mkdir((root_ / filesName).c_str(), S_IRWXU) != 0) {
        failOn(purpose, "write", lastError());
    }
}

Drafts::Draft Drafts::enlist(const fs::path& place, bool isFolder) {
    const std::scoped_lock lock(mutex_);
    if (root_.empty()) {
        makeRoot(place);
    }
    return drafts_.emplace_back(scratch() / std::to_string(drafts_.size()), place, isFolder);
}

fs::path Drafts::scratch() const {
    return root_ / filesName;
}

void Drafts::add(const fs::path& path, std::string_view content) {
    std::error_code ignored;
    const fs::file_status old = fs::symlink_status(path, ignored);
    if (fs::is_directory(old) || fs::is_other(old)) {
        throw InputError(fmt::format("{}: cannot write: it is not a file", path.string()));
    }
    const fs::path draft = enlist(path, false).hidden;
    const Leftovers whileWriting;
    Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
    if (!file || !file.write(content)) {
        failOn(path, "write", lastError());
    }
    // With the writing started now, the flushes of many files share one wait.
    sync_file_range(file.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
    if (!file.close()) {
        failOn(path, "write", lastError());
    }
}

fs::path Drafts::addFolder(const fs::path& path) {
    fs::path draft = enlist(path, true).hidden;
    const Leftovers whileWriting;
    if (mkdir(draft.c_str(), ACCESSPERMS) != 0) {
        failOn(path, "write", lastError());
    }
    return draft;
}

void Drafts::publish() {
    for (const Draft& draft : drafts_) {
        for (const auto& file : draft.isFolder ? fs::directory_iterator(draft.hidden) : fs::directory_iterator()) {
            flushToDisk(file.path(), draft.place / file.path().filename());
        }
        flushToDisk(draft.hidden, draft.place);
    }
    const Leftovers whileRenaming; // A signal now waits for the last of them.
    for (const Draft& draft : drafts_) {
        keepPermissions(draft.hidden, draft.place);
        makeFolderOf(draft.place, draft.place);
    }
    for (const auto& [hidden, place, isFolder] : drafts_) {
        if (isFolder ? !tryReplaceFolder(hidden, place) : rename(hidden.c_str(), place.c_str()) != 0) {
            failOn(place, "write", lastError());
        }
    }
}

bool holdsDrafts(const fs::path& folder) {
    return folder.filename().string().starts_with(rootPrefix);
}

void saveFile(const fs::path& path, std::string_view content) {
    if (isStream(path)) {
        Descriptor stream(path, O_WRONLY | O_APPEND);
        if (!stream || !stream.write(content)) {
            failOn(path, "write", lastError());
        }
        return;
    }
    Drafts drafts(folderOf(path));
    drafts.add(path, content);
    drafts.publish();
}

void requireInside(const fs::path& folder, const fs::path& file) {
    const fs::path real = fs::weakly_canonical(folderOf(file));
    const fs::path way = real.lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
    if (way.empty() || *way.begin() == "..") {
        throw InputError(fmt::format("{}: cannot write: it would be in {}, which is outside {}", file.string(),
                                     real.string(), folder.string()));
    }
}

} // namespace kernelpin::support

#include "harness/support/drafts.hpp"

#include "harness/support/error.hpp"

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
        if (root.filename().string().starts_with(rootPrefix) && fs::exists(root / ignoreName, error)) {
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

bool tryFlush(const fs::path& path) {
    const Descriptor file(path, O_RDONLY);
    // Some file systems have nothing to flush.
    return file && (fsync(file.number()) == 0 || errno == EINVAL);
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
    }
}

void Drafts::makeRoot(const fs::path& purpose) {
    std::string pattern = folder_ / fmt::format("{}XXXXXX", rootPrefix);
    makeFolderOf(pattern, purpose);
    if (mkdtemp(pattern.data()) == nullptr) {
        failOn(purpose, "write", lastError());
    }
    root_ = pattern;
    flock(lock_.emplace(root_, O_RDONLY | O_DIRECTORY).number(), LOCK_EX);
    if (!tryHideFromGit(root_) || mkdir((root_ / filesName).c_str(), S_IRWXU) != 0) {
        failOn(purpose, "write", lastError());
    }
}

fs::path Drafts::draftOf(std::size_t index) const {
    return root_ / filesName / std::to_string(index);
}

void Drafts::add(const fs::path& path, std::string_view content) {
    std::error_code ignored;
    const fs::file_status old = fs::symlink_status(path, ignored);
    if (fs::is_directory(old) || fs::is_other(old)) {
        throw InputError(fmt::format("{}: cannot write: it is not a file", path.string()));
    }
    if (root_.empty()) {
        makeRoot(path);
    }
    const fs::path draft = draftOf(paths_.size());
    Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
    if (!file || !file.write(content)) {
        failOn(path, "write", lastError());
    }
    // With the writing started now, the flushes of many files share one wait.
    sync_file_range(file.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
    if (!file.close()) {
        failOn(path, "write", lastError());
    }
    if (fs::is_regular_file(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    paths_.push_back(path);
}

void Drafts::publish() {
    for (std::size_t index = 0; index < paths_.size(); ++index) {
        if (!tryFlush(draftOf(index))) {
            failOn(paths_[index], "write", lastError());
        }
    }
    for (const fs::path& path : paths_) {
        makeFolderOf(path, path);
    }
    for (std::size_t index = 0; index < paths_.size(); ++index) {
        if (rename(draftOf(index).c_str(), paths_[index].c_str()) != 0) {
            failOn(paths_[index], "write", lastError());
        }
    }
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

void flushToDisk(const fs::path& path) {
    if (!tryFlush(path)) {
        failOn(path, "write", lastError());
    }
}

void requireInside(const fs::path& folder, const fs::path& file) {
    const fs::path real = fs::weakly_canonical(folderOf(file));
    const fs::path way = real.lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
    if (way.empty() || *way.begin() == "..") {
        throw InputError(fmt::format("{}: cannot write: it would be in {}, which is outside {}", file.string(),
                                     real.string(), folder.string()));
    }
}

void hideFromGit(const fs::path& folder) {
    if (!tryHideFromGit(folder)) {
        failOn(folder, "write", lastError());
    }
}

} // namespace kernelpin::support

// The one atomic writer, for every file that a user keeps: no crash, signal or full disk may leave one half written.
// Every function throws InputError.
#pragma once

#include "harness/support/descriptor.hpp"

#include <filesystem>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

namespace kernelpin::support {

/// Files that are all written to the disk, out of sight, before the first takes its place.
class Drafts {
public:
    /// For files in and below this folder. Removes the drafts that a killed process left in it.
    explicit Drafts(std::filesystem::path folder);
    ~Drafts();
    Drafts(const Drafts&) = delete;
    Drafts& operator=(const Drafts&) = delete;

    /// A file that is there keeps its permissions. A link is replaced, and not followed. Threads may add at once.
    void add(const std::filesystem::path& path, std::string_view content);
    /// Returns an empty folder for the caller to fill with files. It will take the place of the whole folder `path`.
    std::filesystem::path addFolder(const std::filesystem::path& path);
    /// Renames the drafts into place, in the order in which they were added.
    void publish();

    /// A folder on the same disk for files that are not kept. It is there once a draft has been added.
    std::filesystem::path scratch() const;

private:
    struct Draft {
        std::filesystem::path hidden;
        std::filesystem::path place;
        bool isFolder = false;
    };

    void makeRoot(const std::filesystem::path& purpose);
    Draft enlist(const std::filesystem::path& place, bool isFolder);

    std::filesystem::path folder_;
    std::filesystem::path root_;
    std::optional<Descriptor> lock_; ///< Tells others that the drafts are not abandoned.
    std::mutex mutex_;
    std::vector<Draft> drafts_;
};

/// Whether the folder holds drafts: of a process that is writing, or that was killed.
bool holdsDrafts(const std::filesystem::path& folder);

/// Saves one file as `Drafts` does. A terminal, a pipe or /dev/stdout is simply written to.
void saveFile(const std::filesystem::path& path, std::string_view content);

/// Refuses a file that `..` or a linked folder puts outside `folder`.
void requireInside(const std::filesystem::path& folder, const std::filesystem::path& file);

} // namespace kernelpin::support

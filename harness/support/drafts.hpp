// For the files that people keep, which no crash or full disk may leave half written. What can be made again, such as
// a cache, takes the quicker `writeFile`. Every function throws InputError.
#pragma once

#include "harness/support/descriptor.hpp"

#include <filesystem>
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

    /// A file that is there keeps its permissions. A link is replaced, and not followed.
    void add(const std::filesystem::path& path, std::string_view content);
    /// Renames them into place, in the order in which they were added.
    void publish();

private:
    void makeRoot(const std::filesystem::path& purpose);
    std::filesystem::path draftOf(std::size_t index) const;

    std::filesystem::path folder_;
    std::filesystem::path root_;
    std::optional<Descriptor> lock_; ///< Tells others that the drafts are not abandoned.
    std::vector<std::filesystem::path> paths_;
};

/// Saves one file as `Drafts` does. A terminal, a pipe or /dev/stdout is simply written to.
void saveFile(const std::filesystem::path& path, std::string_view content);

/// Waits until the file is on the disk.
void flushToDisk(const std::filesystem::path& path);

/// Refuses a file that `..` or a linked folder puts outside `folder`.
void requireInside(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Keeps git from adding what a killed process leaves in this folder.
void hideFromGit(const std::filesystem::path& folder);

} // namespace kernelpin::support

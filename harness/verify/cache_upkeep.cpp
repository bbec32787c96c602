#include "harness/verify/cache_upkeep.hpp"

#include <algorithm>
#include <chrono>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

namespace kernelpin::verify {
namespace fs = std::filesystem;
namespace {

/// An installed release and a few checkouts may share the cache.
constexpr std::size_t versionsKept = 3;
constexpr std::chrono::hours keptFor{24};

bool isNamedAsDigest(const fs::path& path, std::size_t digits) {
    const std::string name = path.filename();
    return name.size() == digits && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// Another process may be pruning too.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        paths.push_back(entry->path());
    }
    return paths;
}

/// Removes only what is named as ours, in case the cache was pointed at a folder with other things in it.
void prune(const fs::path& passes, std::size_t versionDigits, std::size_t keyDigits) {
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> versions;
    for (const fs::path& path : entriesOf(passes)) {
        if (isNamedAsDigest(path, versionDigits) && fs::is_directory(fs::symlink_status(path, error))) {
            versions.emplace_back(fs::last_write_time(path, error), path);
        }
    }
    std::ranges::sort(versions, std::greater());
    for (std::size_t rank = versionsKept; rank < versions.size(); ++rank) {
        const auto& [lastUse, folder] = versions[rank];
        if (lastUse > fs::file_time_type::clock::now() - keptFor) {
            continue;
        }
        for (const fs::path& file : entriesOf(folder)) {
            if (isNamedAsDigest(file, keyDigits) || file.filename().string().starts_with(".kernelpin-")) {
                unlink(file.c_str());
            }
        }
        rmdir(folder.c_str());
    }
}

} // namespace

void markUsed(const fs::path& versionFolder) {
    utimensat(AT_FDCWD, versionFolder.c_str(), nullptr, 0);
}

void makeRoomFor(const fs::path& entry) {
    const fs::path version = entry.parent_path();
    const fs::path passes = version.parent_path();
    std::error_code error;
    if (fs::is_directory(entry, error)) {
        fs::remove_all(entry, error);
    }
    if (fs::is_directory(version, error)) {
        return;
    }
    unlink((fs::is_directory(passes, error) ? version : passes).c_str());
    prune(passes, version.filename().string().size(), entry.filename().string().size());
}

} // namespace kernelpin::verify

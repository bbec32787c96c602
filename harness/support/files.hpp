#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kernelpin::support {

/// The file's bytes. Throws InputError.
std::string readFile(const std::filesystem::path& path);

/// For scratch files and the cache, which may be left half written. What a user keeps goes through drafts.hpp. Creates
/// folders. Throws InputError.
void writeFile(const std::filesystem::path& path, std::string_view content);

/// A new folder that is removed with this object.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace kernelpin::support

#include "harness/support/files.hpp"

#include "harness/support/descriptor.hpp"
#include "harness/support/error.hpp"
#include "harness/support/leftovers.hpp"
#include "harness/support/size_limit.hpp"

#include <algorithm>
#include <cstdlib>
#include <fmt/core.h>
#include <sys/stat.h>
#include <utility>

namespace kernelpin::support {
namespace fs = std::filesystem;

void failOn(const fs::path& path, std::string_view action, std::error_code cause) {
    throw InputError(fmt::format("{}: cannot {}: {}", path.string(), action, cause.message()));
}

bool Descriptor::write(std::string_view content) const {
    while (!content.empty()) {
        const ssize_t count = ::write(number_, content.data(), content.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        content.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return true;
}

bool Descriptor::close() {
    return number_ >= 0 && ::close(std::exchange(number_, -1)) == 0;
}

std::string readFile(const fs::path& path, SizeLimit limit) {
    // Without O_NONBLOCK, opening a pipe waits for its writer.
    const Descriptor file(path, O_RDONLY | O_NONBLOCK);
    struct stat status{};
    if (!file || fstat(file.number(), &status) != 0) {
        failOn(path, "read", lastError());
    }
    if (!S_ISREG(status.st_mode)) {
        throw InputError(fmt::format("{}: cannot read: it is {}, not a file", path.string(),
                                     S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device"));
    }
    if (std::cmp_greater(status.st_size, limit.bytes)) {
        throw InputError(fmt::format("{}: {} can have at most {} bytes ({} MiB), and this has {}", path.string(),
                                     limit.kind, limit.bytes, limit.bytes >> 20U, status.st_size));
    }
    std::string content(status.st_size, '\0');
    for (std::size_t filled = 0; filled < content.size();) {
        const ssize_t count = read(file.number(), &content[filled], content.size() - filled);
        if (count == 0) {
            content.resize(filled);
        } else if (count < 0 && errno != EINTR) {
            failOn(path, "read", lastError());
        }
        filled += std::max<ssize_t>(count, 0);
    }
    return content;
}

std::string readFile(const fs::path& path) {
    return readFile(path, anyFile);
}

void writeFile(const fs::path& path, std::string_view content) {
    const Leftovers whileWriting; // Or a folder that the clean-up has removed could be made again.
    const fs::path folder = fs::absolute(path).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        failOn(path, "write", error);
    }
    unlink(path.c_str()); // A link is replaced, and not followed.
    Descriptor file(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
    if (!file || !file.write(content) || !file.close()) {
        failOn(path, "write", lastError());
    }
}

TemporaryFolder::TemporaryFolder() {
    Leftovers leftovers;
    std::string pattern = fs::temp_directory_path() / "kernelpin-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        failOn(pattern, "create", lastError());
    }
    path_ = pattern;
    leftovers.addFolder(path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    Leftovers().dropFolder(path_);
}

} // namespace kernelpin::support

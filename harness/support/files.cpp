#include "harness/support/files.hpp"

#include "harness/support/error.hpp"

#include <cerrno>
#include <cstdlib>
#include <fmt/core.h>
#include <fstream>
#include <unistd.h>

namespace kernelpin::support {
namespace fs = std::filesystem;
namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail(const fs::path& path, std::string_view action, std::error_code cause) {
    throw InputError(fmt::format("{}: cannot {}: {}", path.string(), action, cause.message()));
}

} // namespace

std::string readFile(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) {
        fail(path, "read", error);
    }
    std::string content(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(content.data(), std::ssize(content))) {
        fail(path, "read", lastError());
    }
    return content;
}

void writeFile(const fs::path& path, std::string_view content) {
    const fs::path folder = fs::absolute(path).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        fail(path, "write", error);
    }
    const fs::path draft = folder / fmt::format(".kernelpin-{}.tmp", gettid());
    std::ofstream stream(draft, std::ios::binary);
    stream << content;
    stream.close();
    if (stream) {
        fs::rename(draft, path, error);
    } else {
        error = lastError();
    }
    if (error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        fail(path, "write", error);
    }
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = fs::temp_directory_path() / "kernelpin-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        fail(pattern, "create", lastError());
    }
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace kernelpin::support

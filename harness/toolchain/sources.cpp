#include "harness/support/error.hpp"
#include "harness/support/size_limit.hpp"
#include "harness/toolchain/loader.hpp"

#include <algorithm>
#include <elf.h>
#include <fmt/core.h>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

constexpr support::SizeLimit kernelFile{"a kernel file", 256 << 20};

bool isKernelFile(const fs::directory_entry& entry) {
    const fs::path extension = entry.path().extension();
    return !entry.is_directory() && !entry.path().filename().string().starts_with('.') &&
           (extension == ".s" || extension == ".S" || extension == ".o" || extension == ".co" || extension == ".hsaco");
}

} // namespace

bool Source::isCodeObject() const {
    return content.starts_with(ELFMAG);
}

Source readSource(const fs::path& path) {
    return {path.string(), support::readFile(path, kernelFile)};
}

std::vector<fs::path> kernelFilesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::recursive_directory_iterator(); ++entry) {
        // Such a folder is what a killed `library create` leaves.
        if (entry->path().extension() == ".partial" && entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (isKernelFile(*entry)) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<fs::path> findKernelFiles(std::span<const fs::path> paths) {
    std::vector<fs::path> files;
    for (const fs::path& path : paths) {
        if (!fs::exists(path)) {
            throw support::InputError(fmt::format("{}: no such file or folder", path.string()));
        }
        if (!fs::is_directory(path)) {
            files.push_back(path);
            continue;
        }
        const std::vector<fs::path> found = kernelFilesIn(path);
        if (found.empty()) {
            throw support::InputError(fmt::format("{}: holds no .s, .o, .co or .hsaco file", path.string()));
        }
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

} // namespace kernelpin::toolchain

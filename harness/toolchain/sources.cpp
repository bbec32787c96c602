#include "harness/support/error.hpp"
#include "harness/support/folder_walk.hpp"
#include "harness/support/printable.hpp"
#include "harness/support/size_limit.hpp"
#include "harness/toolchain/code_object.hpp"
#include "harness/toolchain/loader.hpp"
#include "harness/toolchain/side_file.hpp"

#include <algorithm>
#include <cctype>
#include <elf.h>
#include <fmt/core.h>
#include <fstream>
#include <set>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

constexpr support::SizeLimit kernelFile{"a kernel file", 256 << 20};

bool hasExtension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
    std::string extension = file.extension();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    return std::ranges::count(extensions, extension) != 0;
}

bool isAssemblyFile(const fs::path& file) {
    return hasExtension(file, {".s", ".asm", ".amdgcn"});
}

/// The second is what a killed `library create` leaves.
bool holdsNoKernels(const fs::path& folder) {
    return folder.filename() == ".git" || (folder.extension() == ".partial" && support::isHidden(folder));
}

/// Empty if it cannot be read.
std::string startOf(const fs::path& file) {
    constexpr std::size_t length = 4096;
    std::string start(length, '\0');
    std::error_code isMissing;
    start.resize(fs::is_regular_file(file, isMissing) ? std::ifstream(file).read(start.data(), length).gcount() : 0);
    return start;
}

bool isCodeObjectFile(const fs::path& file) {
    return hasExtension(file, {".o", ".co", ".hsaco"}) || startsCodeObject(startOf(file));
}

/// What follows each use of a directive, in any case.
std::vector<std::string_view> textsAfter(std::string_view directive, std::string_view text) {
    const auto equalInAnyCase = [](char found, char wanted) { return (found | ' ') == wanted; };
    std::vector<std::string_view> texts;
    for (auto dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
        if (std::ranges::equal(text.substr(dot, directive.size()), directive, equalInAnyCase)) {
            texts.push_back(text.substr(dot + directive.size()));
        }
    }
    return texts;
}

/// A file of macros or constants is pinned through the files that include it.
void dropIncluded(std::vector<fs::path>& files) {
    std::set<fs::path> included;
    std::set<fs::path> incomplete;
    for (const fs::path& file : files) {
        std::error_code isMissing;
        // One that cannot be read stays, and fails on its own.
        if (!isAssemblyFile(file) || fs::file_size(file, isMissing) > kernelFile.bytes || !std::ifstream(file)) {
            continue;
        }
        const std::string text = readSource(file).content;
        for (std::string_view rest : textsAfter(".include", text)) {
            rest = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(rest.find('"') + 1);
            included.insert((file.parent_path() / rest.substr(0, rest.find('"'))).lexically_normal());
        }
        if (text.find(".amdhsa_kernel") == std::string::npos || text.find(".amdgcn_target") == std::string::npos) {
            incomplete.insert(file);
        }
    }
    std::erase_if(files, [&](const fs::path& file) {
        return incomplete.contains(file) && included.contains(file.lexically_normal());
    });
}

} // namespace

bool Source::isCodeObject() const {
    return content.starts_with(ELFMAG);
}

bool Source::mayInclude() const {
    return !isCodeObject() && !textsAfter(".inc", content).empty();
}

Source readSource(const fs::path& path) {
    return {.name = path.string(),
            .content = support::readFile(path, kernelFile),
            .sideFile = hasExtension(path, {".hsaco", ".amdgcn"}) ? sideFileOf(path) : ""};
}

Source readSource(const SourceFile& file) {
    Source source = readSource(file.path);
    source.id = file.id;
    return source;
}

std::vector<SourceFile> sourcesIn(const fs::path& place) {
    std::vector<SourceFile> files;
    for (const fs::path& file : kernelFilesIn(place)) {
        files.push_back({file, support::plainName(file.lexically_relative(place).generic_string())});
    }
    return files;
}

std::vector<SourceFile> findSources(std::span<const fs::path> paths, std::string_view /*arch*/) {
    std::vector<SourceFile> files;
    for (const fs::path& file : findKernelFiles(paths)) {
        files.push_back({file, support::plainName(file.filename().string())});
    }
    return files;
}

std::vector<std::span<const SourceFile>> inParts(std::span<const SourceFile> files) {
    constexpr std::uint64_t bytesPerPart = 8 << 20;
    std::vector<std::span<const SourceFile>> parts;
    while (!files.empty()) {
        std::size_t count = 0;
        for (std::uint64_t bytes = 0; count < files.size() && bytes < bytesPerPart; ++count) {
            bytes += files[count].bytes;
        }
        parts.push_back(files.first(count));
        files = files.subspan(count);
    }
    return parts;
}

std::vector<fs::path> kernelFilesIn(const fs::path& folder) {
    std::vector<fs::path> files = support::filesBelow(folder, holdsNoKernels);
    std::erase_if(files, [](const fs::path& file) {
        return support::isHidden(file) || !(isAssemblyFile(file) || isCodeObjectFile(file));
    });
    dropIncluded(files);
    return files;
}

std::vector<fs::path> kernelsPassedOver(const fs::path& folder, std::span<const fs::path> taken) {
    std::vector<fs::path> files = support::filesBelow(folder, holdsNoKernels);
    std::erase_if(files, [&](const fs::path& file) {
        // Baselines keep listings, and the rest are for including.
        if (std::ranges::binary_search(taken, file) || hasExtension(file, {".lst", ".inc", ".h"}) ||
            (isAssemblyFile(file) && !support::isHidden(file))) {
            return true;
        }
        const std::string start = startOf(file);
        return !startsCodeObject(start) && !startsOffloadBundle(start) &&
               start.find(".amdgcn_target") == std::string::npos;
    });
    return files;
}

bool isLoadedByFileName(const fs::path& file) {
    return hasExtension(file, {".amdgcn"}) ? fs::exists(fs::path(file).replace_extension(".hsaco"))
                                           : !isAssemblyFile(file) && !hasExtension(file, {".o"});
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
            throw support::InputError(
                fmt::format("{}: holds no .s, .asm, .amdgcn, .o, .co or .hsaco file", path.string()));
        }
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

} // namespace kernelpin::toolchain

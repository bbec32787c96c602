#include "harness/isa/target.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/support/folder_walk.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/printable.hpp"
#include "harness/support/runs.hpp"
#include "harness/support/size_limit.hpp"
#include "harness/toolchain/code_object.hpp"
#include "harness/toolchain/loader.hpp"
#include "harness/toolchain/members.hpp"
#include "harness/toolchain/side_file.hpp"
#include "harness/toolchain/triton_cache.hpp"

#include <algorithm>
#include <cctype>
#include <elf.h>
#include <fmt/format.h>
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

/// The last is what a killed Triton leaves.
bool holdsNoKernels(const fs::path& folder) {
    return folder.filename() == ".git" || support::holdsDrafts(folder) ||
           folder.filename().string().starts_with("tmp.pid_");
}

/// Empty if it cannot be read.
std::string startOf(const fs::path& file) {
    constexpr std::size_t length = 4096;
    std::string start(length, '\0');
    std::error_code isMissing;
    start.resize(fs::is_regular_file(file, isMissing) ? std::ifstream(file).read(start.data(), length).gcount() : 0);
    return start;
}

/// A build leaves the host's object files among those for the GPU.
bool isBinaryKernelFile(const fs::path& file) {
    const std::string start = startOf(file);
    constexpr std::size_t header = sizeof(Elf64_Ehdr);
    return hasExtension(file, {".co", ".hsaco"}) || startsCodeObject(start) ||
           (hasExtension(file, {".o"}) && (!start.starts_with(ELFMAG) || start.size() < header)) ||
           (!startsTextBundle(start) && holdsMembers(file, start));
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
        const std::string text = support::readFile(file, kernelFile);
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

std::string idBelow(const fs::path& folder, const fs::path& file) {
    return support::plainName(file.lexically_relative(folder).generic_string());
}

/// Adds a file, or else its members. One whose members cannot be listed fails on its own.
void addFile(const fs::path& file, const std::string& id, std::vector<SourceFile>& sources) {
    if (!holdsMembers(file, startOf(file))) {
        std::error_code isMissing;
        const std::uintmax_t bytes = fs::file_size(file, isMissing);
        sources.push_back({.path = file, .id = id, .bytes = isMissing ? 0 : bytes});
        return;
    }
    try {
        for (SourceFile& member : membersIn(file)) {
            member.id = id.empty() ? member.id : id + '/' + member.id;
            sources.push_back(std::move(member));
        }
    } catch (const support::InputError& error) {
        sources.push_back(
            {.path = file, .id = id.empty() ? idBelow(file.parent_path(), file) : id, .error = error.what()});
    }
}

/// A file of Triton's cache has the id that it has among the other builds of its kernel.
SourceFile buildAt(const fs::path& file) {
    const fs::path whole = fs::absolute(file).lexically_normal();
    const fs::path cache = whole.parent_path().parent_path();
    std::vector<SourceFile> builds;
    std::error_code isUnreadable;
    for (const fs::directory_entry& folder : fs::directory_iterator(cache, isUnreadable)) {
        if (const fs::path build = (folder.path() / file.filename()).replace_extension(".hsaco");
            fs::exists(build, isUnreadable)) {
            addFile(build, idBelow(cache, build), builds);
        }
    }
    nameTritonBuilds(builds);
    const auto own = std::ranges::find(builds, fs::path(whole).replace_extension(".hsaco"), &SourceFile::path);
    SourceFile build = own == builds.end() ? SourceFile{.id = idBelow(cache, whole)} : *own;
    build.path = file;
    return build;
}

/// What a path of the command line names. It may go on below a file of members.
std::vector<SourceFile> sourcesAt(const fs::path& path) {
    if (fs::is_directory(path)) {
        return sourcesIn(path);
    }
    fs::path file = path;
    while (!fs::exists(file) && file.has_relative_path()) {
        file = file.parent_path();
    }
    if (!fs::exists(file) || (file != path && !holdsMembers(file, startOf(file)))) {
        throw support::InputError(fmt::format("{}: no such file or folder", path.string()));
    }
    if (isInTritonCache(file)) {
        return {buildAt(file)};
    }
    std::vector<SourceFile> sources;
    addFile(file, idBelow(file.parent_path(), file), sources);
    std::ranges::sort(sources, {}, &SourceFile::id);
    const std::string wanted = (path / "").lexically_normal();
    const std::string example = sources.empty() ? "" : fmt::format(", but has {}", sources.front().path.string());
    std::erase_if(sources, [&](const SourceFile& each) {
        return each.member && !(each.path / "").lexically_normal().string().starts_with(wanted);
    });
    if (sources.empty()) {
        throw support::InputError(file == path
                                      ? fmt::format("{}: its device code has no kernel", path.string())
                                      : fmt::format("{}: the file has no such member{}", path.string(), example));
    }
    return sources;
}

} // namespace

bool Source::isCodeObject() const {
    return content.starts_with(ELFMAG);
}

bool Source::mayInclude() const {
    return !isCodeObject() && !textsAfter(".inc", content).empty();
}

bool Source::mayHaveLines() const {
    return !isCodeObject() || content.find(".debug_line") != std::string::npos;
}

Source readSource(const fs::path& path) {
    return {.name = path.string(),
            .content = support::readFile(path, kernelFile),
            .sideFile = hasExtension(path, {".hsaco", ".amdgcn"}) ? sideFileOf(path) : ""};
}

Source readSource(const SourceFile& file) {
    if (!file.error.empty()) {
        throw support::InputError(file.error);
    }
    if (file.member && file.bytes > kernelFile.bytes) {
        throw support::InputError(fmt::format("{}: a member can have at most {} bytes, and this has {}",
                                              file.path.string(), kernelFile.bytes, file.bytes));
    }
    Source source = file.member ? Source{file.path.string(), contentOf(*file.member)} : readSource(file.path);
    source.id = file.id;
    return source;
}

std::vector<SourceFile> sourcesIn(const fs::path& place) {
    std::vector<SourceFile> sources;
    if (fs::is_directory(place)) {
        std::set<fs::path> seen;
        for (const fs::path& file : kernelFilesIn(place)) {
            // A library's names are links to one file. The first is the one with no version in it.
            if (!holdsMembers(file, startOf(file)) || seen.insert(fs::canonical(file)).second) {
                addFile(file, idBelow(place, file), sources);
            }
        }
        nameTritonBuilds(sources);
    } else if (holdsMembers(place, startOf(place))) {
        addFile(place, "", sources);
    }
    std::ranges::sort(sources, {}, [](const SourceFile& each) { return fs::path(each.id); });
    return sources;
}

std::vector<SourceFile> findSources(std::span<const fs::path> paths, std::string_view arch) {
    std::vector<SourceFile> sources;
    for (const fs::path& path : paths) {
        const std::size_t before = sources.size();
        std::set<std::string> others;
        for (SourceFile& each : sourcesAt(path)) {
            if (arch.empty() || each.target.empty() || isa::runsOn(each.target, arch)) {
                sources.push_back(std::move(each));
            } else {
                others.insert(support::plainName(each.target));
            }
        }
        if (sources.size() == before) {
            throw support::InputError(
                others.empty() ? fmt::format("{}: holds no assembly, code object or offload bundle", path.string())
                               : fmt::format("{}: holds no code for {}, only for {}", path.string(), arch,
                                             fmt::join(others, ", ")));
        }
    }
    return sources;
}

std::vector<std::span<const SourceFile>> inParts(std::span<const SourceFile> files) {
    constexpr std::uint64_t leastBytes = 8 << 20;
    constexpr std::uint64_t bytesPerCore = 2 << 20;
    constexpr std::uint64_t textPerCode = 8;
    return support::runsOf(
        files, std::max(leastBytes, bytesPerCore * support::threadCount(0)),
        [](const SourceFile& file) { return isAssemblyFile(file.path) ? file.bytes / textPerCode : file.bytes; });
}

std::vector<fs::path> kernelFilesIn(const fs::path& folder) {
    std::vector<fs::path> files = support::filesBelow(folder, holdsNoKernels);
    std::erase_if(files, [](const fs::path& file) {
        return support::isHidden(file) || !(isAssemblyFile(file) || isBinaryKernelFile(file));
    });
    dropIncluded(files);
    return files;
}

std::vector<fs::path> kernelsPassedOver(const fs::path& folder) {
    if (!fs::is_directory(folder)) {
        return {};
    }
    const std::vector<fs::path> taken = kernelFilesIn(folder);
    std::vector<fs::path> files = support::filesBelow(folder, holdsNoKernels);
    std::erase_if(files, [&](const fs::path& file) {
        // Baselines keep listings, and the rest are for including.
        if (std::ranges::binary_search(taken, file) || hasExtension(file, {".lst", ".inc", ".h"}) ||
            (isAssemblyFile(file) && !support::isHidden(file))) {
            return true;
        }
        const std::string start = startOf(file);
        return !startsCodeObject(start) && !holdsMembers(file, start) &&
               start.find(".amdgcn_target") == std::string::npos;
    });
    return files;
}

bool isLoadedByFileName(const fs::path& file) {
    return hasExtension(file, {".amdgcn"}) ? fs::exists(fs::path(file).replace_extension(".hsaco"))
                                           : !isAssemblyFile(file) && !hasExtension(file, {".o"});
}

} // namespace kernelpin::toolchain

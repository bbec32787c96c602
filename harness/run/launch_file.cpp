#include "harness/run/launch_file.hpp"

#include "harness/support/patterns.hpp"
#include "harness/toolchain/loader.hpp"

#include <cstdlib>
#include <cxxabi.h>
#include <fmt/format.h>

namespace kernelpin::run {
namespace {

bool fits(const std::string& pattern, std::string_view text) {
    return pattern == text || support::matchesGlob(pattern, text);
}

/// The pattern may leave out leading folders.
bool fitsPath(const std::string& pattern, std::string_view path) {
    return fits(pattern, path) || support::matchesGlob("*/" + pattern, path) || path.ends_with('/' + pattern);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Empty if it is no mangled name.
std::string demangle(const std::string& symbol) {
    const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                      std::free);
    return text ? text.get() : "";
}

/// GCC 12 does not know the 16-bit floats, so two decimal types, which no GPU has, stand in for them.
std::string demangleWithHalves(const std::string& symbol) {
    const std::string text = demangle(replaced(replaced(symbol, "DF16_", "De"), "DF16b", "Df"));
    return text.empty() ? demangle(symbol) : replaced(replaced(text, "decimal128", "_Float16"), "decimal32", "__bf16");
}

} // namespace

Provenance provenanceOf(const toolchain::Source& source) {
    const auto has = [&](std::string_view text) { return source.content.find(text) != std::string::npos; };
    return {source.name, source.id, has("clang version") || has("__hip_cuid_")};
}

std::string sourceNameOf(const std::string& kernel) {
    constexpr std::size_t longestMangled = 1 << 14;
    const bool isMangled = kernel.starts_with("_Z") && kernel.size() <= longestMangled;
    const std::string demangled = isMangled ? demangleWithHalves(kernel) : "";
    if (demangled.empty()) {
        return kernel;
    }
    std::string_view name = demangled;
    // The parameters are the last parentheses; a namespace or a template argument may have others.
    for (int depth = 0; name.ends_with(')') || (depth > 0 && !name.empty());) {
        depth += name.back() == ')' ? 1 : name.back() == '(' ? -1 : 0;
        name.remove_suffix(1);
        if (depth == 0) {
            break;
        }
    }
    constexpr std::string_view result = "void ";
    return std::string(name.substr(name.starts_with(result) ? result.size() : 0));
}

bool LaunchFile::Entry::coversFile(const Provenance& source) const {
    return file.empty() || fitsPath(file, source.path) || fitsPath(file, source.id);
}

std::vector<const LaunchFile::Entry*> LaunchFile::entriesFor(const std::string& kernel,
                                                             const Provenance& source) const {
    std::vector<const Entry*> matches;
    const std::string sourceName = sourceNameOf(kernel);
    for (const Entry& entry : entries) {
        if ((fits(entry.name, kernel) || fits(entry.name, sourceName)) && entry.coversFile(source)) {
            matches.push_back(&entry);
        }
    }
    return matches;
}

std::vector<const FileLaunch*> LaunchFile::launchesOf(const std::string& kernel, const Provenance& source) const {
    std::vector<const FileLaunch*> launches;
    for (const Entry* entry : entriesFor(kernel, source)) {
        for (const FileLaunch& launch : entry->launches) {
            launches.push_back(&launch);
        }
    }
    return launches;
}

void EntryUse::add(const std::string& kernel, const Provenance& source) {
    if (file_ != nullptr && !kernel.empty()) {
        for (const LaunchFile::Entry* entry : file_->entriesFor(kernel, source)) {
            isUsed_[entry - file_->entries.data()] = true;
        }
    }
}

std::vector<std::string> EntryUse::unused() const {
    std::vector<std::string> messages;
    for (std::size_t index = 0; index < isUsed_.size(); ++index) {
        if (const LaunchFile::Entry& entry = file_->entries[index]; !isUsed_[index]) {
            messages.push_back(fmt::format("{}: '{}'{} matches no kernel", entry.where, entry.name,
                                           entry.file.empty() ? "" : fmt::format(" in '{}'", entry.file)));
        }
    }
    return messages;
}

std::string essenceOf(const FileLaunch& launch) {
    std::string text =
        fmt::format("{:?} {} {} {}", launch.name, launch.inputs, launch.expectations, launch.stepLimit.value_or(0));
    for (const Buffer& buffer : launch.buffers) {
        text += ' ' + buffer.name;
    }
    return text + '\n';
}

} // namespace kernelpin::run

#include "library/files/manifest.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view heading = "# kernelpin manifest, format ";
constexpr std::string_view manifestFormat = "1";
constexpr std::size_t hashLength = 32;

} // namespace

Manifest manifestOf(const fs::path& folder) {
    Manifest manifest;
    for (const std::string& file : unlistedIn(folder, {})) {
        manifest[file] = support::longHexDigest(support::readFile(folder / file));
    }
    return manifest;
}

void writeManifest(const fs::path& folder, const Manifest& manifest) {
    std::string text = fmt::format("{}{}\n", heading, manifestFormat);
    for (const auto& [file, hash] : manifest) {
        text += fmt::format("{}{}{}\n", hash, hash.empty() ? "" : "  ", file);
    }
    support::writeFile(folder / manifestName, text);
}

Manifest readManifest(const fs::path& folder) {
    const fs::path path = folder / manifestName;
    const std::string text = support::readFile(path);
    const std::vector<std::string_view> lines = support::linesOf(text);
    const std::size_t headingStart = lines.empty() ? std::string_view::npos : lines.front().find(heading);
    if (headingStart == std::string_view::npos) {
        throw support::InputError(fmt::format("{}:1: this is not a manifest that kernelpin wrote", path.string()));
    }
    if (const std::string_view format = support::trimmed(lines.front().substr(headingStart + heading.size()));
        format != manifestFormat) {
        throw support::InputError(fmt::format("{}:1: this manifest has format {}, and this kernelpin reads format {}",
                                              path.string(), format, manifestFormat));
    }
    Manifest manifest;
    for (std::size_t index = 1; index < lines.size(); ++index) {
        const std::string_view line = support::trimmed(lines[index]);
        const std::size_t gap = line.find_first_of(" \t");
        const std::string_view hash = gap == std::string_view::npos ? "" : line.substr(0, gap);
        const std::string_view file = support::trimmed(line.substr(hash.size()));
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        if ((!hash.empty() && hash.size() != hashLength) || file.find('/') != std::string_view::npos ||
            !manifest.emplace(file, hash).second) {
            throw support::InputError(
                fmt::format("{}:{}: a line is a hash of {} digits and a file of this folder, listed once",
                            path.string(), index + 1, hashLength));
        }
    }
    return manifest;
}

std::vector<std::string> unlistedIn(const fs::path& folder, const Manifest& manifest) {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        std::string name = entry.path().filename();
        if (name != manifestName && !manifest.contains(name)) {
            names.push_back(std::move(name));
        }
    }
    std::ranges::sort(names);
    return names;
}

} // namespace kernelpin::library
